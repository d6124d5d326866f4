//! Finding, reading, caching and reloading files. Each format has a file of its own here.

mod embedded;
mod font;
mod image;
mod journal;
mod loader;
mod reader;
mod reload;
mod shader;
mod sheet;
mod sound;
mod text;
mod timeline;
mod trail;
mod watch;

pub use embedded::Embedded;
pub use loader::{Asset, Assets};
pub(crate) use reader::{Decode, Reader};
