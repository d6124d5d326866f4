//! A game that sets nothing, built for release.
#![cfg(target_os = "linux")]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use desktop::{Desktop, Game, wait_for};
use test_support::{desktop, sound_server as server};

static FOX: LazyLock<PathBuf> = LazyLock::new(|| {
    let flags = ["build", "--quiet", "--profile=quick-release", "--example", "released_probe"];
    assert!(Command::new(env!("CARGO")).args(flags).status().unwrap().success());
    Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("quick-release/examples/released_probe")
});

fn output(flags: &[&str], environment: &[(&str, &str)]) -> String {
    let output = Command::new(&*FOX).args(flags).envs(environment.iter().copied()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn launch<'a>(desktop: &'a Desktop, title: &str, flags: &[&str]) -> Game<'a> {
    let game = desktop.launch(&FOX, flags, &[("FOX_TITLE", title)]);
    game.line("second 0", 0);
    game
}

/// Earns a coin, and tells how many the game began with.
fn earn(desktop: &Desktop, title: &str) -> String {
    let mut game = launch(desktop, title, &[]);
    game.key("c");
    game.line("sees C", 0);
    game.close();
    assert!(game.wait().success());
    game.line("starts with", 0)
}

#[test]
#[ignore = "needs a display"]
fn the_function_keys_go_to_the_game_but_for_f11_and_no_snapshot_is_taken() {
    let desktop = Desktop::start();
    let game = launch(&desktop, "Fox", &[]);
    for key in ["c", "F3", "F4", "F5", "F6", "F7", "F8"] {
        game.key(key);
        game.line(&format!("sees {}", key.to_uppercase()), 0);
    }
    game.key("F11");
    game.line("fullscreen: true", 0);
    assert_eq!((game.count("sees F11"), game.count("a snapshot")), (0, 0));
    assert_eq!(fs::read_to_string(desktop.data_home.path().join("truetick/Fox/coins.json")).unwrap(), "1\n");
}

#[test]
#[ignore = "needs a display"]
fn a_replay_has_the_developers_keys() {
    let desktop = Desktop::start();
    let path = desktop.data_home.path().join("run.replay").display().to_string();
    output(&["--headless", "--ticks", "10", "--record", &path], &[]);
    let game = launch(&desktop, "Fox", &["--replay", &path]);
    game.line("nothing is saved", 0);
    game.key("F3");
    game.key("c");
    game.line("sees C", 0);
    assert!(game.count("sees F3") == 0 && game.count("a snapshot") > 0);
}

#[test]
fn snapshots_keep_to_their_budget_and_seeking_still_works() {
    let printed = output(&[], &[("FOX_SEEKS", "1")]);
    assert!(printed.contains("has 1 coins at tick 3"));
    let peak_kib: u64 = printed.split_whitespace().rev().nth(1).unwrap().parse().unwrap();
    assert!((100_000..500_000).contains(&peak_kib), "{peak_kib}");
}

#[test]
fn it_starts_whatever_a_launcher_adds_and_its_help_is_as_typed() {
    let added: [&[&str]; 5] =
        [&["-steam"], &["-psn_0_12345"], &["-epicapp=x"], &["level.fox"], &["-w", "1280", "-h", "720"]];
    for flags in added {
        assert!(output(&[flags, &["--headless", "--ticks", "1"]].concat(), &[]).contains("starts with"), "{flags:?}");
    }
    assert!(output(&["-h"], &[("FOX_TITLE", "a{n}b")]).starts_with("a{n}b\n"));
}

#[test]
fn hidden_files_and_backups_are_not_in_the_executable() {
    let bytes = fs::read(&*FOX).unwrap();
    let holds = |words: &str| bytes.windows(words.len()).any(|window| window == words.as_bytes());
    assert!(holds("a level to ship"));
    assert!(!["a hidden secret", "a secret in a", "an older secret", ".folder/inner"].into_iter().any(holds));
}

#[test]
#[ignore = "needs a display and PulseAudio"]
fn it_is_heard_and_links_neither_alsa_nor_udev() {
    let (desktop, folder) = (Desktop::start(), tempfile::tempdir().unwrap());
    let (server, environment) = (server::Server::start(folder.path()), server::environment(folder.path()));
    let environment: Vec<_> = environment.iter().map(|(name, value)| (*name, value.as_str())).collect();
    let game = desktop.launch(&FOX, &[], &environment);
    wait_for("the sound", || server.recorded(0).into_iter().find(|sample| (sample - 0.25).abs() < 1e-3));

    let threads = fs::read_dir(format!("/proc/{}/task", game.child.id())).unwrap().flatten();
    let mut names = threads.filter_map(|thread| fs::read_to_string(thread.path().join("comm")).ok());
    assert!(names.any(|name| name == "gamepads\n"), "it looks for pads");
    let libraries = desktop.tool("ldd", &[FOX.to_str().unwrap()]).unwrap();
    assert!(!libraries.contains("asound") && !libraries.contains("udev"), "{libraries}");
}

#[test]
#[ignore = "needs a display"]
fn a_game_has_a_folder_of_its_own_through_its_versions_and_finds_the_saves_in_the_one_of_its_title() {
    let desktop = Desktop::start();
    let data = desktop.data_home.path();
    for folder in ["Fox v1.0", "Steam"] {
        fs::create_dir(data.join(folder)).unwrap();
    }
    fs::write(data.join("Fox v1.0/coins.json"), "100").unwrap();
    let titles = ["Fox v1.1", "Fox v1.0", "Fox: Run", "Fox? Run", "Steam"];
    assert_eq!(
        titles.map(|title| earn(&desktop, title)),
        [100, 101, 0, 0, 0].map(|n| format!("starts with {n} coins"))
    );
    assert_eq!(fs::read_to_string(data.join("Fox v1.0/coins.json")).unwrap(), "100");
    assert_eq!(fs::read_dir(data.join("Steam")).unwrap().count(), 0);
}

#[test]
#[ignore = "needs a display"]
fn the_window_tells_the_player_while_the_game_cannot_be_saved() {
    let desktop = Desktop::start();
    let in_the_way = desktop.data_home.path().join("truetick");
    fs::write(&in_the_way, "").unwrap();
    let game = launch(&desktop, "Fox", &[]);
    let wait_for_corner = |color| wait_for("a color", || game.screenshot().filter(|shot| shot.pixel(1, 198) == color));
    game.key("c");
    wait_for_corner([128, 24, 32, 255]);
    fs::remove_file(&in_the_way).unwrap();
    wait_for_corner([255; 4]);
    assert!(in_the_way.join("Fox/coins.json").exists());
}

#[test]
#[ignore = "needs a display"]
fn a_pointer_that_is_elsewhere_at_the_start_is_no_cursor() {
    let desktop = Desktop::start();
    desktop.xdotool(&["mousemove", "2", "2"]);
    let game = launch(&desktop, "Fox", &[]);
    game.key("a");
    assert_eq!(game.line("sees A", 0), "sees A, with the cursor at None");
}
