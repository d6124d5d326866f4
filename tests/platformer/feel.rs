//! How the platformer's fox answers to the keys.

use truetick::prelude::*;

use crate::platformer::config;
use crate::platformer::fox::Fox;
use crate::platformer::game::Game;

/// In the first level, the bank at y = 304 ends at this x, over water.
const BANK: Vec2 = vec2(320.0, 304.0);

fn fox_at(feet: Vec2) -> Headless<Game> {
    let mut game = Headless::<Game>::new(config()).unwrap();
    game.app_mut().level.fox = Fox::new(feet);
    game.step(1).unwrap();
    game
}

fn fox(game: &Headless<Game>) -> &Fox {
    &game.app().level.fox
}

fn step_until(game: &mut Headless<Game>, is_done: impl Fn(&Headless<Game>) -> bool) {
    for _ in 0..600 {
        if is_done(game) {
            return;
        }
        game.step(1).unwrap();
    }
    panic!("it never happened");
}

#[test]
fn a_jump_still_counts_just_after_the_edge_and_not_much_later() {
    for (ticks_late, jumps) in [(0, true), (4, true), (8, false)] {
        let mut game = fox_at(BANK - vec2(20.0, 0.0));
        game.press(Key::Right);
        step_until(&mut game, |game| !fox(game).body.is_grounded());
        game.step(ticks_late).unwrap();
        game.press(Key::Space);
        game.step(1).unwrap();
        assert_eq!(fox(&game).velocity.y < 0.0, jumps, "{ticks_late} ticks late");
    }
}

#[test]
fn a_jump_that_is_pressed_just_before_landing_happens() {
    for (height, jumps) in [(10.0, true), (60.0, false)] {
        let mut game = fox_at(BANK - vec2(20.0, 80.0));
        step_until(&mut game, |game| fox(game).body.feet().y > BANK.y - height);
        game.press(Key::Space);
        step_until(&mut game, |game| fox(game).body.is_grounded());
        game.step(1).unwrap();
        assert_eq!(fox(&game).velocity.y < 0.0, jumps, "from {height} pixels");
    }
}

#[test]
fn a_short_press_jumps_lower() {
    let height = |ticks_held| {
        let mut game = fox_at(BANK - vec2(20.0, 0.0));
        game.press(Key::Space);
        game.step(ticks_held).unwrap();
        game.release(Key::Space);
        step_until(&mut game, |game| fox(game).velocity.y >= 0.0);
        BANK.y - fox(&game).body.feet().y
    };
    let (short, full) = (height(2), height(22));
    assert!(short > 16.0 && short < 32.0, "a tap clears one cell: {short}");
    assert!(full > 48.0 && full < 64.0, "a full jump clears three: {full}");
}

#[test]
fn a_fox_that_falls_into_the_water_comes_back_at_the_start() {
    let mut game = fox_at(BANK + vec2(24.0, 0.0));
    step_until(&mut game, |game| game.app().level.back_at.is_some());
    step_until(&mut game, |game| game.app().level.back_at.is_none());
    assert_eq!(fox(&game).body.feet(), vec2(64.0, 320.0));
}
