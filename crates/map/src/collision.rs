//! Boxes that move and slide against tiles and other boxes.
//!
//! Every solid is cut into convex *pieces*, and all places are whole numbers (`units`). `piece` finds the exact moment
//! at which a box meets one piece, `nearby` turns that into a straight move that is free all the way, and `body` makes
//! walking, sliding and riding out of such moves.

mod body;
mod contact;
mod convex;
mod index;
mod layer;
mod nearby;
mod piece;
mod queries;
mod shapes;
mod solids;
mod units;

pub use body::Body;
pub use contact::{BoxId, Contact, Hit, Solid};
pub use solids::Solids;
