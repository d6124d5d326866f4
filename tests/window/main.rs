//! A real window, under Xvfb and a window manager. The game is `probe.rs`, which `system.rs` can also run elsewhere.
#![cfg(target_os = "linux")]

mod crashes;
mod dev;
mod drivers;
mod faults;
mod machines;
mod menus;
#[path = "../support/mod.rs"]
mod support;
mod system;

use desktop::{Desktop, Game, signal, wait_for};
use support::example;
use system::probe;
use test_support::desktop;

const GROUND: [u8; 4] = [10, 20, 200, 255];
const TILE: [u8; 4] = [128, 64, 32, 255];

/// Waits until the window shows the probe's tile in the middle, on its ground.
fn wait_for_picture(game: &Game<'_>, width: u32, height: u32) -> truetick::Image {
    wait_for("the picture", || {
        game.screenshot().filter(|shot| {
            let (tile, ground) = (shot.pixel(width / 2, height / 2), shot.pixel(width / 2, height * 3 / 4));
            (shot.width(), shot.height(), tile, ground) == (width, height, TILE, GROUND)
        })
    })
}

fn is_only_tile_and_ground(shot: &truetick::Image) -> bool {
    (0..shot.height()).all(|y| (0..shot.width()).all(|x| [TILE, GROUND].contains(&shot.pixel(x, y))))
}

/// Waits until logic has run for half a second more.
fn wait_for_ticks(game: &Game<'_>) -> String {
    game.line("tick ", game.count("tick ") + 1)
}

/// Waits until keys reach the game again.
fn wait_for_focus(game: &Game<'_>) {
    let before = game.count("typed 'x'");
    wait_for("the focus", || {
        game.key("x");
        (game.count("typed 'x'") > before).then_some(())
    });
    // A key changes once a tick, so the other taps would hold up what a test presses next.
    let before = game.count("typed 'z'");
    game.key("z");
    game.line("typed 'z'", before);
}

fn frames_in(line: &str) -> u64 {
    line.split(' ').nth_back(1).unwrap().parse().unwrap()
}

#[test]
#[ignore = "needs a display"]
fn it_opens_takes_a_key_resizes_and_closes_with_cleanup() {
    let desktop = Desktop::start();
    let mut game = probe(&desktop, &[], &[]);
    assert_eq!(game.line("tick ", 0), "tick 0 after 0 frames");
    wait_for_picture(&game, 320, 200);
    game.key("a");
    game.line("released A", 0);
    game.resize(800, 400);
    game.line("window 800x400 canvas 320", 0);
    let shot = wait_for_picture(&game, 800, 400);
    assert_eq!([shot.pixel(79, 9), shot.pixel(80, 9)], [[0, 0, 0, 255], GROUND]);

    desktop.xdotool(&["mousemove", "--window", &game.window, "180", "60", "click", "1", "click", "4"]);
    assert_eq!(game.line("clicked", 0), "clicked Some([50.0, 30.0])");
    assert_eq!(game.line("wheel", 0), "wheel 1");
    game.close();
    assert_eq!(game.wait().code(), Some(0));
    assert_eq!(["pressed A", "typed 'a'", "cleanup"].map(|text| game.count(text)), [1, 1, 1]);
}

#[test]
#[ignore = "needs a display"]
fn an_error_or_a_panic_runs_cleanup_once_and_the_status_is_not_zero() {
    let desktop = Desktop::start();
    for (key, status, words) in [("e", 1, "told to fail"), ("p", 101, "told to panic")] {
        let mut game = probe(&desktop, &[], &[]);
        game.key(key);
        assert_eq!(game.wait().code(), Some(status));
        assert_eq!((game.count("cleanup"), game.count(words)), (1, 1));
    }
}

#[test]
#[ignore = "needs a display"]
fn minimised_it_releases_its_keys_draws_nothing_and_logic_goes_on() {
    let desktop = Desktop::start();
    let game = probe(&desktop, &[], &[]);
    desktop.xdotool(&["keydown", "a"]);
    game.line("pressed A", 0);
    desktop.xdotool(&["windowminimize", "--sync", &game.window]);
    game.line("released A", 0);
    desktop.xdotool(&["keyup", "a"]);
    wait_for("drawing to stop", || {
        (frames_in(&wait_for_ticks(&game)) == frames_in(&wait_for_ticks(&game))).then_some(())
    });
    desktop.xdotool(&["windowactivate", "--sync", &game.window]);
    wait_for_picture(&game, 320, 200);
    assert_eq!(game.count("pressed A"), 1);
}

#[test]
#[ignore = "needs a display"]
fn on_a_hidpi_display_the_window_has_more_pixels_and_the_canvas_does_not() {
    let desktop = Desktop::start();
    let game = probe(&desktop, &[], &[("WINIT_X11_SCALE_FACTOR", "2")]);
    game.line("window 640x400 canvas 320", 0);
    wait_for_picture(&game, 640, 400);
}

#[test]
#[ignore = "needs a display"]
fn a_game_sets_its_title_goes_fullscreen_and_is_asked_before_closing() {
    let desktop = Desktop::start();
    let mut game = probe(&desktop, &[], &[]);
    game.key("t");
    wait_for("the title", || {
        desktop.tool("xdotool", &["getwindowname", &game.window]).filter(|title| title == "Renamed")
    });
    game.key("f");
    wait_for_picture(&game, 1400, 900);
    game.close();
    game.line("asked to close", 0);
    wait_for_ticks(&game);
    game.key("q");
    assert_eq!(game.wait().code(), Some(0));
}

