//! Files that are cut short, damaged or not recordings at all.

use std::fs;

use truetick::prelude::*;

use crate::format::stream_of;
use crate::game::*;
use crate::keeper::{Keeper, keeper, record_keeper};
use crate::version_2::file_of_version_2 as file_of;
use test_support::fuzzing::fuzz;

const BLOCK: usize = 100;

/// A run of 100 ticks in several blocks, and its history.
fn sample() -> (Vec<u8>, Vec<u64>) {
    let (_folder, path) = scratch();
    let played = record_rover(&path, 100);
    (file_of(&stream_of(&fs::read(&path).unwrap()), BLOCK), played)
}

#[test]
fn a_file_that_is_cut_anywhere_replays_its_whole_blocks() {
    let ((file, played), (_folder, path)) = (sample(), scratch());
    let mut longest = 0;
    for length in 0..file.len() {
        fs::write(&path, &file[..length]).unwrap();
        if length < 12 + 8 + BLOCK {
            assert!(matches!(replay_rover(&path), Err(Error::BadFile { .. })));
            continue;
        }
        let history = replay_rover(&path).unwrap();
        assert!(played.starts_with(&history) && history.len() >= longest);
        assert!(!Recording::open(&path).unwrap().is_complete());
        longest = history.len();
    }
    assert!(longest >= 100 - BLOCK / 3 - 1);
}

#[test]
fn any_flipped_bit_is_an_error_before_the_first_tick() {
    let ((file, _), (_folder, path)) = (sample(), scratch());
    for bit in 0..file.len() * 8 {
        let mut damaged = file.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        fs::write(&path, damaged).unwrap();
        assert!(matches!(Recording::open(&path), Err(Error::BadFile { .. })), "bit {bit}");
    }
}

#[test]
fn a_lost_block_a_newer_version_and_a_stranger_each_say_what_they_are() {
    let ((file, _), (folder, path)) = (sample(), scratch());
    let second = 12 + 8 + BLOCK;
    let cases = [
        ([&file[..second], &file[second + 8 + BLOCK..]].concat(), "byte 120: the recording is damaged"),
        ([&file[..10], b"\x03\x00", &file[12..]].concat(), "version 3, but this truetick reads 1 to 2: a newer"),
        (b"A shopping list, and a long one".to_vec(), "not a truetick recording"),
    ];
    for (bytes, expected) in cases {
        fs::write(&path, bytes).unwrap();
        let error = replay_rover(&path).unwrap_err().to_string();
        assert!(error.contains("run.replay") && error.contains(expected), "{error}");
    }
    assert!(matches!(replay_rover(folder.path()), Err(Error::Io { .. })));
    assert!(matches!(replay_rover(&folder.path().join("absent")), Err(Error::Io { .. })));
}

#[test]
fn damaged_mail_and_a_damaged_crash_play_or_are_refused() {
    let ((folder, path), mailbox) = (scratch(), Mailbox::new());
    let read = |ctx: &mut Context| -> AppResult<Option<u64>> {
        let count = ctx.received::<Vec<String>>("news")?.len();
        if ctx.tick().index() == 5 { Err("the end".into()) } else { Ok(Some(count as u64)) }
    };
    let mut game = start(script().save_dir(folder.path()).mailbox(&mailbox), read);
    while mailbox.send("news", &["é", "\n"]).and_then(|()| game.step(1)).is_ok() {}
    let stream = stream_of(&fs::read(folder.path().join("crash-1.replay")).unwrap());
    fuzz(1000, 256, |seed| {
        let (mut dice, mut stream) = (Rng::new(seed), stream.clone());
        let at = dice.range(0..stream.len());
        let (end, byte) = (stream.len().min(at + dice.range(0..3)), dice.u32() as u8);
        stream.splice(at..end, vec![byte; dice.range(0..4)]);
        fs::write(&path, file_of(&stream, BLOCK)).unwrap();
        let recording = Recording::open(&path).map_err(|error| error.to_string())?;
        assert!(
            recording.mail_bytes() <= stream.len()
                && recording.crash().is_none_or(|(tick, _)| tick <= recording.ticks())
        );
        let mut game =
            Headless::with(script().replay(&path), |_| Ok(Script::new(read))).map_err(|error| error.to_string())?;
        game.step(5).map_err(|error| error.to_string())
    });
}

/// The CRCs are made right again, so that the mutations reach the records and the game.
#[test]
fn a_damaged_recording_plays_or_is_refused() {
    let (_folder, path) = scratch();
    record_keeper(&path, 60);
    let streams = [stream_of(&sample().0), stream_of(&fs::read(&path).unwrap())];
    fuzz(3000, 256, |seed| {
        let (mut dice, mut stream) = (Rng::new(seed), streams[seed as usize % 2].clone());
        for _ in 0..dice.range(1..5) {
            // One change in ten is to the setup.
            let reach = if dice.chance(0.1) { 24 } else { stream.len() };
            let at = dice.range(0..reach);
            match dice.range(0..6) {
                0 => stream[at] = dice.u32() as u8,
                1 => stream[at] = dice.range(0x40..0x62_u32) as u8,
                2 => _ = stream.remove(at),
                3 => stream[at] = *dice.choose(&[0x00, 0x1f, 0x3f, 0x70, 0x7e, 0x7f]).unwrap(),
                4 => {
                    let copy: Vec<u8> =
                        stream.iter().skip(dice.range(0..reach)).take(dice.range(1..20)).copied().collect();
                    stream.splice(at..at, copy);
                }
                _ => _ = stream.splice(at..at, vec![0xff; dice.range(1..12)]),
            }
        }
        fs::write(&path, file_of(&stream, dice.range(1..300))).unwrap();
        if seed % 2 == 1 {
            let mut game = Headless::<Keeper>::new(keeper().replay(&path)).map_err(|error| error.to_string())?;
            let played = game.step(game.replay_ticks_left() + 1);
            assert!(matches!(played, Ok(()) | Err(Error::Diverged { .. })), "{played:?}");
            return Ok(());
        }
        let game = Headless::with(rover().replay(&path), |_| Ok(Script::new(|_| Ok(None))));
        let mut game = game.map_err(|error| error.to_string())?;
        assert!(game.replay_ticks_left() <= 31 * stream.len() as u64);
        game.step(game.replay_ticks_left() + 1).unwrap();
        Ok(())
    });
}
