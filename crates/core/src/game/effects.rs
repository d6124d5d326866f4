//! What a tick asks of the world outside. It only fills an outbox, which its run commits afterwards.

use glam::{UVec2, Vec2};

use super::Cursor;
use super::config::MatchRequest;
use super::saves::SaveChange;
use super::state::Moment;
use crate::audio::Command;
use crate::draw::Scaling;
use crate::picture::{Image, Rect};
use crate::time::Time;

pub(super) enum Effect {
    Sound(Command, Moment),
    Save(SaveChange),
    Window(WindowRequest),
    Rumble(Rumble),
    Call(Box<dyn FnOnce()>),
    Restart(Restart),
    Quit,
}

/// Why the game is to begin again from `App::init`.
#[derive(Debug)]
pub(super) enum Restart {
    Alone,
    Match(MatchRequest),
    /// Alone, since a match has failed for that cause.
    Failed(String),
}

/// What logic asks of the window.
#[derive(Debug)]
pub enum WindowRequest {
    /// A new title.
    Title(String),
    /// To enter fullscreen, or to leave it.
    Fullscreen(bool),
    /// Whether frames wait for the display.
    Vsync(bool),
    /// The look of the mouse's pointer.
    Cursor(Cursor),
    /// A picture for the pointer, and the point in it that points.
    CursorImage(Image, Vec2),
    /// Whether the pointer stays in the window.
    CursorConfined(bool),
    /// Another way to scale the canvas. The driver has taken it up already.
    Scaling(Scaling),
    /// The most frames a second.
    MaxFps(Option<u32>),
    /// A new size, before the HiDPI factor.
    Size(UVec2),
    /// A new icon.
    Icon(Image),
    /// Where text is typed, in canvas pixels, or that none is.
    TextInput(Option<Rect>),
    /// Text for the clipboard.
    Copy(String),
}

/// What [`Context::rumble`](super::Context::rumble) has asked of a gamepad.
///
/// ```
/// # use truetick_core::*;
/// fn has_shaken_hard<A: App>(game: &mut Headless<A>) -> bool {
///     game.take_rumbles().iter().any(|rumble| rumble.strong > 0.5)
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rumble {
    /// The index of a pad of this machine.
    pub pad: usize,
    /// The strength of its slow, heavy motor, from 0 to 1.
    pub strong: f32,
    /// That of its fast, light one.
    pub weak: f32,
    /// How long it lasts.
    pub length: Time,
}

impl Effect {
    /// Whether it belongs only to a tick that is happening now, and not to one that is run again from its input.
    pub(super) fn is_momentary(&self) -> bool {
        matches!(self, Self::Rumble(_) | Self::Call(_) | Self::Window(WindowRequest::Copy(_)))
    }
}
