//! Seeded random cases. Animations a few units long make steps land on seams, turns and events all the time.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::{Animation, Easing, Looping, MODES, PlayStyle, Playback, Time, all_easings, fired, style, tick};

#[derive(Clone, Debug, PartialEq)]
struct Marks {
    length: Time,
    turns: (Time, Time),
    events: Vec<truetick::Event>,
    style: PlayStyle,
}

impl Animation for Marks {
    type Sample = Time;

    fn length(&self) -> Time {
        self.length
    }

    fn sample(&self, time: Time) -> Time {
        time
    }

    fn events(&self) -> &[truetick::Event] {
        &self.events
    }

    fn turning_points(&self) -> (Time, Time) {
        self.turns
    }

    fn style(&self) -> Option<PlayStyle> {
        Some(self.style)
    }
}

fn units(count: i64) -> Time {
    Time::from_units(count)
}

/// With `inset`, it may turn short of its ends, as a clip does.
fn marks(lengths: impl Strategy<Value = i64>, inset: bool) -> impl Strategy<Value = Marks> {
    let styles = (select(MODES.to_vec()), any::<bool>(), select(vec![0, 0, 0, 1, 2, 3, u32::MAX]));
    (lengths, vec(0..=10, 0..6), (0..5, 0..5), styles).prop_map(move |(length, mut tenths, insets, tag)| {
        let at = |tenth: i32| units((i128::from(length) * i128::from(tenth) / 10) as i64);
        tenths.sort_unstable();
        let events = tenths.iter().zip('a'..).map(|(&tenth, name)| truetick::Event::new(at(tenth), name)).collect();
        let turns = if inset { (at(insets.0), at(10 - insets.1)) } else { (at(0), at(10)) };
        Marks { length: units(length), turns, events, style: style(tag.0, tag.1, tag.2) }
    })
}

/// Advances by each step, and gives all the events.
fn run(playback: &mut Playback<Marks>, steps: &[i64]) -> String {
    let events = steps.iter().zip(0..).map(|(&step, index)| {
        playback.advance(tick(index, units(step)));
        fired(playback)
    });
    events.collect()
}

/// Walks `distance` one unit at a time, and gives the time, the events met and whether it finished.
fn walk(marks: &Marks, distance: i64) -> (Time, String, bool) {
    let (looping, backward, passes) = (marks.style.looping(), marks.style.is_backward(), marks.style.passes());
    let length = marks.length.as_units();
    let (mut place, mut direction) = if backward { (length, -1) } else { (0, 1) };
    let mut passes = match looping {
        Looping::Once => 1,
        Looping::PingPong => 2,
        _ => passes.unwrap_or(u32::MAX),
    };
    let here = |place, direction| -> String {
        let names = marks.events.iter().filter(|event| event.time() == units(place)).map(|event| event.name());
        if direction > 0 { names.collect() } else { names.rev().collect() }
    };
    let mut met = here(place, direction);
    for _ in 0..distance {
        place += direction;
        met += &here(place, direction);
        if place == 0 || place == length {
            passes -= 1;
            if passes == 0 {
                break;
            } else if looping == Looping::Loop {
                place = length - place;
                met += &here(place, direction);
            } else {
                direction = -direction;
            }
        }
    }
    (units(place), met, passes == 0)
}

fn huge() -> impl Strategy<Value = i64> {
    prop_oneof![
        select(vec![0, 1, 2, 3, 1 << 58, 1 << 61, i64::MAX]),
        0..100_i64,
        (0..63_u32).prop_map(|bits: u32| 1_i64 << bits)
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 20000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn many_small_advances_equal_one_large_one(
        marks in marks(prop_oneof![0..40_i64, 1000..9000_i64], true),
        easing in prop_oneof![Just(Easing::Linear), select(all_easings())],
        rates in vec(prop_oneof![select(vec![1.0, -1.0, 0.5, 0.1, -1.0 / 3.0]), -3.0..3.0], 3),
        start in proptest::option::of(0..40_i64),
        steps in vec(vec(0..12_i64, 1..12), 3),
    ) {
        let scale = marks.length.as_units() / 40 + 1;
        let mut small = Playback::new(marks).with_easing(easing);
        if let Some(start) = start {
            small.seek(units(start * scale));
        }
        let mut large = small.clone();
        for (rate, steps) in rates.into_iter().zip(steps) {
            let steps: Vec<_> = steps.iter().map(|step| step * scale).collect();
            small.set_rate(rate);
            large.set_rate(rate);
            prop_assert_eq!(run(&mut small, &steps), run(&mut large, &[steps.iter().sum()]));
            prop_assert_eq!((small.time(), small.is_finished()), (large.time(), large.is_finished()));
        }
    }

    #[test]
    fn time_and_events_are_those_of_a_walk_unit_by_unit(marks in marks(1..30_i64, false), steps in vec(1..40_i64, 1..8)) {
        let mut playback = Playback::new(marks.clone());
        let events = run(&mut playback, &steps);
        prop_assert_eq!((playback.time(), events, playback.is_finished()), walk(&marks, steps.iter().sum()));
    }

    #[test]
    fn the_opposite_rate_from_the_opposite_place_is_the_mirror_image(
        marks in marks(1..30_i64, false), start in 0..30_i64, steps in vec((0..40_i64, -3.0..3.0), 1..8),
    ) {
        let length = marks.length;
        let (mut playback, mut mirror) = (Playback::new(marks.clone()), Playback::new(marks));
        playback.seek(units(start));
        mirror.seek(length - units(start));
        for (step, rate) in steps {
            playback.set_rate(rate);
            mirror.set_rate(-rate);
            run(&mut playback, &[step]);
            run(&mut mirror, &[step]);
            prop_assert_eq!((playback.time(), playback.is_finished()), (length - mirror.time(), mirror.is_finished()));
        }
    }

    #[test]
    fn no_controls_or_extremes_take_time_outside_the_animation(
        animations in vec(marks(huge(), true), 2),
        controls in vec((0..26, huge(), any::<bool>(), 0..1000_usize), 1..50),
    ) {
        let easings = all_easings();
        let mut playback = Playback::new(animations[0].clone());
        let mut now = tick(0, Time::ZERO);
        for (control, size, flag, choice) in controls {
            let signed = if flag { size } else { -size };
            match control {
                0 => playback.play_forward(),
                1 => playback.play_backward(),
                2 => playback.pause(),
                3 => playback.stop(),
                4 => playback.restart(),
                5 => playback.play(&animations[choice % 2]),
                6 => playback.seek(units(signed)),
                7 => playback.skip_remaining(),
                8 => playback.wait_at("b"),
                9 => playback.release(),
                10 => playback.set_rate(signed as f64),
                11 => playback.set_rate(1.0 / signed as f64),
                12 => playback.set_looping(MODES[choice % 4]),
                13 => playback.set_passes(Some(size as u32)),
                14 | 15 => playback.set_easing(easings[choice % easings.len()]),
                16 => playback.set_enabled(flag),
                _ => {
                    now = tick(now.index() + choice as u64 % 2, units(signed));
                    playback.advance(now);
                }
            }
            let range = Time::ZERO..=playback.animation().length;
            for fraction in [0.0, 0.3, 0.999, 1.0] {
                prop_assert!(range.contains(&playback.at(truetick::Alpha::new(now, fraction))));
            }
            prop_assert!(playback.events().take(20).all(|event| range.contains(&event.time())));
        }
    }
}
