use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use truetick::prelude::*;

use test_support::{canvas, scene};

#[test]
fn new_runs_init_and_no_tick_and_ticks_count_from_zero() {
    let mut game =
        scene(canvas(8, 8), Vec::new(), |seen, ctx| seen.push((ctx.tick().index(), ctx.time())), |_, _, _| {});
    assert!(game.app().state.is_empty());
    game.step(3).unwrap();
    assert_eq!(game.app().state, [0, 1, 2].map(|index| (index, Time::from_units(11_760_000 * index as i64))));
}

#[test]
fn game_time_does_not_drift_at_a_rate_that_does_not_divide_a_second() {
    let mut game = scene(canvas(8, 8).tick_rate(11), (), |_, _| {}, |_, _, _| {});
    game.step(11 * 3600).unwrap();
    assert_eq!(game.time(), Time::from_secs(3600));
}

#[test]
fn an_hour_at_144_frames_a_second_runs_216_000_ticks() {
    let mut game = scene(canvas(8, 8), (), |_, _| {}, |_, _, _| {});
    let wake = |frame: u64| Duration::from_nanos(frame * 1_000_000_000 / 144);
    for frame in 0..144 * 3600 {
        game.advance(wake(frame + 1) - wake(frame)).unwrap();
    }
    assert!(game.ticks().abs_diff(216_000) <= 1, "{}", game.ticks());
}

#[test]
fn a_frame_ten_seconds_late_runs_fifty_ticks_or_as_many_as_are_allowed() {
    for (config, most) in [(canvas(8, 8), 50), (canvas(8, 8).max_ticks_per_frame(5), 5)] {
        let mut game = scene(config, (), |_, _| {}, |_, _, _| {});
        assert_eq!(game.advance(Duration::from_secs(10)).unwrap(), 1.0);
        assert_eq!(game.ticks(), most);
        game.advance(Duration::from_millis(10)).unwrap();
        assert_eq!(game.ticks(), most + 1);
    }
}

#[test]
fn a_new_rate_applies_from_the_next_tick_with_no_burst() {
    let update = |secs: &mut Vec<f32>, ctx: &mut Context| {
        assert!(ctx.set_tick_rate(0).is_err());
        match ctx.tick().index() {
            59 => ctx.set_tick_rate(10).unwrap(),
            69 => ctx.set_tick_rate(240).unwrap(),
            _ => {}
        }
        secs.push(ctx.tick().secs());
    };
    let mut game = scene(canvas(8, 8), Vec::new(), update, |_, _, _| {});
    for _ in 0..750 {
        let before = game.ticks();
        game.advance(Duration::from_millis(4)).unwrap();
        assert!(game.ticks() - before <= 1);
    }
    // A second at each rate; a change can lose at most the rest of its own frame.
    assert!((305..=310).contains(&game.ticks()), "{}", game.ticks());
    let secs = &game.app().state;
    assert_eq!([secs[59], secs[60], secs[69], secs[70]], [1.0 / 60.0, 0.1, 0.1, 1.0 / 240.0]);
}

#[test]
fn ticks_owed_at_a_fast_rate_are_not_run_at_a_slow_one() {
    let mut game = scene(canvas(8, 8).tick_rate(1000), (), |_, ctx| ctx.set_tick_rate(1).unwrap(), |_, _, _| {});
    game.advance(Duration::from_millis(20)).unwrap();
    assert_eq!(game.time(), Time::from_millis(1));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_split_of_real_time_gives_the_same_state_at_the_same_tick(micros in prop::collection::vec(0_u64..200_000, 1..200)) {
        type State = (u32, f32, Time);
        let update = |(spin, states): &mut (Playback<Track<f32>>, Vec<State>), ctx: &mut Context| {
            spin.advance(ctx.tick());
            states.push((ctx.rng().u32(), spin.get(), ctx.time()));
        };
        let track = Track::new([(Time::ZERO, 0.0), (Time::from_millis(370), 9.0)]).unwrap();
        let start = || scene(canvas(8, 8).seed(7), (Playback::new(track.clone()), Vec::new()), update, |_, _, _| {});
        let (mut framed, mut stepped) = (start(), start());
        for &frame in &micros {
            framed.advance(Duration::from_micros(frame)).unwrap();
        }
        prop_assert!(framed.ticks().abs_diff(micros.iter().sum::<u64>() * 60 / 1_000_000) <= 1);
        stepped.step(framed.ticks()).unwrap();
        prop_assert_eq!(&framed.app().state.1, &stepped.app().state.1);
    }
}
