//! BMFont in its three forms, and grids.

use crate::caps::capped;
use crate::*;

pub const TEXT: &str = r#"info face="Two Letters" size=-8 bold=0 charset="" padding=0,0,0,0
common lineHeight=10 base=7 scaleW=16 scaleH=8 pages=1 packed=0
page id=0 file="my page.png"
chars count=3
char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=3 page=0 chnl=15
char id=65 x=0 y=0 width=4 height=6 xoffset=1 yoffset=1 xadvance=6 page=0 chnl=15
char id=252 x=8 y=0 width=5 height=8 xoffset=-1 yoffset=0 xadvance=5 page=0 chnl=15
kernings count=1
kerning first=65 second=252 amount=-2
"#;

pub const XML: &str = r#"<?xml version="1.0"?>
<font><info face="Two Letters" size="8"/><common lineHeight="10" base="7"/>
<pages><page id="0" file="my page.png"/></pages><chars>
<char id="32" x="0" y="0" width="0" height="0" xadvance="3"/>
<char id="65" x="0" y="0" width="4" height="6" xoffset="1" yoffset="1" xadvance="6" page="0"/>
<char id="252" x="8" y="0" width="5" height="8" xoffset="-1" yoffset="0" xadvance="5" page="0"/>
</chars><kernings><kerning first="65" second="252" amount="-2"/></kernings></font>"#;

pub fn binary() -> Vec<u8> {
    let words = |words: &[i16]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let blocks = [
        [words(&[-8, 0, 100, 1, 0, 0, 0]), b"Two Letters\0".into()].concat(),
        [words(&[10, 7, 16, 8, 1]), vec![0; 5]].concat(),
        b"my page.png\0".into(),
        words(
            &[[32, 0, 0, 0, 0, 0, 0, 0, 3, 0], [65, 0, 0, 0, 4, 6, 1, 1, 6, 0], [252, 0, 8, 0, 5, 8, -1, 0, 5, 0]]
                .concat(),
        ),
        words(&[65, 0, 252, 0, -2]),
    ];
    let mut file = b"BMF\x03".to_vec();
    for (block, kind) in blocks.iter().zip(1..) {
        file.extend([&[kind][..], &(block.len() as u32).to_le_bytes(), block].concat());
    }
    file
}

/// It holds the page.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self::with_page(&solid(16, 8, [255, 0, 0, 255]))
    }

    fn with_page(page: &Image) -> Self {
        let folder = tempfile::tempdir().unwrap();
        page.save(folder.path().join("my page.png")).unwrap();
        Self(folder)
    }

    pub fn load(&self, file: impl AsRef<[u8]>) -> Result<Font, Error> {
        std::fs::write(self.0.path().join("a.fnt"), file).unwrap();
        Assets::new(self.0.path()).load("a.fnt")
    }
}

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
