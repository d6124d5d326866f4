//! The two-player example.

#[allow(dead_code)]
#[path = "../../examples/sumo/main.rs"]
mod example;

use example::game::Game;
use truetick::prelude::*;

/// Past the menu, under `--check`.
fn bout() -> Headless<Game> {
    let mut game = Headless::new(example::config().with_args_from(["--check"])).unwrap();
    game.tap(Key::Enter);
    game.step(1).unwrap();
    game
}

fn wins(game: &Headless<Game>) -> Vec<u32> {
    game.app().bout.penguins.iter().map(|penguin| penguin.wins).collect()
}

#[test]
fn whoever_skates_off_the_floe_loses_the_round() {
    for (key, expected) in [(Key::A, [0, 1]), (Key::Right, [1, 0])] {
        let mut game = bout();
        game.press(key);
        game.step(200).unwrap();
        assert_eq!(wins(&game), expected);
    }
}

#[test]
fn a_charge_pushes_a_penguin_that_stands_still_into_the_sea() {
    let mut game = bout();
    game.press(Key::D);
    while game.app().bout.penguins[1].velocity == Vec2::ZERO {
        game.step(1).unwrap();
        assert!(game.ticks() < 600);
    }
    game.release(Key::D);
    game.step(100).unwrap();
    assert_eq!(wins(&game), [1, 0]);
}
