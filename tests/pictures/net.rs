//! What each machine of a match draws.

#[allow(dead_code)]
#[path = "../../crates/net/tests/net/lan.rs"]
mod lan;
#[allow(dead_code)]
#[path = "../../crates/net/tests/net/machines.rs"]
mod machines;
#[allow(dead_code)]
#[path = "../../crates/net/tests/net/tally.rs"]
mod tally;

use lan::CALM;
use machines::playing;
use tally::{Tally, config};
use truetick::prelude::*;

#[test]
#[ignore = "needs a GPU"]
fn only_a_frame_knows_which_player_is_here() {
    let red = |game: &mut Headless<Tally>| game.render(1.0).unwrap().pixel(0, 0)[0];
    assert_eq!(red(&mut Headless::new(config()).unwrap()), 0);
    assert_eq!(Vec::from_iter(playing(CALM, [config(), config()]).games.iter_mut().map(red)), [100, 101]);
}
