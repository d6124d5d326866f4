//! A long night of Lantern, played at random.

#[allow(dead_code)]
#[path = "../../examples/lantern/main.rs"]
pub mod lantern;

use std::path::Path;

use truetick::prelude::*;

pub const TEN_MINUTES: u64 = 36_000;

/// Twenty ticks, with other keys than before.
pub fn fidget(game: &mut Headless<lantern::game::Game>, rng: &mut Rng) -> AppResult {
    let keys = [Key::Left, Key::Right, Key::Up, Key::Down];
    keys.into_iter().for_each(|key| if rng.chance(0.4) { game.press(key) } else { game.release(key) });
    game.tap(if rng.chance(0.5) { Key::Enter } else { Key::Space });
    Ok(game.step(20)?)
}

/// Writes ten minutes to `file`.
pub fn record(file: &Path, rng: &mut Rng) -> AppResult {
    let mut game = Headless::new(lantern::config().record(file).snapshots(0))?;
    while game.ticks() < TEN_MINUTES {
        fidget(&mut game, rng)?;
    }
    Ok(game.finish()?)
}
