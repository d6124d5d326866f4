//! The route of a playback through its animation.
//!
//! A *phase* is the distance travelled along the route, in `Time` units, and does not wrap inside a tick. The route is a row of
//! *passes*: laps of a loop, or legs of a ping-pong. A *place* is a point of the animation before easing, and a
//! *time* is that point after it.

use serde::{Deserialize, Serialize};

use super::{Animation, Easing, Looping, PlayStyle};
use crate::saved::is_default;
use crate::time::Time;

/// About 12 years. It keeps sums of phases and lengths far from overflow.
const LONGEST: i64 = 1 << 58;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PhaseMapping {
    length: i64,
    /// The places between which passes run, counted from where the first pass starts. For a loop, 0 and `length`.
    near: i64,
    far: i64,
    /// Zero for a route without end.
    passes: u32,
    easing: Easing,
    bounces: bool,
    /// The first pass runs from the end of the animation to its start.
    mirrored: bool,
}

/// A route and a place on it, as a save has them: with nothing that depends on the animation.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedRoute {
    distance: Time,
    /// Zero for a route without end.
    #[serde(default, skip_serializing_if = "is_default")]
    passes: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    bounces: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    from_end: bool,
}

impl SavedRoute {
    pub(crate) fn new(course: &PhaseMapping, phase: i64) -> Self {
        Self {
            distance: Time::from_units(phase),
            passes: course.passes,
            bounces: course.bounces,
            from_end: course.mirrored,
        }
    }

    /// The route through `animation`, and the phase on it.
    pub(crate) fn lay(self, animation: &impl Animation, easing: Easing) -> (PhaseMapping, i64) {
        let looping = if self.bounces { Looping::PingPongLoop } else { Looping::Loop };
        let style = PlayStyle::new(looping).with_passes(Some(self.passes));
        let phase = self.distance.as_units().clamp(-2 * PhaseMapping::REACH, 2 * PhaseMapping::REACH);
        (PhaseMapping::new(animation, style, easing, self.from_end), phase)
    }
}

impl PhaseMapping {
    /// A phase is kept within this distance of zero, and one step is no longer.
    pub(crate) const REACH: i64 = 1 << 61;

    pub(super) fn new(animation: &impl Animation, style: PlayStyle, easing: Easing, mirrored: bool) -> Self {
        let length = animation.length().as_units().clamp(0, LONGEST);
        let limit = style.passes.map_or(0, u32::from);
        let (bounces, passes) = match style.looping {
            Looping::Once => (false, 1),
            Looping::Loop => (false, limit),
            Looping::PingPong => (true, 2),
            Looping::PingPongLoop => (true, limit),
        };
        let mut course = Self { length, near: 0, far: length, passes, easing, bounces, mirrored };
        if bounces {
            let (first, second) = animation.turning_points();
            let [first, second] = [first, second].map(|time| course.mirror(course.place_of(time)));
            if first != second {
                (course.near, course.far) = (first.min(second), first.max(second));
            }
        }
        course
    }

    /// Once from start to end, with no easing.
    #[inline]
    pub(super) fn single_pass(length: i64) -> Self {
        Self { passes: 1, ..Self::endless_loop(length) }
    }

    /// Forward, with no easing.
    #[inline]
    pub(super) fn endless_loop(length: i64) -> Self {
        Self { length, near: 0, far: length, passes: 0, easing: Easing::Linear, bounces: false, mirrored: false }
    }

    /// The same route through another version of its animation, and the phase there that shows the time of `phase`.
    pub(crate) fn refit(&self, animation: &impl Animation, phase: i64, retreating: bool) -> (Self, i64) {
        let (new, _) = SavedRoute::new(self, phase).lay(animation, self.easing);
        let phase = self.clamp(phase);
        let kept = new.rejoin(self.pass(phase, retreating), new.place_of(self.time(phase, retreating)));
        (new, new.end().filter(|_| self.end() == Some(phase)).unwrap_or(kept))
    }

    #[inline]
    pub(crate) fn length(&self) -> i64 {
        self.length
    }

    pub(crate) fn easing(&self) -> Easing {
        self.easing
    }

    pub(super) fn is_mirrored(&self) -> bool {
        self.mirrored
    }

    pub(crate) fn bounces(&self) -> bool {
        self.bounces
    }

    /// The phase at which the route ends, if it does.
    #[inline]
    pub(crate) fn end(&self) -> Option<i64> {
        let last = i64::from(self.passes.checked_sub(1)?);
        let run_out = if self.returns(last) { self.far } else { self.length - self.near };
        Some(self.pass_start(last).saturating_add(run_out).min(Self::REACH))
    }

    #[inline]
    pub(crate) fn clamp(&self, phase: i64) -> i64 {
        self.end().map_or(phase, |end| phase.clamp(0, end))
    }

    /// A phase near zero that shows the same as `phase` and goes on alike.
    fn reduce(&self, phase: i64) -> i64 {
        let cycle = 2 * (self.far - self.near);
        if self.passes != 0 || (0..=self.far).contains(&phase) {
            return phase;
        }
        phase.checked_rem_euclid(cycle).map_or(0, |rest| rest + cycle * (self.far / cycle + 1))
    }

