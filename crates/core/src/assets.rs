//! Finding, reading, caching and reloading files.
//!
//! [`Context::load`](crate::Context::load) or [`Assets::load`] gives any kind that implements [`Load`]: the built-in ones,
//! [`Data`] for what serde reads, [`Bytes`], or a game's own. Each is found on the disk or in the executable, decoded once,
//! and loaded again when its file is saved. A [`Handle`] leads from an old version to the newest.
//!
//! ```
//! # use truetick_core as truetick;
//! use truetick::prelude::*;
//!
//! #[derive(Clone, Debug)]
//! struct Scores(Vec<u32>);
//!
//! impl Load for Scores {
//!     fn load(file: &AssetFile) -> AppResult<Self> {
//!         let read = |(index, line): (usize, &str)| line.parse().map_err(|cause| file.error_at_line(index + 1, cause));
//!         Ok(Self(file.text()?.lines().enumerate().map(read).collect::<Result<_, _>>()?))
//!     }
//! }
//!
//! # let folder = tempfile::tempdir()?;
//! # let folder = folder.path();
//! std::fs::write(folder.join("scores.txt"), "120\nmany\n")?;
//! let error = Assets::new(folder).load::<Scores>("scores.txt").unwrap_err();
//! assert!(error.to_string().ends_with("scores.txt: line 2: invalid digit found in string"));
//! # Ok::<(), std::io::Error>(())
//! ```

// A `Source` gives bytes, a `Load` turns them into an asset, and the `Cache` keeps it. The `Loader` joins the three.

mod bytes;
mod cache;
mod data;
mod dependencies;
pub(crate) mod embedded;
mod facade;
mod handle;
mod image;
mod key;
mod load;
mod loader;
pub(crate) mod read_log;
mod reader;
mod reload;
mod restore;
mod search;
mod settings;
mod shader;
mod sheet;
mod sound;
mod source;
mod watch;
mod weak;

pub use bytes::Bytes;
pub use data::Data;
pub(crate) use data::{Skipped, from_json, read_json, with_value_path};
pub use embedded::Embedded;
pub use facade::{Asset, Assets};
pub use handle::Handle;
pub use load::{AssetFile, Load};
pub use reader::AssetReader;
pub(crate) use settings::Settings;
pub use sheet::Layers;
pub(crate) use source::read_lines;
pub use weak::WeakAsset;

pub use crate::version::reload_count;
