//! What machines must agree on, and what they say when they do not.

use std::fs;

use truetick::net::Transport;
use truetick::prelude::*;

use crate::lan::{BREEZE, CALM, Lan, STORM};
use crate::machines::{HOST, Machines, for_ticks, match_errors, playing, seated};
use crate::tally::{Tally, config};

/// Starts a guest as `--join` does, which blocks.
fn join(lan: &Lan, config: Config) -> Result<Headless<Tally>, Error> {
    Headless::new(config.transport(lan.clone()).with_args_from(["--join", &HOST.to_string()]))
}

fn waiting_host() -> Machines {
    let mut machines = Machines::new(Lan::new(CALM, 0), []);
    machines.add(config(), 2);
    machines
}

#[test]
fn the_hosts_seed_and_options_hold_and_a_machines_own_saves_are_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("best.json"), "1").unwrap();
    let with_level = |config: Config, level| config.with_args_from(["--level", level, "--ticks", "60"]);
    let host = with_level(config().seed(7).save_dir(folder.path()), "cave");
    let mut machines = playing(CALM, [host, with_level(config().seed(8), "peak")]);
    for (game, text) in machines.games.iter_mut().zip(["né", "ok"]) {
        game.tap(Key::S);
        game.type_text(text);
    }
    machines.play_to_the_end();
    for game in machines.games {
        let app = game.app();
        assert_eq!((game.ticks(), app.first_number, &*app.level, app.saved), (60, Rng::new(7).u64(), "cave", None));
        assert_eq!(app.typed[..2], ["né", "ok"]);
    }
    assert_eq!(fs::read_to_string(folder.path().join("best.json")).unwrap(), "1");
    assert_eq!(fs::read_to_string(folder.path().join("best.json.match-1")).unwrap(), "9\n");
}

