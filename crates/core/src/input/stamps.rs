//! When, inside a tick or before it, each button changed.

use serde::{Deserialize, Serialize};

use crate::time::Time;

/// So many changes in one tick have a time of their own. Any more have the tick's start.
pub(super) const MOST_STAMPS: usize = 16;

/// A time from the start of the tick that sees it. It reaches three seconds back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Offset(pub(crate) i32);

impl Offset {
    pub(crate) const NONE: Self = Self(0);

    /// A `time` after the tick's `end` is taken as that.
    pub(super) fn of(time: Time, start: Time, end: Time) -> Self {
        Self((time.min(end) - start).as_units().clamp(i32::MIN.into(), i32::MAX.into()) as i32)
    }

    /// Only the low bits of a time are sent to other machines, whose tick for it is a later one.
    pub(super) fn low_bits(self, start: Time) -> i32 {
        (start.as_units() as i32).wrapping_add(self.0)
    }

    pub(super) fn from_low_bits(bits: i32, start: Time, end: Time) -> Self {
        Self::of(start + Time::from_units(bits.wrapping_sub(start.as_units() as i32).into()), start, end)
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Stamps {
    /// The game time at which the tick starts.
    start: Time,
    count: u8,
    codes: [u16; MOST_STAMPS],
    offsets: [Offset; MOST_STAMPS],
}

impl Stamps {
    #[inline]
    pub(super) fn begin_tick(&mut self, start: Time) {
        self.start = start;
        self.count = 0;
    }

    pub(super) fn start(&self) -> Time {
        self.start
    }

    pub(super) fn is_full(&self) -> bool {
        usize::from(self.count) == MOST_STAMPS
    }

    pub(super) fn add(&mut self, code: u16, offset: Offset) {
        if offset != Offset::NONE && !self.is_full() {
            self.codes[usize::from(self.count)] = code;
            self.offsets[usize::from(self.count)] = offset;
            self.count += 1;
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (u16, Offset)> {
        self.codes.into_iter().zip(self.offsets).take(self.count.into())
    }

    pub(super) fn offset_of(&self, code: u16) -> Offset {
        self.iter().find(|&(known, _)| known == code).map_or(Offset::NONE, |(_, offset)| offset)
    }

    pub(super) fn time_of(&self, code: u16) -> Time {
        self.start + Time::from_units(self.offset_of(code).0.into())
    }
}
