//! What is refused, and in what words.

use serde_json::json;
use truetick::prelude::*;

use crate::folder::*;

fn error(json: Json) -> String {
    Folder::new().write("top.keys", json).error("top.keys")
}

#[test]
fn a_cycle_prints_its_chain() {
    let folder = Folder::new();
    for (name, next) in [("top", "a"), ("a", "sub/../b.keys"), ("b", "a"), ("sub/own", "own")] {
        folder.write(&format!("{name}.keys"), file(1, [references(&[(0, next, true)])]));
    }
    let message = folder.error("top.keys");
    let chain: Vec<_> = message.lines().skip(1).map(|line| line.rsplit(['/', '\\']).next().unwrap()).collect();
    assert_eq!(chain, ["top.keys", "a.keys", "b.keys", "a.keys"], "{message}");
    assert_says(&folder.error("sub/own.keys"), &["cycle"]);
}

#[test]
fn an_unknown_name_suggests_the_nearest() {
    let folder = Folder::greeting(true);
    folder.write("slip.keys", file(1, [references(&[(7, "blnik", true)])]));
    assert_says(&folder.error("slip.keys"), &["slip.keys", "layer 1, key 1 (frame 7)", "did you mean \"blink\"?"]);
}

#[test]
fn a_missing_file_or_pack_is_named() {
    assert_says(&error(file(1, [references(&[(0, "gone.keys", true)])])), &["top.keys", "cannot find \"gone.keys\""]);
    assert_says(&error(file(1, [references(&[(0, "woods://a.keys", true)])])), &["no pack is named \"woods\""]);
}

#[test]
fn a_bad_value_names_the_file_the_layer_and_the_key() {
    let cases = [
        ("Body", json!({"Head": "left"}), "\"Head\" is \"left\"; it must be a number"),
        ("Body", json!({"Head": "NaN"}), "it must be a number"),
        ("Body", json!({"Tween": "outQaud"}), "did you mean"),
        ("Eye", json!({"Translate": 4}), "\"Translate\" is 4"),
        ("Eye", json!({"Vertex 2": {"x": []}}), "\"Vertex 2\""),
        ("Eye", json!({"Visible": "no"}), "true or false"),
        ("LED", json!({"Color": "#12345"}), "#rrggbb"),
        ("Sprite", json!({"Texture": 3}), "a string"),
        ("Event", json!({"Event": 3}), "\"Event\" is 3"),
        ("Reference", json!({"File": "a.keys"}), "KeysFileReference"),
        ("Reference", json!({"KeysFileReference": "a", "ReferenceMode": "url"}), "\"name\" or \"file\""),
        ("Reference", json!({"KeysFileReference": {"name": "a"}, "ReferenceMode": "file"}), "has no \"file\""),
    ];
    for (kind, value, cause) in cases {
        let bad = with(layer(kind, [(8, value)]), "name", "Nod");
        assert_says(&error(file(9, [ramp(1, 1.0), bad])), &["top.keys", "layer 2 \"Nod\", key 1 (frame 8)", cause]);
    }
}

#[test]
fn a_file_of_the_wrong_shape_says_what_is_missing() {
    let cases = [
        (json!([]), "it must be an object"),
        (json!({"frames": {}}), "not a timeline"),
        (json!({"layers": {}}), "it must be a list"),
        (json!({"layers": [{}]}), "layer 1: it needs a \"type\""),
        (json!({"layers": [{"type": "Body", "keyframes": [{}]}]}), "key 1: it needs a \"time\""),
        (json!({"layers": [], "framerate": 0}), "\"framerate\" is 0"),
        (json!({"duration": -1}), "\"duration\" is -1"),
        (json!({"duration": 1e12}), "10000000"),
        (json!({"layers": [ramp(i32::MAX, 1.0)]}), "10000000 frames"),
    ];
    for (json, cause) in cases {
        assert_says(&error(json), &["top.keys", cause]);
    }
}

#[test]
fn what_is_not_json_is_quoted() {
    let message = Folder::new().write_bytes("top.keys", "{\n\"duration\": NaN}").error("top.keys");
    assert_says(&message, &["top.keys: line 2, column 13", "not valid JSON", "NaN"]);
}

#[test]
fn huge_numbers_stay_finite() {
    let swing = layer("Eye", [(0, json!({"Alpha": -1e308})), (2, json!({"Alpha": 1.7e308}))]);
    let timeline = load(file(3, vec![swing; 9]));
    for time in [-Time::MAX, Time::ZERO, Time::from_millis(20), Time::MAX] {
        assert!(timeline.sample(time).number("Eye", "Alpha").unwrap().is_finite());
    }
}
