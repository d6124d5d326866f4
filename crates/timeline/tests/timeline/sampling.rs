//! One file: its layers, their keys, and how they combine.

use serde_json::json;
use truetick::prelude::*;

use crate::folder::*;

fn tweened(tween: Json) -> f64 {
    let keys = [(0, json!({"Head": 0, "Tween": tween})), (4, json!({"Head": 64, "Tween": "linear"}))];
    heads(&load(file(5, [layer("Body", keys)])), [1])[0]
}

#[test]
fn the_earlier_key_shapes_the_span_and_the_default_is_cubic_in_out() {
    assert_eq!(tweened(Json::Null), 4.0);
    assert_eq!(tweened(json!({"value": "linear", "display": "linear", "label": "Linear"})), 16.0);
    assert_eq!(tweened(json!({"value": "cubicOut"})), 37.0);
    assert!((tweened(json!({"value": "sineInOut"})) - 32.0 * (1.0 - 0.5_f64.sqrt())).abs() < 1e-8);
}

#[test]
fn an_easing_may_be_a_plain_string_in_either_spelling() {
    assert_eq!([tweened(json!("outQuad")), tweened(json!("quadOut"))], [28.0; 2]);
}

#[test]
fn the_nearest_key_holds_before_the_first_and_after_the_last() {
    let timeline = load(file(20, [layer("Body", [(10, json!({"Head": 9})), (5, json!({"Head": 3}))])]));
    assert_eq!(heads(&timeline, [0, 5, 10, 19]), [3.0, 3.0, 9.0, 9.0]);
}

#[test]
fn two_keys_at_one_time_make_a_jump() {
    let key = |time, head| (time, json!({"Head": head, "Tween": "linear"}));
    let timeline = load(file(9, [layer("Body", [key(0, 0), key(4, 8), key(4, 100), key(8, 104)])]));
    assert_eq!(heads(&timeline, [3, 4, 5]), [6.0, 100.0, 101.0]);
}

#[test]
fn a_key_past_the_duration_shapes_the_span_and_the_last_frame_holds_to_the_length() {
    let timeline = load(file(10, [ramp(100, 100.0)]));
    assert_eq!(timeline.length(), Time::from_secs(1) / 3);
    assert_eq!(heads(&timeline, [9, 10]), [9.0, 9.0]);
}

#[test]
fn objects_of_numbers_interpolate_while_strings_and_booleans_step() {
    let first =
        json!({"Texture": "a.png", "Visible": true, "Translate": [0, 8], "Color": "#000000", "Tween": "linear"});
    let last =
        json!({"Texture": "b.png", "Visible": false, "Translate": {"x": 4}, "Color": {"r": 200, "g": 0, "b": 4}});
    let timeline = load(file(5, [with(layer("Sprite", [(0, first), (4, last)]), "target", "s")]));
    let expected = json!({"s": {"Texture": "a.png", "Visible": true, "Translate": {"x": 3.0, "y": 2.0},
        "Color": {"r": 150.0, "g": 0.0, "b": 3.0}}});
    assert_eq!(pose(&timeline, 3).to_json(), expected);
    let end = pose(&timeline, 4);
    assert_eq!((end.text("s", "Texture"), end.flag("s", "Visible")), (Some("b.png"), Some(false)));
    assert_eq!(
        (end.vec2("s", "Translate"), end.color("s", "Color")),
        (Some(vec2(4.0, 0.0)), Some(Color::rgb(200, 0, 4)))
    );
    assert_eq!((end.number("s", "Texture"), end.number("s", "Z"), end.get("t", "Z")), (None, None, None));
}

#[test]
fn a_channel_passes_over_the_keys_that_leave_it_out() {
    let keys = [(0, json!({"Head": 0, "Tween": "linear"})), (2, json!({"Torso": 7})), (10, json!({"Head": 10}))];
    let timeline = load(file(11, [layer("Body", keys)]));
    assert_eq!(pose(&timeline, 5).to_json(), json!({"Body": {"Head": 5.0, "Torso": 7.0}}));
}

