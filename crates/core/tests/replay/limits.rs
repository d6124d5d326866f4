//! Each limit on recordings in docs/limits.md, from just past it.

use std::fs::{self, File};
use std::io::Write;

use truetick::prelude::*;

use crate::format::{SETUP, file_of};
use crate::game::*;
use test_support::caps::{capped, capped_at};

const MOST: usize = 1 << 20;

/// `stream` makes a recording with that many of `what`.
fn assert_at_most_2_to_the_20(what: &str, stream: impl Fn(usize) -> Vec<u8>) {
    let (_folder, path) = scratch();
    let open = |count| fs::write(&path, file_of(&stream(count), 60_000)).map(|()| Recording::open(&path)).unwrap();
    open(MOST).unwrap();
    let message = open(MOST + 1).unwrap_err().to_string();
    assert!(message.contains(&format!("1048577 {what}; the limit is 1048576")), "{message}");
}

#[test]
fn a_recording_has_at_most_2_to_the_20_options_assets_and_changes_in_a_tick() {
    capped(|| {
        assert_at_most_2_to_the_20("options", |count| {
            let number = [count as u8 | 0x80, (count >> 7) as u8 | 0x80, (count >> 14) as u8];
            [&SETUP[..SETUP.len() - 1], &number, &vec![0; 2 * count]].concat()
        });
        assert_at_most_2_to_the_20("assets", |count| [SETUP, &b"\x70\0\0\0\0\0".repeat(count)].concat());
        assert_at_most_2_to_the_20("changes of input in one tick", |count| [SETUP, &vec![0x43; count], &[1]].concat());
    });
}

#[test]
fn a_recording_has_at_most_1_gib() {
    capped_at(1200, || {
        let (_folder, path) = scratch();
        let (mut file, mut hasher) = (File::create(&path).unwrap(), crc32fast::Hasher::new());
        file.write_all(&file_of(&[], 1)).unwrap();
        for payload in std::iter::repeat_n(&[0; 1 << 15][..], 1 << 15).chain([&[0][..]]) {
            hasher.update(payload);
            let (length, crc) = (payload.len() as u16, hasher.clone().finalize());
            let block = [&length.to_le_bytes()[..], &(!length).to_le_bytes(), payload, &crc.to_le_bytes()];
            file.write_all(&block.concat()).unwrap();
        }
        let message = Recording::open(&path).unwrap_err().to_string();
        assert!(message.contains("1073741825 bytes in a recording; the limit is 1073741824"), "{message}");
    });
}
