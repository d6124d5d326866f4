//! XML as Adobe Animate, Sparrow and Flixel's tools write it.

use crate::*;

fn atlas(frames: &[(&str, &str)]) -> String {
    let frame = |&(name, more): &(&str, &str)| format!(r#"<SubTexture name="{name}" x="0" y="0" {more}/>"#);
    format!("<TextureAtlas>{}</TextureAtlas>", frames.iter().map(frame).collect::<String>())
}

fn dots(names: &str) -> Sheet {
    load(atlas(&names.split(',').map(|name| (name, r#"width="1" height="1""#)).collect::<Vec<_>>()))
}

#[test]
fn a_symbol_whose_name_ends_in_a_digit_is_a_clip_too() {
    let sheet = dots("attack10000,attack10001,attack20000,attack20001");
    assert_eq!(clips(&sheet), "attack [0, 1, 2, 3], attack1 [0, 1], attack2 [2, 3]");
    assert_eq!(clips(&dots("idle0000,idle0001,idle 20000")), "idle [0, 1], idle 2 [2]");
    assert_eq!(clips(&dots("hey instance 10001,hey instance 10000")), "hey instance [1, 0], hey instance 1 [1, 0]");
}

#[test]
fn a_long_number_is_not_taken_for_a_symbol() {
    for names in ["a_00000,a_00001", "a9999,a10000", "a_20240115,a_20240116", "a999,a10000"] {
        assert_eq!(clips(&dots(names)), "a [0, 1]", "{names}");
    }
}

#[test]
fn frames_of_one_symbol_line_up_at_the_top_left_and_keep_their_sizes() {
    let sized = |height| format!(r#"width="1" height="1" frameY="-3" frameWidth="2" frameHeight="{height}""#);
    let (short, tall) = (sized(4), sized(8));
    let sheet =
        load(atlas(&[("h0000", &short), ("h0001", &tall), ("h20000", &tall), ("rock1", &short), ("rock2", &tall)]));
    let pivots: Vec<_> = sheet.frames().iter().map(|frame| (frame.height(), frame.pivot() * frame.size())).collect();
    let (high, low) = (vec2(1.0, 2.0), vec2(1.0, 4.0));
    assert_eq!(pivots, [(4, high), (8, high), (8, low), (4, high), (8, low)]);
}

#[test]
fn a_name_may_hold_signs_that_xml_wants_escaped() {
    let sheet = dots("<0000,&0000,>0000,'0000,a&b;,&lt;&#65;&amp;");
    assert_eq!(names(&sheet), ["<0000", "&0000", ">0000", "'0000", "a&b;", "<A&"]);
    let commented = format!("<!-- it's <b> -->\n{}", atlas(&[("<", r#"width="x" height="1""#)]));
    assert_refused(commented, "line 2: width");
}

#[test]
fn sparrows_first_version_has_w_and_h() {
    assert_eq!(all_pixels(&load(atlas(&[("a", r#"w="2" h="1""#)]))), [[RED, GREEN]]);
}

#[test]
fn a_flip_mirrors_the_whole_upright_frame() {
    let frames = [
        ("x", r#"width="2" height="1" flipX="true" frameWidth="4" frameHeight="1""#),
        ("y", r#"width="2" height="2" flipY="true""#),
        ("both", r#"width="2" height="2" flipX="1" flipY="True""#),
        ("turned", r#"width="2" height="2" flipX="true" rotated="true""#),
        ("no", r#"width="2" height="2" flipX="false""#),
    ];
    let right = [
        [CLEAR, CLEAR, GREEN, RED],
        [WHITE, CLEAR, RED, GREEN],
        [CLEAR, WHITE, GREEN, RED],
        [CLEAR, GREEN, WHITE, RED],
        [RED, GREEN, WHITE, CLEAR],
    ];
    assert_eq!(all_pixels(&load(atlas(&frames))), right);
    assert_refused(atlas(&[("a", r#"w="1" h="1" flipY="maybe""#)]), "flipY: \"maybe\" is not true or false");
}

#[test]
fn a_dragonbones_atlas_gives_the_frames_that_the_same_fields_do_in_xml() {
    let xml =
        load(atlas(&[("turned", r#"width="3" height="1" rotated="true" frameX="-1" frameWidth="2" frameHeight="3""#)]));
    let fields = r#""name": "turned", "x": 0, "y": 0, "width": 3, "height": 1, "rotated": true, "frameX": -1, "frameWidth": 2, "frameHeight": 3"#;
    let json = load(format!(r#"{{"imagePath": "sheet.png", "SubTexture": [{{{fields}}}]}}"#));
    assert_eq!((names(&json), all_pixels(&json)), (names(&xml), all_pixels(&xml)));
    assert_refused(r#"{"SubTexture": [{"name": "a", "x": "left", "y": 0}]}"#, "SubTexture[0]: x: ");
}
