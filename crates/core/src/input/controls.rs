//! Sets of the things that a player can work, for a program that plays a game.

use std::ops::{BitAnd, BitOr, BitXor};

use super::button::{CODES, PADS, pad_codes};
use super::{Binding, Button, Latch, PadAxis, PadButton, Scroll, Tilt};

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
        let own = self.numbers().filter_map(binding_of).filter(|&(binding, on)| binding.is_on_pad() && on == 0);
        own.fold(Self::NONE, |all, (binding, _)| all | Self::of(binding, pad))
    }

    /// Has the player hold these, who held `before`. The wheel turns a notch for each press.
    pub(crate) fn press_after(self, before: Self, latch: &mut Latch) {
        for (binding, pad) in (self ^ before).numbers().filter_map(binding_of) {
            let is_down = self.meets(Self::of(binding, pad));
            match binding {
                Binding::Button(button) => latch.set_button(button, pad, is_down),
                Binding::Wheel(scroll) if is_down => latch.turn_wheel(scroll.direction()),
                Binding::Stick(_) | Binding::Wheel(_) => {}
            }
            for axis in
                AXES.into_iter().filter(|&axis| binding.is_on_pad() && ways(axis).iter().any(|way| way.0 == binding))
            {
                let held = ways(axis).iter().filter(|(way, _)| self.meets(Self::of(*way, pad)));
                latch.tilt(pad, axis, held.map(|(_, value)| value).sum());
            }
        }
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

const AXES: [PadAxis; 6] =
    [PadAxis::LeftX, PadAxis::LeftY, PadAxis::RightX, PadAxis::RightY, PadAxis::LeftTrigger, PadAxis::RightTrigger];

/// The controls that move `axis`, each with the value that it gives.
pub(super) fn ways(axis: PadAxis) -> &'static [(Binding, f32)] {
    use Binding::Stick;
    match axis {
        PadAxis::LeftX => &[(Stick(Tilt::LeftStickLeft), -1.0), (Stick(Tilt::LeftStickRight), 1.0)],
        PadAxis::LeftY => &[(Stick(Tilt::LeftStickUp), -1.0), (Stick(Tilt::LeftStickDown), 1.0)],
        PadAxis::RightX => &[(Stick(Tilt::RightStickLeft), -1.0), (Stick(Tilt::RightStickRight), 1.0)],
        PadAxis::RightY => &[(Stick(Tilt::RightStickUp), -1.0), (Stick(Tilt::RightStickDown), 1.0)],
        PadAxis::LeftTrigger => &[(Binding::Button(Button::Pad(PadButton::LeftTrigger)), 1.0)],
        PadAxis::RightTrigger => &[(Binding::Button(Button::Pad(PadButton::RightTrigger)), 1.0)],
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
