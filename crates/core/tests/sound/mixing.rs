use std::f32::consts::{FRAC_1_SQRT_2, SQRT_2, TAU};

use truetick::prelude::*;

use crate::{RATE, SECOND, amplitude, assert_left, changed, flat, heard, hum, ramp, run};

#[test]
fn a_sound_is_heard_sample_for_sample_from_the_start_of_its_tick() {
    let samples = [[0.1, -0.2], [0.3, 0.4], [-0.5, 0.6]];
    let sound = Sound::from_stereo(RATE, samples).unwrap();
    let game = run(5, move |ctx, tick| {
        if tick == 3 {
            ctx.play(&sound);
        }
    });
    let mut expected = vec![[0.0; 2]; 5 * 480];
    expected[3 * 480..][..3].copy_from_slice(&samples);
    let mixed: Vec<_> = game.mix(RATE).unwrap().samples().collect();
    assert_eq!(mixed.len(), expected.len());
    assert!(mixed.as_flattened().iter().zip(expected.as_flattened()).all(|(a, b)| (a - b).abs() < 1e-6));
}

#[test]
fn volumes_multiply_and_sounds_add_up() {
    let mixed = heard(hum().volume(0.5), |ctx, tick, _| match tick {
        50 => drop(ctx.play(hum().volume(1.2))),
        100 => ctx.set_master_volume(0.2, Time::ZERO),
        _ => {}
    });
    assert_left(&mixed, &[(0, 0.25), (499, 0.25), (500, 0.85), (1010, 0.17)]);
}

#[test]
fn a_muted_game_makes_no_sound_at_all() {
    let game = run(5, |ctx, _| {
        ctx.set_master_volume(0.0, Time::ZERO);
        ctx.play(hum());
    });
    assert!(game.mix(RATE).unwrap().samples().all(|sample| sample == [0.0; 2]));
}

#[test]
fn a_pitch_of_two_is_an_octave_higher_and_half_as_long_at_any_sample_rate() {
    let tone = (0..22_050).map(|index| 0.5 * (TAU * 440.0 * index as f32 / 22_050.0).sin());
    let mixed = heard(Play::new(&Sound::from_mono(22_050, tone).unwrap()).pitch(2.0), |_, _, _| {});
    let strength = |hertz| amplitude(mixed[..24_000].iter().map(|sample| sample[0]), RATE, hertz);
    assert!((strength(880.0) - 0.5).abs() < 0.005 && strength(440.0) < 0.005);
    assert!(mixed[24_010..].iter().all(|&sample| sample == [0.0; 2]));
}

#[test]
fn a_change_of_pitch_glides() {
    // The speed goes from 1 to 2 over half a second, which plays 0.75 s.
    let mixed = changed(ramp(), |ctx, id| ctx.set_sound_pitch(id, 2.0, Time::from_millis(500)));
    assert_left(&mixed, &[(500, 0.25), (1000, 0.625), (1200, 0.825)]);
}

#[test]
fn pan_keeps_the_power() {
    let mixed = changed(hum().pan(-1.0), |ctx, id| ctx.set_sound_pan(id, 1.0, SECOND));
    let swapped: Vec<_> = mixed.iter().map(|&[left, right]| [right, left]).collect();
    assert_left(&mixed, &[(100, 0.5 * SQRT_2), (1000, 0.5), (1600, 0.0)]);
    assert_left(&swapped, &[(100, 0.0), (1000, 0.5), (1600, 0.5 * SQRT_2)]);
    assert!(mixed.iter().all(|[left, right]| (left * left + right * right - 0.5).abs() < 1e-4));
}

#[test]
fn a_loop_has_no_gap() {
    for length in [1, 7, 1000] {
        let sample = move |index: usize| (index % length + 1) as f32 / 1000.0;
        let mixed =
            heard(Play::new(&Sound::from_mono(RATE, (0..length).map(sample)).unwrap()).looping(true), |_, _, _| {});
        assert!(mixed.iter().enumerate().all(|(index, found)| (found[0] - sample(index)).abs() < 1e-4), "{length}");
    }
}

