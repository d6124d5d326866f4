//! What a frame tells a screen reader.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::picture::Rect;

/// One thing on the screen, for [`Frame::describe`](super::Frame::describe).
///
/// ```
/// # use truetick_core::*;
/// fn is_sound_on<A: App>(game: &mut Headless<A>) -> bool {
///     game.describe().iter().any(|element| &*element.label == "Sound" && element.role == Role::Checkbox(true))
/// }
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Element {
    /// It is the same in each frame. A [`ReaderRequest`] names it.
    pub id: u64,
    /// The element that it lies in, which must have been described before it.
    pub parent: Option<u64>,
    /// What kind of thing it is.
    pub role: Role,
    /// Its name, or the words of a text.
    pub label: Arc<str>,
    /// What it is set to, in words.
    pub value: String,
    /// Where it is.
    pub rect: Rect,
    /// Whether keys go to it.
    pub is_focused: bool,
    /// Whether it takes no input for now.
    pub is_disabled: bool,
}

/// What kind of thing an [`Element`] is.
///
/// [`Element`] has an example.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Role {
    /// Words to read.
    #[default]
    Text,
    /// A title.
    Heading,
    /// Something to press.
    Button,
    /// A box, and whether it is ticked.
    Checkbox(bool),
    /// A tab, and whether it is the chosen one.
    Tab(bool),
    /// A number in a range.
    Slider {
        /// The number.
        value: f32,
        /// The start of the range.
        low: f32,
        /// Its end.
        high: f32,
    },
    /// One of several options.
    Choice,
    /// A line to type in.
    TextField,
    /// A bar, and the share of it that is filled.
    Progress(f32),
    /// A part that holds others.
    Group,
    /// A part that holds the focus.
    Dialog,
}

/// What a screen reader asks of an [`Element`]. Logic gets it from [`Context::reader_requests`](crate::Context::reader_requests).
///
/// ```
/// # use truetick_core::*;
/// fn is_pressed_by_reader(ctx: &Context, element: u64) -> bool {
///     ctx.reader_requests().any(|(_, id, request)| id == element && request == ReaderRequest::Press)
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ReaderRequest {
    /// To have the focus.
    Focus,
    /// To be pressed.
    Press,
    /// To go one step up.
    Increase,
    /// To go one step down.
    Decrease,
}
