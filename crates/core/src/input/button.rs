//! Everything that can be pressed. Recordings store these numbers: add to the end of an enum, and never reorder one.

listed! {
    /// A key, by its position on the keyboard: `W`, `A`, `S` and `D` form the same cluster under every layout.
    ///
    /// The names are those of a US keyboard. For the characters that were typed, see [`Input::text`](super::Input::text).
    ///
    /// [`Input`](crate::Input) has an example.
    pub enum Key {
        A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z, Digit0, Digit1, Digit2, Digit3,
        Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Left, Right, Up, Down, Space, Enter, Escape, Tab, Backspace,
        Delete, Insert, Home, End, PageUp, PageDown, ShiftLeft, ShiftRight, ControlLeft, ControlRight, AltLeft,
        AltRight, SuperLeft, SuperRight, CapsLock, Minus, Equal, BracketLeft, BracketRight, Backslash, Semicolon, Quote,
        Backquote, Comma, Period, Slash, IntlBackslash, F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12, Numpad0,
        Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9, NumpadAdd, NumpadSubtract,
        NumpadMultiply, NumpadDivide, NumpadDecimal, NumpadEnter, NumLock, ScrollLock, PrintScreen, Pause, ContextMenu,
        IntlRo, IntlYen,
    }
}

listed! {
    /// A button of the mouse.
    ///
    /// [`Input`](crate::Input) has an example.
    pub enum MouseButton {
        Left,
        Right,
        Middle,
        Back,
        Forward,
    }
}

listed! {
    /// A button of a gamepad, by its position.
    ///
    /// [`Pad`](crate::Pad) has an example.
    pub enum PadButton {
        /// A on an Xbox pad, the cross on a PlayStation pad.
        South,
        East,
        West,
        North,
        Up,
        Down,
        Left,
        Right,
        LeftBumper,
        RightBumper,
        LeftTrigger,
        RightTrigger,
        LeftStick,
        RightStick,
        Select,
        Start,
        Guide,
    }
}

/// Anything that can be pressed. As text it is `Page Up`, `Mouse Left` or `Pad South`, which `parse` reads in any case.
///
/// ```
/// # use truetick_core::*;
/// assert_eq!("pad south".parse::<Button>().unwrap(), Button::Pad(PadButton::South));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Button {
    /// A key.
    Key(Key),
    /// A mouse button.
    Mouse(MouseButton),
    /// That button on any gamepad.
    Pad(PadButton),
}

/// How many gamepads count at once.
pub const PADS: usize = 4;
/// Of each pad.
pub(super) const AXES: usize = 6;

/// Stands for a key of which logic knows only that it went down.
pub(crate) const ANY_KEY: u16 = FIRST_MOUSE_CODE - 1;
const FIRST_MOUSE_CODE: u16 = 208;
const FIRST_PAD_CODE: u16 = 224;
const CODES_PER_PAD: u16 = 24;
/// Every button's code is below this.
pub(super) const CODES: u16 = FIRST_PAD_CODE + CODES_PER_PAD * PADS as u16;

impl Key {
    /// Whether layouts differ in what is printed on it.
    pub(crate) fn varies(self) -> bool {
        matches!(self, Self::IntlRo | Self::IntlYen)
            || self <= Self::Z
            || (Self::Minus..=Self::IntlBackslash).contains(&self)
    }
}

impl Button {
    pub(super) fn all() -> impl Iterator<Item = Self> + Clone {
        Key::all().map(Self::Key).chain(MouseButton::all().map(Self::Mouse)).chain(PadButton::all().map(Self::Pad))
    }

    /// Its number in an `Input` and in a recording. `pad` matters only to a gamepad's button.
    #[inline]
    pub(crate) fn code(self, pad: usize) -> u16 {
        match self {
            Self::Key(key) => key as u16,
            Self::Mouse(button) => FIRST_MOUSE_CODE + button as u16,
            Self::Pad(button) => pad_codes(pad).start + button as u16,
        }
    }

    /// The one that has that `code` on that `pad`.
    pub(super) fn of_code(code: u16, pad: usize) -> Option<Self> {
        match code {
            ..FIRST_MOUSE_CODE => Key::ALL.get(usize::from(code)).copied().map(Self::Key),
            FIRST_MOUSE_CODE..FIRST_PAD_CODE => {
                MouseButton::ALL.get(usize::from(code - FIRST_MOUSE_CODE)).copied().map(Self::Mouse)
            }
            _ => PadButton::ALL.get(usize::from(code - pad_codes(pad).start)).copied().map(Self::Pad),
        }
    }
}

pub(crate) fn is_key(code: u16) -> bool {
    code < FIRST_MOUSE_CODE
}

pub(super) fn mouse_codes() -> std::ops::Range<u16> {
    FIRST_MOUSE_CODE..FIRST_PAD_CODE
}

#[inline]
pub(super) fn pad_codes(pad: usize) -> std::ops::Range<u16> {
    let first = FIRST_PAD_CODE + CODES_PER_PAD * pad.min(PADS) as u16;
    first..first + CODES_PER_PAD
}

impl From<Key> for Button {
    #[inline]
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl From<MouseButton> for Button {
    #[inline]
    fn from(button: MouseButton) -> Self {
        Self::Mouse(button)
    }
}

impl From<PadButton> for Button {
    #[inline]
    fn from(button: PadButton) -> Self {
        Self::Pad(button)
    }
}

/// A set of button codes.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub(super) struct Buttons([u64; CODES.div_ceil(64) as usize]);

impl Buttons {
    #[inline]
    pub(super) fn has(&self, code: u16) -> bool {
        self.0.get(usize::from(code / 64)).is_some_and(|word| word >> (code % 64) & 1 == 1)
    }

    #[inline]
    pub(super) fn has_any(&self, button: Button) -> bool {
        (0..PADS).any(|pad| self.has(button.code(pad)))
    }

    pub(super) fn codes(self) -> impl Iterator<Item = u16> {
        (0..CODES).filter(move |&code| self.has(code))
    }

    pub(super) fn with(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] | other.0[index]))
    }

    pub(super) fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] & !other.0[index]))
    }

    pub(super) fn set(&mut self, code: u16, present: bool) {
        if let Some(word) = self.0.get_mut(usize::from(code / 64)) {
            *word = *word & !(1 << (code % 64)) | u64::from(present) << (code % 64);
        }
    }
}
