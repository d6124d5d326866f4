//! A recording that every later version must replay, in debug and release builds alike. Never record it again: if
//! it differs, then the format, the random numbers, an easing, playback or the vector maths has changed.

use std::path::Path;

use crate::game::replay_rover;

#[test]
fn the_recording_from_version_1_replays() {
    let history = replay_rover(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/replay/v1.replay")).unwrap();
    assert_eq!((history.len(), history[2999]), (3000, 0x64d1_0ad0_f2a2_4c9c));
}
