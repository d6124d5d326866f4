use crate::*;

const DOT: &str = r#"{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}"#;

fn dots(names: &[&str], rest: &str) -> String {
    let frames: Vec<String> = names.iter().map(|name| format!("{name:?}: {DOT}")).collect();
    format!(r#"{{"frames": {{{}}}{rest}}}"#, frames.join(","))
}

fn xml(attributes: &str) -> String {
    format!(r#"<TextureAtlas imagePath="sheet.png"><SubTexture name="é" x="0" y="0" {attributes}/></TextureAtlas>"#)
}

#[test]
fn a_turned_and_trimmed_frame_comes_out_upright_and_whole() {
    let json = r#"{"frames": [{"filename": "a", "frame": {"x": 0, "y": 0, "w": 1, "h": 2}, "rotated": true,
        "spriteSourceSize": {"x": 1, "y": 0}, "sourceSize": {"w": 2, "h": 2}, "pivot": {"x": 0.5, "y": 1}}]}"#;
    let xml = xml(r#"width="2" height="1" rotated="true" frameX="-1" frameY="-0" frameWidth="2" frameHeight="2"
        pivotX="1" pivotY="2""#);
    for sheet in [load(json), load(xml)] {
        // Turned clockwise, the top went to the right.
        assert_eq!(pixels(&sheet, 0), [CLEAR, GREEN, CLEAR, RED]);
        assert_eq!(sheet.frames()[0].pivot(), vec2(0.5, 1.0));
    }
}

#[test]
fn pixels_beyond_the_source_size_are_cut_off_and_inner_padding_is_dropped() {
    let wide = r#"{"frames": [{"frame": {"x": 0, "y": 0, "w": 3, "h": 1}, "sourceSize": {"w": 2, "h": 1}}]}"#;
    assert_eq!(pixels(&load(wide), 0), [RED, GREEN]);
    let folder = Folder::new();
    folder.write("padded.png", build::png(3, &[CLEAR, CLEAR, CLEAR, CLEAR, BLUE, CLEAR, CLEAR, CLEAR, CLEAR]));
    let padded = r#"{"frames": [{"frame": {"x": 0, "y": 0, "w": 3, "h": 3}, "sourceSize": {"w": 1, "h": 1},
        "spriteSourceSize": {"x": 0, "y": 0, "w": 1, "h": 1}}], "meta": {"app": "https://www.aseprite.org/"}}"#;
    assert_eq!(pixels(&folder.sheet("padded.json", padded).unwrap(), 0), [BLUE]);
}

#[test]
fn frames_keep_the_order_of_the_file_and_numbered_names_become_clips_in_natural_order() {
    let given = ["run_10.png", "run_9.png", "7", "idle/0002", "idle/0001", "hit (1).png", "logo.png"];
    let sheet = load(dots(&given, ""));
    assert_eq!(names(&sheet), given);
    assert_eq!(sheet.clip_names().collect::<Vec<_>>(), ["run", "idle", "hit"]);
    assert_eq!((sheet.clip_frames("run").unwrap(), sheet.clip_frames("idle").unwrap()), (&[1, 0][..], &[4, 3][..]));
    assert!(sheet.clip("rnu").unwrap_err().to_string().ends_with("did you mean \"run\"? there are: run, idle, hit"));
}

#[test]
fn a_repeated_frame_name_counts_twice_only_where_tags_count_frames() {
    assert_eq!(names(&load(dots(&["a", "b", "a"], ""))), ["a", "b"]);
    let meta = r#", "meta": {"scale": 1, "scale": "1", "frameTags": [
        {"name": "all", "from": 0, "to": 2, "direction": "pingpong", "repeat": "3"}], "slices": [
        {"name": "box", "keys": [{"frame": 0, "bounds": {"x": 1, "y": 2, "w": 3, "h": 4}}]}]}"#;
    let sheet = load(dots(&["a", "b", "a"], meta));
    assert_eq!(names(&sheet), ["a", "b", "a"]);
    assert_eq!(sheet.clip("all").unwrap().style().unwrap().passes(), Some(3));
    assert_eq!(sheet.slice("box", 2).unwrap().unwrap().bounds.size, vec2(3.0, 4.0));
}

