//! How long bots last. `cargo test --test game difficulty -- --nocapture` prints the figures.

use crate::bot::{Bot, EXPERT, FAIR, NOVICE, Skill};
use crate::rules::practice;

/// The seconds of eight nights, shortest first.
fn survival(skill: Skill) -> Vec<u32> {
    let night = |seed| {
        let mut game = practice(seed);
        Bot::new(skill).play_until(&mut game, u64::MAX);
        game.app().night.clock.as_secs_f32() as u32
    };
    let mut seconds: Vec<_> = (0..8).map(night).collect();
    seconds.sort();
    println!("{skill:?}: {seconds:?}");
    seconds
}

#[test]
fn skill_is_rewarded_and_dawn_can_be_reached() {
    let [novice, fair, expert] = [NOVICE, FAIR, EXPERT].map(survival);
    assert!(novice[0] > 45, "the start is too hard");
    assert_eq!(expert[7], 300);
    assert!([novice, fair, expert].map(|seconds| seconds.iter().sum::<u32>()).is_sorted_by(|a, b| a < b));
}
