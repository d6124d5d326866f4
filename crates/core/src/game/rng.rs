//! Recordings depend on every number that comes out of this file: none of it may ever change.

use std::ops::{Range, RangeInclusive};

use glam::Vec2;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng as _;
use serde::de::value::SeqDeserializer;
use serde::{Deserialize, Deserializer, Serialize, de};

/// Seeded random numbers (PCG32), the same on every platform and in every version. A saved one goes on where it was.
///
/// ```
/// # use truetick_core::*;
/// let mut rng = Rng::new(7);
/// let roll = rng.range(1..=6);
/// let place = rng.range(Vec2::ZERO..vec2(640.0, 360.0));
/// assert_eq!(Rng::new(7).range(1..=6), roll);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Rng(Pcg32);

impl<'de> Deserialize<'de> for Rng {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(rename = "Lcg64Xsh32", expecting = "the state of an Rng")]
        struct Saved {
            state: u64,
            increment: u64,
        }
        let Saved { state, increment } = Saved::deserialize(deserializer)?;
        // With an even one the stream can be all zeros, from which `range` would draw for ever.
        if increment.is_multiple_of(2) {
            return Err(de::Error::custom("the increment of an Rng must be odd"));
        }
        Pcg32::deserialize(SeqDeserializer::new([state, increment].into_iter())).map(Self)
    }
}

/// A range that [`Rng::range`] can draw from: `a..b` or `a..=b` of integers, floats or `Vec2`. Sealed.
///
/// [`Rng`] has an example.
pub trait RandomRange<T>: Within<T> {}

impl<T, R: Within<T>> RandomRange<T> for R {}

pub trait Within<T> {
    fn draw(self, rng: &mut Rng) -> T;
}

pub trait Uniform: Copy {
    fn between(start: Self, end: Self, holds_end: bool, rng: &mut Rng) -> Self;
}

// One implementation for all element types lets `0.0..1.0` take its type from how the result is used.
impl<T: Uniform> Within<T> for Range<T> {
    fn draw(self, rng: &mut Rng) -> T {
        T::between(self.start, self.end, false, rng)
    }
}

impl<T: Uniform> Within<T> for RangeInclusive<T> {
    fn draw(self, rng: &mut Rng) -> T {
        T::between(*self.start(), *self.end(), true, rng)
    }
}

impl Rng {
    /// The stream that belongs to `seed`.
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, 54))
    }

    /// A stream of its own. Give one to effects, and drawing more from it leaves the rest of the game as it was.
    #[must_use]
    pub fn fork(&mut self) -> Self {
        Self(Pcg32::new(self.u64(), self.u64()))
    }

    /// Any `u32`.
    #[inline]
    pub fn u32(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// Any `u64`.
    #[inline]
    pub fn u64(&mut self) -> u64 {
        u64::from(self.u32()) | u64::from(self.u32()) << 32
    }

    /// From 0 up to, but not including, 1.
    #[inline]
    pub fn f32(&mut self) -> f32 {
        (self.u32() >> 8) as f32 / (1 << 24) as f32
    }

    /// From 0 up to, but not including, 1.
    pub fn f64(&mut self) -> f64 {
        (self.u64() >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// A value in `range`, each as likely as the next. An empty range gives its start.
    pub fn range<T>(&mut self, range: impl RandomRange<T>) -> T {
        range.draw(self)
    }

    /// True with that probability, from 0 to 1.
    pub fn chance(&mut self, probability: f64) -> bool {
        self.f64() < probability
    }

    /// A vector of length 1, pointing anywhere.
    pub fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.f32() * std::f32::consts::TAU)
    }

    /// One of `items`, or `None` if there are none.
    pub fn choose<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.range(0..items.len()))
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.range(0..=last));
        }
    }

    /// Lemire's method: the high half of a product, drawn again in the rare cases that would bias it.
    #[inline]
    fn below(&mut self, count: i128) -> i128 {
        let count = count.max(1) as u128;
        loop {
            let product = u128::from(self.u64()) * count;
            let low = u128::from(product as u64);
            if low >= count || low >= (1 << 64) % count {
                return (product >> 64) as i128;
            }
        }
    }
}

macro_rules! integers {
    ($($int:ty),*) => {$(
        impl Uniform for $int {
            #[inline]
            fn between(start: Self, end: Self, holds_end: bool, rng: &mut Rng) -> Self {
                (start as i128 + rng.below(end as i128 - start as i128 + i128::from(holds_end))) as Self
            }
        }
    )*};
}
integers!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);

macro_rules! floats {
    ($($float:ident),*) => {$(
        impl Uniform for $float {
            #[inline]
            fn between(start: Self, end: Self, holds_end: bool, rng: &mut Rng) -> Self {
                let end = if holds_end { end } else { end.next_down() };
                (start + (end - start) * rng.$float()).min(end).max(start)
            }
        }
    )*};
}
floats!(f32, f64);

impl Uniform for Vec2 {
    fn between(start: Self, end: Self, holds_end: bool, rng: &mut Rng) -> Self {
        Self::new(f32::between(start.x, end.x, holds_end, rng), f32::between(start.y, end.y, holds_end, rng))
    }
}
