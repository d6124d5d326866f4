//! Timelines: the `.keys` model, expanding references, sampling.
//!
//! A file is parsed into a `Document`. `graph` follows its references through a `Resolver` and checks the limits
//! before anything is copied. `expand` then lays the layers out in one list, which is a [`Timeline`]. Its sample is
//! a [`Pose`].
//!
//! Inside this module time counts frames of the top file, as `f64`, so whole frames are exact at any frame rate.

mod channel;
mod document;
mod expand;
mod expanded;
mod flatten;
mod graph;
mod inspect;
mod layer;
mod parse;
mod pose;
mod texture;
mod value;

pub(crate) use channel::{Channel, Kind};
pub(crate) use document::{Document, Link, split_pack};
pub use expanded::Timeline;
pub(crate) use graph::Resolver;
pub use inspect::{TimelineInsertion, TimelineLayer};
pub use pose::Pose;
pub(crate) use pose::Target;
