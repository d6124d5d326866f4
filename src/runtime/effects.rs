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

pub(super) enum WindowRequest {
    Title(String),
    Fullscreen(bool),
    Vsync(bool),
    Cursor(Cursor),
    /// Before the HiDPI factor.
    Size(UVec2),
    Icon(Image),
    /// In canvas pixels.
    TextInput(Option<Rect>),
}
