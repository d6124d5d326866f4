//! All that the explorer is told about the platformer.

use truetick::prelude::*;

use super::platformer::config;
use super::platformer::game::{Game, LEVELS};

/// The side of a cell, in pixels.
pub const CELL: f32 = 16.0;

pub fn explorer(seed: u64) -> Explorer<Game> {
    Explorer::<Game>::new(config().seed(seed))
        .cell(|Game { number, level, .. }| {
            let tile = (level.fox.body.feet() / CELL).floor().as_ivec2();
            (*number, tile, level.fox.body.is_grounded(), level.back_at.is_some(), level.finish.is_some())
        })
        .goal(|game| game.progress.bests.len() == LEVELS.len())
        .invariant("the fox is never crushed", |game| !game.level.fox.body.is_crushed())
}
