//! The public API as other programs see it.

// For the test of the prelude; the compiler heeds this lint only at the root.
#![deny(ambiguous_glob_imports)]

mod bounds;
mod camera;
mod rect;
