//! The clock on exact times, where it is plain arithmetic.

use std::time::Duration;

use truetick::{Clock, Step};

use crate::display::Dice;

fn started(rate: u32) -> Clock {
    let mut clock = Clock::new(rate).unwrap();
    clock.advance(Duration::ZERO);
    clock
}

fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

fn parts(step: Step) -> (u32, f32, Duration) {
    (step.ticks(), step.fraction(), step.dropped())
}

/// Frame `index` of a 60 Hz display, woken up to 2 ms late.
fn noisy(index: u32, dice: &mut Dice) -> Duration {
    Duration::from_secs_f64(f64::from(index) / 60.0 + dice.between(0.0, 0.002))
}

#[test]
fn a_rate_or_limit_out_of_range_is_an_error_and_changes_nothing() {
    assert!(Clock::new(0).unwrap_err().to_string().contains("tick rate is 0"));
    assert!(Clock::new(Clock::MAX_RATE + 1).is_err());
    let mut clock = started(60);
    assert!(clock.set_rate(0).is_err() && clock.set_max_ticks(0).is_err());
    assert_eq!(clock.advance(ms(100)).ticks(), 6);
}

#[test]
fn the_first_call_gives_no_tick_whenever_it_comes() {
    let mut clock = Clock::new(60).unwrap();
    assert_eq!(parts(clock.advance(ms(9000))), (0, 0.0, Duration::ZERO));
    assert_eq!(parts(clock.advance(ms(9025))), (1, 0.5, Duration::ZERO));
}

#[test]
fn frames_one_tick_long_give_one_tick_each_however_they_were_rounded() {
    let roundings: [fn(u64) -> u64; 4] =
        [|n| n * 1_000_000_000 / 60, |n| (n * 1_000_000_000 + 30) / 60, |n| n * 16_666_667, |n| n * 16_666_666];
    for nanos in roundings {
        let mut clock = started(60);
        clock.set_refresh_hint(Some(60.0));
        for frame in 1..=1200 {
            assert_eq!(clock.advance(Duration::from_nanos(nanos(frame))).ticks(), 1, "frame {frame}");
        }
    }
}

#[test]
fn exact_times_are_shown_as_they_are_even_off_the_rhythm() {
    let mut clock = started(100);
    clock.set_refresh_hint(Some(60.0));
    let (mut now, mut ticks) = (0, 0);
    for frame in 1..2000 {
        now += match frame {
            _ if frame % 301 == 0 => 25,
            _ if frame % 97 == 0 => 32,
            1000.. => 7,
            _ => 16,
        };
        let step = clock.advance(ms(now));
        ticks += u64::from(step.ticks());
        assert_eq!((ticks, step.fraction()), (now / 10, (now % 10) as f32 / 10.0), "frame {frame}");
    }
}

#[test]
fn an_hour_at_144_frames_a_second_is_216_000_ticks() {
    for noise in [0.0, 0.001] {
        let (mut clock, mut dice) = (started(60), Dice(1));
        let wakes = (1..=144 * 3600).map(|frame| f64::from(frame) / 144.0 + dice.between(0.0, noise));
        let ticks: u32 = wakes.map(|wake| clock.advance(Duration::from_secs_f64(wake)).ticks()).sum();
        assert!(ticks.abs_diff(216_000) <= 1, "{ticks}");
    }
}

#[test]
fn a_frame_ten_seconds_late_gives_fifty_ticks_and_drops_the_rest() {
    let mut clock = started(100);
    assert_eq!(parts(clock.advance(ms(10_000))), (50, 1.0, ms(10_000 - 510)));
    assert_eq!(parts(clock.advance(ms(10_005))), (1, 0.5, Duration::ZERO));
    clock.set_max_ticks(3).unwrap();
    assert_eq!(parts(clock.advance(ms(10_105))), (3, 1.0, ms(65)));
}

#[test]
fn frames_are_normal_after_a_stall_on_a_noisy_display() {
    let (mut clock, mut dice) = (started(60), Dice(2));
    for frame in 1..=600 {
        clock.advance(noisy(frame, &mut dice));
    }
    let late = clock.advance(noisy(1200, &mut dice));
    assert_eq!(late.ticks(), 50);
    assert!((late.dropped().as_secs_f64() - (10.0 - 51.0 / 60.0)).abs() < 1.0 / 60.0);
    let steps: Vec<_> = (1201..=1800).map(|frame| clock.advance(noisy(frame, &mut dice))).collect();
    assert!(steps.iter().all(|step| step.ticks() <= 2 && step.dropped().is_zero()));
    assert!(steps.iter().map(|step| step.ticks()).sum::<u32>().abs_diff(600) <= 1);
}

#[test]
fn time_that_stands_still_or_steps_back_owes_nothing() {
    let (mut clock, mut dice) = (started(60), Dice(3));
    for frame in 1..600 {
        clock.advance(noisy(frame, &mut dice));
    }
    let fraction = clock.advance(ms(10_001)).fraction();
    for now in [10_001, 10_001, 9_000, 0, 10_000].repeat(100) {
        assert_eq!(parts(clock.advance(ms(now))), (0, fraction, Duration::ZERO));
    }
    assert!(clock.advance(ms(10_101)).ticks().abs_diff(6) <= 1);
}

#[test]
fn a_new_rate_keeps_the_fraction_and_owes_nothing_for_the_past() {
    let mut clock = started(60);
    clock.advance(ms(25));
    clock.set_rate(10).unwrap();
    assert_eq!(parts(clock.advance(ms(25))), (0, 0.5, Duration::ZERO));
    assert_eq!(parts(clock.advance(ms(50))), (0, 0.75, Duration::ZERO));
    clock.set_rate(240).unwrap();
    assert_eq!(parts(clock.advance(ms(50))), (0, 0.75, Duration::ZERO));
    assert_eq!(parts(clock.advance(ms(75))), (6, 0.75, Duration::ZERO));
}

#[test]
fn the_longest_time_does_not_overflow() {
    let mut clock = started(Clock::MAX_RATE);
    let step = clock.advance(Duration::MAX);
    assert_eq!(step.dropped(), Duration::MAX - Duration::from_micros(510));
}

#[test]
fn shown_time_stays_near_real_time_through_any_mix_of_rhythms() {
    for seed in 0..40 {
        let (mut clock, mut dice) = (started(60), Dice(seed));
        clock.set_max_ticks(u32::MAX).unwrap();
        let (mut beat, mut now, mut ticks, mut shown) = (0.0, 0.0_f64, 0.0, 0.0);
        for _ in 0..30 {
            let period = 0.05 * dice.unit().powi(3);
            let (noise, spread) = (0.003 * dice.unit().powi(2), dice.unit().powi(8));
            clock.set_refresh_hint(Some(dice.between(-10.0, 300.0)));
            for _ in 0..dice.between(1.0, 400.0) as u32 {
                beat += period * (1.0 + spread * dice.unit());
                now = now.max(beat + noise * dice.unit());
                let step = clock.advance(Duration::from_secs_f64(now));
                ticks += f64::from(step.ticks());
                let before = std::mem::replace(&mut shown, (ticks + f64::from(step.fraction())) / 60.0);
                assert!(shown >= before && (shown - now).abs() < 0.1, "seed {seed}: {shown} at {now}");
            }
        }
    }
}
