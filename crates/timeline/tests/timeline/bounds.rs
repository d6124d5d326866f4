//! The room that a pose takes.

use serde_json::json;
use truetick::prelude::*;

use crate::folder::*;

fn bounds<const N: usize>(layers: [Json; N]) -> Option<(Vec2, Vec2)> {
    let folder = Folder::new();
    Image::from_rgba(20, 10, vec![255; 800]).unwrap().save(folder.path("bar.png")).unwrap();
    let bounds = pose(&folder.write("top.keys", file(1, layers)).load("top.keys"), 0).bounds()?;
    Some((bounds.position.round(), bounds.end().round()))
}

#[test]
fn bounds_go_around_sprites_as_they_are_scaled_turned_and_moved() {
    let turned = still("Sprite", json!({"Texture": "bar.png", "Scale": [2, 1], "Rotate": 90, "Translate": [100, 0]}));
    assert_eq!(bounds([turned.clone()]), Some((vec2(95.0, -20.0), vec2(105.0, 20.0))));
    let plain = still("Sprite", json!({"Texture": "bar.png"}));
    assert_eq!(bounds([turned, plain]), Some((vec2(-10.0, -20.0), vec2(105.0, 20.0))));
}

#[test]
fn meshes_and_a_background_count_and_what_is_not_drawn_does_not() {
    assert_eq!(bounds([still("Eye", json!({"Scale": 0.5}))]), Some((vec2(-150.0, -150.0), vec2(150.0, 150.0))));
    assert_eq!(
        bounds([still("Background Texture", json!({"Color": "#000000"}))]),
        Some((vec2(-640.0, -360.0), vec2(640.0, 360.0)))
    );
    let unseen = [
        still("Sprite", json!({"Translate": [5, 5]})),
        still("Sprite", json!({"Texture": "bar.png", "Visible": false})),
        still("Sprite", json!({"Texture": "bar.png", "Alpha": 0})),
        still("Overlay", json!({"Scale": 2})),
    ];
    assert_eq!(bounds(unseen), None);
}
