//! BMFont in its three forms, and grids.

use test_support::caps::capped;

use crate::bmfont::*;
use crate::*;

#[test]
fn every_form_of_a_bmfont_has_the_same_advances_kerning_and_lines() {
    let utf16: Vec<_> = format!("\u{feff}{TEXT}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files: [Vec<u8>; 9] = [
        TEXT.into(),
        XML.into(),
        binary(),
        utf16,
        format!("\u{feff}\n{}", TEXT.replace('\n', " \r\n")).into(),
        TEXT.replace(" x", "\t  x").replace("xadvance=6", "xadvance=6.0").into(),
        TEXT.replace("id=65", r#"id=65 letter=""""#).replace("id=32", r#"id=32 letter=" ""#).into(),
        TEXT.replace("my page", r"C:\Fonts\my page").into(),
        format!("{TEXT}char id=-1 x=0 y=0 width=1 height=1 xadvance=9").into(),
    ];
    for file in files {
        let font = Folder::new().load(file).unwrap();
        let measure = |text, size| Text::new(text).font(&font).size(size).measure();
        assert_eq!(measure("Aü A", 8.0), vec2(6.0 - 2.0 + 5.0 + 3.0 + 6.0, 10.0));
        assert_eq!(measure("Au\u{308}\nA", 24.0), vec2(27.0, 60.0));
        assert_eq!(font.face_names(), ["Two Letters"]);
    }
}

#[test]
fn a_bad_bmfont_is_refused_with_the_place_and_the_cause() {
    let cases: [(Vec<u8>, &str); 11] = [
        (TEXT.replace("x=8", "x=14").into(), "line 7: 5×8 pixels at (14, 0) reach outside the image"),
        (TEXT.replace("xadvance=6", "xadvance=six").into(), "line 6: `xadvance` is not a number"),
        (TEXT.replace("width=4", "").into(), "line 6: `width` is missing"),
        (TEXT.replace("page id=0", "page id=1").into(), "line 6: no `page` before it has the id 0"),
        (TEXT.replace("my page", "gone").into(), "gone.png"),
        (TEXT.replace("packed=0", "packed=1").into(), "line 2: its characters are packed"),
        (format!("{TEXT}distanceField fieldType=msdf").into(), "line 10: it is a distance field font"),
        (XML.replace("y=\"0\" width=\"4\"", "y=\"-1\" width=\"4\"").into(), "line 5: `y` is negative"),
        ("<svg/>".into(), "it is not a BMFont"),
        (binary()[..40].into(), "byte 35: the file is cut short"),
        (b"BMF\x02".into(), "only version 3"),
    ];
    for (file, cause) in cases {
        let error = Folder::new().load(file).unwrap_err().to_string();
        assert!(error.contains("a.fnt") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_bmfont_has_at_most_2_to_the_18_characters_2_to_the_20_pairs_and_1024_pages() {
    capped(|| {
        let refusal =
            |line: &str, count| Folder::new().load(TEXT.to_owned() + &line.repeat(count)).unwrap_err().to_string();
        assert!(refusal("char id=-1\n", 1 << 18).contains("262145 characters in one bitmap font; the limit is 262144"));
        assert!(refusal("kerning first=1 second=2 amount=3\n", 1 << 20).contains("1048577 kerning pairs"));
        assert!(refusal("page file=\"my page.png\"\n", 1024).contains("1025 pages; the limit is 1024"));
    });
}

#[test]
fn a_grid_has_a_space_and_takes_what_it_lacks_from_the_built_in_font() {
    let image = solid(18, 24, [255; 4]);
    let grid = Font::grid(&image, 3, 2, "abc\nde").unwrap();
    assert_eq!(Text::new("ab e\nd").font(&grid).size(12.0).measure(), vec2(24.0, 24.0));
    assert_eq!([width("z", &grid), width("\u{10ffff}", &grid)], [602.0; 2]);
    assert!(Font::grid(&image, 3, 2, "abcdefg").unwrap_err().to_string().contains("7 characters do not fit"));
    assert!(Font::grid(&image, 4, 2, "a").is_err() && Font::grid(&image, 0, 0, "").is_err());
}
