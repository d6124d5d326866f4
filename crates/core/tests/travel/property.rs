//! Any sequence of seeks gives what a straight run gives.

use crate::wander::{wander_in_a_replay, wander_live};

#[test]
fn a_live_run_ends_with_the_state_sound_saves_and_recording_of_a_straight_one() {
    (0..30).for_each(|seed| wander_live(seed, false));
}

#[test]
fn a_replay_has_the_state_and_sound_of_a_straight_one_wherever_it_goes() {
    (0..15).for_each(|seed| wander_in_a_replay(seed, false));
}
