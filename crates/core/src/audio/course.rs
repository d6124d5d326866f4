//! Where a sound is at each moment of game time. Logic and the mixer both go by this, so they agree.
//!
//! Logic sees the result, so it uses only arithmetic that is the same on every platform. Times and positions are `f64`
//! counts of `Time`'s units, in which whole numbers are exact.

use super::Play;
use crate::time::Time;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Course {
    /// When it last changed.
    since: f64,
    /// How far into the sound it was then. It goes on counting through a loop.
    position: f64,
    /// It is silent before this position, since it has not started.
    first: f64,
    pitch: Pitch,
    is_paused: bool,
    is_bus_paused: bool,
}

/// It moves evenly from one value to the other, and then stays.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Pitch {
    from: f64,
    to: f64,
    /// How much of the glide was left when the course last changed.
    left: f64,
    fade: Time,
}

pub(super) fn units(time: Time) -> f64 {
    time.as_units() as f64
}

impl Course {
    pub(super) fn new(play: &Play, now: Time, is_bus_paused: bool) -> Self {
        let (pitch, first) = (f64::from(play.pitch), units(play.skip));
        let late = units(now) - units(play.when.unwrap_or(now));
        let pitch = Pitch { from: pitch, to: pitch, left: 0.0, fade: Time::ZERO };
        Self { since: units(now), position: first + late * pitch.to, first, pitch, is_paused: false, is_bus_paused }
    }

    pub(super) fn since(&self) -> f64 {
        self.since
    }

    pub(super) fn first(&self) -> f64 {
        self.first
    }

    pub(super) fn is_running(&self) -> bool {
        !self.is_paused && !self.is_bus_paused
    }

    pub(super) fn is_paused(&self) -> bool {
        self.is_paused
    }

    pub(super) fn position_at(&self, time: f64) -> f64 {
        if !self.is_running() {
            return self.position;
        }
        let passed = time - self.since;
        let gliding = passed.clamp(0.0, self.pitch.left);
        let steady_pitch = if passed < 0.0 { self.pitch.from } else { self.pitch.to };
        self.position
            + gliding * (self.pitch.from + self.pitch.after(gliding)) / 2.0
            + (passed - gliding) * steady_pitch
    }

    /// How long after `time` it starts, if its pitch stays as it is then. That is negative once it has.
    pub(super) fn wait_after(&self, time: f64) -> f64 {
        (self.first - self.position_at(time)) / self.pitch.after(time - self.since)
    }

    pub(super) fn set_paused(&mut self, is_paused: bool, now: Time) {
        if is_paused != self.is_paused {
            self.move_to(now);
            self.is_paused = is_paused;
        }
    }

    /// A call that is repeated in each tick does not begin its fade again.
    pub(super) fn set_pitch(&mut self, pitch: f32, fade: Time, now: Time) {
        if f64::from(pitch) != self.pitch.to || fade < self.pitch.fade {
            self.move_to(now);
            self.pitch = Pitch { to: pitch.into(), left: units(fade).max(0.0), fade, ..self.pitch };
        }
    }

    pub(super) fn seek(&mut self, position: Time, now: Time) {
        self.move_to(now);
        self.position = units(position);
        self.first = 0.0;
    }

    pub(super) fn set_bus_paused(&mut self, is_paused: bool, now: Time) {
        if is_paused != self.is_bus_paused {
            self.move_to(now);
            self.is_bus_paused = is_paused;
        }
    }

    fn move_to(&mut self, now: Time) {
        let passed = (units(now) - self.since).max(0.0);
        self.position = self.position_at(units(now));
        self.pitch = Pitch { from: self.pitch.after(passed), left: (self.pitch.left - passed).max(0.0), ..self.pitch };
        self.since = units(now);
    }
}

impl Pitch {
    fn after(self, passed: f64) -> f64 {
        if passed >= self.left { self.to } else { self.from + (self.to - self.from) * (passed / self.left).max(0.0) }
    }
}
