//! `App::state`: its checksum, the field that differs, and the flags that look into it.

use std::cell::Cell;
use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use serde::Serialize;
use serde_json::json;
use truetick::host::{Launch, NoDevices};
use truetick::prelude::*;

#[derive(Clone, Serialize)]
struct Enemy {
    health: i32,
    speed: f32,
}

/// From tick 7 on, the second enemy is hurt in each tick.
#[derive(Clone, Serialize)]
struct Game {
    ticks: u64,
    enemies: Vec<Enemy>,
    /// JSON has no such keys.
    seen: HashMap<IVec2, bool>,
    lock: Option<Refusing>,
    #[serde(skip)]
    fault: String,
    #[serde(skip)]
    shared: Rc<Cell<i32>>,
}

#[derive(Clone)]
struct Refusing;

impl Serialize for Refusing {
    fn serialize<S: serde::Serializer>(&self, _: S) -> Result<S::Ok, S::Error> {
        Err(serde::ser::Error::custom("it is poisoned"))
    }
}

impl App for Game {
    fn init(_: &mut Context) -> AppResult<Self> {
        Ok(Self::with("none"))
    }

    fn update(&mut self, _: &mut Context) -> AppResult {
        if self.ticks >= 7 {
            self.enemies[1].health -= match &*self.fault {
                "shared" => self.shared.replace(self.shared.get() + 1) + 1,
                "tuned" => 2,
                "fails" if self.ticks == 9 => return Err("no".into()),
                _ => 1,
            };
            self.lock = (self.fault == "refuses").then_some(Refusing);
        }
        self.ticks += 1;
        Ok(())
    }

    fn render(&self, _: &mut Frame, _: Alpha) {}

    fn state(&self) -> impl Serialize {
        self
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }
}

impl Game {
    fn with(fault: &str) -> Self {
        let enemies = vec![Enemy { health: 10, speed: 0.1 }, Enemy { health: 10, speed: f32::INFINITY }];
        let seen = (0..3).map(|x| (ivec2(x, 5), true)).collect();
        Self { ticks: 0, enemies, seen, lock: None, fault: fault.into(), shared: Rc::default() }
    }
}

/// Runs it as `main` would, and gives the state that it has dumped.
fn run(folder: &Path, fault: &'static str, flags: &[&str]) -> Result<Json, Error> {
    let dump = folder.join("state.json");
    let flags = [&["--headless", "--dump-state", dump.to_str().unwrap()], flags].concat();
    let config = Config::new("State").save_dir(folder).with_args_from(flags);
    let mut launch = Launch::new(config, move |_| Ok(Game::with(fault)));
    launch.read_flags(Vec::new)?;
    launch.run_unattended::<NoDevices>(|| false)?;
    Ok(serde_json::from_slice(&std::fs::read(dump).unwrap()).unwrap())
}

#[test]
fn the_checksum_is_the_states_and_a_dump_has_all_of_it() {
    assert_eq!(App::checksum(&Game::with("none")), Some(Checksum::new().with(&Game::with("other")).get()));
    let expected = json!({
        "ticks": 9,
        "enemies": [{"health": 10, "speed": 0.1}, {"health": 8, "speed": "inf"}],
        "seen": {"[0,5]": true, "[1,5]": true, "[2,5]": true},
        "lock": null,
    });
    assert_eq!(run(tempfile::tempdir().unwrap().path(), "none", &["--ticks", "9"]).unwrap(), expected);
}

#[test]
fn a_check_names_the_first_field_that_differs_with_both_values() {
    let error = run(tempfile::tempdir().unwrap().path(), "shared", &["--ticks", "20", "--check"]).unwrap_err();
    assert!(matches!(error, Error::Desync { tick: 7, .. }), "{error}");
    assert!(error.to_string().contains("enemies[1].health is 8 in one and 9 in the other"), "{error}");
}

#[test]
fn a_state_that_refuses_is_an_error_with_its_path() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("run.replay").display().to_string();
    let error = run(folder.path(), "refuses", &["--ticks", "20", "--record", &file]).unwrap_err();
    assert_eq!(error.to_string(), "the game's state cannot be serialized: lock: it is poisoned");
}

#[test]
fn with_no_verify_a_changed_game_plays_to_the_end_and_says_once_where_it_began_to_differ() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("run.replay").display().to_string();
    run(folder.path(), "none", &["--ticks", "10", "--record", &file]).unwrap();
    assert!(matches!(run(folder.path(), "tuned", &["--replay", &file]), Err(Error::Diverged { tick: 7, .. })));
    let warnings = test_support::warnings(|| {
        assert_eq!(
            run(folder.path(), "tuned", &["--replay", &file, "--no-verify"]).unwrap()["enemies"][1]["health"],
            4
        );
    });
    assert!(matches!(&warnings[..], [only] if only.contains("differs at tick 7")), "{warnings:?}");
}

#[test]
fn a_break_stops_after_the_tick_that_changes_its_field() {
    let folder = tempfile::tempdir().unwrap();
    let stop = |path| run(folder.path(), "none", &["--ticks", "20", "--break", path]);
    for (path, ticks) in [("enemies[1].health", 8), ("enemies", 8), ("enemies[0]", 20), ("enemies[9].health", 20)] {
        assert_eq!(stop(path).unwrap()["ticks"], ticks, "{path}");
    }
    assert!(stop("enemys[1]").unwrap_err().to_string().contains("enemies"));
}

#[test]
fn the_dump_of_a_crash_is_of_the_moment_before_it() {
    let folder = tempfile::tempdir().unwrap();
    run(folder.path(), "fails", &["--ticks", "20"]).unwrap_err();
    let file = folder.path().join("crash-1.replay").display().to_string();
    assert_eq!(run(folder.path(), "fails", &["--replay", &file]).unwrap()["ticks"], 9);
}
