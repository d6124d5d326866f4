//! Pictures in CPU memory: immutable, and cheap to clone.
//!
//! An [`Image`] holds pixels, a [`Region`] is a part of one, a [`Sheet`] is a set of regions, and a [`Clip`] shows
//! regions one after another.

mod clip;
mod color;
mod image;
mod region;
mod sheet;

pub use clip::Clip;
pub use color::Color;
pub use image::Image;
pub(crate) use image::WeakImage;
pub use region::Region;
pub(crate) use region::{Layout, Packing};
pub use sheet::Sheet;