#[test]
#[ignore = "needs a display"]
fn paused_it_runs_one_tick_for_each_step_and_logic_sees_no_function_key() {
    let desktop = Desktop::start();
    let mut game = probe(&desktop, &[], &[]);
    game.key("F5");
    wait_for("the notice", || game.screenshot().filter(|shot| shot.pixel(300, 12) != GROUND));
    game.key("a");
    game.key("F6");
    game.line("pressed A", 0);
    std::thread::sleep(std::time::Duration::from_millis(300));
    assert_eq!(game.count("released A"), 0);
    game.key("F6");
    game.line("released A", 0);
    ["F5", "q"].into_iter().for_each(|key| game.key(key));
    assert_eq!((game.wait().code(), game.count("F5")), (Some(0), 0));
}

#[test]
#[ignore = "needs a display"]
fn ticks_and_screenshot_work_in_a_window() {
    let (desktop, folder) = (Desktop::start(), tempfile::tempdir().unwrap());
    let output = system::command(&desktop)
        .args(["--ticks", "12", "--screenshot"])
        .arg(folder.path().join("end.png"))
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("cleanup at 200 ms"));
    let shot: truetick::Image = truetick::Assets::new(folder.path()).load("end.png").unwrap();
    assert_eq!((shot.width(), shot.pixel(160, 100)), (320, TILE));
}

fn survives_anything(backend: &str) {
    let (desktop, folder) = (Desktop::start(), tempfile::tempdir().unwrap());
    let recording = folder.path().join("run.replay");
    let env = [("WGPU_BACKEND", backend), ("RUST_LOG", "truetick=info")];
    let game = probe(&desktop, &["--record", recording.to_str().unwrap()], &env);
    assert!(game.line("drawing with", 0).to_lowercase().ends_with(&format!("({backend})")));
    let before = wait_for_picture(&game, 320, 200);

    (0..200).for_each(|step| game.resize(1 + step * 37 % 900, 1 + step * 53 % 700));
    game.resize(320, 200);
    wait_for_picture(&game, 320, 200);
    desktop.xdotool(&["windowminimize", "--sync", &game.window]);
    desktop.xdotool(&["windowactivate", "--sync", &game.window]);
    wait_for_focus(&game);
    for (width, height) in [(1400, 900), (320, 200)] {
        game.key("F11");
        wait_for_picture(&game, width, height);
    }
    let reports = game.count("dropped");
    signal(game.child.id(), "STOP");
    std::thread::sleep(std::time::Duration::from_secs(6));
    signal(game.child.id(), "CONT");
    // On Windows a loop that the system holds is paused, and drops nothing.
    if !system::is_wine() {
        game.line("dropped", reports);
    }
    assert_rebuilds_its_device_and_replays(game, &before, &recording);
}

fn assert_rebuilds_its_device_and_replays(mut game: Game<'_>, before: &truetick::Image, recording: &std::path::Path) {
    game.key("F3");
    for key in ["F9", "F10", "F9"] {
        let connections = game.count("drawing with");
        game.key(key);
        game.line("drawing with", connections);
    }
    game.key("F3");
    wait_for("the same picture", || game.screenshot().filter(|shot| shot == before));
    game.key("a");
    game.line("released A", 0);
    game.key("q");
    assert_eq!(game.wait().code(), Some(0));

    let replayed =
        std::process::Command::new(example("probe")).arg("--headless").arg("--replay").arg(recording).output().unwrap();
    let ending = game.line("cleanup", 0);
    assert!(
        replayed.status.success()
            && String::from_utf8_lossy(&replayed.stdout).contains(ending.split(" after").next().unwrap())
    );
}

#[test]
#[ignore = "needs a display"]
fn on_vulkan_it_survives_resizes_a_stop_and_a_lost_device_and_its_recording_replays() {
    survives_anything("vulkan");
}

#[test]
#[ignore = "needs a display"]
fn on_gl_it_survives_resizes_a_stop_and_a_lost_device_and_its_recording_replays() {
    survives_anything("gl");
}

/// It asks nothing of the window manager, so it also runs under Weston.
#[test]
#[ignore = "needs a display"]
fn it_takes_keys_and_clicks_survives_a_lost_device_and_its_recording_replays() {
    let (desktop, folder) = (Desktop::start(), tempfile::tempdir().unwrap());
    let recording = folder.path().join("run.replay");
    let game = probe(&desktop, &["--record", recording.to_str().unwrap()], &[("RUST_LOG", "truetick=info")]);
    // This hides the pointer, which Weston would draw into the picture.
    game.key("t");
    let before =
        wait_for("the pointer to go", || Some(wait_for_picture(&game, 320, 200)).filter(is_only_tile_and_ground));
    // Weston learns where the pointer is only when it comes in.
    desktop.xdotool(&["mousemove", "0", "0"]);
    desktop.xdotool(&["mousemove", "--window", &game.window, "49", "30", "mousemove_relative", "1", "0", "click", "1"]);
    assert_eq!(game.line("clicked", 0), "clicked Some([50.0, 30.0])");
    assert_rebuilds_its_device_and_replays(game, &before, &recording);
}
