//! A machine that leaves a match, and those that stay.

use crate::lan::{BREEZE, CALM};
use crate::machines::{HOST, Machines, for_ticks, playing};
use crate::tally::config;

/// A machine's input runs this far ahead of its ticks.
const DELAY: u64 = 2;

/// Ends that machine as its close button does, and gives the tick in which the other one loses it.
fn close(mut machines: Machines, leaver: usize) -> Option<u64> {
    let mut leaving = machines.games.remove(leaver);
    leaving.request_close();
    assert!(leaving.has_quit());
    let (mut machines, ()) = machines.in_background(|_| leaving.finish().unwrap());
    machines.frames(5);
    assert!(machines.errors.iter().all(Option::is_none) && machines.games[0].app().is_networked);
    machines.games[0].app().lost_at[leaver]
}

#[test]
fn the_close_button_leaves_and_the_other_player_is_told_at_once() {
    for leaver in [0, 1] {
        let mut machines = playing(CALM, [config(), config()]);
        machines.until(|games| games[leaver].ticks() == 30);
        assert_eq!(close(machines, leaver), Some(30 + DELAY));
    }
}

#[test]
fn input_that_was_lost_on_the_way_comes_with_the_goodbye_and_is_no_desync() {
    for leaver in [0, 1] {
        let mut machines = playing(CALM, [config(), config()]);
        machines.until(|games| games[leaver].ticks() == 30);
        machines.lan.cut(move |packet| (packet.from == HOST) == (leaver == 0));
        machines.until(|games| games[leaver].ticks() == 45);
        machines.lan.cut(|_| false);
        assert_eq!(close(machines, leaver), Some(45 + DELAY));
    }
}

#[test]
fn a_guest_that_dies_is_lost_in_one_tick_for_all_who_remain() {
    let mut machines = playing(BREEZE, [(); 4].map(|()| for_ticks(config(), 1000)));
    machines.until(|games| games[2].ticks() >= 100);
    machines.crash(2);
    machines.play_to_the_end();
    let ends: Vec<_> = machines.games.iter().map(|game| (game.ticks(), game.app().sum, game.app().lost_at)).collect();
    assert!(matches!(ends[0], (1000, _, [None, None, Some(_), None])) && ends == [ends[0]; 3], "{ends:?}");
}

#[test]
fn a_guest_whose_host_dies_goes_on_alone() {
    let mut machines = playing(BREEZE, [(); 3].map(|()| for_ticks(config(), 1000)));
    machines.until(|games| games[0].ticks() >= 100);
    machines.crash(0);
    machines.play_to_the_end();
    assert_eq!(machines.games[0].ticks(), 1000);
    assert!(matches!(machines.games[0].app().lost_at, [Some(_), None, Some(_), None]));
}
