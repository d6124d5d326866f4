//! Kerning, and damaged fonts. scripts/test_fonts.py draws the fonts: each letter is 600 wide in an em of 1000.

mod frozen;
#[path = "../support/mod.rs"]
mod support;

use support::{canvas, scene};
use truetick::prelude::*;

const BOTH: &[u8] = include_bytes!("both.ttf");
const GPOS: &[u8] = include_bytes!("gpos.otf");
const KERN: &[u8] = include_bytes!("kern.ttf");

/// Each case is a text and the sum of its kerning. The second round reads the cache.
#[track_caller]
fn assert_kerns(bytes: &[u8], cases: &[(&str, f32)]) {
    let font = Font::from_bytes(bytes).unwrap();
    for &(text, kerning) in cases.iter().chain(cases) {
        let width = Text::new(text).font(&font).size(1000.0).measure().x;
        let found = width - 600.0 * text.chars().count() as f32;
        assert!((found - kerning).abs() < 0.01, "{text} is kerned by {found}, not {kerning}");
    }
}

#[test]
fn gpos_kerns_pairs_and_classes_and_a_pair_overrides_its_class() {
    assert_kerns(GPOS, &[("AV", -80.0), ("AW", -50.0), ("W.", -40.0), ("VA", 0.0), ("AVAW.", -170.0)]);
}

#[test]
fn lookups_add_up_and_may_be_extensions() {
    assert_kerns(GPOS, &[("To", -100.0), ("Vo", -45.0)]);
}

#[test]
fn every_script_is_kerned_and_a_pair_that_two_share_only_once() {
    assert_kerns(GPOS, &[("Г.", -120.0), ("T.", -30.0)]);
}

#[test]
fn other_features_are_left_out() {
    assert_kerns(GPOS, &[("oo", 0.0)]);
}

#[test]
fn the_kern_table_counts_only_without_gpos() {
    assert_kerns(KERN, &[("AV", -70.0), ("To", 0.0)]);
    assert_kerns(BOTH, &[("AV", -80.0), ("To", -100.0)]);
}

#[test]
fn an_extension_that_leads_to_itself_is_left_out() {
    let mut bytes = GPOS.to_vec();
    // The lookup's kind, flags, count and offset; then its subtable's format and kind.
    let lookup = bytes.windows(12).position(|found| found == [0, 9, 0, 0, 0, 1, 0, 8, 0, 1, 0, 2]).unwrap();
    bytes[lookup + 10..][..6].copy_from_slice(&[0, 9, 0, 0, 0, 0]);
    assert_kerns(&bytes, &[("To", 0.0), ("Vo", -40.0)]);
}

#[test]
fn a_damaged_font_is_refused_or_measures_and_draws() {
    const TEXT: &str = "AVAW. To Vo Г. é\u{E000}";
    let render =
        |font: &Font, frame: &mut Frame, _: Alpha| frame.draw(Text::new(TEXT).font(font).size(24.0).wrap(90.0));
    let mut game = scene(canvas(128, 128).backend(Backend::Null), Font::default(), |_, _| {}, render);
    let (mut rng, mut drawn) = (Rng::new(3), 0);
    for whole in [BOTH, GPOS, KERN].repeat(1000) {
        let mut bytes = whole.to_vec();
        for _ in 0..rng.range(1..12) {
            let byte = [0, 0x7F, 0x80, 0xFF, rng.u32() as u8, rng.u32() as u8];
            bytes[rng.range(0..whole.len())] = *rng.choose(&byte).unwrap();
        }
        let Ok(font) = Font::from_bytes(&bytes) else { continue };
        assert!(Text::new(TEXT).font(&font).measure().is_finite());
        game.app_mut().state = font;
        game.draw(1.0).unwrap();
        drawn += 1;
    }
    assert!((1000..3000).contains(&drawn), "{drawn}");
}
#[test]
#[ignore]
