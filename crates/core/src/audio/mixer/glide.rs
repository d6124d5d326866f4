//! Values that change over a fade.

use kira::Decibels;

use crate::time::Time;

/// A change that took no time would click.
const SHORTEST_FADE: Time = Time::from_millis(5);
/// A fade from or to silence spans 60 dB. Bent by this power, it is 3 dB down at its middle, so a cross-fade has no hole.
const FADE_POWER: f32 = 4.317;

#[derive(Clone, Copy)]
pub(super) enum Fade {
    Over(Time),
    /// With no glide at all, for when nothing can be heard to click.
    Jump,
}

/// A value at the start of a block and at its end.
#[derive(Clone, Copy)]
pub(super) struct Ramp {
    pub(super) from: f32,
    pub(super) to: f32,
}

impl Ramp {
    /// At that sample of a block of `length`.
    #[inline]
    pub(super) fn at(self, index: usize, length: usize) -> f32 {
        self.from + (self.to - self.from) * ((index + 1) as f32 / length as f32)
    }

    pub(super) fn times(self, other: Self) -> Self {
        Self { from: self.from * other.from, to: self.to * other.to }
    }
}

#[derive(Clone, Copy)]
enum Curve {
    Even,
    Rising,
    Falling,
}

pub(super) struct Glide {
    from: f32,
    to: f32,
    curve: Curve,
    length: Time,
    elapsed_secs: f64,
}

impl Glide {
    pub(super) fn at(value: f32) -> Self {
        Self { from: value, to: value, curve: Curve::Even, length: Time::ZERO, elapsed_secs: 0.0 }
    }

    pub(super) fn set(&mut self, to: f32, fade: Fade) {
        self.set_along(Curve::Even, to, fade);
    }

    /// Does nothing if it is on its way to `to` already, and no slower.
    fn set_along(&mut self, curve: Curve, to: f32, fade: Fade) {
        let length = match fade {
            Fade::Over(length) => length.max(SHORTEST_FADE),
            Fade::Jump => Time::ZERO,
        };
        if to != self.to || length < self.length {
            *self = Self { from: self.value(), to, curve, length, elapsed_secs: 0.0 };
        }
    }

    pub(super) fn advance(&mut self, seconds: f64) -> Ramp {
        let from = self.value();
        self.elapsed_secs += seconds;
        Ramp { from, to: self.value() }
    }

    fn value(&self) -> f32 {
        if self.has_arrived() {
            return self.to;
        }
        let progress = (self.elapsed_secs / self.length.as_secs_f64()) as f32;
        let share = match self.curve {
            Curve::Even => progress,
            Curve::Rising => 1.0 - (1.0 - progress).powf(FADE_POWER),
            Curve::Falling => progress.powf(FADE_POWER),
        };
        self.from + (self.to - self.from) * share
    }

    fn has_arrived(&self) -> bool {
        self.elapsed_secs >= self.length.as_secs_f64()
    }
}

/// A factor for samples, which glides in decibels.
pub(super) struct Gain(Glide);

impl Gain {
    pub(super) fn at(volume: f32) -> Self {
        Self(Glide::at(decibels(volume)))
    }

    pub(super) fn set(&mut self, volume: f32, fade: Fade) {
        let to = decibels(volume);
        let curve = if to == Decibels::SILENCE.0 {
            Curve::Falling
        } else if self.0.to == Decibels::SILENCE.0 {
            Curve::Rising
        } else {
            Curve::Even
        };
        self.0.set_along(curve, to, fade);
    }

    pub(super) fn advance(&mut self, seconds: f64) -> Ramp {
        let Ramp { from, to } = self.0.advance(seconds);
        Ramp { from: Decibels(from).as_amplitude(), to: Decibels(to).as_amplitude() }
    }

    /// The factor that it has once its fade is over.
    pub(super) fn target(&self) -> f32 {
        Decibels(self.0.to).as_amplitude()
    }

    /// Whether it has faded to silence.
    pub(super) fn is_shut(&self) -> bool {
        self.0.to == Decibels::SILENCE.0 && (self.0.has_arrived() || self.0.from == self.0.to)
    }
}

fn decibels(volume: f32) -> f32 {
    (20.0 * volume.log10()).max(Decibels::SILENCE.0)
}