    /// The time shown at `phase`. On the seam of a loop it is the side that travel leads to, so `retreating`
    /// says that the phase is falling.
    #[inline]
    pub(crate) fn time(&self, phase: i64, retreating: bool) -> Time {
        if self.is_inside_first_pass(phase) && matches!(self.easing, Easing::Linear) {
            return Time::from_units(self.mirror(phase));
        }
        self.time_in_any_pass(phase, retreating)
    }

    #[inline(never)]
    fn time_in_any_pass(&self, phase: i64, retreating: bool) -> Time {
        self.time_of(self.place(self.pass(phase, retreating), phase))
    }

    /// Whether `phase` is past the start and short of the first wrap, turn or end.
    #[inline]
    pub(super) fn is_inside_first_pass(&self, phase: i64) -> bool {
        0 < phase && phase < self.far
    }

    /// How much can be taken from `phase` with no effect. What is left of a loop is in its first pass, where `time`
    /// needs no division.
    pub(super) fn surplus(&self, phase: i64) -> i64 {
        if self.passes == 0 && !self.bounces {
            phase - phase.checked_rem_euclid(self.length).unwrap_or(0)
        } else if phase.abs() >= Self::REACH {
            phase - self.reduce(phase)
        } else {
            0
        }
    }

    #[inline]
    pub(crate) fn pass(&self, phase: i64, retreating: bool) -> i64 {
        let width = self.far - self.near;
        if width == 0 || self.is_inside_first_pass(phase) || (phase == 0 && self.near > 0) {
            return 0;
        }
        let pass = (phase - self.near - i64::from(retreating)).div_euclid(width);
        if self.passes == 0 { pass } else { pass.clamp(0, i64::from(self.passes - 1)) }
    }

    /// The lowest and highest phase of `pass`.
    pub(super) fn pass_span(&self, pass: i64) -> (i64, i64) {
        // Pass 0 takes in the run-up to `near`, so the passes before it end at zero.
        let start_of = |pass| if pass > 0 { self.pass_start(pass) } else { self.pass_start(pass).min(0) };
        let end = self.end().filter(|_| pass + 1 == i64::from(self.passes));
        (start_of(pass), end.unwrap_or_else(|| start_of(pass + 1)))
    }

    #[inline]
    pub(crate) fn place(&self, pass: i64, phase: i64) -> i64 {
        let along = phase - self.pass_start(pass);
        self.mirror(if self.returns(pass) { self.far - along } else { self.near + along }.clamp(0, self.length))
    }

    /// The phase at which `pass` is at `place`, or comes nearest to it.
    pub(crate) fn phase(&self, pass: i64, place: i64) -> i64 {
        let place = self.mirror(place);
        let along = if self.returns(pass) { self.far - place } else { place - self.near };
        let (start, end) = self.pass_span(pass);
        self.pass_start(pass).saturating_add(along).min(end).max(start)
    }

    /// The phase at which a playback that was in `pass` of another route stands at `place` on this one.
    pub(super) fn rejoin(&self, pass: i64, place: i64) -> i64 {
        // Its passes may have been far shorter, so their count may not fit here.
        let pass = if self.passes == 0 && pass != 0 { 2 + (pass & 1) } else { pass };
        self.clamp(self.phase(pass, place))
    }

    /// Whether a rising phase moves toward the end of the animation in `pass`.
    pub(crate) fn ascends(&self, pass: i64) -> bool {
        self.returns(pass) == self.mirrored
    }

    /// Whether the first pass has nowhere left to go from `place`.
    pub(super) fn is_spent_at(&self, place: i64) -> bool {
        self.mirror(place) >= self.far
    }

    /// The first place at which the easing reaches `time`.
    pub(super) fn place_of(&self, time: Time) -> i64 {
        let time = time.as_units().clamp(0, self.length);
        if matches!(self.easing, Easing::Linear) || time == 0 || time == self.length {
            return time;
        }
        // The time of a step is rounded, and half a unit too much would lead to the next step.
        let wanted = time as f64 - if self.easing.is_stepped() { 0.5 } else { 0.0 };
        let place = Time::from_units(self.length).scaled(self.easing.invert(wanted / self.length as f64));
        // Rounded down, it would show the frame before the one that starts at `time`.
        let short = self.time_of(place.as_units()).as_units() < time;
        (place.as_units() + i64::from(short)).clamp(0, self.length)
    }

    #[inline]
    pub(crate) fn time_of(&self, place: i64) -> Time {
        if matches!(self.easing, Easing::Linear) || self.length == 0 {
            return Time::from_units(place);
        }
        let length = Time::from_units(self.length);
        length.scaled(self.easing.apply(place as f64 / self.length as f64)).clamp(Time::ZERO, length)
    }

    #[inline]
    fn pass_start(&self, pass: i64) -> i64 {
        pass.saturating_mul(self.far - self.near).saturating_add(self.near)
    }

    #[inline]
    fn returns(&self, pass: i64) -> bool {
        self.bounces && pass & 1 == 1
    }

    #[inline]
    fn mirror(&self, place: i64) -> i64 {
        if self.mirrored { self.length - place } else { place }
    }
}
