//! The pixels of what the other crates draw. Their own tests have no GPU, and lend these their helpers.

mod fonts;
mod maps;
#[cfg(feature = "net")]
mod net;
mod sheets;
mod skeletons;
#[path = "../support/mod.rs"]
mod support;
mod timelines;
mod travel;
