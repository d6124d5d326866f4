//! Files that are cut short, damaged or not recordings at all.

use std::fs;
use std::time::{Duration, Instant};

use truetick::prelude::*;

use crate::format::{file_of, stream_of};
use crate::game::*;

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
        ([&file[..10], b"\x02\x00", &file[12..]].concat(), "version 2, but this truetick reads version 1: a newer"),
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

/// The CRCs are made right again, so that the mutations reach the records and the game.
#[test]
fn no_mutation_panics_or_hangs() {
    let seconds = std::env::var("TRUETICK_FUZZ_SECS").map_or(0, |seconds| seconds.parse().unwrap());
    let (stream, (_folder, path), started) = (stream_of(&sample().0), scratch(), Instant::now());
    for seed in (0..).take_while(|&seed| seed < 3000 || started.elapsed() < Duration::from_secs(seconds)) {
        let (mut dice, mut stream) = (Rng::new(seed), stream.clone());
        for _ in 0..dice.range(1..5) {
            let at = dice.range(0..stream.len());
            match dice.range(0..4) {
                0 => stream[at] = dice.u32() as u8,
                1 => stream[at] = dice.range(0x40..0x4a_u32) as u8,
                2 => _ = stream.remove(at),
                _ => _ = stream.splice(at..at, vec![0xff; dice.range(1..12)]),
            }
        }
        fs::write(&path, file_of(&stream, dice.range(1..300))).unwrap();
        if let Ok(mut game) = Headless::with(rover().replay(&path), |_| Ok(Script::new(|_| Ok(None)))) {
            assert!(game.replay_ticks_left() <= 31 * stream.len() as u64, "seed {seed}");
            game.step(game.replay_ticks_left() + 1).unwrap();
        }
    }
}
