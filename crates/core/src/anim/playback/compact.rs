//! A `Transport` in 32 bytes, for what most playbacks do: play forward at rate 1, once or in a loop.
//!
//! It is only a shorter way to hold the same state, and a shorter way to the same results. `Transport` has the rules.

use super::transport::{Controls, Heading, Position, Report, Transport};
use crate::anim::crossings::PhaseInterval;
use crate::anim::{Looping, PhaseMapping, PlayStyle};
use crate::time::{Alpha, Tick, TickStamp, Time};

/// About 0.76 s. Any `f32` times a shorter step is exact in an `f64`.
const STEP_LIMIT: u32 = 1 << 29;

#[derive(Clone, Copy, Debug)]
pub(super) struct Compact {
    length: i64,
    /// In a loop it can be in the second lap, until the next tick.
    phase: i64,
    stamp: TickStamp,
    /// How far the tick `stamp` has moved it.
    step: u32,
    looping: Looping,
    /// It has moved since it was made, or since a seek.
    has_set_out: bool,
    /// Its step was its first, from the very start, and so fires the events there.
    has_left_the_start: bool,
    changed: bool,
}

impl Compact {
    /// `None` unless it expands to the same state again.
    #[inline]
    pub(super) fn of(transport: &Transport) -> Option<Self> {
        let Transport { controls, position, report } = transport;
        let compact = Self {
            length: position.course.length(),
            phase: position.phase,
            stamp: position.stamp,
            step: position.step.try_into().ok().filter(|&step| step < STEP_LIMIT)?,
            looping: controls.style.looping,
            has_set_out: position.heading.is_some(),
            has_left_the_start: report.crossed.holds_from,
            changed: report.changed,
        };
        if compact.has_set_out && !(position.step..compact.limit()).contains(&position.phase) {
            return None;
        }
        // At rate 1 nothing is rounded, so it makes no difference where the anchor lies.
        let mut expanded = compact.expand();
        (expanded.position.anchor, expanded.position.elapsed) = (position.anchor, position.elapsed);
        (expanded == *transport).then_some(compact)
    }

    #[inline]
    pub(super) fn expand(&self) -> Transport {
        let loops = self.has_set_out && self.looping == Looping::Loop;
        let course =
            if loops { PhaseMapping::endless_loop(self.length) } else { PhaseMapping::single_pass(self.length) };
        let mut position = Position { stamp: self.stamp, ..Position::at(course, self.phase) };
        let mut report = Report { changed: self.changed, ..Report::default() };
        if self.has_set_out {
            position.heading = Some(Heading::Forward);
            position.step = self.step.into();
            position.before = self.phase - position.step;
            if self.step > 0 {
                report.crossed =
                    PhaseInterval { from: position.before, to: self.phase, holds_from: self.has_left_the_start };
            }
        } else {
            position.sought = Some(Time::from_units(self.phase));
            position.armed = true;
            report.touched = true;
        }
        Transport { controls: Controls::playing(PlayStyle::new(self.looping)), position, report }
    }

    /// Takes an ordinary step: the first of its tick, forward, and short of an end. For any other it returns false.
    #[inline]
    pub(super) fn try_advance(&mut self, tick: Tick) -> bool {
        let Ok(step @ 1..STEP_LIMIT) = u32::try_from(tick.dt().as_units()) else { return false };
        let phase = self.wrapped(self.phase) + i64::from(step);
        let is_ordinary = self.has_set_out && self.stamp != TickStamp::of(tick) && phase < self.limit();
        if is_ordinary {
            *self = Self { phase, stamp: TickStamp::of(tick), step, has_left_the_start: false, changed: true, ..*self };
        }
        is_ordinary
    }

    #[inline]
    pub(super) fn time(&self) -> Time {
        Time::from_units(if self.has_set_out { self.wrapped(self.phase) } else { self.phase })
    }

    #[inline]
    pub(super) fn time_at(&self, alpha: Alpha) -> Time {
        if alpha.within(self.stamp).is_none() || self.step == 0 {
            return self.time();
        }
        Time::from_units(self.wrapped(self.phase - i64::from(self.step) + alpha.share_of(self.step)))
    }

