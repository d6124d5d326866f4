//! Images, sheets and the command, over files that the tests build.

// The tests name the engine as a game does.
extern crate truetick_core as truetick;

mod animated;
mod aseprite;
mod atlases;
mod common;
mod edits;
mod exports;
mod fuzz;
mod gdx;
mod gif_writer;
mod grids;
mod images;
mod limits;
mod plist;
mod starling;
mod unread;

use common::*;
use test_support::{mutate, sheets as build};
use truetick::prelude::*;
