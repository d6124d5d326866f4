//! Each limit on files, images and sheets in docs/limits.md, from just past it.

use crate::build::{Ase, raw_png, words};
use crate::*;
use test_support::caps::capped;

#[test]
fn a_picture_has_at_most_65535_pixels_on_a_side_and_2_to_the_28_in_all() {
    capped(|| {
        assert_eq!(load(raw_png([65_535, 1], [1, 0, 0], &[0; 8193], &[])).frames()[0].width(), 65_535);
        assert_refused(raw_png([65_536, 1], [1, 0, 0], &[], &[]), "65536 pixels on a side; the limit is 65535");
        let words = "268451840 pixels in one picture; the limit is 268435456";
        assert_refused(raw_png([16_384, 16_385], [1, 0, 0], &[], &[]), words);
        assert_refused(Ase::new(16_384, 16_385, 32, 1).bytes(), words);
        let mut bmp = build::encode(1, &[RED], image::ImageFormat::Bmp);
        bmp[18..26].copy_from_slice(&build::longs(&[16_384, 16_385]));
        assert_refused(bmp, words);
        let frame = r#"{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "sourceSize": {"w": 16384, "h": 16385}}"#;
        assert_refused(format!(r#"{{"frames": [{frame}]}}"#), words);
    });
}

#[test]
fn a_sheet_has_at_most_2_to_the_29_pixels() {
    capped(|| {
        let words = "537919488 pixels in one sheet; the limit is 536870912";
        assert_refused((0..512).fold(Ase::new(1024, 1024, 32, 1), Ase::frame).bytes(), words);
        let mut gif = build::gif(1024, None, &[(0, &[1][..], gif::DisposalMethod::Keep, 2); 513]);
        gif[8..10].copy_from_slice(&1024_u16.to_le_bytes());
        assert_refused(gif, words);
    });
}

#[test]
fn copies_of_flipped_frames_count_among_a_sheets_pixels() {
    capped(|| {
        let folder = Folder::new();
        folder.write("big.png", raw_png([1024, 1024], [1, 0, 0], &vec![0; 129 * 1024], &[]));
        let frames = r#"<SubTexture x="0" y="0" w="1024" h="1024" flipX="true"/>"#.repeat(512);
        let message = folder.sheet("big.xml", format!("<a>{frames}</a>")).unwrap_err().to_string();
        assert!(message.contains("frame \"511\": 537919488 pixels in one sheet"), "{message}");
    });
}

#[test]
fn linked_cels_may_ask_for_at_most_2_to_the_31_blended_pixels() {
    capped(|| {
        let file = Ase::new(1, 1, 32, 1).plain_layer().any_cel([0; 4], 2, &[&words(&[4096, 4096])]);
        let file = (0..128).fold(file, |file, _| file.frame(1).any_cel([0; 4], 1, &[&words(&[0])]));
        assert_refused(file.bytes(), "frame 128, layer \"layer\": 2164260864 pixels to blend; the limit is 2147483648");
    });
}

#[test]
fn a_sheet_has_at_most_262144_frames() {
    capped(|| {
        let words = "262145 frames; the limit is 262144";
        assert_refused(format!(r#"{{"frames": [{}0]}}"#, "0,".repeat(262_144)), words);
        assert_refused(format!("<a>{}</a>", "<SubTexture/>".repeat(262_145)), words);
        assert_refused(format!("sheet.png\nsize:3,2\n{}", "a\nbounds:0,0,1,1\n".repeat(262_145)), words);
        let aliases = format!("<key>aliases</key><array>{}</array><key>rotated", "<string/>".repeat(262_144));
        assert_refused(plist::plist("rotated").replace("<key>rotated", &aliases), words);
        assert_refused(raw_png([1, 1], [8, 0, 0], &[0, 0], &[("acTL", &[0, 4, 0, 1, 0, 0, 0, 0])]), words);
        assert!(Sheet::tiles(&image(5, &vec![RED; 262_145]), 1, 1, 0, 0).unwrap_err().to_string().contains(words));
    });
}

#[test]
fn the_clips_of_a_sheet_have_at_most_4194304_frames() {
    capped(|| {
        let file = (1..2048).fold(Ase::new(1, 1, 32, 1), Ase::frame);
        let file = (0..2048).fold(file, |file, _| file.tag("long", [0, 2047, 0, 0])).tag("last", [0; 4]);
        assert_refused(file.bytes(), "tag \"last\": 4194305 frames in clips; the limit is 4194304");
    });
}

#[test]
fn a_file_has_at_most_4096_layers() {
    capped(|| {
        let file = (0..4096).fold(Ase::new(1, 1, 32, 1), |file, _| file.plain_layer());
        assert_eq!(pixels(&load(file.clone().dot(4095, RED).bytes()), 0), [RED]);
        assert_refused(file.plain_layer().bytes(), "4097 layers; the limit is 4096");
    });
}

#[test]
fn an_atlas_has_at_most_1024_pages() {
    capped(|| {
        let pages = [r#"{"frames": []}"#; 1025].join(",");
        assert_refused(format!(r#"{{"textures": [{pages}]}}"#), "textures[1024]: 1025 pages; the limit is 1024");
        assert_refused("sheet.png\nsize:3,2\n\n".repeat(1025), "1025 pages; the limit is 1024");
    });
}

#[test]
fn nesting_goes_at_most_64_deep() {
    capped(|| {
        let words = "65 levels of nesting; the limit is 64";
        assert_refused("[".repeat(65), words);
        assert_refused("<a b='/>'><!-- </a> -->".repeat(65), words);
        assert_refused(
            (0..=65).fold(Ase::new(1, 1, 32, 3), |file, depth| file.layer([1, 1, depth, 0, 255])).bytes(),
            words,
        );
    });
}

#[test]
fn an_element_has_at_most_256_attributes() {
    capped(|| {
        assert_refused(format!("<a{}/>", " b=''".repeat(257)), "257 attributes on one element; the limit is 256");
        assert_refused(format!("sheet.png\n{}", "size:3,2\n".repeat(257)), "line 258: \"sheet.png\": 257 attributes");
    });
}

#[test]
fn text_has_at_most_64_mib_and_any_file_at_most_1_gib() {
    capped(|| {
        let folder = Folder::new();
        for (length, words) in [(1 << 26, "bytes of text; the limit is 67108864"), (1 << 30, "the limit is 1073741824")]
        {
            folder.write("long.json", "{");
            std::fs::File::options().write(true).open(folder.path("long.json")).unwrap().set_len(length + 1).unwrap();
            assert!(folder.load::<Sheet>("long.json").unwrap_err().to_string().contains(words));
        }
    });
}
