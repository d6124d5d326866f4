//! How long bots last. `cargo test --test game difficulty -- --nocapture` prints the figures.

use truetick::prelude::*;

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

#[test]
fn dashing_at_random_does_not_reach_dawn() {
    for seed in 0..4 {
        let (mut game, mut rng) = (practice(seed), Rng::new(seed));
        while !game.app().night.is_over() {
            for key in [Key::Left, Key::Right, Key::Up, Key::Down] {
                if rng.chance(0.5) { game.press(key) } else { game.release(key) }
            }
            game.tap(Key::Space);
            game.tap(Key::X);
            game.step(12).unwrap();
        }
        println!("at random: {:?}", game.app().night.clock);
        assert!(!game.app().night.is_won());
    }
}
