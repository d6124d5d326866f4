//! It goes where random play does not, and the same way on any number of threads.

use truetick_core::prelude::*;
use truetick_explore::{FindingKind, Report};

use crate::Explorer;
use crate::cave::Cave;
use crate::toy::{Walker, config, only, replayed, toy};

fn cave(seed: u64) -> Explorer<Cave> {
    Explorer::<Cave>::new(config().seed(seed)).goal(|cave| cave.has_won)
}

#[test]
fn it_fetches_the_key_and_opens_the_door_by_a_short_and_calm_route() {
    for seed in 0..3 {
        let report = cave(seed).cell(Cave::cell).run(1_000_000).unwrap();
        let route = report.goal().unwrap();
        assert!(report.findings().is_empty() && route.presses() <= 48, "{report}");
        assert!(replayed::<Cave>(config(), route).app().has_won);
    }
}

#[test]
fn with_no_cell_it_does_that_by_the_fields_of_the_state() {
    let report = cave(0).run(2_000_000).unwrap();
    assert!(replayed::<Cave>(config(), report.goal().unwrap()).app().has_won);
}

#[test]
fn with_no_code_it_opens_a_lock_beside_a_clock_and_random_numbers() {
    const CODE: [Key; 12] = {
        use Key::{A, B, C, D};
        [A, C, C, B, D, A, B, B, D, C, A, D]
    };
    toy!(Lock { right: usize, ticks: u64, noise: f32, sparks: Vec<u32> }, |game, ctx| {
        (game.ticks, game.noise) = (game.ticks + 1, ctx.rng().f32() * 1000.0);
        game.sparks = (0..20).map(|_| ctx.rng().u32()).collect();
        if let Some(key) = CODE.into_iter().find(|&key| ctx.input().pressed(key)) {
            game.right = if key == CODE[game.right] { game.right + 1 } else { 0 };
        }
        assert!(game.right < CODE.len(), "it is open");
    });
    let report = Explorer::<Lock>::new(config()).run(500_000).unwrap();
    assert_eq!(only(&report, FindingKind::Panic).route().presses(), CODE.len());
}

#[test]
fn a_score_picks_the_state_that_has_the_fuel_to_go_on() {
    toy!(Desert { at: Walker, fuel: u32 }, |game, ctx| {
        let before = game.at;
        game.at.walk(ctx, 40);
        game.at.y = 0;
        match game.at.x {
            0 => game.fuel += u32::from(ctx.input().pressed(Key::F)),
            _ if game.at == before => {}
            _ if game.fuel == 0 => game.at = before,
            _ => game.fuel -= 1,
        }
    });
    let explorer = || Explorer::<Desert>::new(config()).cell(|game| game.at).goal(|game| game.at.x == 40);
    assert!(explorer().run(200_000).unwrap().goal().is_none());
    assert!(explorer().score(|game| game.fuel).run(200_000).unwrap().goal().is_some());
}

#[test]
fn the_report_is_the_same_on_any_number_of_threads_and_with_any_memory() {
    let all = |report: Report| (report.findings().to_vec(), report.goal().cloned(), report.places().to_vec());
    for has_cell in [true, false] {
        let explore = |seed, threads, states| {
            let explorer = cave(seed).threads(threads).max_states(states).invariant("low", |cave| cave.feet.x < 500.0);
            all(if has_cell { explorer.cell(Cave::cell) } else { explorer }.run(150_000).unwrap())
        };
        let first = explore(1, 1, 2048);
        assert!(!first.0.is_empty() && first == explore(1, 2, 2048) && first == explore(1, 5, 10));
        assert!(first != explore(2, 1, 2048));
    }
}
