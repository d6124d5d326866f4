//! What machines must agree on, and what they say when they do not.

use std::fs;

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use truetick::prelude::*;

use crate::game::{Tally, config};
use crate::machines::{hosting, joining, to_the_end, together};
use crate::relay::{BREEZE, Relay, free_address, socket};

const SHORT: &[&str] = &["--ticks", "60"];

#[test]
fn the_hosts_seed_and_options_hold_and_saves_are_left_alone() {
    let (address, folder) = (free_address(), tempfile::tempdir().unwrap());
    fs::write(folder.path().join("best.json"), "1").unwrap();
    let configs = [
        hosting(config().seed(7).save_dir(folder.path()), address, &["--level", "cave", "--ticks", "60"]),
        joining(config().seed(8), address, &["--level", "peak", "--ticks", "60"]),
    ];
    let ends = together(configs, |game, place| {
        game.tap(Key::S);
        game.type_text(["né", "ok"][place]);
        to_the_end(game)?;
        let app = game.app();
        Ok((game.ticks(), app.first_number, app.level.clone(), app.saved, app.typed[..2].to_vec()))
    });
    for end in ends {
        assert_eq!(end.unwrap(), (60, Rng::new(7).u64(), "cave".into(), None, vec!["né".into(), "ok".into()]));
    }
    assert_eq!(fs::read_to_string(folder.path().join("best.json")).unwrap(), "1");
}

#[test]
fn a_guest_that_differs_is_told_how_and_the_host_waits_on() {
    let address = free_address();
    let host = std::thread::spawn(move || to_the_end(&mut Headless::new(hosting(config(), address, SHORT))?));
    let others = [
        (Config::new("Other"), r#"game is "Tally", but the guest's is "Other""#),
        (config().id("tally"), r#"game is "Tally", but the guest's is "tally""#),
        (config().version("2"), r#"version is "", but the guest's is "2""#),
        (config().size(9, 9), "canvas is 64×64, but the guest's is 9×9"),
        (config().tick_rate(30), "tick rate is 60, but the guest's is 30"),
        (config().option("cheat", 1, ""), "cheat"),
    ];
    for (other, cause) in others {
        let error = Headless::<Tally>::new(joining(other, address, &[])).unwrap_err();
        assert!(matches!(error, Error::Network { .. }) && error.to_string().contains(cause), "{error}");
    }
    let mut guest = Headless::new(joining(config(), address, SHORT)).unwrap();
    guest.step(1).unwrap();
    let late = Headless::<Tally>::new(joining(config(), address, &[])).unwrap_err();
    assert!(late.to_string().contains("has begun"), "{late}");
    assert!(guest.seek(0).unwrap_err().to_string().contains("in a match"));
    to_the_end(&mut guest).unwrap();
    host.join().unwrap().unwrap();
}

#[test]
fn an_asset_that_differs_is_named_on_both_machines_before_any_tick() {
    let (address, folders) = (free_address(), [(); 2].map(|()| tempfile::tempdir().unwrap()));
    folders.iter().zip(["one", "two"]).for_each(|(it, text)| fs::write(it.path().join("rules.txt"), text).unwrap());
    let [host, guest] = folders.each_ref().map(|folder| config().asset_dir(folder.path()));
    let configs = [hosting(host, address, SHORT), joining(guest, address, SHORT)];
    for end in together(configs, |game, _| Ok((to_the_end(game).unwrap_err().to_string(), game.ticks()))) {
        assert_eq!(end.unwrap(), ("the host and player 1 have different versions of rules.txt".into(), 0));
    }
}

#[test]
fn every_machine_names_the_first_tick_of_a_desync_even_if_it_is_the_last() {
    for flaw in [123, 199] {
        let address = free_address();
        let (relay, flags) = (Relay::start(address, BREEZE), ["--ticks", "200"]);
        let guest = || joining(config(), relay.address, &flags);
        let ends = together([hosting(config().players(3), address, &flags), guest(), guest()], |game, place| {
            game.app_mut().flaw = (place == 2).then_some(flaw);
            to_the_end(game)
        });
        for end in ends {
            assert!(matches!(end, Err(Error::Desync { tick, .. }) if tick == flaw), "{end:?}");
        }
    }
}

#[test]
fn a_quit_or_an_error_ends_every_machine_in_the_same_tick() {
    for key in [Key::Q, Key::E] {
        let address = free_address();
        // The host hears nothing for a while after the tap, so the guest comes to the last tick long before it.
        let tapped = Arc::new(OnceLock::<Instant>::new());
        let since_tap = Arc::clone(&tapped);
        let relay = Relay::meddling(address, BREEZE, move |_, bytes, to| {
            let is_cut = to == address && since_tap.get().is_some_and(|at| at.elapsed() < Duration::from_millis(500));
            if is_cut { Vec::new() } else { vec![bytes.to_vec()] }
        });
        let [host, guest] =
            together([hosting(config(), address, &[]), joining(config(), relay.address, &[])], |game, place| {
                game.step(40)?;
                if place == 1 {
                    tapped.get_or_init(Instant::now);
                    game.tap(key);
                }
                let error = game.step(1000).err().map(|error| error.to_string());
                Ok((game.ticks(), game.app().sum, error))
            })
            .map(Result::unwrap);
        // The tap shows two ticks later.
        assert_eq!((host.0, host.2.as_deref()), (43, (key == Key::E).then_some("E was pressed")));
        assert_eq!(host, guest);
    }
}

#[test]
fn a_match_whose_guest_answers_but_sends_no_input_ends_in_words() {
    let (address, flags) = (free_address(), &["--ticks", "600"]);
    let ends = together([hosting(config(), address, flags), joining(config(), address, flags)], |game, place| {
        game.step(30)?;
        if place == 0 {
            return to_the_end(game);
        }
        let started = Instant::now();
        while started.elapsed() < Duration::from_secs(40) {
            game.advance(Duration::ZERO)?;
            std::thread::sleep(Duration::from_millis(10));
        }
        Ok(())
    });
    for end in ends {
        assert!(matches!(&end, Err(Error::Network { cause, .. }) if cause.contains("stuck at tick 3")), "{end:?}");
    }
}

#[test]
fn flags_that_cannot_work_say_why() {
    let taken = socket();
    let taken = taken.local_addr().unwrap().to_string();
    let cases: [(&[&str], &str); 6] = [
        (&["--host", &taken], "cannot host at 127.0.0.1"),
        (&["--join", "127.0.0.1"], "write it as"),
        (&["--host", &taken, "--join", &taken], "cannot go together"),
        (&["--players", "3"], "needs --host"),
        (&["--host", &taken, "--players", "5"], "2..=4"),
        (&["--host", &taken, "--check"], "a match cannot have"),
    ];
    for (flags, cause) in cases {
        let error = Headless::<Tally>::new(config().with_args_from(flags)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
