//! Collision for [truetick](https://docs.rs/truetick), with the same results on every machine.
//!
//! A [`Hitbox`] is a shape that asks what it overlaps or would run into, and [`Hitboxes`] finds that among many. A [`Body`] is
//! a box that walks and slides among [`Solids`].
//!
//! Every solid is cut into convex *pieces*, and all its places are whole numbers (`units`). `piece` finds the exact moment
//! at which a box meets one piece, `nearby` turns that into a straight move that is free all the way, and `body` makes
//! walking, sliding and riding out of such moves. Hit boxes count in floats. Both kinds have the one broad phase, `index`.

#![forbid(unsafe_code)]
#![deny(missing_docs)]
#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "examples/clippy.toml is for games")]

mod body;
mod contact;
mod convex;
mod edges;
mod hitbox;
mod hitboxes;
mod index;
#[cfg(feature = "map")]
mod layer;
mod nearby;
mod piece;
mod queries;
mod shapes;
mod solids;
mod units;

pub use body::Body;
pub use contact::{BoxId, Contact, Hit, Solid};
pub use edges::{Edge, EdgeKind};
pub use hitbox::{Hitbox, SweepHit};
pub use hitboxes::Hitboxes;
pub use solids::Solids;
