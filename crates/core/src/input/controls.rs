//! Sets of the things that a player can work, for a program that plays a game.

use std::ops::{BitAnd, BitOr, BitXor};

use super::button::{CODES, PADS, pad_codes};
use super::{Binding, Button, Scroll, Tilt};

// A button's number is its code, and the others follow.
const FIRST_TILT: u16 = CODES;
const TILTS: u16 = Tilt::ALL.len() as u16;
const FIRST_SCROLL: u16 = FIRST_TILT + TILTS * PADS as u16;
pub(super) const CURSOR: u16 = FIRST_SCROLL + Scroll::ALL.len() as u16;
pub(super) const TEXT: u16 = CURSOR + 1;
const NO_CONTROL: u16 = u16::MAX;
pub(super) const WORDS: usize = TEXT as usize / 64 + 1;

/// A set of keys, buttons, and directions of sticks and of the wheel. Each gamepad has its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Controls(pub(super) [u64; WORDS]);

impl Controls {
    /// The empty set.
    pub const NONE: Self = Self([0; WORDS]);
    /// The place of the mouse. Logic can ask about it, though it cannot be held.
    pub const CURSOR: Self = Self::single(CURSOR);
    /// Typed text. Logic can ask about it, though it cannot be held.
    pub const TEXT: Self = Self::single(TEXT);

    /// That one control. `pad` matters only to a gamepad's, and one that does not exist has none.
    #[inline]
    pub fn of(binding: impl Into<Binding>, pad: usize) -> Self {
        Self::single(number_of(binding.into(), pad))
    }

    /// How many controls it has.
    #[inline]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether it has none.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    /// Whether the two have a control in common.
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// Those that `other` does not have.
    #[must_use]
    #[inline]
    pub fn without(self, other: Self) -> Self {
        self ^ (self & other)
    }

    /// Each control, as a set of its own.
    #[inline]
    pub fn each(self) -> impl Iterator<Item = Self> {
        self.numbers().map(Self::single)
    }

    /// Those of gamepad 0, as they are on `pad`.
    pub(super) fn moved_to_pad(self, pad: usize) -> Self {
        let own = self.bindings().filter(|&(binding, on)| binding.is_on_pad() && on == 0);
        own.fold(Self::NONE, |all, (binding, _)| all | Self::of(binding, pad))
    }

    /// Each control that can be held, with its gamepad.
    pub(super) fn bindings(self) -> impl Iterator<Item = (Binding, usize)> {
        self.numbers().filter_map(binding_of)
    }

    #[inline]
    const fn single(number: u16) -> Self {
        let mut words = [0; WORDS];
        if number != NO_CONTROL {
            words[number as usize / 64] = 1 << (number % 64);
        }
        Self(words)
    }

    #[inline]
    fn numbers(self) -> impl Iterator<Item = u16> {
        (0..).zip(self.0).flat_map(|(index, word)| {
            let rests = std::iter::successors(Some(word), |&rest| Some(rest & rest.wrapping_sub(1)));
            rests.take_while(|&rest| rest != 0).map(move |rest| index * 64 + rest.trailing_zeros() as u16)
        })
    }
}

#[inline]
pub(super) fn number_of(binding: Binding, pad: usize) -> u16 {
    match binding {
        Binding::Button(Button::Pad(_)) | Binding::Stick(_) if pad >= PADS => NO_CONTROL,
        Binding::Button(button) => button.code(pad),
        Binding::Stick(tilt) => FIRST_TILT + TILTS * pad as u16 + tilt as u16,
        Binding::Wheel(scroll) => FIRST_SCROLL + scroll as u16,
    }
}

/// With its gamepad.
fn binding_of(number: u16) -> Option<(Binding, usize)> {
    let index = usize::from(number);
    match number {
        ..FIRST_TILT => {
            let pad = (0..PADS).position(|pad| pad_codes(pad).contains(&number)).unwrap_or(0);
            Some((Button::of_code(number, pad)?.into(), pad))
        }
        FIRST_TILT..FIRST_SCROLL => {
            let place = index - usize::from(FIRST_TILT);
            Some((Tilt::ALL[place % Tilt::ALL.len()].into(), place / Tilt::ALL.len()))
        }
        _ => Some(((*Scroll::ALL.get(index - usize::from(FIRST_SCROLL))?).into(), 0)),
    }
}

macro_rules! operators {
    ($($name:ident::$method:ident),*) => {$(
        impl $name for Controls {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|index| self.0[index].$method(other.0[index])))
            }
        }
    )*};
}

operators!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);
