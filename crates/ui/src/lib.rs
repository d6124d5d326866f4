//! Menus for [truetick](https://docs.rs/truetick), for keys, pads, the mouse and fingers. [`Ui`] has an example.
//!
//! A menu is declared in `update` and drawn in `render`, and all of it is one value. So it replays, rewinds and plays in a
//! match, as the rest of a game does.

#![forbid(unsafe_code)]
#![deny(missing_docs)]
#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "examples/clippy.toml is for games")]

mod arrange;
mod builder;
mod describe;
mod draw;
mod layout;
mod memory;
mod navigate;
mod node;
mod pointer;
mod seat;
mod theme;
mod touch_controls;
mod ui;
mod widgets;

pub use builder::{Response, Widgets};
pub use layout::{Layout, Length};
pub use node::{Look, Sense};
pub use theme::Theme;
pub use touch_controls::TouchControls;
pub use ui::Ui;
