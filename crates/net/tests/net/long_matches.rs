//! Machines that play through a bad network.

use std::path::Path;

use truetick::net::Transport;
use truetick::prelude::*;

use crate::lan::{STORM, Weather};
use crate::machines::{for_ticks, playing};
use crate::tally::{Tally, config, fidget};

fn replayed(file: &Path) -> Tally {
    let mut game = Headless::<Tally>::new(config().replay(file)).unwrap();
    game.step(game.replay_ticks_left()).unwrap();
    game.app().clone()
}

/// Gives the sum, which is of every tick: an equal one at the end means that all were equal.
fn agree(players: usize, ticks: u64) -> u64 {
    let folder = tempfile::tempdir().unwrap();
    let file = |place: usize| folder.path().join(place.to_string());
    let mut machines = playing(STORM, (0..players).map(|place| for_ticks(config().record(file(place)), ticks)));
    let (dice, mut tapped) = (&mut Rng::new(5), [0; 4]);
    machines.until(|games| {
        for (game, taps) in games.iter_mut().zip(&mut tapped).filter(|(game, _)| game.ticks() + 100 < ticks) {
            *taps += u32::from(fidget(game, dice));
        }
        games.iter().all(Headless::has_quit)
    });
    let sum = machines.games[0].app().sum;
    assert!(u64::from(tapped[0]) > ticks / 10);
    for (place, game) in machines.games.into_iter().enumerate() {
        assert_eq!(
            (game.ticks(), game.app().sum, game.app().taps, game.app().lost_at),
            (ticks, sum, tapped, [None; 4])
        );
        assert_eq!(game.sounds().len() as u32, tapped.iter().sum::<u32>());
        game.finish().unwrap();
        let recording = Recording::open(file(place)).unwrap();
        assert_eq!((recording.checked_ticks(), recording.players()), (ticks, Some(players)));
        assert_eq!(replayed(&file(place)).sum, sum);
    }
    sum
}

#[test]
fn two_machines_and_their_recordings_agree_on_every_tick_and_tap() {
    agree(2, 10_000);
}

#[test]
fn four_machines_and_their_recordings_agree_on_every_tick_and_tap() {
    agree(4, 10_000);
}

#[test]
fn a_match_in_memory_goes_the_same_way_every_time() {
    assert_eq!(agree(3, 600), agree(3, 600));
}

#[test]
fn a_match_runs_at_nearly_full_speed_through_lag_and_loss() {
    for (players, weather) in [(2, STORM), (4, Weather { delay: 40, ..STORM })] {
        let mut machines = playing(weather, (0..players).map(|_| config()));
        let started = machines.lan.now();
        machines.until(|games| games.iter().all(|game| game.ticks() >= 3600));
        let taken = machines.lan.now() - started;
        assert!(taken.as_secs() <= 61, "{players} players: {taken:?}");
    }
}

#[test]
fn a_machine_that_is_ahead_slows_down_until_the_other_has_caught_up() {
    let mut machines = playing(Weather { delay: 50, ..Weather::default() }, [config(), config()]);
    machines.frames(300);
    (0..8).for_each(|_| machines.frame_of(|place| place == 0));
    let lead = |games: &[Headless<Tally>]| games[0].ticks().abs_diff(games[1].ticks());
    assert!(lead(&machines.games) >= 6);
    machines.frames(300);
    assert!(lead(&machines.games) <= 1);
}

/// Never record it again.
#[test]
fn the_frozen_recording_of_a_match_replays_and_seeks() {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/net/v2-match.replay");
    let tally = replayed(&file);
    assert_eq!((tally.sum, tally.lost_at), (7_464_281_634_053_414_261, [None, None, Some(117), None]));
    let mut game = Headless::<Tally>::new(config().replay(&file)).unwrap();
    [900, 50, 1000].into_iter().for_each(|tick| game.seek(tick).unwrap());
    assert_eq!(game.app().sum, tally.sum);
}
