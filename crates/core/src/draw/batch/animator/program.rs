//! A clip on a route, which many sprites share, and each sprite's own place on it.

use super::{HORIZON, MOMENTS, PLAIN};
use crate::anim::{Animation, Easing, Motion, PhaseMapping};
use crate::picture::Clip;
use crate::time::Time;

#[derive(Clone, Debug)]
pub(super) struct Program {
    /// The source of its first frame. The others follow it.
    pub(super) first: u32,
    /// `None` for a still picture.
    pub(super) playing: Option<(Clip, PhaseMapping)>,
    /// From `changes`.
    pub(super) changes: Vec<i64>,
    /// It was given a playback that had finished already.
    pub(super) is_finished: bool,
    /// At rate 1, its frames follow one another as `Table::successors` has them.
    pub(super) is_plain: bool,
}

/// Its phase is `origin + elapsed * velocity`.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed(4))]
pub(super) struct Runner {
    origin: i64,
    velocity: f64,
    pub(super) program: u32,
}

impl Runner {
    pub(super) fn new(program: u32, motion: &Motion, elapsed: Time) -> Self {
        let origin = motion.phase.saturating_sub(elapsed.scaled(motion.velocity).as_units());
        Self { origin, velocity: motion.velocity, program }
    }

    /// What `new` would make the same of.
    pub(super) fn motion(&self, course: PhaseMapping, is_finished: bool, elapsed: Time) -> Motion {
        Motion { course, phase: self.free_phase(elapsed), velocity: self.velocity, is_finished }
    }

    pub(super) fn standing(program: u32) -> Self {
        Self { origin: 0, velocity: 0.0, program }
    }

    pub(super) fn is_standing(&self) -> bool {
        self.velocity == 0.0
    }

    /// Keeps its time in a new version of its clip, and returns the route there.
    pub(super) fn refit(&mut self, course: &PhaseMapping, clip: &Clip, elapsed: Time) -> PhaseMapping {
        let (course, phase) = course.refit(clip, self.free_phase(elapsed), self.velocity < 0.0);
        self.origin = phase.saturating_sub(elapsed.scaled(self.velocity).as_units());
        course
    }

    /// With no regard to the ends of its route.
    #[inline]
    fn free_phase(&self, elapsed: Time) -> i64 {
        self.origin
            .saturating_add(elapsed.scaled(self.velocity).as_units())
            .clamp(-PhaseMapping::REACH, PhaseMapping::REACH)
    }
}

impl Program {
    pub(super) fn time(&self, runner: &Runner, elapsed: Time) -> Time {
        let time = |course: &PhaseMapping| course.time(course.clamp(runner.free_phase(elapsed)), runner.velocity < 0.0);
        self.playing.as_ref().map_or(Time::ZERO, |(_, course)| time(course))
    }

    #[inline]
    pub(super) fn is_finished(&self, runner: &Runner, elapsed: Time) -> bool {
        let Some(end) = self.playing.as_ref().and_then(|(_, course)| course.end()) else { return false };
        let phase = runner.free_phase(elapsed);
        self.is_finished || (runner.velocity > 0.0 && phase >= end) || (runner.velocity < 0.0 && phase <= 0)
    }

    /// The `now` word of a sprite at `elapsed`, and for how long at least it holds.
    pub(super) fn stand(&self, runner: &Runner, elapsed: Time) -> (u32, i64) {
        let Some((clip, course)) = &self.playing else { return (self.first, HORIZON) };
        let (phase, retreating) = (course.clamp(runner.free_phase(elapsed)), runner.velocity < 0.0);
        let time = course.time(phase, retreating);
        let frame = clip.frame_index(time);
        let source = self.first + frame as u32;
        if self.is_plain && runner.velocity == 1.0 {
            return (source | PLAIN, (clip.frame_start(frame + 1) - time).as_units());
        }
        if runner.is_standing() || clip.length() == Time::ZERO || self.is_finished(runner, elapsed) {
            return (source, HORIZON);
        }
        // One unit less allows for the rounding of the phase.
        let wait = (self.holds_for(course, phase, retreating) - 1) as f64 / runner.velocity.abs();
        (source, (wait as i64).min(HORIZON))
    }

    /// Calls `emit` with each source that shows and ends between `from` and `to`, and the moment at which it ends.
    pub(super) fn switches(&self, runner: &Runner, from: Time, to: Time, mut emit: impl FnMut(u32, u32)) {
        let Some((clip, course)) = &self.playing else { return };
        let (start, aim) = (runner.free_phase(from), runner.free_phase(to));
        if course.clamp(start) == course.clamp(aim) || clip.length() == Time::ZERO {
            return;
        }
        let (step, retreating) = (aim - start, aim < start);
        let phase_at =
            |moment: u32| start + Time::from_units(step).scaled(f64::from(moment) / f64::from(MOMENTS)).as_units();
        let source_at = |phase| self.first + clip.frame_index(course.time(course.clamp(phase), retreating)) as u32;
        let (mut moment, mut phase, mut shown) = (0, start, source_at(start));
        while moment < MOMENTS {
            let reached = (phase - start).abs().saturating_add(self.holds_for(course, course.clamp(phase), retreating));
            let share = reached as f64 / step.abs() as f64 * f64::from(MOMENTS);
            // Rounded down, since looking too early costs only one more look.
            moment = (share as u32).clamp(moment + 1, MOMENTS);
            phase = phase_at(moment);
            let source = source_at(phase);
            if source != shown {
                emit(std::mem::replace(&mut shown, source), moment);
            }
        }
    }

    /// How far the phase can go, at least, before the frame changes.
    fn holds_for(&self, course: &PhaseMapping, phase: i64, retreating: bool) -> i64 {
        if course.end().is_some_and(|end| phase == if retreating { 0 } else { end }) {
            return i64::MAX;
        }
        let pass = course.pass(phase, retreating);
        let place = course.place(pass, phase);
        let (passed, ahead) = self.changes.split_at(self.changes.partition_point(|&change| change <= place));
        let other_frame = match course.ascends(pass) == retreating {
            true => passed.last().map_or(0, |change| change - 1),
            false => ahead.first().copied().unwrap_or(course.length()),
        };
        let change = course.phase(pass, other_frame);
        if retreating { phase - change } else { change - phase }.max(1)
    }
}

/// The places that show another frame than the place before, in order.
pub(super) fn changes(clip: &Clip, course: &PhaseMapping) -> Vec<i64> {
    if course.easing() == Easing::Linear {
        return (1..clip.frames().len()).map(|frame| clip.frame_start(frame).as_units()).collect();
    }
    let frame_at = |place| clip.frame_index(course.time_of(place));
    let turns = course.easing().turns().into_iter().map(|turn| (turn * course.length() as f64) as i64);
    let (mut changes, mut low) = (Vec::new(), 0);
    // Between two turns, a frame that has ended does not come back.
    for end in turns.flat_map(|turn| [turn, turn + 1]).chain([course.length()]).map(|end| end.min(course.length())) {
        while low < end && frame_at(low) != frame_at(end) {
            let (shown, mut high) = (frame_at(low), end);
            while high - low > 1 {
                let middle = low.midpoint(high);
                if frame_at(middle) == shown { low = middle } else { high = middle }
            }
            changes.push(high);
            low = high;
        }
        low = low.max(end);
    }
    changes
}
