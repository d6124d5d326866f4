use glam::{Vec2, Vec3, Vec4};

use crate::time::{Angle, Lerp};

/// A value that can be moved by the difference between two others: what additive mixing and smooth paths need.
///
/// ```
/// # use truetick_core::*;
/// // Half of the way from 10 to 14 is added to 100.
/// assert_eq!(100.0_f32.add_offset(&14.0, &10.0, 0.5), 102.0);
/// ```
pub trait Blend: Lerp {
    /// `self + (value - rest) * weight`.
    #[must_use]
    fn add_offset(&self, value: &Self, rest: &Self, weight: f32) -> Self;
}

macro_rules! linear {
    ($($value:ty: $scalar:ty),*) => {$(
        impl Blend for $value {
            fn add_offset(&self, value: &Self, rest: &Self, weight: f32) -> Self {
                *self + (*value - *rest) * <$scalar>::from(weight)
            }
        }
    )*};
}
linear!(f32: f32, f64: f64, Vec2: f32, Vec3: f32, Vec4: f32);

impl Blend for Angle {
    fn add_offset(&self, value: &Self, rest: &Self, weight: f32) -> Self {
        Self::from_radians(self.radians() + rest.arc_to(*value) * weight)
    }
}

impl<A: Blend, B: Blend> Blend for (A, B) {
    fn add_offset(&self, value: &Self, rest: &Self, weight: f32) -> Self {
        (self.0.add_offset(&value.0, &rest.0, weight), self.1.add_offset(&value.1, &rest.1, weight))
    }
}

impl<T: Blend, const N: usize> Blend for [T; N] {
    fn add_offset(&self, value: &Self, rest: &Self, weight: f32) -> Self {
        std::array::from_fn(|index| self[index].add_offset(&value[index], &rest[index], weight))
    }
}
