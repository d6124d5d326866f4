//! Reloading in a real window.

use crate::desktop::{Desktop, Game, wait_for};
use crate::studio::*;
use crate::support::example;

fn wait_for_pixel(game: &Game<'_>, (x, y): (u32, u32), color: [u8; 4]) {
    wait_for(&format!("{color:?} at {x}, {y}"), || game.screenshot().filter(|shot| shot.pixel(x, y) == color));
}

#[test]
#[ignore = "needs a display"]
fn a_paused_game_shows_a_saved_image_and_the_error_of_a_broken_one_and_a_recording_shows_neither() {
    let (desktop, studio) = (Desktop::start(), Studio::new());
    studio.save("dot.png", strip(4, &[RED]));
    let (folder, tape) = (studio.path(""), studio.path("run.replay"));
    let launch = |args| desktop.launch(&example("reload_probe"), args, &[("ASSETS", folder.to_str().unwrap())]);
    let recording = ["--max-fps", "20", "--record", tape.to_str().unwrap()];
    let (mut recorded, game) = (launch(&recording[..]), launch(&recording[..2]));
    let (middle, bottom) = ((200, 120), (2, 297));
    wait_for_pixel(&game, middle, RED);
    game.key("F5");
    studio.save("dot.png", strip(4, &[GREEN]));
    wait_for_pixel(&game, middle, GREEN);
    studio.save("dot.png", "");
    game.line("the file is empty", 0);
    wait_for_pixel(&game, bottom, [128, 24, 32, 255]);
    wait_for_pixel(&game, middle, GREEN);
    studio.save("dot.png", strip(4, &[BLUE]));
    wait_for_pixel(&game, bottom, BLUE);
    drop(game);
    wait_for_pixel(&recorded, middle, RED);
    recorded.close();
    assert!(recorded.wait().success() && recorded.count("cannot reload") == 0);
}

#[test]
#[ignore = "needs a display"]
fn the_viewer_steps_scrubs_switches_clips_and_reloads() {
    let (desktop, (studio, _)) = (Desktop::start(), hero());
    let file = studio.path("hero.json");
    let mut viewer = desktop.launch(&test_support::command(), &["view", file.to_str().unwrap()], &[]);
    let stage = (370, 286);
    for (keys, color) in [(&["space", "Home"][..], RED), (&["Right"], GREEN), (&["Down", "space", "End"], WHITE)] {
        keys.iter().for_each(|key| viewer.key(key));
        wait_for_pixel(&viewer, stage, color);
    }
    // From the first quarter of the bar to its third, and off it.
    desktop.xdotool(&["mousemove", "--window", &viewer.window, "100", "570", "mousedown", "1"]);
    wait_for_pixel(&viewer, stage, RED);
    desktop.xdotool(&["mousemove", "--window", &viewer.window, "470", "400"]);
    wait_for_pixel(&viewer, stage, BLUE);
    desktop.xdotool(&["mouseup", "1"]);
    studio.save("hero.png", strip(4, &[RED, RED, GREEN, RED]));
    wait_for_pixel(&viewer, stage, GREEN);
    viewer.key("Escape");
    assert!(viewer.wait().success());
}
