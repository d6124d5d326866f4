//! Pictures in CPU memory: immutable, and cheap to clone.
//!
//! An [`Image`] holds pixels, a [`Region`] is a part of one, a [`Sheet`] is a set of regions, and a [`Clip`] shows
//! regions one after another.

mod area;
mod clip;
mod color;
mod gif_writer;
mod image;
mod layout;
mod rect;
mod region;
mod sheet;
mod slice;
mod target;

pub(crate) use area::Area;
pub use clip::Clip;
pub use color::Color;
pub use gif_writer::GifWriter;
pub(crate) use image::Life;
pub use image::{Filter, Image};
pub(crate) use layout::{Layout, Packing};
pub use rect::Rect;
pub use region::Region;
pub(crate) use region::Slot;
pub use sheet::Sheet;
pub(crate) use sheet::SliceKeys;
pub use slice::Slice;
pub use target::Target;
