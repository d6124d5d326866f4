//! A press has its own time, and goes to its own tick.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use test_support::{Scene, canvas, scene};
use truetick::glam::uvec2;
use truetick::host::{Driver, Launch, NoDevices};
use truetick::prelude::*;

/// The tick, the key, whether it went down, and its time.
type Seen = Vec<(u64, Key, bool, Time)>;

fn note(seen: &mut Seen, ctx: &mut Context) {
    let (tick, input) = (ctx.tick().index(), ctx.player(ctx.players() - 1));
    for key in [Key::A, Key::B] {
        seen.extend(input.pressed_at(key).map(|time| (tick, key, true, time)));
        seen.extend(input.released_at(key).map(|time| (tick, key, false, time)));
    }
}

fn watcher(config: Config) -> Headless<Scene<Seen>> {
    scene(config.tick_rate(100), Vec::new(), note, |_, _, _| {})
}

fn ms(millis: i64) -> Time {
    Time::from_millis(millis)
}

#[test]
fn a_time_comes_back_exactly_in_the_tick_that_holds_it_and_in_a_replay() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.replay");
    let mut game = watcher(canvas(8, 8).record(&path));
    let odd = ms(37) + Time::from_units(1);
    game.release_at(Key::A, ms(50));
    game.press_at(Key::A, odd);
    game.step(8).unwrap();
    game.press_at(Key::B, ms(62));
    game.step(1).unwrap();
    game.release(Key::B);
    game.step(1).unwrap();
    let expected =
        [(3, Key::A, true, odd), (5, Key::A, false, ms(50)), (8, Key::B, true, ms(62)), (9, Key::B, false, ms(90))];
    assert_eq!(game.app().state, expected);
    game.finish().unwrap();

    let mut replay = watcher(canvas(8, 8).replay(&path));
    replay.step(10).unwrap();
    assert_eq!(replay.app().state, expected);
}

#[test]
fn a_key_that_logic_asks_about_only_later_keeps_its_time_in_a_replay() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.replay");
    let update = |(kept, time): &mut (Vec<Input>, Option<Time>), ctx: &mut Context| {
        kept.push(ctx.input());
        if kept.len() == 9 {
            *time = kept[2].pressed_at(Key::A);
        }
    };
    for config in [canvas(8, 8).record(&path), canvas(8, 8).replay(&path)] {
        let mut game = scene(config.tick_rate(100), Default::default(), update, |_, _, _| {});
        if game.replay_ticks_left() == 0 {
            game.press_at(Key::A, ms(23));
        }
        game.step(9).unwrap();
        assert_eq!(game.app().state.1, Some(ms(23)));
    }
}

#[test]
fn a_second_players_key_and_an_action_keep_the_time() {
    let mut game = watcher(canvas(8, 8).players(2).player_keys(1, &[(Key::Up, Key::A)]));
    game.press_at(Key::Up, ms(14));
    game.step(3).unwrap();
    assert_eq!(game.app().state, [(1, Key::A, true, ms(14))]);

    let update = |(actions, times): &mut (Actions<u8>, Vec<Time>), ctx: &mut Context| {
        actions.update(ctx.tick(), ctx.input());
        times.extend(actions.pressed_at(0).into_iter().chain(actions.released_at(0)));
    };
    let actions = Actions::new().with(0, Key::A).with(0, Key::B);
    let mut game = scene(canvas(8, 8).tick_rate(100), (actions, Vec::new()), update, |_, _, _| {});
    game.press_at(Key::A, ms(17));
    game.press_at(Key::B, ms(12));
    game.release_at(Key::A, ms(48));
    game.release_at(Key::B, ms(41));
    game.step(9).unwrap();
    assert_eq!(game.app().state.1, [ms(12), ms(48)]);
}

/// A game in a host whose frames the test runs.
fn hosted(tick_rate: u32, render: fn(&Rc<RefCell<Seen>>, &mut Frame, Alpha)) -> (Driver<NoDevices>, Rc<RefCell<Seen>>) {
    let seen = Rc::<RefCell<Seen>>::default();
    let game = Scene::new(Rc::clone(&seen), |seen, ctx| note(&mut seen.borrow_mut(), ctx), render);
    let mut driver = Launch::new(canvas(8, 8).tick_rate(tick_rate), |_| Ok(game)).start().unwrap();
    driver.catch_up(Duration::ZERO, || false).unwrap();
    (driver, seen)
}

#[test]
fn at_any_rates_a_press_has_the_time_that_was_shown_and_comes_with_the_next_tick_to_run() {
    for (tick_rate, fps) in [(60, 30), (60, 60), (60, 144), (1000, 30), (1000, 60)] {
        let (mut driver, seen) = hosted(tick_rate, |_, _, _| {});
        let (frame, mut rng, mut sent) = (Duration::from_secs(1) / fps, Rng::new(1), Vec::new());
        for index in 0..2000 {
            if index % 7 == 6 {
                sent.push(frame * index + frame.mul_f64(rng.range(0.0..1.0)));
                driver.latch().set_time(sent[sent.len() - 1]);
                driver.latch().set_button(Key::A.into(), 0, sent.len() % 2 == 1);
            }
            let ticks_before = driver.ticks();
            driver.catch_up(frame * (index + 1), || false).unwrap();
            assert!(driver.ticks() == ticks_before || seen.borrow().len() == sent.len());
        }
        let errors: Vec<f64> =
            seen.borrow().iter().zip(&sent).map(|(seen, sent)| seen.3.as_secs_f64() - sent.as_secs_f64()).collect();
        assert!(errors.iter().all(|error| (error - errors[0]).abs() < 1e-4), "{tick_rate} and {fps}: {errors:?}");
        assert!(
            seen.borrow().iter().all(|&(tick, .., time)| time <= Time::from_secs(tick as i64 + 1) / tick_rate.into())
        );
    }
}

#[test]
fn a_quick_motion_inside_one_slow_frame_keeps_its_steps_apart() {
    let (mut driver, seen) = hosted(1000, |_, _, _| {});
    for (millis, key, down) in [(5, Key::A, true), (15, Key::B, true), (25, Key::A, false)] {
        driver.latch().set_time(Duration::from_micros(millis * 1000 + 500));
        driver.latch().set_button(key.into(), 0, down);
    }
    driver.catch_up(Duration::from_millis(33), || false).unwrap();
    let ticks: Vec<u64> = seen.borrow().iter().map(|seen| seen.0).collect();
    assert_eq!([ticks[1] - ticks[0], ticks[2] - ticks[1]], [10, 10]);
}

#[test]
fn render_sees_a_cursor_that_no_tick_has() {
    let (mut driver, _) = hosted(1, |_, _, _| {});
    driver.latch().move_cursor(Some(vec2(3.0, 4.0)));
    let mut cursor = None;
    let present = |_: &mut _, _: &_, _| Ok(FrameStats::default());
    driver.show(uvec2(8, 8), 1.0, Duration::ZERO, |frame, _, _| cursor = frame.cursor(), present).unwrap();
    assert_eq!((cursor, driver.context().input().cursor()), (Some(vec2(3.0, 4.0)), None));
}
