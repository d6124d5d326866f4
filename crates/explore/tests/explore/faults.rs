//! Each kind of fault is found once, shrunk, and recorded so that it fails again.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use truetick_core::prelude::*;
use truetick_explore::FindingKind;

use crate::Explorer;
use crate::toy::{Walker, before_last_tick, config, kinds, only, replayed, toy};

#[test]
fn a_panic_is_one_finding_for_each_place_in_the_code_whatever_its_message() {
    toy!(Cliffs { at: Walker }, |game, ctx| {
        game.at.walk(ctx, 20);
        assert!(game.at.x < 9, "fell east at {}", game.at.y);
        assert!(game.at.y < 14, "fell south at {}", game.at.x);
    });
    let report = Explorer::<Cliffs>::new(config()).run(100_000).unwrap();
    assert_eq!(kinds(&report), [FindingKind::Panic; 2]);
    let east = &report.findings()[0];
    assert!(east.message().contains("faults.rs:") && east.message().ends_with("fell east at 0"), "{report}");
    // A press and a release take a tick each.
    assert_eq!((east.route().presses(), east.route().ticks()), (9, 17));
    let mut game = before_last_tick::<Cliffs>(config(), east.route());
    assert!(catch_unwind(AssertUnwindSafe(|| game.step(1))).is_err());
}

#[test]
fn an_error_is_one_finding_whatever_its_numbers() {
    toy!(Rooms { at: Walker }, |game, ctx| {
        game.at.walk(ctx, 20);
        if game.at.x + game.at.y == 12 {
            return Err(format!("there is no room {}-{}", game.at.x, game.at.y).into());
        }
    });
    let report = Explorer::<Rooms>::new(config()).run(50_000).unwrap();
    let finding = only(&report, FindingKind::Error);
    let error = before_last_tick::<Rooms>(config(), finding.route()).step(1).unwrap_err();
    assert_eq!((error.to_string().as_str(), finding.route().presses()), (finding.message(), 12));
}

#[test]
fn a_broken_invariant_is_named_and_holds_until_the_last_tick() {
    toy!(Shop { coins: i32, has_sword: bool }, |game, ctx| {
        game.coins += i32::from(ctx.input().pressed(Key::W) && game.coins < 7);
        if ctx.input().pressed(Key::B) && game.coins >= 5 {
            game.coins -= if game.has_sword { 6 } else { 5 };
            game.has_sword = true;
        }
    });
    let explorer = Explorer::<Shop>::new(config()).invariant("no debts", |shop| shop.coins >= 0);
    let report = explorer.invariant("no riches", |shop| shop.coins < 8).run(50_000).unwrap();
    let finding = only(&report, FindingKind::Invariant);
    assert!(finding.message().contains("no debts") && finding.route().presses() == 12, "{report}");
    let mut game = before_last_tick::<Shop>(config(), finding.route());
    assert!(game.app().coins >= 0);
    game.step(1).unwrap();
    assert_eq!(game.app().coins, -1);
}

#[test]
fn a_nan_is_named_where_it_begins_and_an_infinity_is_no_fault() {
    toy!(Aim { shot: Vec2, at: Walker, aim: Vec2, timer: f32 }, |game, ctx| {
        game.shot += game.aim;
        game.at.walk(ctx, 20);
        game.timer = f32::INFINITY;
        if !game.aim.is_nan() {
            game.aim = (vec2(6.0, 4.0) - ivec2(game.at.x, game.at.y).as_vec2()).normalize();
        }
    });
    let report = Explorer::<Aim>::new(config()).cell(|game| game.at).run(50_000).unwrap();
    let finding = only(&report, FindingKind::Nan);
    assert_eq!((finding.message(), finding.route().presses()), ("aim[0] is NaN", 10));
    assert!(replayed::<Aim>(config(), finding.route()).app().aim.is_nan());
}

