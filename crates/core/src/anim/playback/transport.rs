//! All that a playback knows but its animation: what it was told, where it is, and what its last tick did.

use crate::anim::crossings::PhaseInterval;
use crate::anim::{Animation, Easing, Looping, PhaseMapping, PlayStyle};
use crate::time::{Alpha, TickStamp, Time};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Transport {
    pub(super) controls: Controls,
    pub(super) position: Position,
    pub(super) report: Report,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Controls {
    pub(super) rate: f64,
    pub(super) weight: f32,
    /// `backward` is the direction that it plays in now.
    pub(super) style: PlayStyle,
    pub(super) mode: Mode,
    pub(super) enabled: bool,
    pub(super) skip: Skip,
    pub(super) waits_at: Option<Box<str>>,
    pub(super) is_waiting: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Position {
    pub(super) course: PhaseMapping,
    pub(super) phase: i64,
    /// The phase before the tick `stamp`.
    pub(super) before: i64,
    /// How far that tick would have led with no end in the way. It sets the speed that frames show.
    pub(super) step: i64,
    pub(super) stamp: TickStamp,
    /// The phase is `anchor + elapsed * velocity`, rounded once, so that steps add up exactly.
    pub(super) anchor: i64,
    pub(super) elapsed: Time,
    /// Which sign of the rate raises the phase. `None` from a jump until the next move, which lays out the route.
    pub(super) heading: Option<Heading>,
    pub(super) retreating: bool,
    /// The time that was sought, until it moves: an easing's round trip can miss by a unit.
    pub(super) sought: Option<Time>,
    /// It has not moved since a jump, so the events at the end that it sets out from are still to fire.
    pub(super) armed: bool,
    /// It has finished and has not moved since, so to finish again is no news.
    pub(super) is_spent: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Report {
    pub(super) crossed: PhaseInterval,
    /// A control has changed it since the last advance.
    pub(super) touched: bool,
    pub(super) changed: bool,
    pub(super) just_finished: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub(super) enum Mode {
    #[default]
    Playing,
    Paused,
    Finished,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Heading {
    Forward,
    Backward,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Skip {
    No,
    Asked,
    Done,
}

/// All that decides what a playback will show if it is only advanced from now on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Motion {
    pub(crate) course: PhaseMapping,
    pub(crate) phase: i64,
    /// Phase per unit of time; zero while it stands.
    pub(crate) velocity: f64,
    pub(crate) is_finished: bool,
}

impl Transport {
    pub(super) fn new(animation: &impl Animation) -> Self {
        let controls = Controls::playing(animation.style().unwrap_or_default());
        let position = Position::at(PhaseMapping::single_pass(0), 0);
        let mut transport = Self { controls, position, report: Report::default() };
        transport.restart(animation);
        transport
    }

    pub(super) fn restart(&mut self, animation: &impl Animation) {
        self.seek(animation, if self.controls.speed() < 0.0 { Time::MAX } else { Time::ZERO });
        (self.controls.mode, self.controls.enabled) = (Mode::Playing, true);
    }

    pub(super) fn seek(&mut self, animation: &impl Animation, time: Time) {
        self.land(animation, time);
        (self.position.armed, self.position.is_spent) = (true, false);
        (self.controls.is_waiting, self.controls.skip) = (false, Skip::No);
        if self.controls.mode == Mode::Finished {
            self.controls.mode = Mode::Paused;
        }
    }

    /// Seeks to the end that lies that way, and finishes if it was going to end there.
    pub(super) fn skip_toward(&mut self, animation: &impl Animation, side: Heading) {
        self.seek(animation, if side == Heading::Forward { Time::MAX } else { Time::ZERO });
        let PlayStyle { looping, passes, .. } = self.controls.style;
        let has_one_end = looping == Looping::Once || (looping == Looping::Loop && passes.is_some());
        if has_one_end && (self.controls.speed() < 0.0) == (side == Heading::Backward) {
            // The next advance reports the finish, and has no way left to go.
            (self.controls.mode, self.controls.skip) = (Mode::Finished, Skip::Asked);
            (self.position.heading, self.position.armed) = (Some(Heading::Forward), false);
        }
    }

    /// Plays or pauses from where it is.
    pub(super) fn enter(&mut self, animation: &impl Animation, mode: Mode) {
        self.set_enabled(true);
        if self.controls.mode == Mode::Finished {
            self.land(animation, self.position.time());
            self.controls.skip = Skip::No;
        }
        self.controls.mode = mode;
    }

    pub(super) fn set_enabled(&mut self, enabled: bool) {
        self.report.touched |= self.controls.enabled != enabled;
        self.controls.enabled = enabled;
    }

    pub(super) fn set_style(&mut self, animation: &impl Animation, style: PlayStyle) {
        if style != self.controls.style {
            self.controls.style = style;
            self.land(animation, self.position.time());
        }
    }

    /// Keeps its place after a reload. It plays as the new version says, unless the game had overruled the old one.
    pub(super) fn take_up<A: Animation>(&mut self, older: &A, newer: &A) {
        let follows_the_file = older.style() == Some(self.controls.style);
        self.relay(newer, self.position.course.easing());
        if let Some(style) = newer.style().filter(|_| follows_the_file) {
            self.set_style(newer, style);
        }
    }

    pub(super) fn motion(&self, animation: &impl Animation) -> Motion {
        let Self { controls, position, .. } = self;
        if !controls.is_running() {
            // Standing on the seam of a loop, only a plain route keeps the side that it shows.
            let course = PhaseMapping::new(animation, PlayStyle::new(Looping::Once), Easing::Linear, false);
            let is_finished = controls.is(Mode::Finished);
            return Motion { course, phase: position.time().as_units(), velocity: 0.0, is_finished };
        }
        let (course, phase, heading) = match position.heading {
            Some(heading) => (position.course, position.phase, heading),
            None => self.route(animation, controls.speed() < 0.0),
        };
        let velocity = controls.velocity(heading);
        Motion { course, phase: phase - course.surplus(phase), velocity, is_finished: false }
    }
}

impl Controls {
    #[inline]
    pub(super) fn playing(style: PlayStyle) -> Self {
        let (mode, skip) = (Mode::Playing, Skip::No);
        Self { rate: 1.0, weight: 1.0, style, mode, enabled: true, skip, waits_at: None, is_waiting: false }
    }

    /// Whether it is enabled, and in that mode.
    #[inline]
    pub(super) fn is(&self, mode: Mode) -> bool {
        self.enabled && self.mode == mode
    }

    #[inline]
    pub(super) fn is_running(&self) -> bool {
        self.is(Mode::Playing) && !self.is_waiting && self.rate != 0.0
    }

    /// The rate, with the sign of the direction.
    #[inline]
    pub(super) fn speed(&self) -> f64 {
        if self.style.backward { -self.rate } else { self.rate }
    }

    #[inline]
    pub(super) fn velocity(&self, heading: Heading) -> f64 {
        if heading == Heading::Forward { self.speed() } else { -self.speed() }
    }
}

impl Position {
    /// Standing at `phase`, before it has set out.
    #[inline]
    pub(super) fn at(course: PhaseMapping, phase: i64) -> Self {
        Self {
            course,
            phase,
            before: phase,
            step: 0,
            stamp: TickStamp::NEVER,
            anchor: phase,
            elapsed: Time::ZERO,
            heading: None,
            retreating: false,
            sought: None,
            armed: false,
            is_spent: false,
        }
    }

    #[inline]
    pub(super) fn time(&self) -> Time {
        self.sought.unwrap_or_else(|| self.course.time(self.phase, self.retreating))
    }

    pub(super) fn time_at(&self, alpha: Alpha) -> Time {
        let Some(fraction) = alpha.within(self.stamp).filter(|_| self.before != self.phase) else { return self.time() };
        let step = Time::from_units(self.step).scaled(f64::from(fraction));
        let phase = self.before.saturating_add(step.as_units());
        self.course.time(phase.max(self.before.min(self.phase)).min(self.before.max(self.phase)), self.retreating)
    }

    pub(super) fn jump(&mut self, phase: i64) {
        (self.phase, self.before, self.step) = (phase, phase, 0);
        self.drop_anchor();
    }

    /// Counts from here: needed whenever the velocity changes.
    pub(super) fn drop_anchor(&mut self) {
        (self.anchor, self.elapsed) = (self.phase, Time::ZERO);
    }

    /// Keeps the numbers small, and changes nothing that can be seen.
    #[inline(never)]
    pub(super) fn shed_laps(&mut self) {
        let surplus = self.course.surplus(self.phase);
        (self.phase, self.anchor) = (self.phase - surplus, self.anchor.saturating_sub(surplus));
        // An f64 holds the distance from the anchor exactly enough only below 2^52.
        if self.phase.abs_diff(self.anchor) > 1 << 50 {
            self.drop_anchor();
        }
    }
}
