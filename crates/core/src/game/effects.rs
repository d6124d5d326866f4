//! What a tick asks of the world outside. It only fills an outbox, which its run commits afterwards.

use glam::UVec2;

use super::Cursor;
use super::config::MatchRequest;
use super::saves::SaveChange;
use super::state::Moment;
use crate::audio::Command;
use crate::picture::{Image, Rect};

pub(super) enum Effect {
    Sound(Command, Moment),
    Save(SaveChange),
    Window(WindowRequest),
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
    /// A new size, before the HiDPI factor.
    Size(UVec2),
    /// A new icon.
    Icon(Image),
    /// Where text is typed, in canvas pixels, or that none is.
    TextInput(Option<Rect>),
}
