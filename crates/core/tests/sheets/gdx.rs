//! The `.atlas` of libGDX and Spine.

use crate::*;

pub const OLD: &str = "
sheet.png
size: 3,2
format: RGBA8888
filter: Nearest,Nearest
repeat: none
run
  rotate: false
  xy: 0, 0
  size: 2, 1
  orig: 3, 2
  offset: 1, 0
  index: 10
run
  rotate: true
  xy: 0, 0
  size: 1, 2
  orig: 1, 2
  offset: 0, 0
  index: 9
ui:panel
  rotate: false
  xy: 0, 0
  size: 3, 2
  split: 1, 0, 0, 1
  orig: 3, 2
  offset: 0, 0
  index: -1
";

pub const NEW: &str = "sheet.png\nsize:3,2\nfilter:Linear,Linear\nrun\nindex:10\nbounds:0,0,2,1\noffsets:1,0,3,2\n\
    run\nindex:9\nbounds:0,0,1,2\nrotate:90\npanel\nbounds:0,0,3,2\nsplit:1,0,0,1\n";

#[test]
fn both_formats_give_trimmed_and_turned_frames_clips_and_nine_patches() {
    let windows = format!("\u{feff}{}", OLD.replace('\n', "\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    for (sheet, panel) in
        [(load(OLD), "ui:panel"), (load(windows), "ui:panel"), (load(utf16), "ui:panel"), (load(NEW), "panel")]
    {
        assert_eq!((names(&sheet), &*clips(&sheet)), (vec!["run_10", "run_9", panel], "run [1, 0]"));
        // The offset counts from the bottom.
        assert_eq!(pixels(&sheet, 0), [CLEAR, CLEAR, CLEAR, CLEAR, RED, GREEN]);
        // Turned anticlockwise, the top went to the left.
        assert_eq!(pixels(&sheet, 1), [RED, GREEN]);
        assert_eq!(sheet.slice(panel, 2).unwrap().unwrap().center, Some(Rect::new(vec2(1.0, 0.0), vec2(2.0, 1.0))));
        assert_eq!(sheet.slice(panel, 1).unwrap(), None);
    }
}

#[test]
fn a_region_may_be_turned_by_any_right_angle() {
    let right = [
        [RED, GREEN, WHITE, CLEAR],
        [WHITE, RED, CLEAR, GREEN],
        [CLEAR, WHITE, GREEN, RED],
        [GREEN, CLEAR, RED, WHITE],
    ];
    let sheet = turned_regions();
    assert_eq!(all_pixels(&sheet), right);
    for (frame, right) in sheet.frames().iter().zip(right) {
        assert_eq!(frame.crop(1, 0, 1, 2).to_image().unwrap(), image(1, &[right[1], right[3]]));
    }
}

#[test]
fn a_blank_line_starts_a_page_whose_alpha_may_be_premultiplied() {
    let folder = Folder::new();
    folder.write("two.png", build::png(2, &[[128, 64, 0, 128], CLEAR]));
    let atlas =
        "sheet.png\nsize:3,2\na\nbounds:2,0,1,1\n\nb\nbounds:1,0,1,1\n\ntwo.png\nsize:2,1\npma:true\nc\nbounds:0,0,2,1";
    let sheet = folder.sheet("pack.atlas", atlas).unwrap();
    assert_eq!(all_pixels(&sheet), [vec![BLUE], vec![GREEN], vec![[255, 128, 0, 128], CLEAR]]);
    let message = folder.sheet("sheet.atlas", atlas.replace("two", "gone")).unwrap_err().to_string();
    assert!(message.contains("cannot find it") && message.contains("gone.png"), "{message}");
}

#[test]
fn a_wrong_region_is_refused_with_its_line() {
    assert_refused(OLD.replace("size: 2, 1", "size: 2"), "line 10: \"run\": size: it needs 2 numbers");
    assert_refused(OLD.replace("orig: 1, 2", "orig: 1, two"), "line 18: \"run\": orig: \"two\" is not a number");
    assert_refused(NEW.replace("rotate:90", "rotate:45"), "line 11: \"run\": rotate: \"45\" is not");
    assert_refused(NEW.replace("bounds:0,0,2,1\n", ""), "line 4: \"run\": a region needs bounds");
    assert_refused(NEW.replace("0,0,2,1", "2,0,2,1"), "frame \"run_10\": 2×1 pixels at (2, 0) reach outside");
}
