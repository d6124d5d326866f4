use std::cell::Cell;
use std::rc::Rc;

use crate::*;

fn play(looping: Looping) -> Playback<Track<f64>> {
    Playback::new(ramp(ms(100))).with_looping(looping)
}

fn state<A: Animation>(playback: &Playback<A>) -> String {
    let flags = [
        ("enabled", playback.enabled()),
        ("forward", playback.is_playing_forward()),
        ("backward", playback.is_playing_backward()),
        ("paused", playback.is_paused()),
        ("stopped", playback.is_stopped()),
        ("finished", playback.is_finished()),
    ];
    flags.iter().filter(|flag| flag.1).map(|flag| flag.0).collect::<Vec<_>>().join(" ")
}

#[test]
fn it_starts_forward_at_rate_1_and_weight_1_in_a_linear_loop() {
    let new = Playback::new(clip(3));
    assert_eq!((new.rate(), new.weight(), new.easing(), new.looping()), (1.0, 1.0, Easing::Linear, Looping::Loop));
    assert_eq!((new.time(), &*state(&new)), (Time::ZERO, "enabled forward"));
}

#[test]
fn each_control_leaves_the_state_and_time_of_the_table() {
    type Control = fn(&mut Playback<Track<f64>>);
    let rows: [(Control, &str, f64); 7] = [
        (Playback::play_forward, "enabled forward", 40.0),
        (Playback::play_backward, "enabled backward", 20.0),
        (Playback::pause, "enabled paused", 30.0),
        (|playback| playback.advance(tick(9, ms(500))), "stopped finished", 100.0),
        (|playback| playback.set_enabled(false), "stopped", 30.0),
        (Playback::stop, "stopped", 0.0),
        (Playback::restart, "enabled forward", 10.0),
    ];
    for (control, expected, time) in rows {
        let mut playback = play(Looping::Once);
        times(&mut playback, [30]);
        control(&mut playback);
        assert_eq!((&*state(&playback), times(&mut playback, [10])), (expected, [time]));
    }
}

#[test]
fn a_100_ms_loop_is_at_exactly_zero_after_600_ticks_and_100_laps() {
    let mut playback = Playback::new(ramp(ms(100)).with_event(ms(100), "l"));
    let mut laps = 0;
    for index in 0..600 {
        playback.advance(Tick::new(index, 60));
        laps += playback.events().count();
    }
    assert_eq!((playback.time(), laps), (Time::ZERO, 100));
}

#[test]
fn overshoot_carries_over_in_each_mode_and_direction() {
    let expected = [[70.0, 100.0, 100.0], [70.0, 40.0, 10.0], [70.0, 60.0, 0.0], [70.0, 60.0, 10.0]];
    for (looping, expected) in MODES.into_iter().zip(expected) {
        assert_eq!(times(&mut play(looping), [70; 3]), expected);
        let mut back = play(looping).with_rate(-1.0);
        back.skip_to_end();
        assert_eq!(times(&mut back, [70; 3]), expected.map(|time| 100.0 - time));
    }
}

#[test]
fn rate_minus_1_from_the_start_mirrors_rate_1_from_the_end() {
    let expected = [[0.0; 3], [30.0, 60.0, 90.0], [70.0, 60.0, 0.0], [70.0, 60.0, 10.0]];
    for (looping, expected) in MODES.into_iter().zip(expected) {
        assert_eq!(times(&mut play(looping).with_rate(-1.0), [70; 3]), expected);
        let mut forward = play(looping);
        forward.seek(Time::MAX);
        assert_eq!(times(&mut forward, [70; 3]), expected.map(|time| 100.0 - time));
    }
}

#[test]
fn once_shows_its_last_frame_and_finishes_in_one_tick_only() {
    for is_pushed in [false, true] {
        let mut playback = Playback::new(clip(3)).with_looping(Looping::Once);
        let finishes = (0..60).filter(|&index| {
            if is_pushed {
                playback.play_forward();
            }
            playback.advance(Tick::new(index, 60));
            playback.just_finished(Tick::new(index, 60))
        });
        assert_eq!(finishes.collect::<Vec<_>>(), [17]);
        assert!(playback.is_finished() && letter(playback.get()) == 'C');
    }
}

