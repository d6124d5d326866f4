//! Holds each glyph and its place to what HarfBuzz's `hb-shape` gives. The public API has no glyph ids.

use std::path::{Path, PathBuf};
use std::process::Command;

use glam::{Vec2, vec2};

use super::Layout;
use crate::{Font, Text};

/// The em of the Noto fonts, so that a unit of ours is one of theirs.
const EM: f32 = 1000.0;

fn find_font(folder: &Path, name: &str) -> Option<PathBuf> {
    let mut paths = std::fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path());
    paths.find_map(|path| if path.ends_with(name) { Some(path) } else { find_font(&path, name) })
}

/// Each glyph that has ink with its pen, and the width of them all.
fn hb_shape(font: &Path, words: &str) -> (Vec<(u32, Vec2)>, f32) {
    let mut command = Command::new("hb-shape");
    command.args(["--output-format=json", "--no-glyph-names", "--remove-default-ignorables"]).env("LC_ALL", "C.UTF-8");
    let output = command.arg(font).arg(words).output().expect("hb-shape is installed");
    let glyphs: Vec<serde_json::Value> = serde_json::from_slice(&output.stdout).unwrap();
    let mut x = 0.0;
    let placed = glyphs.iter().map(|glyph| {
        let number = |name: &str| glyph[name].as_f64().unwrap() as f32;
        let pen = vec2(x + number("dx"), -number("dy"));
        x += number("ax");
        (number("g") as u32, pen)
    });
    (placed.collect(), x)
}

#[track_caller]
fn assert_shapes_as_harfbuzz(name: &str, lines: &[&str]) {
    let path = find_font("/usr/share/fonts".as_ref(), name).expect("the Noto fonts are installed");
    let font = Font::from_bytes(&std::fs::read(&path).unwrap()).unwrap();
    let baseline = vec2(0.0, font.face(0).ascent(EM));
    let sorted = |glyphs: Vec<(u32, Vec2)>| {
        let mut glyphs: Vec<_> = glyphs.into_iter().map(|(id, pen)| (pen.round().as_ivec2().to_array(), id)).collect();
        glyphs.sort_unstable();
        glyphs
    };
    for &words in lines {
        let layout = Layout::new(&Text::new(words).font(&font).size(EM));
        let ours = layout.glyphs.iter().map(|glyph| (glyph.id, glyph.pen - baseline)).collect();
        let (theirs, width) = hb_shape(&path, words);
        assert!(theirs.iter().all(|&(id, _)| id != 0), "{name} lacks a character of {words}");
        assert_eq!(sorted(ours), sorted(theirs), "{words}");
        assert_eq!(layout.size.x.round(), width, "{words}");
    }
}

#[test]
#[ignore = "needs hb-shape and the Noto fonts"]
fn arabic_joins_and_takes_its_marks_as_in_harfbuzz() {
    let lines = ["مرحبا بالعالم", "لا إله، الله، سلام", "اَلْعَرَبِيَّةُ لُغَةٌ جَمِيلَةٌ", "می\u{200c}خواهم پژوهش", "ه\u{200d} ـبـ"];
    assert_shapes_as_harfbuzz("NotoSansArabic-Regular.ttf", &lines);
    assert_shapes_as_harfbuzz("NotoNaskhArabic-Regular.ttf", &lines);
}

#[test]
#[ignore = "needs hb-shape and the Noto fonts"]
fn devanagari_forms_conjuncts_and_reorders_vowels_as_in_harfbuzz() {
    let lines = [
        "नमस्ते दुनिया",
        "हिन्दी किताब",
        "क्षत्रिय श्री ज्ञान द्वार",
        "धर्म कार्यक्रम राष्ट्रीय स्त्रियाँ।",
        "क्\u{200d}ष क्\u{200c}ष ज़िंदगी",
    ];
    assert_shapes_as_harfbuzz("NotoSansDevanagari-Regular.ttf", &lines);
}

#[test]
#[ignore = "needs hb-shape and the Noto fonts"]
fn thai_stacks_its_marks_as_in_harfbuzz() {
    let lines = ["สวัสดีชาวโลก", "น้ำที่ป่าใหญ่", "ผู้ใหญ่ ปี่ ฟ้า ฎุ ญู กตัญญู", "ทำ\u{200b}งาน"];
    assert_shapes_as_harfbuzz("NotoSansThai-Regular.ttf", &lines);
}

#[test]
#[ignore = "needs hb-shape and the Noto fonts"]
fn hebrew_points_and_latin_ligatures_and_accents_are_as_in_harfbuzz() {
    assert_shapes_as_harfbuzz("NotoSansHebrew-Regular.ttf", &["שָׁלוֹם עוֹלָם"]);
    assert_shapes_as_harfbuzz("NotoSerif-Regular.ttf", &["AVATAR office fluff", "To\u{308} q\u{323}\u{307}V"]);
}