    /// Once it has set out, its phase is below this.
    #[inline]
    fn limit(&self) -> i64 {
        if self.looping == Looping::Loop { 2 * self.length } else { self.length }
    }

    #[inline]
    fn wrapped(&self, phase: i64) -> i64 {
        if phase < self.length { phase } else { phase - self.length }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::STEP_LIMIT;
    use crate::anim::playback::State;
    use crate::anim::{Animation, Event, Looping, Playback};
    use crate::time::{Alpha, Tick, Time};

    #[derive(Clone, Debug, PartialEq)]
    struct Ramp {
        length: Time,
        events: Vec<Event>,
    }

    impl Animation for Ramp {
        type Sample = Time;

        fn length(&self) -> Time {
            self.length
        }

        fn sample(&self, time: Time) -> Time {
            time
        }

        fn events(&self) -> &[Event] {
            &self.events
        }
    }

    fn ramp(length: Time) -> Playback<Ramp> {
        let events = vec![Event::new(Time::ZERO, "start"), Event::new(length / 2, "half"), Event::new(length, "end")];
        Playback::new(Ramp { length, events })
    }

    fn act(playback: &mut Playback<Ramp>, action: u8, amount: i64, tick: Tick) {
        match action {
            0 => playback.seek(tick.dt() * amount / 2),
            1 => playback.set_looping([Looping::Once, Looping::Loop, Looping::PingPong][amount as usize % 3]),
            2 => playback.restart(),
            3 => playback.advance(tick.scaled(amount as f64 / 2.0 - 1.0)),
            4 if amount == 0 => playback.set_rate(0.37),
            4 if amount == 1 => playback.play_backward(),
            4 if amount == 2 => playback.skip_remaining(),
            4 if amount == 3 => playback.pause(),
            _ => playback.advance(tick),
        }
    }

    fn seen(playback: &Playback<Ramp>, tick: Tick) -> String {
        let times = [0.0, 0.3, 0.5, 0.999_999_9, 1.0].map(|fraction| playback.at(Alpha::new(tick, fraction)));
        let events: Vec<_> = playback.events().map(|fired| fired.name()).collect();
        let flags = [playback.changed(tick), playback.just_finished(tick), playback.is_finished()];
        format!("{:?}", (playback.time(), times, events, flags, playback.motion()))
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(4000))]

        #[test]
        fn a_share_of_a_step_is_the_scaled_time(step in 0..STEP_LIMIT, fraction in 0.0..1.0_f32, halvings in 0..48) {
            for fraction in [fraction, fraction * 0.5_f32.powi(halvings), 0.5_f32.powi(halvings + 1), 1.0_f32.next_down()] {
                prop_assert_eq!(Alpha::new(Tick::new(0, 60), fraction).share_of(step), Time::from_units(step.into()).scaled(fraction.into()).as_units());
            }
        }

        #[test]
        fn a_compact_playback_does_all_that_a_full_one_does(
            half_ticks in 0..24_i64,
            steps in prop::collection::vec((0..16_u8, 0..12_i64, prop::bool::weighted(0.95)), 1..60),
        ) {
            let mut compact = ramp(Tick::new(0, 60).dt() * half_ticks / 2);
            let mut full = Playback { state: State::Full(Box::new(compact.transport().into_owned())), ..compact.clone() };
            let mut index = 0;
            for (action, amount, is_new_tick) in steps {
                index += u64::from(is_new_tick);
                let tick = Tick::new(index, 60);
                act(&mut compact, action, amount, tick);
                act(&mut full, action, amount, tick);
                prop_assert_eq!(seen(&compact, tick), seen(&full, tick));
            }
        }
    }

    #[test]
    fn a_loop_stays_compact_through_laps_seeks_and_standing_still() {
        let mut playback = ramp(Time::from_millis(100));
        for index in 0..100 {
            playback.play(&playback.animation().clone());
            playback.advance(Tick::new(index, 60).scaled(if index % 7 == 3 { 0.0 } else { 1.0 }));
            if index == 50 {
                playback.seek(Time::from_millis(30));
            }
        }
        assert!(matches!(playback.state, State::Compact(_)));
        assert_eq!(size_of::<State>(), 32);
    }
}
