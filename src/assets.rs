//! Finding, reading, caching and reloading files.
//!
//! A `Source` gives bytes, a `Decode` turns them into an asset, and the `Cache` keeps it; the `Loader` joins the three.
//! Each format has a file of its own here.

mod bytes;
mod cache;
mod data;
mod decode;
mod dependencies;
mod embedded;
mod facade;
mod font;
mod handle;
mod image;
mod json;
mod load;
mod loader;
mod map;
mod read_log;
mod reader;
mod reload;
mod search;
mod shader;
mod sheet;
mod sound;
mod source;
mod text;
mod timeline;
mod watch;
mod xml;

pub use bytes::Bytes;
pub use data::Data;
pub(crate) use data::{Skipped, from_json, read_json};
pub(crate) use decode::{Decode, WeakAsset};
pub use embedded::{Embedded, tree};
pub use facade::{Asset, Assets};
pub use handle::Handle;
pub use load::{AssetFile, Load};
pub(crate) use reader::Reader;
pub(crate) use search::ELSEWHERE;
pub(crate) use text::read_lines;
