//! The play-tester of [truetick](https://docs.rs/truetick): it plays a game far faster than people do, and hands over
//! each fault as a short recording. [`ExplorerOn`] has an example.
//!
//! It keeps the cheapest known way to each *cell* of the game, goes back to cells that it has seldom tried, and plays on
//! from there at random. That is the method of Go-Explore.

#![forbid(unsafe_code)]
#![deny(missing_docs)]
#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "examples/clippy.toml is for games")]

// On a worker's thread, with a game of its own.
mod cell;
mod fields;
mod panics;
mod player;
mod policy;
mod route;
mod rules;
mod trial;
mod worker;

// On the caller's thread, which decides everything, so that the number of workers changes nothing.
mod archive;
mod findings;
mod pool;
mod search;
mod shrink;
mod stuck;

// What the caller sees.
mod command;
mod explorer;
mod map;
mod page;
mod report;

pub use command::run_from_flags;
pub use explorer::ExplorerOn;
pub use report::{Finding, Place, Report, Route};
pub use rules::FindingKind;
pub use search::Progress;
