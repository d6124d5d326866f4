mod saved;

use std::fmt;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

/// A moment or a span of game time, counted in 1/705,600,000 s.
///
/// A millisecond, a frame at 24, 25 or 30 fps and a tick at 60, 120 or 144 Hz are whole numbers of that unit, so
/// sums of them never drift. Arithmetic saturates, at about 414 years either way. Serde writes it as seconds.
///
/// ```
/// # use truetick_core::*;
/// let second = (0..144).fold(Time::ZERO, |time, index| time + Tick::new(index, 144).dt());
/// assert_eq!(second, Time::from_secs(1));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(i64);

impl Time {
    /// No time.
    pub const ZERO: Self = Self(0);
    /// The longest time.
    pub const MAX: Self = Self(i64::MAX);
    /// How many of its units make a second.
    pub const UNITS_PER_SEC: i64 = 705_600_000;
    /// Added before cutting off, it rounds to the nearest unit. A whole half would round the number below 0.5 up.
    const NEARLY_HALF: f64 = 0.499_999_999_999_999_94;

    /// From a count of 1/705,600,000 s.
    #[inline]
    pub const fn from_units(units: i64) -> Self {
        Self(units)
    }

    /// From whole seconds.
    pub const fn from_secs(secs: i64) -> Self {
        Self(secs.saturating_mul(Self::UNITS_PER_SEC))
    }

    /// From whole milliseconds.
    pub const fn from_millis(millis: i64) -> Self {
        Self(millis.saturating_mul(Self::UNITS_PER_SEC / 1000))
    }

    /// From seconds, to the nearest unit. NaN gives zero.
    pub fn from_secs_f64(secs: f64) -> Self {
        Self(round(secs * Self::UNITS_PER_SEC as f64))
    }

    /// As a count of 1/705,600,000 s.
    #[inline]
    pub const fn as_units(self) -> i64 {
        self.0
    }

    /// In seconds.
    pub fn as_secs_f64(self) -> f64 {
        self.0 as f64 / Self::UNITS_PER_SEC as f64
    }

    /// In seconds. After an hour an `f32` is good to a quarter of a millisecond.
    pub fn as_secs_f32(self) -> f32 {
        self.as_secs_f64() as f32
    }

    /// This time multiplied by `factor`, to the nearest unit. NaN gives zero.
    #[inline]
    pub fn scaled(self, factor: f64) -> Self {
        Self(round(self.0 as f64 * factor))
    }

    /// Where this time falls in a loop of that `length`: from zero up to, but not including, the length. A length
    /// that is not above zero gives zero.
    ///
    /// `clip.sample(time.wrapped(clip.length()))` animates decoration that needs no `Playback` of its own.
    #[inline]
    pub const fn wrapped(self, length: Self) -> Self {
        if length.0 > 0 { Self(self.0.rem_euclid(length.0)) } else { Self::ZERO }
    }
}

/// Halves go away from zero. `f64::round` is a library call on baseline x86-64, and this runs for each sprite.
#[inline]
fn round(value: f64) -> i64 {
    (value + Time::NEARLY_HALF.copysign(value)) as i64
}

impl fmt::Debug for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}s", self.as_secs_f64())
    }
}

impl Add for Time {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Time {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl AddAssign for Time {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Time {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Neg for Time {
    type Output = Self;
    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

impl Mul<i64> for Time {
    type Output = Self;
    fn mul(self, count: i64) -> Self {
        Self(self.0.saturating_mul(count))
    }
}

/// Rounds toward zero. Dividing by zero saturates, and leaves no time as it is.
impl Div<i64> for Time {
    type Output = Self;
    fn div(self, count: i64) -> Self {
        if count == 0 { self.scaled(f64::INFINITY) } else { Self(self.0.saturating_div(count)) }
    }
}

impl std::iter::Sum for Time {
    fn sum<I: Iterator<Item = Self>>(times: I) -> Self {
        times.fold(Self::ZERO, Add::add)
    }
}
