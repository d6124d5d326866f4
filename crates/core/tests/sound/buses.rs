use std::f32::consts::{FRAC_1_SQRT_2, TAU};

use truetick::prelude::*;

use crate::{RATE, SECOND, amplitude, assert_left, changed, flat, heard, hum, ramp, run};

const CAVE: Bus = Bus::new("cave");

fn tone(hertz: u32) -> Play {
    let samples = (0..RATE / hertz).map(|index| 0.5 * (TAU * (hertz * index) as f32 / RATE as f32).sin());
    Play::new(&Sound::from_mono(RATE, samples).unwrap()).looping(true)
}

/// What is left of `tone(hertz)` in the 20 ms around that millisecond.
fn gain(samples: &[[f32; 2]], millis: usize, hertz: u32) -> f64 {
    2.0 * amplitude(samples[48 * (millis - 10)..][..960].iter().map(|sample| sample[0]), RATE, hertz.into())
}

fn loudness(samples: &[[f32; 2]]) -> f32 {
    (samples.iter().map(|[left, _]| left * left).sum::<f32>() / samples.len() as f32).sqrt()
}

#[test]
fn a_bus_multiplies_its_own_sounds_and_no_others() {
    let mixed = heard(hum().volume(0.5).bus(CAVE), |ctx, tick, _| match tick {
        0 => drop(ctx.play(hum())),
        50 => ctx.set_bus_volume(Bus::new("cave"), 0.4, Time::ZERO),
        100 => ctx.set_bus_volume(Bus::SOUNDS, 0.0, Time::ZERO),
        150 => ctx.set_master_volume(0.5, Time::ZERO),
        _ => {}
    });
    assert_left(&mixed, &[(499, 0.75), (510, 0.6), (1010, 0.1), (1510, 0.05)]);
}

#[test]
fn a_muted_or_paused_bus_lets_nothing_out_of_a_sound_that_starts_with_it() {
    let silencers: [fn(&Context); 2] =
        [|ctx| ctx.set_bus_volume(CAVE, 0.0, Time::ZERO), |ctx| ctx.pause_bus(CAVE, Time::ZERO)];
    for silence in silencers {
        let mixed = heard(hum().bus(CAVE), move |ctx, _, _| silence(ctx));
        assert!(mixed.iter().all(|&sample| sample == [0.0; 2]));
    }
}

#[test]
fn a_paused_bus_holds_its_sounds_while_others_play() {
    let mixed = heard(ramp(), |ctx, tick, _| match tick {
        50..100 => ctx.pause_bus(Bus::SOUNDS, Time::ZERO),
        100.. => ctx.resume_bus(Bus::SOUNDS, Time::ZERO),
        49 => drop(ctx.play(Play::new(&flat(0.1, 200)).bus(CAVE))),
        _ => {}
    });
    assert_left(&mixed, &[(480, 0.24), (600, 0.1), (999, 0.0), (1500, 0.5)]);
}

#[test]
fn a_bus_fades_as_a_sound_does() {
    let fades: [fn(&Context, SoundId); 2] =
        [|ctx, _| ctx.pause_bus(CAVE, SECOND), |ctx, _| ctx.set_bus_volume(CAVE, 0.0, SECOND)];
    for fade in fades {
        assert_left(&changed(hum().bus(CAVE), fade), &[(500, 0.5), (1000, 0.5 * FRAC_1_SQRT_2), (1505, 0.0)]);
    }
}

#[test]
fn a_sound_that_is_stopped_on_a_paused_bus_is_gone_when_the_bus_goes_on() {
    let mixed = heard(hum(), |ctx, tick, _| match tick {
        10 => ctx.pause_bus(Bus::SOUNDS, Time::ZERO),
        20 => ctx.stop_all_sounds(Time::from_millis(500)),
        30 => drop(ctx.play(Play::new(&flat(0.1, 200)))),
        100 => ctx.resume_bus(Bus::SOUNDS, Time::ZERO),
        _ => {}
    });
    assert_left(&mixed, &[(400, 0.0), (1010, 0.1), (1190, 0.1), (1210, 0.0)]);
}