#[test]
fn a_fade_is_three_decibels_down_at_its_middle() {
    let middle = 0.5 * FRAC_1_SQRT_2;
    assert_left(&heard(hum().fade_in(SECOND), |_, _, _| {}), &[(0, 0.0), (500, middle), (1000, 0.5)]);
    let fades: [fn(&Context, SoundId); 5] = [
        |ctx, id| ctx.stop_sound(id, SECOND),
        |ctx, id| ctx.pause_sound(id, SECOND),
        |ctx, id| ctx.set_sound_volume(id, 0.0, SECOND),
        |ctx, _| ctx.stop_all_sounds(SECOND),
        |ctx, _| ctx.set_master_volume(0.0, SECOND),
    ];
    for fade in fades {
        let mixed = changed(hum(), fade);
        assert_left(&mixed, &[(500, 0.5), (1000, middle)]);
        assert!(mixed.is_sorted_by(|a, b| a[0] >= b[0] - 1e-6) && mixed[48 * 1505] == [0.0; 2]);
    }
}

#[test]
fn a_volume_glides_evenly_in_decibels() {
    let mixed = changed(hum(), |ctx, id| ctx.set_sound_volume(id, 0.25, SECOND));
    assert_left(&mixed, &[(500, 0.5), (1000, 0.25), (1500, 0.125)]);
}

#[test]
fn a_paused_sound_goes_on_from_where_it_was_held() {
    let mixed = heard(ramp(), |ctx, tick, id| match tick {
        50..100 => ctx.pause_sound(id, Time::ZERO),
        100.. => ctx.resume_sound(id, Time::ZERO),
        _ => {}
    });
    assert_left(&mixed, &[(499, 0.25), (510, 0.0), (999, 0.0), (1500, 0.5)]);
}

#[test]
fn of_a_pause_and_a_resume_in_one_tick_the_last_counts_and_neither_undoes_a_stop() {
    let [pause, resume, stop] = [Context::pause_sound, Context::resume_sound, Context::stop_sound];
    for (calls, level) in [([pause, resume, pause], 0.0), ([resume, pause, resume], 0.5), ([stop, pause, resume], 0.0)]
    {
        let mixed = heard(hum(), move |ctx, tick, id| {
            if tick == 50 {
                calls.iter().for_each(|call| call(ctx, id, Time::ZERO))
            }
        });
        assert_left(&mixed, &[(510, level), (1900, level)]);
    }
}

#[test]
fn a_stop_that_is_repeated_in_every_tick_ends_on_time() {
    let mixed = heard(hum(), |ctx, _, id| ctx.stop_sound(id, SECOND));
    assert_left(&mixed, &[(500, 0.5 * FRAC_1_SQRT_2), (1005, 0.0)]);
}

#[test]
fn a_shorter_stop_cuts_a_longer_one_short() {
    let mixed =
        heard(hum(), |ctx, tick, id| ctx.stop_sound(id, if tick == 50 { Time::ZERO } else { Time::from_secs(60) }));
    assert_left(&mixed, &[(499, 0.5), (510, 0.0)]);
}

#[test]
fn a_fade_to_a_volume_that_is_repeated_in_every_tick_ends_on_time() {
    let mixed = heard(hum(), |ctx, _, id| {
        ctx.set_sound_volume(id, 0.5, SECOND);
        ctx.set_master_volume(0.5, SECOND);
    });
    assert_left(&mixed, &[(500, 0.25), (1005, 0.125)]);
}

#[test]
fn the_id_of_a_sound_that_has_ended_does_nothing() {
    let mixed = heard(Play::new(&flat(0.5, 100)), |ctx, tick, id| match tick {
        50 => drop(ctx.play(hum())),
        60 => [id, SoundId::default()].into_iter().for_each(|id| ctx.stop_sound(id, Time::ZERO)),
        _ => {}
    });
    assert_left(&mixed, &[(99, 0.5), (101, 0.0), (1900, 0.5)]);
}

