//! The property lists of cocos2d, and polygons there and in JSON.

use crate::*;

/// `fields` is like `frame={{0,0},{1,1}} rotated`.
pub fn plist(fields: &str) -> String {
    let field = |field: &str| match field.split_once('=') {
        Some((key, value)) => format!("<key>{key}</key><string>{}</string>", value.replace('_', " ")),
        None => format!("<key>{field}</key><true/>"),
    };
    let fields: String = fields.split(' ').map(field).collect();
    format!(
        r#"<?xml version="1.0"?><!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "PropertyList-1.0.dtd">
        <plist version="1.0"><dict><key>frames</key><dict><key>a_1.png</key>
        <dict>{fields}</dict></dict>
        <key>metadata</key><dict><key>textureFileName</key><string>sheet.png</string></dict></dict></plist>"#
    )
}

#[test]
fn every_format_places_trimmed_pixels_from_the_centre_with_y_up() {
    for fields in [
        "x=0 y=0 width=2 height=1 offsetX=0.5 offsetY=-0.5 originalWidth=3 originalHeight=-2",
        "frame={{0,0},{2,1}} offset={0.5,-0.5} sourceSize={3,2} sourceColorRect={3,2}",
        "frame={{0,_0},_{2,_1}} offset={0,0} sourceSize={3,2} sourceColorRect={{1,1},{2,1}}",
        "textureRect={{0,0},{2,1}} spriteSize={2,1} spriteOffset={0.5,-0.5} spriteSourceSize={3,2}",
    ] {
        assert_eq!(all_pixels(&load(plist(fields))), [[CLEAR, CLEAR, CLEAR, CLEAR, RED, GREEN]], "{fields}");
    }
    let rounded = "frame={{0,0},{1,1}} offset={0,0} sourceSize={2,1} sourceColorRect={{0,0},{1,1}}";
    assert_eq!(all_pixels(&load(plist(rounded))), [[RED, CLEAR]]);
}

#[test]
fn a_frame_may_be_turned_and_have_an_anchor_and_aliases() {
    for fields in
        ["frame={{0,0},{1,2}} rotated anchor={0.5,0}", "textureRect={{0,0},{1,2}} textureRotated anchor={0.5,0}"]
    {
        let aliases = "<key>aliases</key><array><string>a_0.png</string></array><key>anchor";
        let sheet = load(plist(fields).replace("<key>anchor", aliases));
        assert_eq!(all_pixels(&sheet), [[GREEN, RED]; 2]);
        assert_eq!((sheet.frames()[1].pivot(), &*clips(&sheet)), (vec2(0.5, 1.0), "a [1, 0]"));
    }
}

pub const POLYGON: &str = r#"{"frames": {"a": {"frame": {"x": 1, "y": 0, "w": 2, "h": 2}, "rotated": false,
    "verticesUV": [[1, 0], [3, 0], [3, 1], [1, 1], [2, 0], [2, 2]], "triangles": [[0, 1, 2], [0, 2, 3]]}}}"#;

#[test]
fn a_polygon_leaves_out_the_neighbours_that_reach_into_its_rectangle() {
    assert_eq!(all_pixels(&load(POLYGON)), [[GREEN, BLUE, CLEAR, CLEAR]]);
    assert_eq!(all_pixels(&load(POLYGON.replace("false", "true"))), [[BLUE, CLEAR, GREEN, CLEAR]]);
    let slanted = plist("textureRect={{0,0},{3,2}} verticesUV=0_0_3_0_0_2 triangles=0_1_2");
    assert_eq!(all_pixels(&load(slanted)), [[RED, GREEN, CLEAR, WHITE, CLEAR, CLEAR]]);
    assert_refused(POLYGON.replace("[0, 2, 3]", "[0, 2, 6]"), "frames.a: its polygon has 6 points, so no point 6");
}

#[test]
fn a_wrong_property_list_is_refused_with_its_line() {
    assert_refused(plist("frame={{0,0},{1}}"), "line 3: frame \"a_1.png\": frame has 3 numbers, not 4");
    assert_refused(plist("frame={{0,0},{1,-1}}"), "its size: -1 is not from 0");
    assert_refused(plist("offset={0,0}"), "it has no textureRect, frame or x");
    assert_refused("<plist><dict><key>maxParticles</key><real>9</real></dict></plist>", "not a cocos2d sprite sheet");
}
