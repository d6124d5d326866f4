//! Files that are put together by hand from docs/replay.md.

use std::fs;

use truetick::prelude::*;

use crate::game::*;

/// The title "Script", seed 300, a canvas of 64×48, 60 ticks a second and no options.
pub const SETUP: &[u8] = b"\x06Script\xac\x02\x40\x30\x3c\x00";

/// `stream` in blocks of `block_bytes`.
pub fn file_of(stream: &[u8], block_bytes: usize) -> Vec<u8> {
    let (mut file, mut hasher) = (b"\x89TRUETICK\n\x01\x00".to_vec(), crc32fast::Hasher::new());
    for payload in stream.chunks(block_bytes) {
        hasher.update(payload);
        let (length, crc) = (payload.len() as u16, hasher.clone().finalize());
        file.extend([&length.to_le_bytes()[..], &(!length).to_le_bytes(), payload, &crc.to_le_bytes()].concat());
    }
    file
}

/// The payloads of a whole file.
pub fn stream_of(file: &[u8]) -> Vec<u8> {
    let (mut rest, mut stream) = (&file[12..], Vec::new());
    while let [low, high, _, _, tail @ ..] = rest {
        let (payload, tail) = tail.split_at(u16::from_le_bytes([*low, *high]).into());
        stream.extend(payload);
        rest = &tail[4..];
    }
    stream
}

#[test]
fn a_file_written_from_the_manual_replays() {
    let (_folder, path) = scratch();
    let fingerprint = crc32fast::hash(&2_u64.to_le_bytes()).to_le_bytes();
    let cursor = [1.5_f32, -2.0].map(f32::to_le_bytes).concat();
    let records: [&[u8]; 7] = [
        SETUP,
        b"\x02\x41\x01\x41\xd1\x01\x41\xf8\x01\xe8\x45\xe9\x01",
        b"\x42",
        &cursor,
        b"\x21",
        &fingerprint[..3],
        b"\x7f",
    ];
    fs::write(&path, file_of(&records.concat(), 5)).unwrap();

    let recording = Recording::open(&path).unwrap();
    assert_eq!((recording.seed(), recording.size(), recording.tick_rate()), (300, (64, 48), 60));
    assert_eq!((recording.ticks(), recording.checked_ticks(), recording.is_complete()), (3, 1, true));
    let mut game = Headless::<Script>::new(script().replay(&path)).unwrap();
    game.step(3).unwrap();
    let input = game.app().input;
    assert!(input.pressed(Key::B) && input.pressed(MouseButton::Right) && input.pad(1).pressed(PadButton::South));
    assert_eq!((input.text(), input.cursor()), ("hé", Some(vec2(1.5, -2.0))));
}

#[test]
fn senseless_records_are_errors_that_name_the_place() {
    let (_folder, path) = scratch();
    let cases: [(&[&[u8]], &str); 10] = [
        (&[b"\xff\xff\xff\xff\xff\xff\xff\xff\x7f"], "the setup: the recording is cut short"),
        (&[b"\x06Script\x00\x40\x30\x3c\xff\xff\xff\xff\x07"], "the setup: 2147483647 options; the limit"),
        (&[b"\x06Script\x00\x40\x30\x00\x00"], "the setup: the tick rate is 0"),
        (&[b"\x06Script\x00\xff\xff\xff\x7f\x30\x3c\x00"], "the setup: the canvas is 268435455×48"),
        (&[b"\x01\xff"], "the setup: a name is not UTF-8"),
        (&[SETUP, b"\x05\x60"], "tick 5: no record starts with 0x60"),
        (&[SETUP, b"\x41\xff\xff\x7f"], "tick 0: a number is too large"),
        (&[SETUP, b"\x45\x80\xb0\x03"], "tick 0: what was typed is not a character"),
        (&[SETUP, b"\x42\xff\xff\xff\xff\0\0\0\0"], "tick 0: the mouse reports"),
        (&[SETUP, b"\x01\x7f\x01"], "tick 1: it goes on past its end"),
    ];
    for (records, expected) in cases {
        fs::write(&path, file_of(&records.concat(), 60_000)).unwrap();
        let error = Headless::<Script>::new(script().replay(&path)).unwrap_err().to_string();
        assert!(error.contains(&format!("run.replay: {expected}")), "{error}");
    }
}