#[test]
fn mesh_layers_add_their_offsets_multiply_their_factors_and_show_as_the_first_says() {
    for kind in ["Eye", "Overlay"] {
        let first = json!({"Translate": [1, 2], "Scale": [2, 3], "Rotate": 10, "Alpha": 0.5, "Visible": false,
            "Vertex 1": {"x": -310, "y": -300}});
        let second = json!({"Translate": [10, 20], "Scale": 4, "Rotate": 5, "Alpha": 3, "Visible": true,
            "Vertex 1": {"x": -305, "y": -290}});
        let expected = json!({"Translate": {"x": 11.0, "y": 22.0}, "Scale": {"x": 8.0, "y": 12.0}, "Rotate": 15.0,
            "Alpha": 1.5, "Visible": false, "Vertex 1": {"x": -315.0, "y": -290.0}});
        assert_eq!(pose(&load(file(1, [still(kind, first), still(kind, second)])), 0).to_json()[kind], expected);
    }
}

#[test]
fn colours_multiply_and_the_texture_is_the_first_layers() {
    for kind in ["Eye Texture", "Overlay Texture", "Background Texture", "LED"] {
        let first = still(kind, json!({"Texture": "first.png", "Color": [255, 51, 0]}));
        let second = still(kind, json!({"Texture": "second.png", "Color": [100, 100, 100]}));
        let expected = json!({"Texture": "first.png", "Color": {"r": 100.0, "g": 20.0, "b": 0.0}});
        assert_eq!(pose(&load(file(1, [first, second])), 0).to_json()[kind], expected);
    }
}

#[test]
fn sprites_combine_only_if_they_share_a_target() {
    let sprite = |x: i32| still("Sprite", json!({"Translate": [x, 0]}));
    let layers = [with(sprite(1), "target", "cat"), with(sprite(2), "target", "cat"), with(sprite(4), "id", "cat")];
    let pose = pose(&load(file(1, layers.into_iter().chain([with(sprite(8), "name", "dog")]))), 0);
    let found: Vec<_> = pose.targets().map(|name| (name, pose.vec2(name, "Translate").unwrap().x)).collect();
    assert_eq!(found, [("cat", 3.0), ("cat~", 4.0), ("dog", 8.0)]);
}

#[test]
fn a_hidden_or_empty_layer_never_counts() {
    let hidden = [ramp(1, 1.0), events(&[(0, "boo")]), references(&[(0, "nowhere", true)])];
    let timeline =
        load(file(2, hidden.map(|layer| with(layer, "visible", false)).into_iter().chain([layer("Eye", [])])));
    assert_eq!((pose(&timeline, 1), timeline.events()), (Pose::default(), &[][..]));
}

#[test]
fn a_layer_counts_from_valid_from_up_to_valid_upto_and_stops_at_valid_hold_after() {
    let bounded = with(with(with(ramp(10, 10.0), "validFrom", 2), "validUpto", 8), "validHoldAfter", 5);
    assert_eq!(heads(&load(file(10, [bounded])), [1, 2, 5, 7, 8]), [-1.0, 2.0, 5.0, 5.0, -1.0]);
}

#[test]
fn unknown_types_and_fields_are_sampled_by_their_shape() {
    let first = json!({"Density": 0, "Wind": {"x": 0, "y": 4}, "Mood": "calm", "Tags": [1], "Tween": "linear"});
    let last = json!({"Density": 8, "Wind": {"x": 4, "y": 0}, "Mood": "wild", "Tags": [5]});
    for kind in ["Fog", "Body"] {
        let pose = pose(&load(file(5, [layer(kind, [(0, first.clone()), (4, last.clone())])])), 1);
        let expected = json!({"Density": 2.0, "Wind": {"x": 1.0, "y": 3.0}, "Mood": "calm", "Tags": [1]});
        assert_eq!((&pose.to_json()[kind], pose.vec2(kind, "Wind")), (&expected, Some(vec2(1.0, 3.0))));
    }
}

