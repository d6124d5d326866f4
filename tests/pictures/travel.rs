//! What is drawn after a seek.

#[allow(dead_code)]
#[path = "../../crates/core/tests/travel/game.rs"]
mod game;
#[allow(dead_code)]
#[path = "../../crates/core/tests/travel/wander.rs"]
mod wander;

use truetick::prelude::*;
use wander::{wander_in_a_replay, wander_live};

use crate::support::{self, canvas};

#[test]
#[ignore = "needs a GPU"]
fn the_pictures_are_those_of_a_straight_run_too() {
    (100..108).for_each(|seed| wander_live(seed, true));
    (100..104).for_each(|seed| wander_in_a_replay(seed, true));
}

#[test]
#[ignore = "needs a GPU"]
fn a_seek_wipes_the_targets() {
    let mut game = Headless::<Painter>::new(canvas(8, 8)).unwrap();
    let mut lit_after = |goal| {
        game.seek(goal).unwrap();
        let picture = game.render(1.0).unwrap();
        Vec::from_iter((0..8).filter(|&x| picture.pixel(x, 4)[0] > 128))
    };
    assert_eq!([lit_after(5), lit_after(2)], [[5], [2]]);
}

/// Paints its target once, in the colour of that tick.
#[derive(Clone)]
struct Painter(Target, u8);

impl App for Painter {
    fn init(_: &mut Context) -> AppResult<Self> {
        Ok(Self(Target::new(8, 8)?, 0))
    }

    fn update(&mut self, _: &mut Context) -> AppResult {
        self.1 += 10;
        Ok(())
    }

    fn render(&self, frame: &mut Frame, _: Alpha) {
        if frame.is_blank(&self.0) {
            let column = Shape::rect(vec2(f32::from(self.1 / 10), 0.0), vec2(1.0, 8.0));
            frame.draw_to(&self.0, |frame| frame.draw(column));
        }
        frame.draw(Sprite::new(&self.0).at(vec2(4.0, 4.0)));
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }
}

#[derive(Clone)]
struct Swarm(SpriteBatch);

impl App for Swarm {
    fn init(_: &mut Context) -> AppResult<Self> {
        Ok(Self(support::swarm(5000).0))
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        self.0.advance(ctx.tick());
        self.0.positions_mut(ctx.tick()).iter_mut().for_each(|position| position.x += 1.0);
        Ok(())
    }

    fn render(&self, frame: &mut Frame, _: Alpha) {
        frame.draw(&self.0);
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }
}

#[test]
fn snapshots_add_no_upload_and_no_memory_on_the_gpu() {
    let [without, with] = [0, 600].map(|most| {
        let mut game = Headless::<Swarm>::new(canvas(8, 8).backend(Backend::Null).snapshots(most)).unwrap();
        Vec::from_iter((0..30).map(|_| {
            game.step(1).unwrap();
            game.draw(0.5).map(|stats| (stats.uploaded_bytes, stats.gpu_bytes)).unwrap()
        }))
    });
    assert!(without[29].0 > 0);
    assert_eq!(with, without);
}
