//! What a seek costs, where it stops, and when it refuses.

use std::path::PathBuf;

use truetick::prelude::*;

use crate::game::{Tinker, UPDATES, config, replay, start};
use test_support::{self as support, canvas};

fn recorded(ticks: u64, last_key: Option<Key>) -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("run.replay");
    let mut game = start(config().record(&file).snapshots(0));
    game.press(Key::Right);
    game.step(ticks - 1).unwrap();
    last_key.into_iter().for_each(|key| game.tap(key));
    game.step(1).unwrap();
    (folder, file)
}

fn ticks_to_seek(game: &mut Headless<Tinker>, goal: u64) -> u64 {
    let before = UPDATES.get();
    game.seek(goal).unwrap();
    assert_eq!(game.ticks(), goal);
    UPDATES.get() - before
}

#[test]
fn a_seek_in_ten_minutes_that_were_played_through_runs_at_most_120_ticks() {
    let (_folder, file) = recorded(36_000, None);
    let (mut game, rng) = (replay(&file), &mut Rng::new(1));
    game.step(36_000).unwrap();
    let most = (0..300).map(|_| ticks_to_seek(&mut game, rng.range(0..=36_000))).max().unwrap();
    assert!((40..=120).contains(&most), "{most}");
}

#[test]
fn a_rewind_runs_about_one_tick_for_each_that_it_takes_back() {
    let (_folder, file) = recorded(6000, None);
    for mut game in [start(config()), replay(&file)] {
        game.step(6000).unwrap();
        let total: u64 = (4000..6000).rev().map(|goal| ticks_to_seek(&mut game, goal)).sum();
        assert!(total <= 2500, "{total}");
    }
}

#[test]
fn a_game_never_has_more_snapshots_than_it_allows() {
    #[derive(Clone)]
    struct Counted(std::rc::Rc<()>);
    impl App for Counted {
        fn init(_: &mut Context) -> AppResult<Self> {
            Ok(Self(().into()))
        }
        fn update(&mut self, _: &mut Context) -> AppResult {
            Ok(())
        }
        fn render(&self, _: &mut Frame, _: Alpha) {}
        fn snapshot(&self) -> Option<Self> {
            Some(self.clone())
        }
    }
    for most in [0, 1, 10, 600] {
        let mut game = Headless::<Counted>::new(config().snapshots(most)).unwrap();
        game.step(2000).unwrap();
        assert_eq!(std::rc::Rc::strong_count(&game.app().0), 1 + most);
    }
}

#[test]
fn after_a_seek_logic_sees_the_keys_that_are_held_now() {
    let mut game = start(config());
    game.press(Key::Right);
    game.step(60).unwrap();
    game.release(Key::Right);
    game.step(1).unwrap();
    game.seek(30).unwrap();
    game.step(30).unwrap();
    assert!((game.app().hero.get().x - 10.0).abs() < 1e-3);
}

#[test]
fn a_replay_that_has_quit_or_handed_over_goes_on_from_its_file_after_a_seek() {
    for last_key in [Some(Key::Q), None] {
        let (_folder, file) = recorded(60, last_key);
        let mut game = replay(&file);
        game.seek(90).unwrap();
        assert_eq!((game.ticks(), game.has_quit()), if last_key.is_some() { (60, true) } else { (90, false) });
        game.seek(10).unwrap();
        assert_eq!((game.replay_ticks_left(), game.has_quit()), (50, false));
        game.step(50).unwrap();
        assert!((game.app().hero.get().x - 20.0).abs() < 1e-3);
    }
}

#[test]
fn the_flag_starts_a_replay_at_a_tick_that_it_has() {
    let (_folder, file) = recorded(60, None);
    let with = |config: Config, tick| Headless::<Tinker>::new(config.with_args_from(["--seek", tick]));
    assert_eq!(with(config().replay(&file), "45").unwrap().replay_ticks_left(), 15);
    assert!(with(config().replay(&file), "61").unwrap_err().to_string().contains("which has 60 ticks"));
    assert_eq!(with(config(), "1").unwrap_err().to_string(), "--seek needs --replay");
}

#[test]
fn an_option_cannot_take_the_name_of_any_flag() {
    for name in ["seek", "check", "host", "join", "players", "seed"] {
        let error = Headless::with(canvas(8, 8).option(name, "", ""), |_| Ok(support::Scene::idle())).unwrap_err();
        assert!(error.to_string().contains("cannot name an option"), "{error}");
    }
}

#[test]
fn a_game_with_no_snapshot_seeks_forward_and_is_told_what_it_lacks_to_go_back() {
    let mut game = support::scene(canvas(8, 8), 0, |count, _| *count += 1, |_, _, _| {});
    game.seek(20).unwrap();
    assert!(game.seek(5).unwrap_err().to_string().contains("App::snapshot"));
    game.step(1).unwrap();
    assert_eq!(game.app().state, 21);
}