#[test]
fn a_coordinate_that_is_null_or_missing_is_at_rest() {
    let value = json!({"Vertex 1": {"x": null, "y": 5}, "Vertex 6": {}, "Vertex 8": null});
    let pose = pose(&load(file(1, [still("Overlay", value)])), 0);
    let found = ["Vertex 1", "Vertex 6", "Vertex 8"].map(|vertex| pose.vec2("Overlay", vertex).unwrap());
    assert_eq!(found, [vec2(-300.0, 5.0), vec2(300.0, 0.0), vec2(0.0, 300.0)]);
}

#[test]
fn every_kind_of_event_fires_with_its_payload_unless_it_has_no_name() {
    let layers = [
        events(&[(0, ""), (1, "plain"), (3, "late"), (-1, "early")]),
        still("Event", json!({"Event": {"name": "say", "payload": {"line": 3}}})),
        still("Audio Event", json!({"AudioEvent": {"file": "pop.ogg"}})),
        still("Pixi", json!({"Pixi": "hearts.js", "Attach To Eye": true, "Frame Offset": ""})),
    ];
    let timeline = load(file(3, layers));
    let pixi = json!({"file": "hearts.js", "Attach To Eye": true, "Frame Offset": 0.0});
    let expected = [
        Event::new(Time::ZERO, "say").with_payload(json!({"line": 3})),
        Event::new(Time::ZERO, "play-audio").with_payload(json!({"file": "pop.ogg"})),
        Event::new(Time::ZERO, "play-pixi").with_payload(pixi),
        Event::new(Time::from_secs(1) / 30, "plain"),
    ];
    assert_eq!((timeline.events(), pose(&timeline, 0)), (&expected[..], Pose::default()));
}

#[test]
fn the_oldest_files_have_channels() {
    let channel = |name, to| json!({"name": name, "type": "Body", "keyframes": [{"time": 0, "value": 0}, {"time": 4, "value": to}]});
    let timeline = load(json!({"duration": 5, "scale": "1", "channels": [channel("Head", 64), channel("Torso", 128)]}));
    assert_eq!(pose(&timeline, 1).to_json(), json!({"Body": {"Head": 4.0, "Torso": 8.0}}));
    assert_flattens(&timeline);
}

#[test]
fn whole_frames_are_exact_at_any_frame_rate() {
    for rate in [0.7, 11.0, 23.976, 29.97, 30.0, 1013.0] {
        let keys = (0..400).map(|frame| (frame, json!({"Head": f64::from(frame) * 0.1})));
        let timeline = load(with(file(400, [layer("Body", keys)]), "framerate", rate));
        for frame in 0..400 {
            assert_eq!(pose(&timeline, frame).number("Body", "Head"), Some(frame as f64 * 0.1), "{rate} fps");
        }
    }
}

#[test]
fn by_default_a_file_runs_at_30_fps_to_the_end_of_its_last_key_or_insertion() {
    let folder = Folder::new();
    folder.write("part.keys", json!({"layers": [ramp(9, 1.0)]}));
    folder.write("top.keys", json!({"layers": [ramp(3, 1.0), references(&[(20, "part", false)])]}));
    assert_eq!((folder.load("part.keys").frame_count(), folder.load("top.keys").length()), (10, Time::from_secs(1)));
}

#[test]
fn a_file_may_have_a_byte_order_mark_or_be_utf16() {
    let text = format!("\u{feff}{}", file(2, [ramp(1, 7.0)]));
    let wide = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    for bytes in [text.clone().into_bytes(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)] {
        assert_eq!(heads(&Folder::new().write_bytes("top.keys", bytes).load("top.keys"), [1]), [7.0]);
    }
}
