//! Damaged copies of a font of each kind.

use crate::bmfont::{Folder, TEXT, XML, binary};
use crate::*;
use test_support::fuzzing::fuzz;

const WORDS: &str = "AVAW. To\tVo Г. éü u\u{308}\u{ad}\u{E000} אב";

fn damaged(whole: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = whole.to_vec();
    let most = rng.range(2..12);
    for _ in 0..rng.range(1..most) {
        let byte = [0, 0x7F, 0x80, 0xFF, b'9', b'-', rng.u32() as u8, rng.u32() as u8];
        bytes[rng.range(0..whole.len())] = *rng.choose(&byte).unwrap();
    }
    bytes
}

#[test]
fn a_damaged_font_is_refused_or_measures_and_draws() {
    let (folder, binary) = (Folder::new(), binary());
    let fixtures = [BOTH, GPOS, KERN, PAIR, SYMBOL, VARIABLE, TEXT.as_bytes(), XML.as_bytes(), &binary];
    let render = |font: &Font, frame: &mut Frame, _: Alpha| {
        frame.draw(Text::new(WORDS).font(font).size(12.0).wrap(90.0).outline(1.0, Color::BLACK.faded(0.5)));
    };
    let mut game = scene(canvas(128, 128), Font::default(), |_, _| {}, render);
    fuzz(3000, 512, |seed| {
        let font = folder.load(damaged(fixtures[seed as usize % fixtures.len()], &mut Rng::new(seed)));
        let font = font.map_err(|error| {
            assert!(matches!(error, Error::BadFile { .. }), "{error}");
            error.to_string()
        })?;
        let font = font.with_face(font.face_names().len() - 1).unwrap_or(font).with_weight(500.0);
        assert!(Text::new(WORDS).font(&font).measure().is_finite());
        game.app_mut().state = font;
        game.step(1).unwrap();
        game.draw(1.0).unwrap();
        Ok(())
    });
}
