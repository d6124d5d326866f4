//! Players who come back, and spectators.

use truetick::net::Transport;
use truetick::prelude::*;

use crate::lan::{BREEZE, CALM, STORM};
use crate::machines::{HOST, Machines, for_ticks, playing};
use crate::tally::{Tally, config, fidget};

fn play(machines: &mut Machines, frames: u32) {
    let dice = &mut Rng::new(frames.into());
    for _ in 0..frames {
        machines.games.iter_mut().for_each(|game| _ = fidget(game, dice));
        machines.frames(1);
    }
}

fn assert_all_end_alike(machines: &mut Machines, ticks: u64) {
    machines.play_to_the_end();
    let ends = Vec::from_iter(machines.games.iter().map(|game| (game.ticks(), game.app().sum, game.app().absences)));
    assert!(ends.iter().all(|&end| end == (ticks, ends[0].1, ends[0].2)), "{ends:?}");
}

#[test]
fn a_player_whose_game_has_crashed_joins_again_and_plays_on_in_its_seat() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("match.replay");
    let config = || for_ticks(config(), 3000);
    let mut machines = playing(STORM, [config().record(&file), config(), config()]);
    play(&mut machines, 600);
    machines.crash(1);
    machines.frames(30);
    // The host has not yet given the old machine up.
    machines.add(config(), 3);
    machines.until(|games| matches!(games[0].app().absences[1], (1.., true)));
    let (heard, before) = (machines.games[2].sounds().len(), machines.games[0].app().taps[1]);
    machines.games[2].tap(Key::Space);
    assert_all_end_alike(&mut machines, 3000);
    assert_eq!((machines.games[0].app().taps[1], machines.games[2].sounds().len()), (before + 1, heard + 1));
    let last = machines.games[0].app().clone();
    drop(machines);
    let mut replay = Headless::<Tally>::new(crate::tally::config().replay(&file)).unwrap();
    replay.step(3000).unwrap();
    assert_eq!((replay.app().sum, replay.app().absences), (last.sum, last.absences));
}

#[test]
fn players_whose_line_was_down_come_back_by_themselves_each_to_its_own_seat() {
    let mut machines = playing(BREEZE, [(); 3].map(|()| for_ticks(config(), 3000)));
    play(&mut machines, 300);
    machines.lan.cut(|_| true);
    play(&mut machines, 20 * 60);
    machines.lan.cut(|_| false);
    machines.until(|games| games[0].app().absences[..3].iter().all(|absence| absence.1));
    machines.frames(120);
    let before = machines.games[0].app().taps;
    machines.games[2].tap(Key::Space);
    assert_all_end_alike(&mut machines, 3000);
    assert_eq!(machines.games[0].app().taps, [before[0], before[1], before[2] + 1, 0]);
}

#[test]
fn another_greeting_does_not_get_the_seat_of_a_player_who_has_left() {
    let mut machines = playing(CALM, [config(), config()]);
    machines.crash(1);
    machines.frames(6 * 60);
    machines.add_with(config(), |ctx| ctx.join(HOST, &"another"));
    machines.frames(30);
    assert_eq!(machines.games[1].app().error.as_deref(), Some("cannot join: the match is full"));
}

#[test]
fn a_spectator_catches_up_on_ten_minutes_in_under_twenty_seconds_and_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let mut machines = playing(BREEZE, [(); 2].map(|()| for_ticks(config(), 40_000)));
    machines.games[0].tap(Key::S);
    play(&mut machines, 36_000);
    let came = machines.lan.now();
    machines.add_with(for_ticks(config().save_dir(folder.path()), 40_000), |ctx| ctx.spectate(HOST));
    machines.until(|games| games[2].ticks() + 20 > games[0].ticks());
    assert!((machines.lan.now() - came).as_secs() < 20, "{:?}", machines.lan.now() - came);
    let before = machines.games[0].app().taps;
    machines.games[2].tap(Key::Space);
    assert_all_end_alike(&mut machines, 40_000);
    assert_eq!(machines.games[2].app().taps, before);
    drop(machines);
    assert!(!folder.path().join("best.json.match-1").exists() && !folder.path().join("best.json").exists());
}

#[test]
fn a_spectator_that_differs_dies_or_gives_up_does_not_hold_the_players_up() {
    let mut machines = playing(CALM, [config(), config()]);
    (0..3).for_each(|_| machines.add_with(config(), |ctx| ctx.spectate(HOST)));
    machines.until(|games| games.iter().all(|game| game.app().is_networked && game.ticks() > 100));
    machines.crash(4);
    machines.games[3].tap(Key::Escape);
    machines.games[2].app_mut().flaw = Some(0);
    let before = machines.games[0].ticks();
    machines.frames(600);
    assert!(machines.games[0].app().is_networked && machines.games[0].ticks() >= before + 599);
    assert!(
        machines.games[2].app().error.as_ref().unwrap().contains("the host and a spectator have different checksums")
    );
    assert_eq!((machines.games[3].app().is_networked, &machines.games[3].app().error), (false, &None));
}

#[test]
fn the_ninth_spectator_is_turned_away_and_the_others_are_told_when_the_host_has_left() {
    let mut machines = playing(CALM, [config(), config()]);
    (0..9).for_each(|_| machines.add_with(config(), |ctx| ctx.spectate(HOST)));
    machines.frames(300);
    let errors =
        |machines: &Machines| Vec::from_iter(machines.games.iter().filter_map(|game| game.app().error.clone()));
    assert_eq!(errors(&machines), ["cannot join: the match has all the spectators that it can take"]);
    machines.games.remove(0).finish().unwrap();
    machines.frames(60);
    assert_eq!(errors(&machines).iter().filter(|error| *error == "the host has left").count(), 8);
}
