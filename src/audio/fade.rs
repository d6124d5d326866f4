//! The shapes of fades, as kira's tweens.

use std::time::Duration;

use kira::{Decibels, Easing, Tween};

use crate::time::Time;

/// A change that took no time would click.
const SHORTEST_FADE: Duration = Duration::from_millis(5);
/// kira fades through 60 dB. Bent by this power, a fade is 3 dB down at its middle, so a cross-fade has no hole.
const FADE_POWER: f64 = 4.317;

/// The value that a level was last sent towards.
pub(super) struct Aim {
    value: f32,
    fade: Time,
}

impl Aim {
    pub(super) fn at(value: f32) -> Self {
        Self { value, fade: Time::ZERO }
    }

    /// The old value, or `None` if the level is on its way to `value` already, and no slower.
    pub(super) fn change(&mut self, value: f32, fade: Time) -> Option<f32> {
        (value != self.value || fade < self.fade).then(|| std::mem::replace(self, Self { value, fade }).value)
    }
}

pub(super) fn decibels(volume: f32) -> Decibels {
    Decibels((20.0 * volume.log10()).max(Decibels::SILENCE.0))
}

pub(super) fn even(fade: Time) -> Tween {
    let duration = Duration::from_secs_f64(fade.max(Time::ZERO).as_secs_f64());
    Tween { duration: duration.max(SHORTEST_FADE), ..Tween::default() }
}

pub(super) fn rising(fade: Time) -> Tween {
    Tween { easing: Easing::OutPowf(FADE_POWER), ..even(fade) }
}

pub(super) fn falling(fade: Time) -> Tween {
    Tween { easing: Easing::InPowf(FADE_POWER), ..even(fade) }
}

pub(super) fn between(from: f32, to: f32, fade: Time) -> Tween {
    match (from, to) {
        (0.0, _) => rising(fade),
        (_, 0.0) => falling(fade),
        _ => even(fade),
    }
}
