use crate::*;

/// Events a, b and z at 0, 40 and 100 ms.
fn play(looping: Looping) -> Playback<Track<f64>> {
    let track = ramp(ms(100)).with_event(ms(100), "z").with_event(ms(0), "a").with_event(ms(40), "b");
    Playback::new(track).with_looping(looping)
}

fn heard<const N: usize>(playback: &mut Playback<Track<f64>>, millis: [i64; N]) -> [String; N] {
    millis.map(|millis| {
        times(playback, [millis]);
        fired(playback)
    })
}

#[test]
fn an_event_fires_once_on_arrival_and_one_at_zero_fires_on_the_first_move() {
    assert_eq!(heard(&mut play(Looping::Loop), [0, 10, 30, 10, 50, 10]), ["", "a", "b", "", "za", ""]);
}

#[test]
fn a_step_of_several_laps_fires_each_laps_events() {
    for (looping, expected) in MODES.into_iter().zip(["abz", "abzabzabzab", "abzba", "abzbabz"]) {
        assert_eq!(heard(&mut play(looping), [350]), [expected]);
    }
}

#[test]
fn events_fire_backward_in_reverse_order() {
    let mut playback = play(Looping::Loop).with_rate(-1.0);
    playback.restart();
    assert_eq!(heard(&mut playback, [170]), ["zbazb"]);
    playback.set_rate(1.0);
    assert_eq!(heard(&mut playback, [80]), ["bza"]);
}

#[test]
fn a_seek_and_a_playback_that_stands_fire_none() {
    let mut playback = play(Looping::Once);
    playback.seek(ms(60));
    assert_eq!(fired(&playback), "");
    assert_eq!(heard(&mut playback, [10, 90, 10]), ["", "z", ""]);
    playback.restart();
    assert_eq!(heard(&mut playback, [50]), ["ab"]);
    playback.pause();
    assert_eq!(heard(&mut playback, [90]), [""]);
}

#[test]
fn an_event_fires_when_eased_time_reaches_it() {
    let mut playback = Playback::new(ramp(ms(100)).with_event(ms(25), "e")).with_easing(Easing::InQuad);
    assert_eq!(heard(&mut playback, [49, 1, 1]), ["", "e", ""]);
}

#[test]
fn an_animation_of_no_length_fires_its_events_once() {
    for looping in MODES {
        let mut playback = Playback::new(ramp(Time::ZERO).with_event(Time::ZERO, "e")).with_looping(looping);
        assert_eq!(heard(&mut playback, [10, 10]), ["e", ""]);
    }
}

#[test]
fn skipping_fires_the_events_that_remain_marked_as_skipped() {
    for (looping, expected) in MODES.into_iter().zip(["bz", "bz", "bzba", "bz"]) {
        let mut playback = play(looping);
        times(&mut playback, [10]);
        assert!(playback.events().all(|event| !event.is_skipped()));
        playback.skip_remaining();
        assert_eq!(heard(&mut playback, [10]), [expected]);
        assert!(playback.is_finished() && playback.events().all(|event| event.is_skipped()));
        playback.skip_remaining();
        assert_eq!(heard(&mut playback, [10]), [""]);
    }
}

#[test]
fn it_waits_at_an_event_until_it_is_released() {
    let mut playback = play(Looping::Once);
    playback.wait_at("b");
    assert_eq!(heard(&mut playback, [500, 10]), ["ab", ""]);
    assert!(playback.is_waiting() && playback.time() == ms(40));
    playback.release();
    assert_eq!(times(&mut playback, [10]), [50.0]);
}

#[test]
fn released_at_its_very_end_it_reports_that_it_finished() {
    let mut playback = play(Looping::Once);
    playback.wait_at("z");
    times(&mut playback, [500]);
    assert!(!playback.is_finished());
    playback.release();
    playback.advance(tick(1, ms(10)));
    assert!(playback.just_finished(tick(1, ms(10))));
}
