//! Fonts and the layout of text, with no GPU. scripts/test_fonts.py draws the fonts, with an em of 1000. In the kerned
//! ones each letter is 600 wide.

// The tests name the engine as a game does.
extern crate self as truetick;

pub use truetick_core::*;
pub use truetick_text::*;

pub mod prelude {
    pub use truetick_core::prelude::*;
    pub use truetick_text::*;
}

mod bitmap;
mod bmfont;
mod choice;
mod common;
mod damage;
mod kerning;
mod letters;
mod lines;
mod measures;

use common::*;
use test_support::{canvas, scene, solid};
