use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, Vec4};

use super::Time;

/// A value that has points in between.
///
/// ```
/// # use truetick_core::*;
/// #[derive(Clone)]
/// struct Ring {
///     radius: f32,
///     color: Color,
/// }
///
/// impl Lerp for Ring {
///     fn interpolate(&self, to: &Self, t: f32) -> Self {
///         Self { radius: self.radius.interpolate(&to.radius, t), color: self.color.interpolate(&to.color, t) }
///     }
/// }
/// ```
pub trait Lerp: Clone {
    /// `self` at `t` = 0 and `to` at `t` = 1. An easing that overshoots passes a `t` outside that range.
    #[must_use]
    fn interpolate(&self, to: &Self, t: f32) -> Self;
}

macro_rules! linear {
    ($($value:ty: $scalar:ty),*) => {$(
        impl Lerp for $value {
            #[inline]
            fn interpolate(&self, to: &Self, t: f32) -> Self {
                // This form is exact at 0 and between equal values; the test makes it exact at 1.
                if t == 1.0 { *to } else { *self + (*to - *self) * <$scalar>::from(t) }
            }
        }
    )*};
}
linear!(f32: f32, f64: f64, Vec2: f32, Vec3: f32, Vec4: f32);

impl Lerp for Time {
    fn interpolate(&self, to: &Self, t: f32) -> Self {
        *self + (*to - *self).scaled(t.into())
    }
}

impl<A: Lerp, B: Lerp> Lerp for (A, B) {
    fn interpolate(&self, to: &Self, t: f32) -> Self {
        (self.0.interpolate(&to.0, t), self.1.interpolate(&to.1, t))
    }
}

impl<T: Lerp, const N: usize> Lerp for [T; N] {
    fn interpolate(&self, to: &Self, t: f32) -> Self {
        std::array::from_fn(|index| self[index].interpolate(&to[index], t))
    }
}

/// A direction, clockwise. It interpolates along the shortest arc: from 350° to 10° it passes 0°.
///
/// To author whole turns, use an `f32`, which goes the long way.
///
/// ```
/// # use truetick_core::*;
/// let turn = Angle::from_degrees(350.0).arc_to(Angle::from_degrees(10.0));
/// assert_eq!(turn.to_degrees().round(), 20.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
pub struct Angle(f32);

impl Angle {
    /// No rotation.
    pub const ZERO: Self = Self(0.0);

    /// From radians.
    pub const fn from_radians(radians: f32) -> Self {
        Self(radians)
    }

    /// From degrees.
    pub const fn from_degrees(degrees: f32) -> Self {
        Self(degrees.to_radians())
    }

    /// In radians, with any whole turns that it was given.
    pub const fn radians(self) -> f32 {
        self.0
    }

    /// In degrees, with any whole turns that it was given.
    pub const fn degrees(self) -> f32 {
        self.0.to_degrees()
    }

    /// The shortest turn to `to`, in radians from −π to π.
    pub fn arc_to(self, to: Self) -> f32 {
        let turn = (to.0 - self.0).rem_euclid(TAU);
        if turn > PI { turn - TAU } else { turn }
    }
}

impl Lerp for Angle {
    fn interpolate(&self, to: &Self, t: f32) -> Self {
        if t == 1.0 { *to } else { Self(self.0 + self.arc_to(*to) * t) }
    }
}
