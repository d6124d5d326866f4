//! `truetick dev`, with a stand-in for cargo that builds the probe.

use std::fs::{self, File};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::PathBuf;
use std::time::SystemTime;

use serde_json::json;

use super::*;

struct Package {
    folder: PathBuf,
}

impl Package {
    fn new(desktop: &Desktop) -> Self {
        let folder = desktop.data_home.path().join("my game");
        ["bin", "src", "target"].iter().for_each(|name| fs::create_dir_all(folder.join(name)).unwrap());
        symlink(example("probe"), folder.join("target/game")).unwrap();
        let source = folder.join("src/main.rs").display().to_string();
        fs::write(folder.join("target/game.d"), format!("game: {}\n", source.replace(' ', "\\ "))).unwrap();
        fs::write(
            folder.join("bin/cargo"),
            "#!/bin/sh\necho cargo \"$@\" >&2; cat target/says; grep -q executable target/says\n",
        )
        .unwrap();
        fs::set_permissions(folder.join("bin/cargo"), fs::Permissions::from_mode(0o755)).unwrap();
        let package = Self { folder };
        package.edit(None);
        package
    }

    /// Saves the source, which has that `error`.
    fn edit(&self, error: Option<&str>) {
        let manifest = self.folder.join("Cargo.toml");
        let says = match error {
            Some(error) => {
                json!({"manifest_path": manifest, "message": {"level": "error", "rendered": format!("{error}\n"), "spans": []}})
            }
            None => json!({"manifest_path": manifest, "executable": self.folder.join("target/game"), "fresh": false}),
        };
        fs::write(self.folder.join("target/says"), says.to_string()).unwrap();
        // One change of its time is one edit.
        let source = File::options().append(true).create(true).open(self.folder.join("src/main.rs")).unwrap();
        source.set_modified(SystemTime::now()).unwrap();
    }

    fn run<'a>(&self, desktop: &'a Desktop) -> Game<'a> {
        let mut command = desktop.command(test_support::command());
        let path = format!("{}:{}", self.folder.join("bin").display(), std::env::var("PATH").unwrap());
        command.args(["dev", "--release", "--", "--max-fps", "30"]).current_dir(&self.folder);
        command.env("PATH", path).env("RUST_LOG", "truetick=info");
        let mut game = desktop.spawn(command);
        game.line("tick 0 ", 0);
        game.find_window_that(|window| is_probe(desktop, window));
        game
    }

    /// Saves a source that compiles, and gives the tick at which the new build goes on.
    fn rebuild(&self, desktop: &Desktop, game: &mut Game<'_>) -> u64 {
        let before = game.count("goes on at tick");
        self.edit(None);
        let line = game.line("goes on at tick", before);
        game.find_window_that(|window| is_probe(desktop, window));
        line.rsplit(' ').next().unwrap().parse().unwrap()
    }
}

fn is_probe(desktop: &Desktop, window: &str) -> bool {
    desktop.tool("xdotool", &["getwindowname", window]).is_some_and(|name| name == "Probe")
}

#[test]
#[ignore = "needs a display"]
fn after_an_edit_it_goes_on_at_the_same_moment_and_place_and_no_save_is_written_twice() {
    let desktop = Desktop::start();
    let (package, saves) = (Package::new(&desktop), desktop.data_home.path().join("truetick/Probe"));
    let mut game = package.run(&desktop);
    assert_eq!(game.line("cargo ", 0), "cargo build --message-format=json --release");
    game.key("v");
    wait_for("the save", || saves.join("visits.json").exists().then_some(()));
    desktop.xdotool(&["windowmove", "--sync", &game.window, "150", "90"]);
    game.resize(480, 300);
    wait_for_picture(&game, 480, 300);
    let place = |game: &Game<'_>| {
        let geometry = desktop.tool("xdotool", &["getwindowgeometry", &game.window])?;
        Some(geometry.split_once('\n')?.1.to_owned())
    };
    let first_place = place(&game).unwrap();

    package.edit(Some("error: expected `;`"));
    game.line("expected `;`", 0);
    wait_for("the error", || game.screenshot().filter(|shot| shot.pixel(470, 295) != GROUND));
    wait_for_ticks(&game);

    let ticks = package.rebuild(&desktop, &mut game);
    let stopped_at: f64 = game.line("cleanup at ", 0).split(' ').nth(2).unwrap().parse().unwrap();
    assert_eq!(ticks, (stopped_at * 0.06).round() as u64);
    wait_for("the same place", || place(&game).filter(|place| *place == first_place));
    assert!(is_only_tile_and_ground(&wait_for_picture(&game, 480, 300)));
    game.line("saved", 1);
    assert!(!saves.join("visits.json.bak").exists());

    game.key("v");
    game.line("saved", 2);
    game.close();
    assert_eq!(game.wait().code(), Some(0));
    let read = |name: &str| fs::read_to_string(saves.join(name)).unwrap();
    assert_eq!([read("visits.json"), read("visits.json.bak")], ["2", "1"].map(|count| format!("{count}\n")));
    assert_eq!(
        (fs::read_dir(&saves).unwrap().count(), fs::read_dir(package.folder.join("target")).unwrap().count()),
        (2, 3)
    );
}

#[test]
#[ignore = "needs a display"]
fn a_marked_stretch_loops_across_an_edit_and_then_the_player_goes_on() {
    let desktop = Desktop::start();
    let package = Package::new(&desktop);
    let mut game = package.run(&desktop);
    game.key("F2");
    game.key("a");
    game.line("released A", 0);
    wait_for_ticks(&game);
    game.key("F2");
    game.line("pressed A", 2);
    package.rebuild(&desktop, &mut game);
    game.line("pressed A", game.count("pressed A") + 1);

    let takeovers = game.count("the player takes over");
    game.key("F2");
    game.line("the player takes over", takeovers);
    game.key("q");
    assert_eq!(game.wait().code(), Some(0));
}

#[test]
#[ignore = "needs a display"]
fn a_crash_waits_for_the_next_edit_which_runs_the_failing_tick_again() {
    let desktop = Desktop::start();
    let package = Package::new(&desktop);
    let game = package.run(&desktop);
    game.key("e");
    for round in 0..2 {
        game.line("It goes on after the next edit", round);
        package.edit(None);
        game.line("told to fail", round + 1);
    }
    game.line("It goes on after the next edit", 2);
}
