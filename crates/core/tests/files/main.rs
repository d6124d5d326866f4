//! A game's own files, the cache, background loading and saves.

// The tests name the engine as a game does.
extern crate truetick_core as truetick;

mod cache;
mod common;
#[cfg(unix)]
mod crashes;
mod data;
mod keeping;
mod loading;
mod mishaps;
mod own_kinds;
mod replays;
mod saves;
mod screenshots;
mod values;

use std::fs;

use common::*;
use serde::Deserialize;
use test_support::{caps, heap};
use truetick::prelude::*;

#[global_allocator]
static ALLOCATOR: test_support::heap::Counting = test_support::heap::Counting;
