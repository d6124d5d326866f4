//! Recordings that every later version must replay, in debug and release builds alike. Never record one again: if
//! it differs, then the format, the random numbers, an easing, playback or the vector maths has changed.

use std::path::Path;

use crate::game::replay_rover;
use crate::keeper::replay_keeper;

#[test]
fn the_recording_from_version_1_replays() {
    let history = replay_rover(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/replay/v1.replay")).unwrap();
    assert_eq!((history.len(), history[2999]), (3000, 0x64d1_0ad0_f2a2_4c9c));
}

#[test]
fn the_recording_from_version_2_replays() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/replay/v2.replay");
    assert_eq!(replay_keeper(&path), (600, 0x0673_1456_9248_eb58));
}
