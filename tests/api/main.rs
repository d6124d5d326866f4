//! The public API as other programs see it. `listing.txt` lists all of it, and `scripts/api` checks that.

// For the test of the prelude; the compiler heeds this lint only at the root.
#![deny(ambiguous_glob_imports)]

mod bounds;
mod camera;
mod promises;
mod rect;
mod required;