#[test]
fn of_thousands_of_effects_128_play_and_music_still_starts() {
    test_support::caps::capped(|| {
        let effect = flat(0.001, 50);
        let game = run(10, move |ctx, tick| {
            (0..if tick == 0 || tick == 7 { 5000 } else { 0 }).for_each(|_| _ = ctx.play(&effect));
            if tick == 0 {
                ctx.play(hum());
            }
        });
        assert_eq!(game.sounds().len(), 10_001);
        assert_left(&game.mix(RATE).unwrap().samples().collect::<Vec<_>>(), &[(10, 0.628), (60, 0.5), (80, 0.628)]);
    });
}

#[test]
fn twelve_sounds_at_once_are_turned_down_and_not_clipped_and_one_alone_is_left_as_it_is() {
    let wave: Vec<f32> = (0..4800).map(|index| 0.5 * (index as f32 * 0.06).sin()).collect();
    let tone = Sound::from_mono(RATE, wave.clone()).unwrap();
    let game = run(400, move |ctx, tick| {
        let count = [(0, 1), (20, 12), (380, 1)].iter().find(|(at, _)| *at == tick).map_or(0, |(_, count)| *count);
        (0..count).for_each(|_| _ = ctx.play(&tone));
    });
    let left: Vec<f32> = game.mix(RATE).unwrap().samples().map(|[left, _]| left).collect();
    let is_scaled = |start: usize, from: usize, gain: f32| {
        (from..4700).all(|index| (left[start + index] - gain * wave[index]).abs() < 0.02 * gain.min(1.0))
    };
    assert!(left.iter().all(|sample| sample.abs() < 0.99));
    assert!(is_scaled(20 * 480, 100, 1.96), "the wave keeps its shape");
    assert!(is_scaled(0, 0, 1.0) && left[..4800] == left[380 * 480..][..4800]);
}

#[test]
fn the_quietest_sound_gives_way_to_a_new_one() {
    let effect = flat(0.25, 1000);
    let game = run(20, move |ctx, tick| match tick {
        0 => (0..128).for_each(|index| _ = ctx.play(Play::new(&effect).volume(f32::from(index == 0)))),
        10 => _ = ctx.play(&effect),
        _ => {}
    });
    assert_left(&game.mix(RATE).unwrap().samples().collect::<Vec<_>>(), &[(50, 0.25), (150, 0.5)]);
}

#[test]
fn wild_numbers_leave_every_sample_in_range() {
    let wild = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN, 0.0, -0.0, f32::MIN_POSITIVE];
    let fades = [Time::MAX, Time::from_units(i64::MIN), Time::ZERO, Time::from_units(1)];
    let sounds = [(1, &wild[..]), (384_000, &wild), (RATE, &[])]
        .map(|(rate, samples)| Sound::from_mono(rate, samples.to_vec()).unwrap());
    let game = run(20, move |ctx, _| {
        for sound in &sounds {
            let values: [f32; 6] = std::array::from_fn(|_| *ctx.rng().choose(&wild).unwrap());
            let (fade, looping) = (*ctx.rng().choose(&fades).unwrap(), ctx.rng().chance(0.5));
            let id = ctx.play(
                Play::new(sound).volume(values[0]).pitch(values[1]).pan(values[2]).fade_in(fade).looping(looping),
            );
            ctx.set_sound_volume(id, values[3], fade);
            ctx.set_sound_pitch(id, values[4], fade);
            ctx.set_sound_pan(id, values[5], fade);
            ctx.set_master_volume(values[0], fade);
            ctx.stop_sound(id, Time::MAX);
        }
    });
    let mixed: Vec<f32> = game.mix(RATE).unwrap().samples().flatten().collect();
    assert!(mixed.iter().all(|sample| sample.abs() <= 1.0) && mixed.iter().any(|&sample| sample != 0.0));
}
