use crate::*;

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
fn kerning_goes_on_across_a_change_of_colour_and_what_has_no_width() {
    let font = font(GPOS);
    let plain = Text::new("AV").font(&font).measure();
    assert_eq!(Text::new("A").span(Span::new("V").color(Color::BLACK)).font(&font).measure(), plain);
    assert_eq!(Text::new("A\u{2060}V").font(&font).measure(), plain);
}
