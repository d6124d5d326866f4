//! Seeded matches in which anything may happen.

use truetick::prelude::*;

use crate::lan::{Lan, Weather};
use crate::machines::{HOST, Machines, for_ticks};
use crate::strangers::meddler;
use crate::tally::{Tally, config, fidget};

const TICKS: u64 = 400;

#[derive(Debug, Default)]
struct Counts {
    leavers: u32,
    returners: u32,
    spectators: u32,
}

/// The host stays. Guests may leave, crash and join again, and spectators may come.
fn play(seed: u64, counts: &mut Counts) {
    let (dice, folder) = (&mut Rng::new(seed), tempfile::tempdir().unwrap());
    let (players, delay, file) = (dice.range(2..=4), dice.range(0..80), folder.path().join("match.replay"));
    let weather = Weather { delay, jitter: dice.range(0..=delay), loss: dice.range(0.0..0.2) };
    let config = || for_ticks(config(), TICKS);
    let mut machines = Machines::<Tally>::new(Lan::new(weather, seed), []);
    machines.add(config().record(&file), players);
    (1..players).for_each(|_| machines.add(config(), players));
    machines.until(|games| {
        assert_eq!(games.iter().find_map(|game| game.app().error.as_ref()), None, "seed {seed}");
        games.iter().all(|game| game.app().is_networked && game.ticks() > 0)
    });
    if dice.chance(0.1) {
        machines.lan.meddle(meddler());
    }

    while machines.games[0].ticks() < 150 {
        machines.games.iter_mut().for_each(|game| _ = fidget(game, dice));
        machines.frames(1);
        let guest = dice.range(0..machines.games.len());
        match dice.range(0..300) {
            0 if guest > 0 => machines.crash(guest),
            1..=2 if guest > 0 => {
                let leaver = machines.games.remove(guest);
                machines = machines.in_background(|_| leaver.finish().unwrap()).0;
            }
            3..=6 => machines.add(config(), players),
            7 => machines.add_with(config(), |ctx| ctx.spectate(HOST)),
            _ => {}
        }
    }
    machines.until(|games| {
        games.iter_mut().for_each(|game| _ = fidget(game, dice));
        games.iter().all(|game| game.has_quit() || game.app().error.is_some())
    });

    let host = machines.games[0].app().clone();
    assert!(host.is_networked && machines.errors.iter().all(Option::is_none), "seed {seed}: {:?}", host.error);
    let mut stayed = 0;
    for game in &machines.games {
        match &game.app().error {
            Some(error) => assert!(error.starts_with("cannot join"), "seed {seed}: {error}"),
            None => assert_eq!(
                (game.ticks(), game.app().sum, game.app().absences),
                (TICKS, host.sum, host.absences),
                "seed {seed}"
            ),
        }
        stayed += u32::from(game.app().error.is_none());
    }
    for (away, is_here) in host.absences {
        counts.leavers += u32::from(away > 0 && !is_here);
        counts.returners += u32::from(away > 0 && is_here);
        stayed -= u32::from(is_here);
    }
    counts.spectators += stayed;
    drop(machines);
    let mut replay = Headless::<Tally>::new(crate::tally::config().replay(&file)).unwrap();
    replay.step(TICKS).unwrap();
    assert_eq!((replay.app().sum, replay.app().absences), (host.sum, host.absences), "seed {seed}");
}

fn play_all(seeds: std::ops::Range<u64>) {
    let mut counts = Counts::default();
    seeds.for_each(|seed| play(seed, &mut counts));
    assert!(counts.leavers > 50 && counts.returners > 50 && counts.spectators > 50, "{counts:?}");
}

#[test]
fn all_who_stay_agree_with_each_other_and_the_recording_in_the_first_500() {
    play_all(0..500);
}

#[test]
fn all_who_stay_agree_with_each_other_and_the_recording_in_the_second_500() {
    play_all(500..1000);
}
