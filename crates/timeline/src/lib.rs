//! Timelines: `.keys` files of layers and keys, which nest inside each other.
//!
//! A [`Timeline`] is an [`Animation`](truetick_core::Animation), so a [`Playback`](truetick_core::Playback) plays it. Its
//! sample is a [`Pose`], which a frame can draw and logic can read. [`TimelineConfig`] tells where the files that it names
//! lie, and [`TimelineContext`] plays its sounds.
//!
//! ```no_run
//! # mod truetick { pub mod prelude { pub use {truetick_core::prelude::*, truetick_timeline::*}; } }
//! use truetick::prelude::*;
//!
//! let mut scene = Playback::new(Assets::new("assets").with_library("scenes").load::<Timeline>("scenes/dawn.keys")?);
//! # let _ = |ctx: &mut Context, frame: &mut Frame, alpha: Alpha| {
//! scene.advance(ctx.tick()); // in `update`
//! ctx.play_audio_keys(&scene);
//! frame.draw(scene.at(alpha)); // in `render`
//! # };
//! # Ok::<(), Error>(())
//! ```

// A file is parsed into a `Document`. `graph` follows its references through a `Resolver`, and checks the limits before
// anything is copied. `expand` then lays the layers out in one list, which is a `Timeline`.
//
// Inside this crate time counts frames of the top file, as `f64`, so whole frames are exact at any frame rate.

#![forbid(unsafe_code)]
#![deny(missing_docs)]
#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "examples/clippy.toml is for games")]

mod audio;
mod audio_file;
mod channel;
mod document;
mod draw;
mod expand;
mod expanded;
mod flatten;
mod graph;
mod inspect;
mod layer;
mod limits;
mod load;
mod parse;
mod pose;
mod saved;
mod schedule;
mod settings;
mod texture;
mod value;

pub use audio::TimelineContext;
pub(crate) use document::{Document, Link, split_pack};
pub use draw::PlacedPose;
pub use expanded::Timeline;
pub(crate) use graph::Resolver;
pub use inspect::{TimelineInsertion, TimelineLayer};
pub use pose::Pose;
pub use settings::{TimelineAssets, TimelineConfig};
