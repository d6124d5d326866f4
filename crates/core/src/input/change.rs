use glam::Vec2;

use super::{Key, Offset, PadKind};

/// One thing that happened. A change that names no button, pad or axis does nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Change {
    /// `code` is `Button::code`.
    Button {
        code: u16,
        down: bool,
        offset: Offset,
    },
    /// In canvas pixels; `None` when it leaves the window.
    Cursor(Option<Vec2>),
    /// In canvas pixels; `None` when it is lifted.
    Touch {
        finger: u8,
        place: Option<Vec2>,
    },
    /// In notches.
    Wheel(Vec2),
    Text(char),
    /// `axis` is a `PadAxis`; `i16::MAX` is full tilt.
    Axis {
        pad: u8,
        axis: u8,
        value: i16,
    },
    Pad {
        pad: u8,
        connected: bool,
    },
    PadKind {
        pad: u8,
        kind: PadKind,
    },
    /// The player has turned to that pad, or else to the keyboard and the mouse.
    LastPad(Option<u8>),
    /// The corners of what the window shows, in canvas pixels, if that is more than the canvas.
    Visible(Option<[Vec2; 2]>),
    /// The corners of the part of it that nothing hides, if something does.
    Safe(Option<[Vec2; 2]>),
    CloseRequest,
    Focus(bool),
    Fullscreen(bool),
}

impl Change {
    /// One with no time of its own.
    pub(crate) fn button(code: u16, down: bool) -> Self {
        Self::Button { code, down, offset: Offset::NONE }
    }

    pub(crate) fn pressed_key(self) -> Option<Key> {
        let Self::Button { code, down: true, .. } = self else { return None };
        Key::ALL.get(usize::from(code)).copied()
    }

    /// Of the control characters, only backspace is typed.
    pub(super) fn typing(text: &str) -> impl Iterator<Item = Self> {
        text.chars().filter(|&letter| !letter.is_control() || letter == '\u{8}').map(Self::Text)
    }
}
