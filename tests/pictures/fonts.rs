//! Fonts, as they are drawn.

#[allow(dead_code)]
#[path = "../../crates/text/tests/fonts/bmfont.rs"]
mod bmfont;

use bmfont::{Folder, TEXT};
use truetick::prelude::*;

use crate::support::*;

#[test]
#[ignore = "needs a GPU"]
fn a_bmfonts_glyphs_are_drawn_at_their_offsets_and_a_grey_page_is_their_opacity() {
    let grey = painted(16, 8, |x, _| if x == 0 { [0, 0, 0, 255] } else { [255; 4] });
    let render = |font: &Font, frame: &mut Frame, _| {
        frame.clear(Color::hex(0x0000ff));
        frame.draw(Text::new("A ü").font(font).size(8.0).at(vec2(2.0, 1.0)));
    };
    for (folder, color, left) in [(Folder::new(), [255, 0, 0, 255], 3), (Folder::with_page(&grey), [255; 4], 4)] {
        let image = scene(canvas(20, 12), folder.load(TEXT).unwrap(), |_, _| {}, render).render(1.0).unwrap();
        let is_ink =
            |x, y| ((left..7).contains(&x) && (2..8).contains(&y)) || ((10..15).contains(&x) && (1..9).contains(&y));
        assert!(image == painted(20, 12, |x, y| if is_ink(x, y) { color } else { [0, 0, 255, 255] }));
    }
}

#[test]
fn a_font_that_is_made_again_in_each_frame_uploads_its_glyphs_once() {
    let render =
        |font: &Font, frame: &mut Frame, _| frame.draw(Text::new("A").size(99.0).font(&font.with_weight(900.0)));
    let variable = Font::from_bytes(include_bytes!("../../crates/text/tests/fonts/variable.ttf")).unwrap();
    let mut game = scene(canvas(99, 99).backend(Backend::Null), variable, |_, _| {}, render);
    assert!(game.draw(1.0).unwrap().uploaded_bytes > 10_000);
    assert!(game.draw(1.0).unwrap().uploaded_bytes < 100);
}