#[test]
fn a_finished_playback_can_play_back_and_finish_again() {
    let mut playback = play(Looping::Once);
    times(&mut playback, [500]);
    playback.play_backward();
    assert_eq!(times(&mut playback, [30, 80]), [70.0, 0.0]);
    assert!(playback.just_finished(tick(1, ms(80))));
}

#[test]
fn one_frame_and_no_length_are_legal() {
    for looping in MODES {
        for frame_time in [Time::ZERO, ms(100)] {
            let mut playback = Playback::new(Clip::new(clip(1).frames(), frame_time).unwrap()).with_looping(looping);
            times(&mut playback, [70, 7000]);
            assert_eq!(letter(playback.at(Alpha::new(tick(1, ms(7000)), 0.5))), 'A');
            assert_eq!(playback.is_finished(), matches!(looping, Looping::Once | Looping::PingPong));
        }
    }
}

#[test]
fn a_rate_or_weight_that_is_not_finite_is_ignored() {
    for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        let mut playback = play(Looping::Loop).with_rate(2.0).with_rate(bad).with_weight(bad as f32);
        assert_eq!((times(&mut playback, [10]), playback.weight()), ([20.0], 1.0));
    }
}

#[test]
fn seeking_to_a_time_shows_what_playing_to_it_shows() {
    for millis in (0..=300).step_by(25) {
        let mut played = Playback::new(clip(3)).with_looping(Looping::Once);
        let mut sought = played.clone();
        times(&mut played, [millis]);
        sought.seek(ms(millis));
        assert_eq!((sought.time(), sought.get()), (played.time(), played.get()));
    }
}

#[test]
fn seek_and_set_easing_give_back_the_exact_time() {
    for (looping, easing) in MODES.into_iter().flat_map(|mode| all_easings().into_iter().map(move |e| (mode, e))) {
        for time in [ms(0), ms(1), ms(37), ms(50), ms(100)] {
            let mut playback = play(looping).with_easing(easing);
            playback.seek(time);
            assert_eq!(playback.time(), time);
            assert_eq!(playback.with_easing(Easing::OutQuint).time(), time);
        }
        let mut playback = play(looping);
        times(&mut playback, [130]);
        assert_eq!(playback.clone().with_easing(easing).time(), playback.time());
    }
}

#[test]
fn time_is_eased_and_goes_on_along_the_curve_after_a_seek() {
    let mut playback = play(Looping::PingPong).with_easing(Easing::InQuad);
    playback.seek(ms(25));
    assert_eq!(times(&mut playback, [10, 60]), [36.0, 64.0]);
}

#[test]
fn a_seek_to_a_step_goes_on_from_that_step() {
    let mut playback = Playback::new(ramp(Time::from_units(1000))).with_easing(Easing::Steps(3));
    playback.seek(Time::from_units(667));
    playback.advance(tick(0, Time::from_units(1)));
    assert_eq!(playback.time(), Time::from_units(667));
}

#[test]
fn key_skips_fall_to_the_ends_and_do_not_wrap() {
    let mut playback = Playback::new(Track::new([(ms(20), 0.0_f32), (ms(50), 1.0), (ms(90), 0.0)]).unwrap());
    let mut skips = |skip: fn(&mut Playback<_>)| {
        [(); 4].map(|()| {
            skip(&mut playback);
            playback.time()
        })
    };
    assert_eq!(skips(Playback::skip_to_next_key), [20, 50, 90, 90].map(ms));
    assert_eq!(skips(Playback::skip_to_prev_key), [50, 20, 0, 0].map(ms));
}

#[test]
fn play_in_every_tick_does_not_restart_but_another_animation_does() {
    let (run, mut playback) = (clip(3), Playback::new(clip(2)));
    times(&mut playback, [50]);
    for _ in 0..4 {
        playback.play(&run);
        times(&mut playback, [60]);
    }
    assert_eq!(playback.time(), ms(240));
}

