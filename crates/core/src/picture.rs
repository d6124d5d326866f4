//! Pictures in CPU memory: immutable, and cheap to clone.
//!
//! An [`Image`] holds pixels, a [`Region`] is a part of one, a [`Sheet`] is a set of regions, and a [`Clip`] shows
//! regions one after another.
//!
//! ```
//! # use truetick_core as truetick;
//! use truetick::prelude::*;
//!
//! let strip = Image::from_rgba(4, 1, vec![255; 16])?; // or `ctx.load("strip.png")?`
//! let sheet = Sheet::grid(&strip, 4, 1)?;
//! let walk = Clip::new(sheet.frames(), Time::from_millis(100))?;
//! assert_eq!(walk.length(), Time::from_millis(400));
//! # Ok::<(), Error>(())
//! ```

pub(crate) mod area;
mod clip;
mod color;
mod gif_writer;
mod id;
pub(crate) mod image;
pub(crate) mod layout;
mod named;
mod rect;
mod region;
mod sheet;
mod slice;
mod target;

pub(crate) use area::Area;
pub use clip::Clip;
pub use color::Color;
pub use gif_writer::GifWriter;
pub(crate) use image::ImageUpload;
pub use image::{Filter, Image};
pub(crate) use layout::{Layout, Packing};
pub(crate) use named::Named;
pub use rect::Rect;
pub use region::Region;
pub(crate) use region::Slot;
pub use sheet::Sheet;
use sheet::SheetFile;
pub(crate) use sheet::SliceKeys;
pub use slice::Slice;
pub use target::Target;
