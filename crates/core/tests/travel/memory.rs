//! What snapshots take.

use truetick::prelude::*;

use test_support::caps;
use test_support::{canvas, solid};

#[derive(Clone)]
struct Painter {
    picture: Image,
    /// Replaced every `level_ticks`.
    level: std::sync::Arc<Vec<u8>>,
    level_ticks: u64,
}

impl App for Painter {
    fn init(_: &mut Context) -> AppResult<Self> {
        Ok(Self { picture: solid(512, 512, [0; 4]), level: Vec::new().into(), level_ticks: u64::MAX })
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        let tick = ctx.tick().index();
        if (tick + 1).is_multiple_of(self.level_ticks) {
            self.level = vec![1; 16_000_000].into();
        }
        Ok(self.picture.set_pixels(tick as u32 % 512, tick as u32 * 7 % 512, &solid(1, 1, [tick as u8; 4]))?)
    }

    fn render(&self, _: &mut Frame, _: Alpha) {}

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }
}

#[test]
fn snapshots_share_the_rows_of_an_image_that_have_not_changed() {
    caps::capped_at(64, || {
        let mut game = Headless::<Painter>::new(canvas(8, 8)).unwrap();
        game.step(5000).and(game.seek(4500)).unwrap();
        let mut straight = Headless::<Painter>::new(canvas(8, 8).snapshots(0)).unwrap();
        straight.step(4500).unwrap();
        assert!(game.app().picture == straight.app().picture);
        game.step(1).and(straight.step(1)).unwrap();
        assert!(game.app().picture == straight.app().picture);
    });
}

#[test]
fn levels_that_only_snapshots_hold_stay_inside_the_budget() {
    caps::capped_at(280, || {
        let mut game = Headless::<Painter>::new(canvas(8, 8).snapshot_memory(256_000_000)).unwrap();
        game.app_mut().level_ticks = 500;
        game.step(40 * 500).and(game.seek(777)).unwrap();
        assert_eq!((game.ticks(), game.app().level.len()), (777, 16_000_000));
    });
}
