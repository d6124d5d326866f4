//! Scripts, timers, the camera and transitions, at several tick rates.

use truetick_core::prelude::*;
use truetick_script::*;

const RATES: [u32; 4] = [7, 60, 144, 1000];

fn ms(millis: i64) -> Time {
    Time::from_millis(millis)
}

fn ticks(rate: u32, seconds: u32) -> impl Iterator<Item = Tick> {
    (0..u64::from(rate * seconds)).map(move |index| Tick::new(index, rate))
}

/// It fires `a` at 0, 130 and 260 ms, `b` at 500 ms, and then `c` every 70 ms.
fn pattern() -> Script<char> {
    let (shots, rise) =
        (Script::new().fire('a').wait(ms(130)), Script::new().tween('y', 10.0..20.0, ms(500), Easing::Linear));
    Script::new()
        .together([Script::new().repeat(3, shots), rise])
        .fire('b')
        .forever(Script::new().wait(ms(70)).fire('c'))
}

#[test]
fn each_cue_comes_in_the_tick_that_holds_its_time_also_after_a_save() {
    for rate in RATES {
        let (mut script, mut start, mut fired) = (pattern(), Time::ZERO, Vec::new());
        for tick in ticks(rate, 4) {
            script = serde_json::from_str(&serde_json::to_string(&script).unwrap()).unwrap();
            script.advance(tick);
            fired.extend(script.cues().iter().map(|&cue| (cue, start..=start + tick.dt())));
            start += tick.dt();
            assert!((script.value(&'y').unwrap() - (10.0 + 20.0 * start.as_secs_f32()).min(20.0)).abs() < 1e-4);
        }
        let due = [('a', 0), ('a', 130), ('a', 260), ('b', 500)]
            .into_iter()
            .chain((1..=50).map(|pass| ('c', 500 + 70 * pass)));
        assert_eq!(fired.len(), 54, "at {rate}");
        assert!(
            fired.iter().zip(due).all(|((cue, span), (due, time))| *cue == due && span.contains(&ms(time))),
            "at {rate}"
        );
    }
}

#[test]
fn it_waits_for_its_condition_and_a_frame_sees_between_two_ticks() {
    let mut script =
        Script::new().until('d').tween('y', 0.0..60.0, ms(1000), Easing::Linear).then(Script::new().fire('e'));
    ticks(60, 1).for_each(|tick| script.advance_with(tick, |&cue| cue == 'x'));
    assert_eq!(script.value(&'y'), None);
    let tick = Tick::new(60, 60);
    script.advance_with(tick, |&cue| cue == 'd');
    assert_eq!(script.value_at(&'y', Alpha::new(tick, 0.5)), Some(0.5));
    script.advance(Tick::new(61, 1));
    assert!(script.fired(&'e') && script.is_finished());
    script.restart();
    assert!(!script.is_finished() && script.cues().is_empty());
}

#[test]
fn a_loop_that_takes_no_time_does_not_hang() {
    let fire = || Script::new().fire(());
    let tiny = || Script::new().forever(fire().wait(Time::from_units(1)));
    let nested = Script::new().repeat(u32::MAX, Script::new().repeat(u32::MAX, fire()));
    for (mut script, expected) in
        [(Script::new().forever(fire()), 1..=1), (tiny(), 9000..=10_000), (nested, 9000..=10_000)]
    {
        for tick in ticks(3, 1) {
            script.advance(tick);
            assert!(expected.contains(&script.cues().len()));
        }
    }
}

#[test]
fn timers_and_holds_keep_their_time() {
    for rate in RATES {
        let (mut every, mut once, mut hit_stop) = (Timer::every(ms(30)), Timer::once(ms(2500)), HitStop::default());
        [100, 250].into_iter().for_each(|millis| hit_stop.hold(ms(millis)));
        assert_eq!(ticks(rate, 3).map(|tick| every.advance(tick)).sum::<u32>(), 100);
        assert_eq!(ticks(rate, 2).map(|tick| once.advance(tick)).sum::<u32>(), 0);
        assert_eq!((once.left(), once.progress()), (ms(500), 0.8));
        assert_eq!((ticks(rate, 9).map(|tick| once.advance(tick)).sum::<u32>(), once.is_running()), (1, false));
        assert_eq!(ticks(rate, 1).filter_map(|tick| hit_stop.advance(tick)).map(Tick::dt).sum::<Time>(), ms(750));
    }
}

#[test]
fn the_camera_closes_in_alike_at_any_rate_and_shakes_only_inside_its_bounds() {
    for rate in RATES {
        let mut camera = FollowCamera::new(Vec2::ZERO).with_lag(ms(1000)).with_slack(vec2(20.0, 20.0));
        ticks(rate, 1).for_each(|tick| camera.follow(tick, vec2(120.0, 15.0)));
        assert!(camera.get().position.distance(vec2(100.0 * (1.0 - (-1.0_f32).exp()), 0.0)) < 0.01);
    }
    let mut camera =
        FollowCamera::new(Vec2::ZERO).with_bounds(Rect::new(Vec2::ZERO, vec2(900.0, 900.0)), vec2(200.0, 100.0));
    let mut farthest = Vec2::ZERO;
    camera.shake(5.0);
    for tick in ticks(60, 1) {
        camera.follow(tick, Vec2::ZERO);
        let shift = camera.at(Alpha::new(tick, 1.0)).position - vec2(100.0, 50.0);
        assert!(shift.min_element() >= 0.0 && shift.length() <= 8.0 && (tick.index() < 30 || shift == Vec2::ZERO));
        farthest = farthest.max(shift);
    }
    assert!(farthest.length() > 1.0 && camera.get().position == vec2(100.0, 50.0));
}

#[test]
fn a_camera_with_no_reach_never_shakes_and_a_zoomed_one_gets_closer_to_its_bounds() {
    let bounds = Rect::new(Vec2::ZERO, vec2(900.0, 900.0));
    let mut camera = FollowCamera::new(Vec2::ZERO).with_bounds(bounds, vec2(200.0, 100.0));
    camera = camera.with_lag(Time::ZERO).with_shake_reach(0.0);
    camera.set_zoom(2.0);
    camera.shake(1.0);
    for tick in ticks(60, 1) {
        camera.follow(tick, Vec2::ZERO);
        assert_eq!(camera.at(Alpha::new(tick, 1.0)), Camera::new(vec2(50.0, 25.0)).with_zoom(2.0));
    }
}

#[test]
fn a_transition_hands_over_its_first_scene_once_and_ends() {
    for length in [0, 500] {
        let mut transition = Transition::new();
        ["cave", "title"].into_iter().for_each(|scene| transition.start(scene, Wipe::Fade, ms(length)));
        let handed = Vec::from_iter(ticks(100, 1).filter_map(|tick| Some((tick.index(), transition.advance(tick)?))));
        assert_eq!((handed, transition.is_running()), (vec![((length as u64 / 20).saturating_sub(1), "cave")], false));
    }
}
