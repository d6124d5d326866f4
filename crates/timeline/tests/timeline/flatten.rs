//! What `flatten` writes. The property test checks that it samples alike.

use serde_json::json;
use truetick::prelude::*;

use crate::folder::*;

#[test]
fn a_flattened_layer_has_shifted_keys_and_its_bounds() {
    let flat = assert_flattens(&Folder::greeting(false).load("top.keys"));
    let expected = json!({"id": "b2-layer1.001", "type": "Body", "inserted": true,
        "validFrom": 4, "validUpto": 10, "validHoldAfter": 9,
        "keyframes": [{"time": 4, "value": {"Head": 0, "Tween": "linear"}}, {"time": 9, "value": {"Head": 10.0}}]});
    assert_eq!(flat["layers"][1], expected);
    assert_eq!(flat["layers"][2]["keyframes"][0]["value"]["Event"]["name"], "REFERENCED_HOLD_SAFE");
}

#[test]
fn unknown_types_and_fields_are_written_back() {
    let source = json!({"framerate": 30, "duration": 2, "scale": "1", "log": {"scaled": true}, "layers": [
        {"id": "f", "type": "Fog", "mood": [1], "keyframes": [{"time": 0, "note": "hm", "value": {"Wind": [1, 2]}}]},
        {"id": "g", "type": "Body", "visible": false, "keyframes": []}]});
    assert_eq!(assert_flattens(&load(source.clone())), source);
}

#[test]
fn a_flattened_file_remembers_its_pack() {
    let folder = Folder::new();
    folder.write("woods/owl.keys", file(1, [with(still("Sprite", json!({"Texture": "owl.png"})), "target", "owl")]));
    folder.write("top.keys", file(1, [references(&[(0, "flat.keys", true)])]));
    let assets = folder.assets().with_pack("woods", "woods");
    assets.load::<Timeline>("woods/owl.keys").unwrap().save_flattened(folder.path("flat.keys")).unwrap();
    assert_eq!(pose(&assets.load("top.keys").unwrap(), 0).text("owl", "Texture"), Some("woods://owl.png"));
}
