//! Hosting, joining and leaving from inside a game.

use truetick::net::Transport;
use truetick::prelude::*;

use crate::lan::{BREEZE, CALM, Lan};
use crate::machines::{HOST, Machines};
use crate::tally::{Tally, config};

fn ask(game: &mut Headless<Tally>, key: Key) {
    game.app_mut().address = HOST.to_string();
    game.tap(key);
}

#[test]
fn two_matches_from_a_menu_bring_greetings_and_are_each_recorded() {
    let folder = tempfile::tempdir().unwrap();
    let mut machines =
        Machines::new(Lan::new(BREEZE, 0), [config().record(folder.path().join("run.replay")), config()]);
    let mut numbers = Vec::new();
    for _ in 0..2 {
        machines.frames(5);
        machines.games.iter_mut().zip([Key::H, Key::J]).for_each(|(game, key)| ask(game, key));
        machines.until(|games| games.iter().all(|game| game.app().is_networked));
        for game in &machines.games {
            assert_eq!(game.app().greetings, [Some("the host".into()), Some("g".repeat(4000))]);
            numbers.push(game.app().first_number);
        }
        machines.until(|games| games[1].ticks() == 50);
        machines.games[1].tap(Key::L);
        machines.until(|games| games.iter().all(|game| !game.app().is_networked));
        assert!(machines.games.iter().all(|game| game.app().error.is_none()));
    }
    assert!(numbers[0] == numbers[1] && numbers[1] != numbers[2] && numbers[2] == numbers[3]);
    for name in ["run.replay", "run-2.replay"] {
        let mut game = Headless::<Tally>::new(config().replay(folder.path().join(name))).unwrap();
        assert_eq!(game.app().greetings[0].as_deref(), Some("the host"));
        game.step(100).unwrap();
        assert_eq!((game.ticks(), game.has_quit()), (53, true));
    }
}

#[test]
fn a_port_that_is_taken_comes_back_to_the_menu_in_words() {
    let mut machines = Machines::<Tally>::new(Lan::new(CALM, 0), [config()]);
    let _holder = machines.lan.listen(&HOST.to_string(), "").unwrap();
    ask(&mut machines.games[0], Key::H);
    machines.frames(2);
    assert!(machines.games[0].app().error.as_ref().unwrap().starts_with("cannot host at"));
}
