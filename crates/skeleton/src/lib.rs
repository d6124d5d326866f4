//! Skeletons: bones that move pictures and meshes.
//!
//! A [`Skeleton`] comes from a DragonBones file or a [`Rig`]. Each of its [`SkeletonClip`]s is an
//! [`Animation`](truetick_core::Animation), so a [`Playback`](truetick_core::Playback) plays it and a
//! [`Mixer`](truetick_core::Mixer) blends it. Their sample is a [`Stance`], which is only clips, times and weights. A
//! [`SkeletonPose`] is a stance worked out: logic reads and moves its bones, and a frame draws it.
//!
//! ```no_run
//! # mod truetick { pub mod prelude { pub use {truetick_core::prelude::*, truetick_skeleton::*}; } }
//! use truetick::prelude::*;
//!
//! let knight: Skeleton = Assets::new("assets").load("knight_ske.json")?;
//! let mut walk = Playback::new(knight.clip("walk")?);
//! # let _ = |ctx: &mut Context, frame: &mut Frame, alpha: Alpha| {
//! walk.advance(ctx.tick()); // in `update`
//! frame.draw(walk.at(alpha).pose().at(vec2(320.0, 300.0))); // in `render`
//! # };
//! # Ok::<(), Error>(())
//! ```

#![forbid(unsafe_code)]
#![deny(missing_docs)]
#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "examples/clippy.toml is for games")]

// Each part uses only those above it.

mod limits;

// The model, which both readers build.
mod armature;
mod attachment;
mod bone;
mod keys;

// What a game holds.
mod clip;
mod skeleton;
mod stance;

// From a stance to the offsets of its bones, to their places, and to pictures.
mod blending;
mod pose;
mod solving;

mod root_motion;

// The two readers, and the choice between them.
mod dragonbones;
mod load;
mod rig;

mod saved;

pub use clip::SkeletonClip;
pub use pose::{PosedBone, PosedSlot, SkeletonPose};
pub use rig::{Motion, Rig};
pub use root_motion::RootMotion;
pub use skeleton::Skeleton;
pub use stance::Stance;
