//! Skeletons. Each expected value is worked out by hand; the tests over real exports are in the root's `tests/shared`.

mod blending;
mod damage;
mod dragonbones;
mod files;
mod logic;
mod rigs;
