//! The example `cutscene`, played by its keys.

#[allow(dead_code)]
#[path = "../../examples/cutscene.rs"]
mod example;

use example::{Cutscene, config};
use truetick::prelude::*;

#[test]
fn it_pauses_reverses_waits_and_skips() -> Result<(), Error> {
    let mut game = Headless::<Cutscene>::new(config())?;
    // A key, how many ticks follow, and the frame that the scene is then at. Two ticks make a frame.
    let script = [
        (Key::Right, 100, 50),
        (Key::Space, 100, 50),
        (Key::Left, 20, 40),
        (Key::Right, 2000, 304),
        (Key::Left, 8, 300),
        (Key::Right, 100, 304),
        (Key::Enter, 12, 310),
        (Key::S, 2, 510),
        (Key::Left, 20, 500),
        (Key::R, 2000, 304),
        (Key::S, 2, 510),
        (Key::R, 10, 5),
    ];
    for (key, ticks, frame) in script {
        game.tap(key);
        game.step(ticks)?;
        let scene = &game.app().scene;
        assert_eq!(scene.time(), scene.animation().frame_start(frame), "after {key:?}");
    }
    Ok(())
}
