use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Alpha, Lerp, Tick, TickStamp};

/// A value that logic changes in ticks and frames read in between.
///
/// It keeps its state from before and after the tick that last changed it. Once a tick passes without a change,
/// it stands still.
///
/// ```
/// # use truetick_core as truetick;
/// use truetick::prelude::*;
///
/// let tick = Tick::new(0, 60);
/// let mut x = Smooth::new(0.0_f32);
/// *x.edit(tick) += 100.0;
/// assert_eq!(x.at(Alpha::new(tick, 0.25)), 25.0);
/// assert_eq!(x.at(Alpha::new(Tick::new(1, 60), 0.25)), 100.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Smooth<T> {
    before: T,
    now: T,
    stamp: TickStamp,
}

impl<T: Lerp> Smooth<T> {
    /// At rest at `value`.
    pub fn new(value: T) -> Self {
        Self { before: value.clone(), now: value, stamp: TickStamp::NEVER }
    }

    /// The newest value: the one for logic.
    pub fn get(&self) -> T {
        self.now.clone()
    }

    /// Moves to `value` in the course of `tick`.
    pub fn set(&mut self, tick: Tick, value: T) {
        *self.edit(tick) = value;
    }

    /// The value, to change in the course of `tick`.
    #[inline]
    pub fn edit(&mut self, tick: Tick) -> &mut T {
        if self.stamp != TickStamp::of(tick) {
            self.stamp = TickStamp::of(tick);
            self.before.clone_from(&self.now);
        }
        &mut self.now
    }

    /// Jumps to `value`: no frame shows it on the way.
    pub fn teleport(&mut self, value: T) {
        *self = Self::new(value);
    }

    /// The value to draw.
    #[inline]
    pub fn at(&self, alpha: Alpha) -> T {
        match alpha.within(self.stamp) {
            Some(fraction) => self.before.interpolate(&self.now, fraction),
            None => self.now.clone(),
        }
    }
}

/// As its newest value.
impl<T: Serialize> Serialize for Smooth<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.now.serialize(serializer)
    }
}

/// At rest.
impl<'de, T: Lerp + Deserialize<'de>> Deserialize<'de> for Smooth<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(deserializer).map(Self::new)
    }
}
