//! `Time`, `Tick` and `Alpha`.

use truetick::{Alpha, Tick, Time};

const SECOND: Time = Time::from_millis(1000);

#[test]
fn a_millisecond_and_the_usual_ticks_are_whole_units() {
    assert_eq!(Time::from_millis(1).as_units(), 705_600);
    for rate in [24, 25, 30, 60, 120, 144] {
        assert_eq!(Tick::new(7, rate).dt() * i64::from(rate), SECOND);
    }
}

#[test]
fn tick_n_starts_at_the_floor_of_n_over_the_rate() {
    for rate in [1, 11, 59, 165, 997] {
        let mut start = Time::ZERO;
        for index in 0..3 * u64::from(rate) {
            assert_eq!(start.as_units() as u64, index * 705_600_000 / u64::from(rate));
            start += Tick::new(index, rate).dt();
        }
    }
}

#[test]
fn a_second_of_ticks_is_exact_at_the_highest_indices() {
    assert_eq!((u64::MAX - 164..=u64::MAX).map(|index| Tick::new(index, 165).dt()).sum::<Time>(), SECOND);
}

#[test]
fn the_seconds_of_a_tick_are_constant_at_one_rate() {
    assert!((0..200).all(|index| Tick::new(index, 165).secs() == 1.0 / 165.0));
    assert_eq!(Tick::new(0, 0).dt(), SECOND);
}

#[test]
fn a_scaled_tick_keeps_its_index_and_ignores_a_senseless_factor() {
    let tick = Tick::new(9, 50);
    let half = tick.scaled(0.5);
    assert_eq!((half.index(), half.dt(), half.secs()), (9, Time::from_millis(10), 0.01));
    assert_eq!([tick.scaled(f64::NAN), tick.scaled(f64::INFINITY)], [tick; 2]);
}

#[test]
fn seconds_round_to_the_nearest_unit() {
    assert_eq!(Time::from_secs_f64(0.1), Time::from_millis(100));
    assert_eq!(Time::from_secs_f64(-1.0 / 60.0).as_units(), -11_760_000);
    assert_eq!(Time::from_millis(1500).as_secs_f64(), 1.5);
    assert_eq!(Time::from_secs_f64(f64::NAN), Time::ZERO);
}

#[test]
fn arithmetic_on_time_saturates() {
    assert_eq!([Time::MAX + SECOND, Time::MAX * 2, Time::from_millis(i64::MAX)], [Time::MAX; 3]);
    assert_eq!(Time::from_secs_f64(f64::INFINITY), Time::MAX);
    assert_eq!((-Time::MAX - SECOND).as_units(), i64::MIN);
}

#[test]
fn a_fraction_is_kept_between_zero_and_one() {
    let fractions = [-1.0, 0.25, 2.0, f32::NAN].map(|fraction| Alpha::new(Tick::new(0, 60), fraction).fraction());
    assert_eq!(fractions, [0.0, 0.25, 1.0, 1.0]);
}

#[test]
fn a_wrapped_time_lies_inside_its_loop() {
    let ms = Time::from_millis;
    for (time, length, wrapped) in [(250, 100, 50), (300, 100, 0), (-30, 100, 70), (250, 0, 0), (250, -100, 0)] {
        assert_eq!(ms(time).wrapped(ms(length)), ms(wrapped));
    }
}
