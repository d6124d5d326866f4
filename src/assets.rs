//! Finding, reading and caching files. Each format has a file of its own here.

mod font;
mod image;
mod journal;
mod loader;
mod reader;
mod sheet;
mod sound;
mod text;
mod timeline;

pub use loader::{Asset, Assets};
pub(crate) use reader::{Decode, Reader};
