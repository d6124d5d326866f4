//! Counting game time down.

use serde::{Deserialize, Serialize};
use truetick_core::{Tick, Time};

/// Rings after a time, once or again and again. It never drifts, whatever the tick rate.
///
/// ```
/// # use truetick_core::prelude::*;
/// # use truetick_script::Timer;
/// let mut spawner = Timer::every(Time::from_millis(70));
/// assert_eq!((0..420).map(|index| spawner.advance(Tick::new(index, 60))).sum::<u32>(), 100);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Timer {
    length: Time,
    /// It is `None` while the timer is stopped, as the default is.
    left: Option<Time>,
    repeats: bool,
}

impl Timer {
    /// It is running, and stops when it has rung.
    pub fn once(length: Time) -> Self {
        Self { length, left: Some(length), repeats: false }
    }

    /// It is running, and first rings after one `interval`. With an interval of nothing it rings once a tick.
    pub fn every(interval: Time) -> Self {
        Self { repeats: true, ..Self::once(interval) }
    }

    /// Lets one tick pass, and tells how often it has rung in that.
    pub fn advance(&mut self, tick: Tick) -> u32 {
        let Some(left) = &mut self.left else { return 0 };
        *left -= tick.dt();
        if *left > Time::ZERO {
            return 0;
        }
        if !self.repeats || self.length <= Time::ZERO {
            self.left = self.repeats.then_some(Time::ZERO);
            return 1;
        }
        let rings = 1 + (-*left).as_units() / self.length.as_units();
        *left += self.length * rings;
        rings.try_into().unwrap_or(u32::MAX)
    }

    /// Whether it will ring. A cooldown is ready when it is not.
    pub fn is_running(&self) -> bool {
        self.left.is_some()
    }

    /// The time until it rings, or zero if it is stopped.
    pub fn left(&self) -> Time {
        self.left.unwrap_or_default()
    }

    /// How much of its time has passed, from 0 to 1. It is 1 while it is stopped.
    pub fn progress(&self) -> f32 {
        if self.left() > Time::ZERO {
            1.0 - (self.left().as_secs_f32() / self.length.as_secs_f32()).clamp(0.0, 1.0)
        } else {
            1.0
        }
    }

    /// Runs it from its start.
    pub fn restart(&mut self) {
        self.left = Some(self.length);
    }

    /// Stops it, with no ring.
    pub fn stop(&mut self) {
        self.left = None;
    }
}

/// Holds the world still for a moment, to give a blow weight.
///
/// ```
/// # use truetick_core::prelude::*;
/// # use truetick_script::HitStop;
/// # let (mut hit_stop, tick) = (HitStop::default(), Tick::new(0, 60));
/// hit_stop.hold(Time::from_millis(60)); // at a blow
/// if let Some(tick) = hit_stop.advance(tick) {
///     // Update the world with this tick. Input, the camera and menus go on outside.
///     # unreachable!("{tick:?}");
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct HitStop {
    left: Time,
}

impl HitStop {
    /// Holds still for that long from now. Holds do not add up: the longer one counts.
    pub fn hold(&mut self, length: Time) {
        self.left = self.left.max(length);
    }

    /// Gives the part of `tick` in which the world moves, if there is any.
    pub fn advance(&mut self, tick: Tick) -> Option<Tick> {
        let held = self.left.min(tick.dt()).max(Time::ZERO);
        self.left -= held;
        let free = 1.0 - held.as_secs_f64() / tick.dt().as_secs_f64();
        (held < tick.dt()).then(|| if held == Time::ZERO { tick } else { tick.scaled(free) })
    }
}
