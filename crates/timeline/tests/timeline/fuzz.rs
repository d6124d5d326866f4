//! Damaged files.

use serde_json::json;
use truetick::prelude::*;

use crate::folder::*;
use test_support::fuzzing::fuzz;

fn originals() -> [Json; 2] {
    let sprite = json!({"Texture": "a.png", "Clip": "run", "Scale": [1, 2], "Color": "#102030", "Wind": {"x": 1}});
    let part = [
        with(layer("Sprite", [(0, sprite.clone()), (3, sprite)]), "target", "cat"),
        with(still("Eye", json!({"Vertex 1": {"x": 1, "y": 2}, "Visible": true})), "validHoldAfter", 3),
        still("Audio Event", json!({"AudioEvent": {"file": "a.ogg"}})),
        still("Pixi", json!({"Pixi": "a.js", "Frame Offset": 1})),
        events(&[(1, "HOLD_SAFE")]),
    ];
    let top = [with(ramp(5, 9.0), "id", "a"), references(&[(1, "part", true), (4, "part.keys", false)])];
    [with(file(9, top), "framerate", 30), with(file(5, part), "framerate", 24)]
}

/// Replaces, repeats or drops one value somewhere inside `json`.
fn damage(json: &mut Json, dice: &mut Dice) {
    let mut inside: Vec<&mut Json> = match json {
        Json::Array(list) => list.iter_mut().collect(),
        Json::Object(fields) => fields.values_mut().collect(),
        _ => Vec::new(),
    };
    if !inside.is_empty() && dice.below(12) > 0 {
        let index = dice.below(inside.len());
        return damage(inside[index], dice);
    }
    match json {
        Json::Array(list) if !list.is_empty() && dice.below(2) == 0 => return list.push(dice.pick(list)),
        Json::Object(fields) if dice.below(2) == 0 => return fields.retain(|_, _| dice.below(3) > 0),
        Json::Number(_) if dice.below(2) == 0 => return *json = json!(dice.below(400) as f64 / 8.0 - 10.0),
        _ => {}
    }
    let odd = json!([null, true, 0, -0.0, -1, 0.5, 0.001, 99999, 1e7, 1e308, -1e308, 5e-324, "", "top", "é://", "#ééé",
        "Reference", "Sprite", "Event", "Eye", "..", [], [[]], [1, 2], {}, {"value": 1}, {"x": "1"}]);
    *json = dice.pick(odd.as_array().unwrap());
}

#[test]
fn a_damaged_timeline_is_refused_or_else_samples_and_flattens() {
    let folder = Folder::new();
    fuzz(1500, 512, |seed| {
        let (mut dice, mut files) = (Dice(seed), originals());
        let most = if dice.below(10) == 0 { 12 } else { 3 };
        for _ in 0..=dice.below(most) {
            damage(&mut files[dice.below(2)], &mut dice);
        }
        let mut texts = files.map(|json| json.to_string().into_bytes());
        if dice.below(8) == 0 {
            let text = &mut texts[dice.below(2)];
            let index = dice.below(text.len());
            text[index] = dice.below(256) as u8;
        }
        folder.write_bytes("top.keys", &texts[0]).write_bytes("part.keys", &texts[1]);
        let timeline = folder.assets().load::<Timeline>("top.keys").map_err(|error| error.to_string());
        let timeline = timeline.inspect_err(|message| assert_says(message, &[".keys"]))?;
        let (first, last) = (timeline.sample(Time::ZERO), timeline.sample(Time::MAX));
        first.interpolate(&last, 0.3).add_offset(&last, &first, 2.0).to_json();
        if seed % 8 == 0 {
            assert_flattens(&timeline);
        }
        Ok(())
    });
}
