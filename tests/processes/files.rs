//! `game.rs`, in a real window.

#[allow(dead_code)]
#[path = "../../crates/core/tests/files/common.rs"]
mod common;

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use common::*;
use test_support::desktop::{Desktop, Game, signal, wait_for};
use test_support::example;

fn assets() -> Folder {
    let folder = Folder::new();
    folder.write("rules.txt", "worth.json").write("worth.json", "1").write("first.gate", "").write("second.gate", "");
    folder
}

fn launch<'a>(desktop: &'a Desktop, assets: &Folder, args: &[&str]) -> Game<'a> {
    desktop.launch(&example("files_probe"), args, &[("ASSETS", assets.path("").to_str().unwrap())])
}

#[test]
#[ignore = "needs a display"]
fn a_run_that_reads_a_save_loads_loses_the_focus_and_rebinds_replays_after_its_save_has_changed() {
    let (desktop, assets) = (Desktop::start(), assets());
    let saves = desktop.data_home.path().join("Keeper_ A_B");
    fs::create_dir(&saves).and_then(|()| fs::write(saves.join("coins.json"), "40")).unwrap();
    let tape = assets.path("run.replay").display().to_string();
    let mut game = launch(&desktop, &assets, &["--record", &tape]);
    game.key("c");
    game.line("coins 41", 0);
    assets.write("second.open", "");
    game.line("progress 0.5 [false, true]", 0);
    desktop.xdotool(&["windowminimize", &game.window]);
    game.line("lost the focus", 0);
    desktop.xdotool(&["windowactivate", "--sync", &game.window]);
    wait_for("the focus", || desktop.tool("xdotool", &["getwindowfocus"]).filter(|window| *window == game.window));
    desktop.xdotool(&["key", "Return", "sleep", "0.1", "key", "k", "c", "k", "F11"]);
    game.line("fullscreen true", 0);
    assets.write("first.open", "");
    game.line("progress 1 [true, true]", 0);
    game.close();
    assert!(game.wait().success());
    assert_eq!(["bound K", "coins 42", "coins 43"].map(|words| game.count(words)), [1, 1, 0]);
    let saves = fs::read_dir(desktop.data_home.path().join("truetick")).unwrap().next().unwrap().unwrap().path();
    assert_eq!(fs::read_to_string(saves.join("coins.json")).unwrap(), "42\n");

    fs::remove_dir_all(&saves).unwrap();
    fs::create_dir(&saves).and_then(|()| fs::write(saves.join("coins.json"), "7")).unwrap();
    let mut replay = desktop.command(example("files_probe"));
    let output = replay.args(["--headless", "--replay", &tape]).env("ASSETS", assets.path("")).output().unwrap();
    let live: Vec<_> = game.lines().into_iter().filter(|line| line.contains(" in tick ")).collect();
    assert!(output.status.success(), "{output:?}");
    assert_eq!(Vec::from_iter(String::from_utf8_lossy(&output.stdout).lines()), live);

    let mut watched = launch(&desktop, &assets, &["--replay", &tape]);
    watched.line("progress 1 ", 0);
    watched.close();
    assert!(watched.wait().success() && watched.count("coins 42") == 1);
    assert_eq!((fs::read_dir(&saves).unwrap().count(), fs::read(saves.join("coins.json")).unwrap()), (1, b"7".into()));
}

#[test]
#[ignore = "needs a display"]
fn reloaded_is_true_for_one_tick_after_a_good_save_even_through_a_pause() {
    let (desktop, assets) = (Desktop::start(), assets());
    let mut game = launch(&desktop, &assets, &[]);
    assets.write("worth.json", "five");
    game.line("cannot reload", 0);
    assets.write("worth.json", "5");
    game.line("worth 5 true", 0);
    desktop.xdotool(&["key", "F5", "sleep", "0.3"]);
    assets.write("other.json", "6").write("rules.txt", "other.json");
    desktop.xdotool(&["sleep", "0.5", "key", "F5"]);
    game.line("worth 6 false", 0);
    game.key("c");
    game.line("coins 6", 0);
    game.close();
    assert!(game.wait().success());
    assert_eq!(game.count("worth 5 ") + game.count("worth 6 "), 2);
}

#[test]
#[ignore = "needs a display"]
fn the_window_has_its_icon_takes_a_size_and_types_nothing_for_a_shortcut() {
    let (desktop, assets) = (Desktop::start(), assets());
    let game = launch(&desktop, &assets, &[]);
    let icon = desktop.tool("xprop", &["-id", &game.window, "-len", "24", "32c", "_NET_WM_ICON"]).unwrap();
    assert!(icon.contains(&format!("= 200, 100, {}", 0xff01_0203_u32)), "{icon}");
    desktop.xdotool(&["key", "ctrl+s", "super+v", "shift+x", "Home"]);
    wait_for("the size", || game.screenshot().filter(|shot| (shot.width(), shot.height()) == (500, 250)));
    game.line("typed X", 0);
    assert_eq!(game.count("typed"), 1);
}

#[test]
#[ignore = "needs a display"]
fn a_size_that_is_asked_for_in_fullscreen_is_the_one_that_the_window_goes_back_to() {
    let (desktop, assets) = (Desktop::start(), assets());
    let game = launch(&desktop, &assets, &[]);
    let wait_for_size =
        |size| wait_for("the size", || game.screenshot().filter(|it| (it.width(), it.height()) == size));
    game.key("F11");
    wait_for_size((1400, 900));
    desktop.xdotool(&["key", "Home", "c"]);
    game.line("coins 1", 0);
    game.key("F11");
    game.line("fullscreen false", 0);
    wait_for_size((500, 250));
}

#[test]
#[ignore = "needs a display"]
fn a_kill_during_init_leaves_an_old_recording_whole() {
    const OLD: &[u8] = b"\x89TRUETICK\nwhole";
    let desktop = Desktop::start();
    for flags in [&[][..], &["--headless", "--ticks", "5"]] {
        let assets = assets();
        let mut command = desktop.command(example("files_probe"));
        command.args(flags).args(["--slow-start", "true", "--record"]).arg(assets.write("old", OLD).path("old"));
        let mut child = command.env("ASSETS", assets.path("")).stdout(Stdio::piped()).spawn().unwrap();
        assert!(BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap() > 0);
        signal(child.id(), "TERM");
        assets.write("first.open", "");
        assert!(!child.wait().unwrap().success());
        assert_eq!(fs::read(assets.path("old")).unwrap(), OLD);
        assert!(!assets.list("").iter().any(|name| name.ends_with(".tmp")));
    }
}
