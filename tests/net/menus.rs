//! Hosting, joining and leaving from inside a game.

use std::time::Duration;

use truetick::prelude::*;

use crate::game::{Tally, config};
use crate::machines::{together, until};
use crate::relay::{BREEZE, Relay, free_address, socket};

fn ask(game: &mut Headless<Tally>, key: Key, address: impl ToString) {
    game.app_mut().address = address.to_string();
    game.tap(key);
}

#[test]
fn two_matches_from_a_menu_bring_greetings_and_are_each_recorded() {
    let (addresses, folder) = ([free_address(), free_address()], tempfile::tempdir().unwrap());
    let relays = addresses.map(|address| Relay::start(address, BREEZE));
    let ends = together([config().record(folder.path().join("run.replay")), config()], |game, place| {
        let mut seen = Vec::new();
        for (address, relay) in addresses.iter().zip(&relays) {
            game.step(5)?;
            if place == 0 {
                ask(game, Key::H, address)
            } else {
                ask(game, Key::J, relay.address)
            }
            until(game, |tally| tally.is_networked)?;
            assert_eq!(game.app().greetings, [Some("the host".into()), Some("g".repeat(4000))]);
            seen.push(game.app().first_number);
            game.step(50 - game.ticks())?;
            if place == 1 {
                game.tap(Key::L);
            }
            until(game, |tally| !tally.is_networked)?;
            assert_eq!((game.ticks(), &game.app().error), (1, &None));
        }
        Ok(seen)
    });
    let [host, guest] = ends.map(Result::unwrap);
    assert!(host == guest && host[0] != host[1]);
    for name in ["run.replay", "run-2.replay"] {
        let mut game = Headless::<Tally>::new(config().replay(folder.path().join(name))).unwrap();
        assert_eq!(game.app().greetings[0].as_deref(), Some("the host"));
        game.step(100).unwrap();
        assert_eq!((game.ticks(), game.has_quit()), (53, true));
    }
}

#[test]
fn a_port_that_is_taken_and_a_desync_both_come_back_to_the_menu_in_words() {
    let (taken, mut game) = (socket(), Headless::<Tally>::new(config()).unwrap());
    ask(&mut game, Key::H, taken.local_addr().unwrap());
    game.step(1).unwrap();
    assert!(game.app().error.as_ref().unwrap().starts_with("cannot host at"));

    let address = free_address();
    for end in together([config(), config()], |game, place| {
        ask(game, [Key::H, Key::J][place], address);
        until(game, |tally| tally.is_networked)?;
        game.step(40)?;
        // A rollback may undo one change, but not one in every tick.
        while game.app().error.is_none() {
            game.app_mut().sum += place as u64;
            game.step(1)?;
        }
        Ok(game.app().error.clone().unwrap())
    }) {
        assert!(end.unwrap().starts_with("the game differs at tick"));
    }
}

#[test]
fn frames_never_wait_so_one_thread_can_drive_two_machines() {
    let address = free_address();
    let mut games = [Key::H, Key::J].map(|key| {
        let mut game = Headless::<Tally>::new(config()).unwrap();
        ask(&mut game, key, address);
        game
    });
    crate::desktop::wait_for("a second of the match", || {
        games.iter_mut().for_each(|game| _ = game.advance(Duration::from_millis(50)).unwrap());
        games.iter().all(|game| game.app().is_networked && game.ticks() > 60).then_some(())
    });
}

#[test]
#[ignore = "needs a GPU"]
fn only_a_frame_knows_which_player_is_here() {
    let address = free_address();
    let reds = together([config(), config()], |game, place| {
        let alone = game.render(1.0)?.pixel(0, 0)[0];
        ask(game, [Key::H, Key::J][place], address);
        until(game, |tally| tally.is_networked)?;
        Ok([alone, game.render(1.0)?.pixel(0, 0)[0]])
    });
    assert_eq!(reds.map(Result::unwrap), [[0, 100], [0, 101]]);
}
