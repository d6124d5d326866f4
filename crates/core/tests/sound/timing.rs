//! The offline mix is right to the sample, and logic knows where each sound is.

use std::cell::RefCell;
use std::rc::Rc;

use crate::*;

fn ms(millis: i64) -> Time {
    Time::from_millis(millis)
}

/// Which sample of `ramp` is heard at each of those indices.
fn places<const N: usize>(samples: &[[f32; 2]], indices: [usize; N]) -> [u32; N] {
    indices.map(|index| (samples[index][0] * (2 * RATE) as f32).round() as u32)
}

/// What logic is told in each of those ticks, in milliseconds.
fn told<const N: usize>(play: Play, then: fn(&Context, u64, SoundId), ticks: [usize; N]) -> [Option<f64>; N] {
    let times = Rc::new(RefCell::new(Vec::new()));
    let list = Rc::clone(&times);
    heard(play, move |ctx, tick, id| {
        then(ctx, tick, id);
        list.borrow_mut().push(ctx.sound_time(id).map(|time| (time.as_secs_f64() * 1e6).round() / 1e3));
    });
    ticks.map(|tick| times.borrow()[tick])
}

#[test]
fn a_scheduled_sound_starts_at_its_sample_with_no_latency() {
    for sample in [0, 1, 479, 12_345] {
        let samples = heard(Play::new(&flat(0.5, 1)).when(SECOND / 48_000 * sample as i64), |_, _, _| {});
        let loud: Vec<usize> = (0..samples.len()).filter(|&index| samples[index][0] != 0.0).collect();
        assert_eq!((loud, samples[sample]), (Vec::from_iter(sample..sample + 48), [0.5; 2]));
    }
}

#[test]
fn a_sound_that_skips_or_whose_time_is_past_starts_that_far_in() {
    assert_eq!(places(&heard(ramp().skip(ms(300)), |_, _, _| {}), [480, 9000]), [14_880, 23_400]);
    assert_eq!(places(&heard(ramp().when(ms(-250)).skip(ms(50)), |_, _, _| {}), [480, 9000]), [14_880, 23_400]);
}

#[test]
fn a_seek_lands_on_its_sample_with_no_click() {
    let samples = changed(ramp(), |ctx, id| ctx.seek_sound(id, ms(100)));
    assert_eq!(places(&samples, [23_999, 25_000]), [23_999, 5800]);
    assert!(samples.windows(2).all(|pair| (pair[1][0] - pair[0][0]).abs() < 0.001));
}

#[test]
fn a_pause_resumes_from_where_it_was_called_whatever_its_fade() {
    for fade in [Time::ZERO, ms(200), SECOND] {
        let of_sound = move |ctx: &Context, tick, id| match tick {
            50 => ctx.pause_sound(id, fade),
            100 => ctx.resume_sound(id, Time::ZERO),
            _ => {}
        };
        let of_bus = move |ctx: &Context, tick, _| match tick {
            50 => ctx.pause_bus(Bus::SOUNDS, fade),
            100 => ctx.resume_bus(Bus::SOUNDS, Time::ZERO),
            _ => {}
        };
        assert_eq!([heard(ramp(), of_sound), heard(ramp(), of_bus)].map(|it| places(&it, [50_000])), [[26_000]; 2]);
    }
}

#[test]
fn logic_is_told_the_place_through_a_wait_a_pause_a_pitch_a_loop_and_the_end() {
    let script = |ctx: &Context, tick, id| match tick {
        30 => ctx.pause_sound(id, SECOND),
        50 => ctx.resume_sound(id, Time::ZERO),
        60 => ctx.set_sound_pitch(id, 2.0, Time::ZERO),
        _ => {}
    };
    let times = told(ramp().when(ms(100)), script, [0, 20, 40, 70, 144, 145]);
    assert_eq!(times, [Some(-100.0), Some(100.0), Some(200.0), Some(500.0), Some(1980.0), None]);
    assert_eq!(told(hum(), |_, _, _| {}, [9, 10, 123]), [Some(90.0), Some(0.0), Some(30.0)]);
}

#[test]
fn a_capped_sound_stops_its_oldest_voices_and_no_others() {
    let (coin, other) = (flat(0.1, 2000), flat(0.05, 2000));
    let samples = heard(Play::new(&other), move |ctx, tick, _| {
        if tick < 8 {
            ctx.play(Play::new(&coin).max_voices(3));
        }
    });
    assert_left(&samples, &[(15, 0.25), (500, 0.35)]);
}
