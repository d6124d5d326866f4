//! Fallbacks, faces and weights, and the formats that are not read.

use crate::*;

#[test]
fn each_letter_comes_from_the_first_font_that_has_it_and_last_from_the_built_in_one() {
    let chain = font(VARIABLE).with_fallback(&font(KERN).with_fallback(&font(PAIR)));
    assert_eq!(["A", "V", "x", "AVx"].map(|text| width(text, &chain)), [200.0, 600.0, 602.0, 1402.0]);
    assert_eq!(Text::new("x").font(&chain).size(1000.0).measure().y.round(), 1000.0);
}

#[test]
fn a_symbol_font_answers_to_plain_letters() {
    assert_eq!(width("A", &font(SYMBOL)), 600.0);
}

#[test]
fn a_collection_lists_its_faces_and_gives_any_of_them() {
    let pair = font(PAIR);
    assert_eq!(pair.face_names(), ["Block Wide", "Block Narrow"]);
    assert_eq!([width("A", &pair), width("A", &pair.with_face(1).unwrap())], [600.0, 350.0]);
    let error = pair.with_face(2).unwrap_err().to_string();
    assert_eq!(error, "the font has no face 2; it has 0 (Block Wide), 1 (Block Narrow)");
    assert!(font(KERN).with_face(1).is_err());
}

#[test]
fn a_variable_font_takes_any_weight_within_its_range() {
    let thin = font(VARIABLE);
    let widths = [400.0, 700.0, 5000.0, -1.0, f32::NAN].map(|weight| width("A", &thin.with_weight(weight)));
    assert_eq!((width("A", &thin), widths), (200.0, [500.0, 800.0, 1000.0, 200.0, 200.0]));
    assert_eq!(width("A", &thin.with_weight(700.0).with_axis("wdth", 50.0).with_axis("no such tag", 1.0)), 800.0);
}

#[test]
fn a_weight_reaches_the_fallbacks_and_leaves_a_static_font_alone() {
    let chain = Font::grid(&solid(8, 8, [255; 4]), 1, 1, "x").unwrap().with_fallback(&font(VARIABLE));
    assert_eq!(width("xA", &chain.with_weight(700.0)), 1800.0);
    assert_eq!(width("AV", &font(KERN).with_weight(700.0)), 1130.0);
}

#[test]
fn a_chain_follows_the_files_of_its_fonts_and_keeps_its_weight() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.ttf"), KERN).unwrap();
    let assets = Assets::new(folder.path()).with_hot_reload();
    let letters = Font::grid(&solid(8, 8, [255; 4]), 1, 1, "x").unwrap();
    let chain = letters.with_fallback(&assets.load("a.ttf").unwrap()).with_weight(700.0);
    assert_eq!(width("A", &chain), 600.0);
    std::fs::write(folder.path().join("a.ttf"), VARIABLE).unwrap();
    for _ in 0..3000 {
        assets.reload();
        if width("A", &chain) != 600.0 {
            break;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    assert_eq!(width("A", &chain), 800.0);
}

#[test]
fn a_format_that_is_not_read_is_named_with_what_to_use() {
    let folder = tempfile::tempdir().unwrap();
    let cases: [(&[u8], &str); 8] = [
        (b"wOFF\0\x01\0\0", "WOFF web font; convert it to TrueType"),
        (b"wOF2OTTO", "WOFF2 web font; convert it to TrueType"),
        (b"%!PS-AdobeFont-1.0", "Type 1"),
        (b"STARTFONT 2.1", "BDF"),
        (b"MZ\x90\0", "FON"),
        (br#"{"chars": []}"#, "export a BMFont as text"),
        (b"hello", "not a TrueType or OpenType font"),
        (b"", "the file is empty"),
    ];
    for (bytes, cause) in cases {
        std::fs::write(folder.path().join("a.font"), bytes).unwrap();
        let error = Assets::new(folder.path()).load::<Font>("a.font").unwrap_err().to_string();
        assert!(error.contains("a.font") && error.contains(cause), "{error}");
    }
}