#[test]
fn pages_that_link_in_a_circle_are_each_read_once() {
    let folder = Folder::new();
    folder.write("more/two.png", build::png(1, &[BLUE]));
    let animations = r#""animations": {"go": ["b", "a", "b"]}"#;
    let page = |name, links| dots(&[name], &format!(r#", {animations}, "meta": {{"related_multi_packs": {links}}}"#));
    folder.write("more/two.json", page("b", r#"["../sheet.json", "./two.json"]"#));
    let sheet = folder.sheet("sheet.json", page("a", r#"["more\\two.json"]"#)).unwrap();
    assert_eq!(all_pixels(&sheet), [[RED], [BLUE]]);
    assert_eq!(sheet.clip_frames("go").unwrap(), [1, 0, 1]);
}

#[test]
fn phaser_lists_its_pages_under_textures() {
    let folder = Folder::new();
    folder.write("two.png", build::png(1, &[BLUE]));
    let pages = [dots(&["a"], r#", "image": "sheet.png""#), dots(&["b"], r#", "image": "two.png""#)].join(",");
    let sheet = folder.sheet("atlas.json", format!(r#"{{"textures": [{pages}]}}"#)).unwrap();
    assert_eq!(all_pixels(&sheet), [[RED], [BLUE]]);
}

#[test]
fn the_image_is_found_when_its_name_is_stale() {
    let folder = Folder::new();
    folder.write("blue.png", build::png(1, &[BLUE]));
    for (meta, right) in [
        (r#""image": "blue.png?v=2""#, BLUE),
        (r#""image": "C:\\Users\\art\\Blue.png""#, BLUE),
        (r#""image": "export/blue.png""#, BLUE),
        (r#""image": "gone.png""#, RED),
        (r#""image": "blue.png", "size": {"w": 3, "h": 2}"#, RED),
    ] {
        let sheet = folder.sheet("sheet.json", dots(&["a"], &format!(r#", "meta": {{{meta}}}"#))).unwrap();
        assert_eq!(pixels(&sheet, 0), [right], "{meta}");
    }
    let message = folder.sheet("lost.json", dots(&["a"], "")).unwrap_err().to_string();
    assert!(message.contains("cannot find it") && message.contains("lost.png"), "{message}");
}

#[test]
fn text_is_utf_8_or_has_a_byte_order_mark_and_anything_else_is_told_the_cure() {
    let xml = xml(r#"width="1" height="1""#);
    for text in [dots(&["é"], ""), format!("<!-- made by a tool -->\n<?xml version=\"1.0\"?><!DOCTYPE a>{xml}")] {
        let marked = format!("\u{feff}{text}");
        assert_eq!([&text, &marked].map(|text| names(&load(text.as_str())).join("")), ["é", "é"]);
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let utf16 = |text: &str| text.encode_utf16().flat_map(order).collect::<Vec<u8>>();
            assert_eq!(names(&load(utf16(&marked))), ["é"]);
            assert_refused(utf16(&text), "line 1: it holds a zero byte, as UTF-16 with no byte-order mark does");
        }
    }
    let latin = |text: &str| text.chars().map(|sign| sign as u8).collect::<Vec<u8>>();
    let declared = format!("<?xml version='1.0' encoding='ISO-8859-1'?>\n{xml}");
    assert_refused(latin(&declared), "line 2: the encoding is not UTF-8; save the file as UTF-8");
}

#[test]
fn a_pivot_in_xml_carries_on_through_its_sequence() {
    let frame = |name, more| format!(r#"<SubTexture name="{name}" x="0" y="0" width="2" height="2" {more}/>"#);
    let frames = [frame("run0", r#"pivotX="0" pivotY="2""#), frame("run1", ""), frame("hit0", "")].concat();
    let sheet = load(format!("<TextureAtlas>{frames}</TextureAtlas>"));
    assert_eq!((sheet.frames()[1].pivot(), sheet.frames()[2].pivot()), (vec2(0.0, 1.0), vec2(0.5, 0.5)));
}

#[test]
fn a_wrong_atlas_is_refused_with_the_place_and_the_cause() {
    let one = dots(&["a 1"], "");
    assert_refused(one.replace("\"w\": 1", "\"w\": -1"), r#"frames["a 1"].frame.w: -1 is not from 0"#);
    assert_refused(one.replace("\"w\": 1", "\"w\": 4"), "frame \"a 1\": 4×1 pixels at (0, 0) reach outside");
    assert_refused(one.replace("\"w\": 1", "\"w\": NaN"), "JSON has no NaN");
    assert_refused(one.replace("}}}}", "}, \"duration\": -5}}}"), "duration: expected milliseconds");
    assert_refused(dots(&[], ""), "there are none");
    assert_refused(dots(&["a"], r#", "animations": {"go": ["b"]}"#), "animations.go[0]: no frame is named \"b\"");
    assert_refused(dots(&["a"], r#", "meta": {"related_multi_packs": ["gone.json"]}"#), "gone.json");
    assert_refused(r#"{"name": "a package"}"#, "not a sprite sheet");
    assert_refused("<recipe/>", "not a Starling atlas");
    assert_refused(format!("\n{}", xml(r#"width="wide" height="1""#)), "line 2: width: \"wide\" is not a number");
    assert_refused(r#"<!DOCTYPE a [<!ENTITY b "&b;&b;">]><a>&b;</a>"#, "may not define entities");
}
