//! From a player's crash to the moment before it, and the inspector.

use super::*;

const BANNER: [u8; 4] = [128, 24, 32, 255];

fn has_pixel(game: &Game<'_>, color: [u8; 4]) -> bool {
    game.screenshot().is_some_and(|shot| shot.rgba().chunks(4).any(|pixel| pixel == color))
}

#[test]
#[ignore = "needs a display"]
fn the_recording_of_a_crash_opens_paused_with_its_message_and_one_step_fails_again() {
    let desktop = Desktop::start();
    let mut game = probe(&desktop, &[], &[]);
    wait_for_ticks(&game);
    game.key("p");
    assert_eq!(game.wait().code(), Some(101));
    let told = game.line("is kept as ", 0);
    let mut game = probe(&desktop, &["--replay", told.split_once("is kept as ").unwrap().1], &[]);
    wait_for("the message", || has_pixel(&game, BANNER).then_some(()));

    game.key("F3");
    wait_for("the inspector", || game.screenshot().filter(|shot| shot.pixel(14, 14) != GROUND));
    assert_eq!(game.count("told to panic"), 0);
    game.key("F6");
    assert_eq!((game.wait().code(), game.count("told to panic")), (Some(101), 1));
}