#[test]
fn changed_is_true_only_in_ticks_that_changed_something() {
    let mut playback = play(Looping::Once);
    let changes: [bool; 8] = std::array::from_fn(|index| {
        match index {
            1 => playback.pause(),
            2 => playback.seek(ms(85)),
            3 => playback.set_weight(0.5),
            5 => playback.play_forward(),
            _ => {}
        }
        playback.advance(tick(index as u64, ms(10)));
        playback.changed(tick(index as u64, ms(10)))
    });
    assert_eq!(changes, [true, false, true, true, false, true, true, false]);
}

#[derive(Clone, PartialEq)]
struct Reloadable {
    length: Time,
    newest: Rc<Cell<Time>>,
}

impl Animation for Reloadable {
    type Sample = ();

    fn length(&self) -> Time {
        self.length
    }

    fn sample(&self, _: Time) {}

    fn newer(&self) -> Option<Self> {
        (self.newest.get() != self.length).then(|| Self { length: self.newest.get(), ..self.clone() })
    }
}

#[test]
fn a_reload_keeps_the_time_though_the_game_goes_on_playing_its_old_handle() {
    let old = Reloadable { length: ms(100), newest: Rc::new(Cell::new(ms(100))) };
    let mut playback = Playback::new(old.clone());
    times(&mut playback, [260]);
    old.newest.set(ms(200));
    for expected in [120.0, 180.0, 40.0] {
        playback.play(&old);
        assert_eq!(times(&mut playback, [60]), [expected]);
    }
}

/// It has only the items that `Animation` requires.
struct Stopwatch;

impl Animation for Stopwatch {
    type Sample = Time;

    fn length(&self) -> Time {
        Time::from_millis(1000)
    }

    fn sample(&self, time: Time) -> Time {
        time
    }
}

#[test]
fn an_animation_of_the_games_own_needs_only_a_length_and_a_sample() {
    let mut playback = Playback::new(Stopwatch);
    playback.advance(Tick::new(0, 4));
    assert_eq!((playback.get(), playback.events().count()), (Time::from_millis(250), 0));
}

#[test]
fn a_skip_to_where_it_would_end_finishes_it_at_once_and_the_next_advance_reports_that() {
    let marked = clip(3).with_event(Time::ZERO, "start").with_event(ms(150), "middle").with_event(ms(300), "end");
    for (looping, passes, rate) in
        [(Looping::Once, None, 1.0), (Looping::Loop, Some(3), 1.0), (Looping::Once, None, -1.0)]
    {
        let mut playback = Playback::new(marked.clone()).with_looping(looping).with_rate(rate);
        playback.set_passes(passes);
        let end = if rate > 0.0 { ms(300) } else { Time::ZERO };
        if rate > 0.0 {
            playback.skip_to_end()
        } else {
            playback.skip_to_start()
        }
        assert_eq!((playback.is_finished(), playback.time()), (true, end));
        for (index, is_news) in [(0, true), (1, false)] {
            playback.advance(tick(index, ms(10)));
            assert_eq!(playback.just_finished(tick(index, ms(10))), is_news);
            assert_eq!((playback.is_finished(), playback.time(), playback.events().count()), (true, end, 0));
        }
    }
}

#[test]
fn after_a_skip_to_its_end_it_can_play_backward_and_an_endless_loop_plays_on() {
    let mut once = play(Looping::Once);
    once.skip_to_end();
    once.play_backward();
    assert_eq!(times(&mut once, [30; 2]), [70.0, 40.0]);
    let mut endless = play(Looping::Loop);
    endless.skip_to_end();
    assert_eq!((times(&mut endless, [30]), endless.is_finished()), ([30.0], false));
}

#[test]
fn with_enabled_is_set_enabled_as_a_builder() {
    let track = Track::new([(Time::ZERO, 0.0_f32), (Time::from_secs(1), 1.0)]).unwrap();
    let playback = Playback::new(track).with_enabled(false);
    assert!(playback.is_stopped() && !playback.with_enabled(true).is_stopped());
}
