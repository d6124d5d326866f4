//! Text in any script, from TrueType, OpenType and bitmap fonts.
//!
//! A [`Text`] is laid out the same on every display, so logic can [measure](Text::measure) it. Each glyph is then
//! rasterised at the display's own resolution and drawn as a sprite. Both steps are cached, so make a `Text` anew in each
//! frame.
//!
//! ```
//! # mod truetick { pub mod prelude { pub use {truetick_core::prelude::*, truetick_text::*}; } }
//! use truetick::prelude::*;
//!
//! let title = Text::new("Game over").size(48.0).align(Align::Center).outline(2.0, Color::BLACK);
//! assert!(title.measure().x > Text::new("Game").size(48.0).measure().x);
//! # let _ = |frame: &mut Frame| {
//! frame.draw(title.at(frame.size() / 2.0)); // in `render`
//! # };
//! ```

#![forbid(unsafe_code)]
#![deny(missing_docs)]
#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "examples/clippy.toml is for games")]

mod cache;
mod characters;
mod font;
mod layout;
mod letter;
mod limits;
mod load;
mod paint;
mod span;
mod text;

pub use font::Font;
pub use letter::Letter;
pub use span::Span;
pub use text::{Align, Text};
