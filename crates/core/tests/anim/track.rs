use crate::*;

const UNEVEN: [(i64, f64); 5] = [(0, 0.0), (100, 5.0), (1000, -3.0), (1250, 8.0), (3000, 0.0)];

/// Per second, from `time` to a moment `side` milliseconds later.
fn velocity(track: &Track<f64>, time: i64, side: f64) -> f64 {
    let step = ms(1).scaled(side);
    (track.sample(ms(time) + step) - track.sample(ms(time))) / step.as_secs_f64()
}

#[test]
fn no_keys_and_times_that_fall_or_are_negative_are_refused() {
    let error = |times: &[i64]| Track::new(times.iter().map(|&time| (ms(time), 0.0_f32))).unwrap_err().to_string();
    assert!(error(&[]).contains("at least one key"));
    assert!(error(&[-1]).contains("key 0"));
    assert!(error(&[0, 500, 250]).contains("key 2 of a track is at 0.25s, before 0.5s"));
    assert!(Track::<f32>::smooth_loop([]).is_err() && Track::smooth([(ms(5), 0.0_f32), (ms(1), 0.0)]).is_err());
}

#[test]
fn the_nearest_key_holds_outside_the_keys() {
    for track in [Track::new([(ms(50), 3.0_f32)]), Track::smooth_loop([(ms(50), 3.0)])] {
        assert_eq!([-1, 0, 50, 99].map(|time| track.as_ref().unwrap().sample(ms(time))), [3.0; 4]);
    }
    let two = Track::new([(ms(100), 10.0_f32), (ms(200), 20.0)]).unwrap();
    assert_eq!([0, 100, 125, 200, 900].map(|time| two.sample(ms(time))), [10.0, 10.0, 12.5, 20.0, 20.0]);
}

#[test]
fn two_keys_at_one_time_make_a_jump() {
    let keys = [(0, 0.0_f32), (100, 10.0), (100, 50.0), (200, 60.0)].map(|(time, value)| (ms(time), value));
    for track in [Track::new(keys).unwrap(), Track::smooth(keys).unwrap()] {
        for (time, value) in [(50, 5.0), (100, 50.0), (150, 55.0)] {
            assert_near(track.sample(ms(time)), value, 1e-4);
        }
    }
}

#[test]
fn a_key_holds_to_the_last_unit_and_an_easing_overshoots() {
    let keys = [Keyframe::new(ms(0), 1.0_f32).hold(), Keyframe::new(ms(9000), 2.0)];
    let held = Track::from_keys(keys).unwrap();
    assert_eq!([ms(9000) - Time::from_units(1), ms(9000)].map(|time| held.sample(time)), [1.0, 2.0]);
    // 1 − 2.70158 / 8 + 1.70158 / 4
    assert_near(Track::tween(0.0_f32, 100.0, ms(100), Easing::OutBack).sample(ms(50)), 108.76975, 1e-4);
}

#[test]
fn from_0_to_360_degrees_is_a_full_turn() {
    assert_eq!(Track::new([(ms(0), 0.0_f32), (ms(100), 360.0)]).unwrap().sample(ms(50)), 180.0);
}

#[test]
fn smooth_paths_pass_through_uneven_keys_with_no_corner() {
    let keys = UNEVEN.map(|(time, value)| (ms(time), value));
    let bezier = Track::bezier(keys.map(|(time, value)| (time, value, value + 1.0))).unwrap();
    let (open, closed) = (Track::smooth(keys).unwrap(), Track::smooth_loop(keys).unwrap());
    assert!(UNEVEN.iter().all(|&(time, value)| [&open, &closed, &bezier].map(|t| t.sample(ms(time))) == [value; 3]));
    for &[before, (time, _), after] in UNEVEN.array_windows() {
        for side in [-0.05, 0.05] {
            let mean = (after.1 - before.1) * 1000.0 / (after.0 - before.0) as f64;
            assert_near(velocity(&open, time, side), mean, 0.15);
            assert_near(velocity(&bezier, time, side), 3000.0 / (after.0 - time) as f64, 0.15);
        }
    }
    // From 8 to 5 in 1.85 s, across the seam.
    assert_near(velocity(&closed, 0, 0.05), -3.0 / 1.85, 0.15);
    assert_near(velocity(&closed, 3000, -0.05), -3.0 / 1.85, 0.15);
}

#[test]
fn a_key_with_controls_follows_their_bezier_curve() {
    let start = Keyframe::new(ms(0), Vec2::ZERO).with_controls(vec2(0.0, 8.0), vec2(8.0, 8.0));
    let arch = Track::from_keys([start, Keyframe::new(ms(100), vec2(8.0, 0.0))]).unwrap();
    assert_eq!(arch.sample(ms(50)), vec2(4.0, 6.0));
}

#[test]
fn a_tween_plays_once() {
    let mut slide = Playback::new(Track::tween(0.0_f32, 100.0, ms(100), Easing::OutQuad));
    times(&mut slide, [50]);
    assert_eq!(slide.get(), 75.0);
    times(&mut slide, [500]);
    assert!(slide.is_finished() && slide.get() == 100.0);
}

#[test]
fn tween_to_can_be_called_in_every_tick_and_turns_back_from_where_it_is() {
    let mut scale = Playback::new(Track::constant(0.0_f32));
    let values = [0.0, 8.0, 8.0, 0.0, 0.0, 0.0, 0.0, 0.0].map(|target| {
        scale.tween_to(target, ms(100), Easing::Linear);
        times(&mut scale, [25]);
        scale.get()
    });
    assert_eq!(values, [0.0, 2.0, 4.0, 3.0, 2.0, 1.0, 0.0, 0.0]);
}

#[test]
fn clones_share_their_keys_and_equal_tracks_do_not_restart() {
    let mut playback = Playback::new(ramp(ms(100)));
    assert!(std::ptr::eq(playback.animation().keys(), playback.animation().clone().keys()));
    times(&mut playback, [30]);
    playback.play(&ramp(ms(100)));
    assert_eq!(playback.time(), ms(30));
}

#[test]
fn events_carry_payloads_and_are_clamped_to_the_track() {
    let mut playback = Playback::new(ramp(ms(100)).with_events([Event::new(ms(900), "give").with_payload("sword")]));
    times(&mut playback, [100]);
    let event = playback.events().next().unwrap();
    assert_eq!((event.time(), event.payload().as_str()), (ms(100), Some("sword")));
}
