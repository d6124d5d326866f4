//! The records that came with version 2, put together by hand from docs/replay.md.

use std::fs;

use truetick::prelude::*;

use crate::format::{SETUP, file_of};
use crate::game::*;

pub fn file_of_version_2(stream: &[u8], block_bytes: usize) -> Vec<u8> {
    let mut file = file_of(stream, block_bytes);
    file[10] = 2;
    file
}

fn open(records: &[&[u8]]) -> (tempfile::TempDir, Config) {
    let (folder, path) = scratch();
    fs::write(&path, file_of_version_2(&[SETUP, &records.concat()].concat(), 60_000)).unwrap();
    let config = script().asset_dir(folder.path()).replay(path);
    (folder, config)
}

#[test]
fn loads_finish_in_the_recorded_ticks_and_the_other_records_reach_logic() {
    let (_folder, config) = open(&[
        b"\x54\x06\x01a\x01\x0242\x55\x06\x00\x02\x01a\x01b\x02",
        b"\x52\x01\x01\x50\x01\x00\x53\x08\x01a\x01\x04full\x01",
        b"\x50\x01\x01\x51\x01\x01\x01",
        b"\x52\x01\x00\x53\x03\x01a\x00\x01\x7f",
    ]);
    let mut loads = Vec::new();
    let mut game = start(config, move |ctx| {
        loads.resize_with(2, || ctx.load_later::<Bytes>("run.replay"));
        let (input, loaded) = (ctx.input(), [0, 1].map(|index| loads[index].get(ctx).is_some()));
        let seen = (loaded, ctx.load_progress(), input.has_focus(), input.is_fullscreen(), ctx.save_error("a"));
        let expected = match ctx.tick().index() {
            0 | 1 => ([false, false], 0.0, true, false, None),
            2 => ([false, true], 0.5, false, false, Some("full")),
            3 => ([false, true], 0.5, true, true, Some("full")),
            _ => ([true, true], 1.0, true, true, None),
        };
        assert_eq!((seen, ctx.saved("a")?, ctx.save_names()?), (expected, Some(42), vec!["a".into(), "b".into()]));
        Ok(None)
    });
    assert_eq!(game.replay_ticks_left(), 5);
    game.step(5).unwrap();
}

#[test]
fn unknown_records_and_fields_are_skipped() {
    let unknown = [0x00, 0x20, 0x4a, 0x6f, 0x71, 0x7d].map(|kind| [kind, 3, 0x41, 0x02, 0x7f]);
    let (_folder, config) = open(&[unknown.as_flattened(), b"\x51\x03\x01\x41\x02\x41\x01\x01\x7f"]);
    let mut game = Headless::<Script>::new(config).unwrap();
    assert_eq!(game.replay_ticks_left(), 1);
    game.step(1).unwrap();
    let input = game.app().input;
    assert_eq!((Vec::from_iter(input.pressed_buttons()), input.is_fullscreen()), (vec![Key::B.into()], true));
}

#[test]
fn a_senseless_record_is_an_error_that_names_the_tick() {
    let cases: [(&[u8], &str); 3] = [
        (b"\x02\x50\x00\x01", "tick 2: the record 0x50 is shorter than its fields"),
        (b"\x54\x03\x01a\x09", "tick 0: a save is in the unknown state 9"),
        (b"\x55\x04\x00\x81\x80\x04", "tick 0: 65537 saves; the limit is 65536"),
    ];
    for (records, expected) in cases {
        let (_folder, config) = open(&[records]);
        let error = Headless::<Script>::new(config).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_recording_has_read_at_most_2_to_the_16_saves() {
    let read =
        |count: u32| (0..count).flat_map(|index| format!("\x54\x07\x05{index:05}\0").into_bytes()).collect::<Vec<_>>();
    Headless::<Script>::new(open(&[&read(65_536)]).1).unwrap();
    let error = Headless::<Script>::new(open(&[&read(65_537)]).1).unwrap_err().to_string();
    assert!(error.contains("65537 saves; the limit is 65536"), "{error}");
}

#[test]
fn under_a_recording_of_version_1_a_load_finishes_in_the_next_tick() {
    let (folder, path) = scratch();
    fs::write(&path, file_of(&[SETUP, b"\x05\x7f"].concat(), 100)).unwrap();
    let mut loading = None;
    let mut game = start(script().asset_dir(folder.path()).replay(&path), move |ctx| {
        let loading = loading.get_or_insert_with(|| ctx.load_later::<Bytes>("run.replay"));
        assert_eq!(loading.get(ctx).is_some(), ctx.tick().index() > 0);
        Ok(None)
    });
    game.step(3).unwrap();
}