#[test]
fn resuming_a_bus_leaves_a_paused_sound_paused() {
    let mixed = heard(hum(), |ctx, tick, id| match tick {
        10 => ctx.pause_sound(id, Time::ZERO),
        20 => ctx.pause_bus(Bus::SOUNDS, Time::ZERO),
        30 => ctx.resume_bus(Bus::SOUNDS, Time::ZERO),
        100 => ctx.resume_sound(id, Time::ZERO),
        _ => {}
    });
    assert_left(&mixed, &[(500, 0.0), (1010, 0.5)]);
}

#[test]
fn the_low_pass_is_a_butterworth_filter_of_the_second_order() {
    for hertz in [100, 500, 1000, 2000] {
        let mixed = changed(tone(hertz), |ctx, _| ctx.set_bus_low_pass(Bus::SOUNDS, 500.0, Time::ZERO));
        let expected = (1.0 + (f64::from(hertz) / 500.0).powi(4)).sqrt().recip();
        assert!((gain(&mixed, 1000, hertz) - expected).abs() < 0.005, "{} at {hertz}", gain(&mixed, 1000, hertz));
    }
}

#[test]
fn the_cut_off_glides_evenly_in_pitch() {
    let mixed = changed(tone(2000), |ctx, _| ctx.set_bus_low_pass(Bus::SOUNDS, 200.0, SECOND));
    assert!((gain(&mixed, 1000, 2000) - f64::from(FRAC_1_SQRT_2)).abs() < 0.02);
}

#[test]
fn the_low_pass_comes_and_goes_without_a_click_and_leaves_no_trace() {
    let mixed = heard(hum(), |ctx, tick, _| match tick {
        50 => ctx.set_bus_low_pass(Bus::SOUNDS, 300.0, Time::ZERO),
        100 => ctx.set_bus_low_pass(Bus::SOUNDS, f32::INFINITY, Time::ZERO),
        _ => {}
    });
    assert!(mixed.iter().all(|[left, _]| (left - 0.5).abs() < 0.01));
    assert!(mixed[48 * 1010..].iter().all(|&sample| sample == [0.5; 2]));
}

#[test]
fn reverb_adds_an_echo_that_grows_with_its_amount_and_dies_away() {
    let echo = |amount, bus| {
        heard(Play::new(&flat(0.5, 2)).bus(bus), move |ctx, _, _| ctx.set_bus_reverb(CAVE, amount, Time::ZERO))
    };
    let (full, half) = (echo(1.0, CAVE), echo(0.5, CAVE));
    assert_left(&full, &[(1, 0.5), (10, 0.0)]);
    let (early, late) = (4800..24_000, 84_000..);
    assert!(loudness(&full[early.clone()]) > 0.003);
    assert!((loudness(&full[early.clone()]) / loudness(&half[early.clone()]) - 2.0).abs() < 0.01);
    assert!(loudness(&full[late]) < loudness(&full[early]) / 1000.0);
    for dry in [echo(0.0, CAVE), echo(1.0, Bus::SOUNDS)] {
        assert_eq!(loudness(&dry[200..]), 0.0);
    }
}

#[test]
fn wild_settings_leave_every_sample_in_range_at_any_sample_rate() {
    let wild = [f32::NAN, f32::INFINITY, f32::MIN, 0.0, f32::MIN_POSITIVE, 0.5, 19_999.0];
    let fades = [Time::MAX, Time::from_units(i64::MIN), Time::ZERO, Time::from_units(1)];
    let game = run(200, move |ctx, tick| {
        let [volume, hertz, amount] = std::array::from_fn(|_| *ctx.rng().choose(&wild).unwrap());
        let fade = *ctx.rng().choose(&fades).unwrap();
        if tick == 0 {
            ctx.play(tone(3000).volume(16.0));
        } else if tick > 10 {
            ctx.set_bus_volume(Bus::SOUNDS, volume, fade);
        }
        ctx.set_bus_low_pass(Bus::SOUNDS, hertz, fade);
        ctx.set_bus_reverb(Bus::SOUNDS, amount, fade);
    });
    for rate in [7, 8000, 44_100] {
        assert!(game.mix(rate).unwrap().samples().flatten().all(|sample| sample.abs() <= 1.0), "{rate}");
    }
}
