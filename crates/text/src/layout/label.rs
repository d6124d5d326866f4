//! Sets a label: one short line of ASCII, none of whose glyphs is kerned or joined. Scores and timers are such, and are
//! new in each frame. To set one is quicker than to find it in a cache.

use glam::vec2;
use truetick_core::Rect;

use super::{Glyph, Layout, Place};
use crate::Text;

const LONGEST: usize = 64;

impl Layout {
    /// Becomes what `Layout::new` gives, if `text` is a label. Otherwise it returns false, and holds nothing of use.
    pub(super) fn try_label(&mut self, text: &Text<'_>) -> bool {
        if !(1..=LONGEST).contains(&text.text.len()) || !text.spans.is_empty() {
            return false;
        }
        let font = text.style(0).font;
        let (face, size) = (font.face(0), text.size);
        let mut width = 0.0;
        self.glyphs.clear();
        self.letters.clear();
        let (baseline, height) = (face.ascent(size), face.line_height(size));
        for (index, byte) in text.text.bytes().enumerate() {
            let Some(glyph) = face.lone_glyph(byte).filter(|glyph| glyph.advance >= 0.0) else { return false };
            let start = width;
            width += face.scaled(glyph.advance, size);
            self.glyphs.push(Glyph {
                id: glyph.id,
                letter: index as u32,
                style: 0,
                face: 0,
                pen: vec2(start, baseline),
            });
            let rect = Rect::new(vec2(start, 0.0), vec2(width - start, height));
            self.letters.push(Place { bytes: index..index + 1, rect, style: 0, is_right_to_left: false });
        }
        let left = -width * text.align.fraction();
        if left != 0.0 {
            self.glyphs.iter_mut().for_each(|glyph| glyph.pen.x += left);
            self.letters.iter_mut().for_each(|letter| letter.rect.position.x += left);
        }
        self.size = vec2(width, height);
        self.end = self.letters[self.letters.len() - 1].edge(true);
        width.is_normal() && size > 0.0 && width <= text.wrap && (height * text.line_spacing).is_finite()
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use truetick_core::Rng;

    use super::Layout;
    use crate::{Align, Font, Text};

    /// Returns how many of the strings were labels.
    fn assert_labels_are_as_shaped(font: &Font, strings: usize) -> usize {
        let mut rng = Rng::new(1);
        let lone: Vec<u8> = (b' '..=b'~').filter(|&byte| font.face(0).lone_glyph(byte).is_some()).collect();
        let mut is_label = || {
            let letter = |rng: &mut Rng| {
                rng.choose(&lone).copied().filter(|_| rng.chance(0.98)).unwrap_or(rng.range(0..128_u32) as u8)
            };
            let string: String = (0..rng.range(1..30)).map(|_| char::from(letter(&mut rng))).collect();
            let text = Text::new(&string).font(font).size(rng.range(1.0..99.0)).wrap(rng.range(0.0..4000.0));
            let text = text
                .align(*rng.choose(&[Align::Left, Align::Center, Align::Right]).unwrap())
                .ligatures(rng.chance(0.5));
            let mut label = Layout::default();
            let is_label = label.try_label(&text);
            assert!(!is_label || label == Layout::new(&text), "{string:?} in {:?}", font.face_names());
            is_label
        };
        (0..strings).filter(|_| is_label()).count()
    }

    #[test]
    fn a_label_is_set_as_shaping_sets_it() {
        assert!(assert_labels_are_as_shaped(&Font::default(), 2000) > 1000);
        let kerned = Font::from_bytes(epaint_default_fonts::UBUNTU_LIGHT).unwrap();
        assert_labels_are_as_shaped(&kerned, 2000);
        assert!(!Layout::default().try_label(&Text::new("AV").font(&kerned)));
    }

    fn labels_in_fonts_under(path: &Path) -> usize {
        match std::fs::read_dir(path) {
            Ok(entries) => entries.map(|entry| labels_in_fonts_under(&entry.unwrap().path())).sum(),
            Err(_) => {
                Font::from_bytes(&std::fs::read(path).unwrap()).map_or(0, |font| assert_labels_are_as_shaped(&font, 50))
            }
        }
    }

    #[test]
    #[ignore = "needs the Noto fonts"]
    fn so_it_is_in_every_installed_font() {
        assert!(labels_in_fonts_under("/usr/share/fonts".as_ref()) > 1000);
    }
}
