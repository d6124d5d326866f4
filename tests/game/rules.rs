//! The rules, each in a scene that is set up for it.

use truetick::prelude::*;

use crate::lantern::game::{Game, Screen};
use crate::lantern::shadow::{Kind, Phase};
use crate::lantern::{self, bearer::HEARTS, night::DAWN};

pub fn practice(seed: u64) -> Headless<Game> {
    Headless::new(lantern::config().seed(seed).with_args_from(["--practice", "1"])).unwrap()
}

/// A night with risen shades at these distances to the bearer's right, and no others near.
fn shades_at(distances: &[f32]) -> Headless<Game> {
    let mut game = practice(0);
    game.step(45).unwrap();
    let night = &mut game.app_mut().night;
    night.shadows.truncate(distances.len());
    for (shadow, distance) in night.shadows.iter_mut().zip(distances) {
        assert_eq!(shadow.kind, Kind::Shade);
        shadow.position.teleport(night.bearer.position.get() + Vec2::X * distance);
    }
    game
}

fn dash(game: &mut Headless<Game>) {
    game.tap(Key::Space);
    game.step(20).unwrap();
}

fn times_played(game: &Headless<Game>, file: &str) -> usize {
    game.sounds().iter().filter(|played| played.name().ends_with(file)).count()
}

#[test]
fn each_shadow_of_one_dash_is_worth_more_than_the_last() {
    let mut game = shades_at(&[25.0, 45.0, 65.0]);
    dash(&mut game);
    assert_eq!(game.app().night.score.points, 10 + 20 + 30);
    assert_eq!(game.app().night.bearer.hearts, HEARTS);
}

#[test]
fn a_dash_that_hits_is_ready_again_and_one_that_misses_is_not() {
    for (shades, dashes) in [(&[40.0][..], 2), (&[-80.0], 1)] {
        let mut game = shades_at(shades);
        dash(&mut game);
        dash(&mut game);
        assert_eq!(times_played(&game, "dash.wav"), dashes);
    }
}

#[test]
fn dashing_into_red_costs_a_heart_and_banishes_nothing() {
    let mut game = shades_at(&[40.0]);
    game.app_mut().night.shadows[0].phase = Phase::Attack;
    dash(&mut game);
    assert_eq!((game.app().night.bearer.hearts, game.app().night.score.banished), (HEARTS - 1, 0));
}

#[test]
fn nothing_moves_in_a_pause() {
    let mut game = shades_at(&[80.0]);
    game.press(Key::Left);
    game.tap(Key::Escape);
    let before = game.app().night.checksum();
    game.step(600).unwrap();
    assert_eq!((game.app().screen, game.app().night.checksum()), (Screen::Paused, before));
}

#[test]
fn a_gamepad_runs_and_dashes_and_unplugging_it_pauses() {
    let mut game = shades_at(&[-50.0]);
    game.set_pad_axis(0, PadAxis::LeftX, -1.0);
    game.tap(PadButton::South);
    game.step(20).unwrap();
    assert_eq!(game.app().night.score.banished, 1);
    game.set_pad_connected(0, false);
    game.step(1).unwrap();
    assert_eq!(game.app().screen, Screen::Paused);
}

#[test]
fn dawn_wins_and_pays_for_each_heart() {
    let mut game = shades_at(&[]);
    game.app_mut().night.clock = DAWN - Time::from_millis(100);
    game.step(6).unwrap();
    assert_eq!((game.app().screen, game.app().best), (Screen::Over, HEARTS * 10_000));
}

#[test]
fn the_cutscene_plays_its_nested_audio_keys_unless_it_is_skipped() {
    // dusk.keys lasts 270 frames at 30 a second, and inserts startle.keys three times. The title clicks once.
    for (skip, ticks, clicks) in [(false, 1 + 540, 1 + 3), (true, 3, 1)] {
        let mut game = Headless::<Game>::new(lantern::config()).unwrap();
        game.tap(Key::Space);
        if skip {
            game.tap(Key::Space);
        }
        game.step(ticks - 1).unwrap();
        assert_eq!(game.app().screen, Screen::Cutscene);
        game.step(1).unwrap();
        assert_eq!((game.app().screen, times_played(&game, "select.wav")), (Screen::Playing, clicks));
    }
}