#[test]
fn a_tick_that_differs_names_its_field_and_fails_under_check() {
    static COUNTER: AtomicU32 = AtomicU32::new(0);
    toy!(Loot { at: Walker, serial: u32 }, |game, ctx| {
        game.at.walk(ctx, 12);
        if game.at == (Walker { x: 9, y: 7 }) && ctx.input().pressed(Key::E) {
            game.serial = COUNTER.fetch_add(1, Ordering::Relaxed);
        }
    });
    let report = Explorer::<Loot>::new(config()).cell(|game| game.at).run(200_000).unwrap();
    let finding = only(&report, FindingKind::Desync);
    assert!(finding.message().contains("serial is ") && finding.route().presses() == 17, "{report}");
    let mut game = before_last_tick::<Loot>(config().with_args_from(["--check"]), finding.route());
    assert!(matches!(game.step(1), Err(Error::Desync { .. })));
}

#[test]
fn the_order_of_a_hash_set_is_found() {
    toy!(Bag { first: u32 }, |game, ctx| {
        if ctx.input().pressed(Key::E) {
            game.first = HashSet::<u32>::from_iter(0..1000).into_iter().next().unwrap();
        }
    });
    only(&Explorer::<Bag>::new(config()).threads(1).run(20_000).unwrap(), FindingKind::Desync);
}

#[test]
fn a_worker_that_hangs_is_abandoned_and_the_others_go_on() {
    toy!(Well { at: Walker }, |game, ctx| {
        game.at.walk(ctx, 6);
        while game.at == (Walker { x: 6, y: 6 }) && ctx.input().held(Key::E) {
            std::thread::park();
        }
    });
    let explorer = Explorer::<Well>::new(config()).cell(|game| game.at).patience(Duration::from_millis(400));
    let report = explorer.invariant("dry", |game| game.at != Walker { x: 3, y: 0 }).run(100_000).unwrap();
    assert_eq!(kinds(&report), [FindingKind::Invariant, FindingKind::Hang]);
    let route = report.findings()[1].route();
    assert!(route.ticks() <= route.ticks_as_found());
    let at = before_last_tick::<Well>(config(), route).app().at;
    assert!(at.x >= 5 && at.y >= 5, "{report}");
}

#[test]
fn a_pit_holds_the_player_and_a_slow_door_a_restart_or_an_end_does_not() {
    toy!(Pits { at: Walker, waited: u32 }, |game, ctx| {
        match (game.at.y, ctx.option::<String>("pit")?.as_str()) {
            (0..4, _) => game.at.walk(ctx, 8),
            (_, "door") if game.waited > 3000 => *game = Pits::default(),
            (_, "restart") if ctx.input().pressed(Key::R) => ctx.leave(),
            (_, "end") if game.waited > 200 => ctx.quit(),
            _ => game.waited += 1,
        }
        if ctx.input().pressed(Key::Escape) {
            ctx.quit();
        }
    });
    let config = |pit| config().option("pit", pit, "");
    let explore =
        |pit| Explorer::<Pits>::new(config(pit)).cell(|game| game.at).goal(|game| game.at.x == 8).run(40_000).unwrap();
    let report = explore("deep");
    let finding = only(&report, FindingKind::Stuck);
    assert!(finding.message().contains("found no way out") && report.goal().is_some(), "{report}");
    assert_eq!(replayed::<Pits>(config("deep"), finding.route()).app().at.y, 4);
    for pit in ["door", "restart", "end"] {
        assert_eq!(kinds(&explore(pit)), [], "{pit}");
    }
}

#[test]
fn a_fault_that_only_waiting_shows_takes_no_press() {
    toy!(Clock {}, |_game, ctx| {
        ctx.input().held(Key::A);
        assert!(ctx.tick().index() < 5000);
    });
    for has_cell in [false, true] {
        let explorer = Explorer::<Clock>::new(config());
        let report = if has_cell { explorer.cell(|_| ()) } else { explorer }.run(700_000).unwrap();
        let route = only(&report, FindingKind::Panic).route();
        assert_eq!((route.ticks(), route.presses()), (5001, 0));
    }
}