#[test]
fn a_guest_that_differs_is_told_how_and_the_host_waits_on() {
    let others = [
        (Config::new("Other"), r#"game is "Tally", but the guest's is "Other""#),
        (config().id("tally"), r#"game is "Tally", but the guest's is "tally""#),
        (config().version("2"), r#"version is "", but the guest's is "2""#),
        (config().size(9, 9), "canvas is 64×64, but the guest's is 9×9"),
        (config().tick_rate(30), "tick rate is 60, but the guest's is 30"),
        (config().option("cheat", 1, ""), "cheat"),
    ];
    waiting_host().in_background(|lan| {
        for (other, cause) in others {
            let error = join(lan, other).unwrap_err();
            assert!(matches!(error, Error::Network { .. }) && error.to_string().contains(cause), "{error}");
        }
        let mut guest = join(lan, config()).unwrap();
        guest.step(1).unwrap();
        let late = join(lan, config()).unwrap_err();
        assert!(late.to_string().contains("is full"), "{late}");
        assert!(guest.seek(0).unwrap_err().to_string().contains("in a match"));
        assert!(guest.fork().unwrap_err().to_string().contains("cannot fork a match"));
        guest.step(60).unwrap();
    });
}

#[test]
fn an_asset_that_differs_is_named_on_both_machines_before_any_tick() {
    let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
    folders.iter().zip(["one", "two"]).for_each(|(it, text)| fs::write(it.path().join("rules.txt"), text).unwrap());
    let mut machines = seated::<Tally>(CALM, 0, folders.iter().map(|folder| config().asset_dir(folder.path())));
    machines.until(|games| {
        assert!(games.iter().all(|game| !game.app().is_networked || game.ticks() == 0));
        games.iter().all(|game| game.app().error.is_some())
    });
    assert_eq!(match_errors(&mut machines), ["the host and player 1 have different versions of rules.txt"; 2]);
}

#[test]
fn every_machine_names_the_first_tick_and_the_field_of_a_desync_even_if_it_is_the_last() {
    for flaw in [123, 199] {
        let mut machines = playing(BREEZE, [(); 3].map(|()| for_ticks(config(), 200)));
        machines.until(|games| {
            // A rollback may undo one change, but not one in every frame.
            games[2].app_mut().flaw = Some(flaw);
            games[2].ticks() > 100
        });
        for error in match_errors(&mut machines) {
            assert!(error.starts_with(&format!("the game differs at tick {flaw}:")), "{error}");
            assert!(error.contains("the host and player 2 have different checksums: sums[1] is "), "{error}");
        }
    }
}

#[test]
fn the_values_that_a_desync_names_are_the_hosts_and_the_guests_after_that_very_tick() {
    let mut machines = playing(STORM, [config(), config()]);
    let mut sums = [0; 2];
    machines.until(|games| {
        games[1].app_mut().flaw = Some(90);
        // Nobody presses anything, so every guess is right.
        games
            .iter()
            .zip(&mut sums)
            .filter(|(game, _)| game.ticks() == 91)
            .for_each(|(game, sum)| *sum = game.app().sum);
        games.iter().all(|game| game.ticks() > 90)
    });
    for error in match_errors(&mut machines) {
        assert!(error.ends_with(&format!("sums[1] is {} in one and {} in the other", sums[0], sums[1])), "{error}");
    }
}

#[test]
fn a_desync_is_the_error_of_a_game_that_joined_by_its_flag() {
    let (_, error) = waiting_host().in_background(|lan| {
        let mut guest = join(lan, config()).unwrap();
        guest.app_mut().flaw = Some(50);
        guest.step(100).unwrap_err()
    });
    assert!(matches!(error, Error::Desync { tick: 50, .. }), "{error}");
}

#[test]
fn a_quit_or_an_error_ends_every_machine_in_the_same_tick() {
    for key in [Key::Q, Key::E] {
        let mut machines = playing(BREEZE, [config(), config()]);
        machines.until(|games| games[1].ticks() == 40);
        // The host hears nothing for a while after the tap, so the guest comes to the last tick long before it.
        machines.games[1].tap(key);
        machines.lan.cut(|packet| packet.to == HOST);
        machines.frames(30);
        machines.lan.cut(|_| false);
        machines.play_to_the_end();
        for (game, error) in machines.games.iter().zip(&machines.errors) {
            // The tap shows two ticks later.
            assert_eq!((game.ticks(), game.app().sum), (43, machines.games[0].app().sum));
            assert_eq!(error.as_ref().map(Error::to_string).as_deref(), (key == Key::E).then_some("E was pressed"));
        }
    }
}

#[test]
fn a_match_whose_guest_answers_but_sends_no_input_ends_in_words_after_ten_seconds() {
    let mut machines = playing(CALM, [config(), config()]);
    machines.until(|games| games[1].ticks() == 30);
    let stopped = machines.lan.now();
    while machines.games[0].app().is_networked {
        machines.frame_of(|place| place == 0);
    }
    assert_eq!((machines.lan.now() - stopped).as_secs(), 10);
    for error in match_errors(&mut machines) {
        assert!(error.starts_with("the match is stuck at tick 32:"), "{error}");
    }
}

#[test]
fn flags_that_cannot_work_say_why() {
    let lan = Lan::new(CALM, 0);
    let _holder = lan.listen(&HOST.to_string(), "").unwrap();
    let taken = HOST.to_string();
    let cases: [(&[&str], &str); 7] = [
        (&["--host", &taken], "cannot host at 127.0.0.1"),
        (&["--join", &taken], "it does not answer"),
        (&["--join", "192.0.2.1:7000"], "the invitation has no code"),
        (&["--host", &taken, "--join", &taken], "cannot go together"),
        (&["--players", "3"], "needs --host"),
        (&["--host", &taken, "--players", "5"], "2..=4"),
        (&["--host", &taken, "--check"], "a match cannot have"),
    ];
    for (flags, cause) in cases {
        let error = Headless::<Tally>::new(config().transport(lan.clone()).with_args_from(flags)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_checkout_with_windows_line_endings_plays_with_one_without() {
    let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
    folders.iter().zip(["a\nb", "a\r\nb"]).for_each(|(it, text)| fs::write(it.path().join("rules.txt"), text).unwrap());
    let mut machines = seated::<Tally>(CALM, 0, folders.iter().map(|it| for_ticks(config().asset_dir(it.path()), 300)));
    machines.play_to_the_end();
    assert!(machines.games.iter().all(|game| game.app().is_networked));
}

#[test]
fn each_tap_rumbles_once_on_its_own_players_pad_however_often_it_is_guessed() {
    let mut machines = crate::machines::playing(crate::lan::STORM, [config(), config()]);
    for tap in 0..20 {
        machines.games[0].move_cursor(vec2(tap as f32, 0.0));
        machines.games[1].set_pad_button(2, PadButton::South, tap % 2 == 0);
        machines.frames(5);
    }
    machines.frames(120);
    let pads = machines.games.iter_mut().map(|game| Vec::from_iter(game.take_rumbles().iter().map(|it| it.pad)));
    assert_eq!(Vec::from_iter(pads), [vec![], vec![2; 10]]);
}
