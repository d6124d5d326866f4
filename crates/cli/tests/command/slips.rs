//! Names that are nearly the format's own.

use serde_json::json;
use truetick::prelude::*;

use crate::folder::*;
use crate::timelines::call;

fn warnings(json: Json) -> String {
    let (status, _, warnings) = call(Folder::new().write("top.keys", json), "sample top.keys");
    assert_eq!(status, 0, "{warnings}");
    warnings
}

#[test]
fn a_type_that_is_nearly_known_gets_a_warning_with_the_right_one() {
    for (slip, right) in
        [("REFERENCE", "Reference"), ("Reference ", "Reference"), ("Sprtie", "Sprite"), ("audio_event", "Audio Event")]
    {
        let warnings = warnings(file(1, [still(slip, json!({}))]));
        assert_says(&warnings, &["top.keys: layer 1", &format!("{slip:?}"), &format!("did you mean {right:?}?")]);
    }
}

#[test]
fn a_field_that_is_nearly_known_gets_one_warning_and_is_still_sampled() {
    for (slip, right) in
        [("Rotation", "Rotate"), ("Scaling", "Scale"), ("Colour", "Color"), ("Visibility", "Visible"), ("z", "Z")]
    {
        let file = file(1, [layer("Sprite", [(0, json!({slip: 5})), (1, json!({slip: 6}))])]);
        let warnings = warnings(file.clone());
        assert_says(&warnings, &["layer 1, key 1 (frame 0)", &format!("did you mean {right:?}?")]);
        assert_eq!((warnings.lines().count(), pose(&load(file), 0).number("layer1", slip)), (1, Some(5.0)));
    }
    let nested = with(still("Reference", json!({"KeysFileReference": "", "holdFinalPose": true})), "validfrom", 3);
    let warnings = warnings(with(file(1, [nested]), "frameRate", 60));
    assert_says(&warnings, &["\"framerate\"?", "\"validFrom\"?", "\"HoldFinalPose\"?"]);
}

#[test]
fn a_name_of_the_games_own_gets_no_warning() {
    let layers = [
        still("Caption", json!({"Text": "Hello", "Rotation": 1})),
        still("Script", json!({})),
        still("Body", json!({"Hand": 1})),
        still("Sprite", json!({"X": 1, "Text": "a", "Flip": true, "Scroll": 2})),
    ];
    assert_eq!(warnings(with(with(file(1, layers), "version", "1"), "scale", 2)), "");
}
