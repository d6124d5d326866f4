//! Frames of atlases, as they are drawn.

#[allow(dead_code)]
#[path = "../../crates/core/tests/sheets/common.rs"]
mod common;

use common::*;
use truetick::prelude::*;

#[test]
#[ignore = "needs a GPU"]
fn a_turned_region_is_drawn_upright() {
    struct Row(Sheet);
    impl App for Row {
        fn init(_: &mut Context) -> AppResult<Self> {
            Ok(Self(turned_regions()))
        }
        fn update(&mut self, _: &mut Context) -> AppResult {
            Ok(())
        }
        fn render(&self, frame: &mut Frame, _: Alpha) {
            frame.clear(BLUE.into());
            for (region, x) in self.0.frames().iter().zip([0.0, 2.0, 4.0, 6.0]) {
                frame.draw(Sprite::new(region).pivot(Vec2::ZERO).at(vec2(x, 0.0)));
            }
        }
    }
    let picture = Headless::<Row>::new(Config::new("Row").size(8, 2)).unwrap().render(1.0).unwrap();
    let rows = [[RED, GREEN, WHITE, RED, BLUE, WHITE, GREEN, BLUE], [WHITE, BLUE, BLUE, GREEN, GREEN, RED, RED, WHITE]];
    assert_eq!(picture, image(8, rows.as_flattened()));
}
