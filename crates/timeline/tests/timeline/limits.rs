//! Each limit on timelines in docs/limits.md, from just past it.

use serde_json::json;
use truetick::prelude::*;

use crate::folder::*;
use test_support::caps::capped;

/// The error from a file whose first layer inserts `part` so many `times`, and whose second layer is `last`.
fn repeated(times: usize, part: Json, last: Json) -> String {
    let folder = Folder::new();
    folder.write("empty.keys", file(1, [])).write("part.keys", file(1, [part]));
    folder.write("top.keys", file(1, [inserts(times, "part"), last])).error("top.keys")
}

fn inserts(times: usize, name: &str) -> Json {
    references(&vec![(0, name, false); times])
}

fn fog(fields: usize) -> Json {
    still("Fog", Json::from_iter((0..fields).map(|index| (index.to_string(), 1))))
}

#[test]
fn an_expansion_has_at_most_100000_layers() {
    capped(|| {
        let folder = Folder::new();
        folder.write("part.keys", file(1, vec![fog(1); 100]));
        let message = folder.write("top.keys", file(1, [inserts(1000, "part"), fog(1)])).error("top.keys");
        assert_says(&message, &["top.keys: layer 2", "limit of 100000 layers"]);
    });
}

#[test]
fn an_expansion_has_at_most_100000_insertions() {
    capped(|| {
        let message = repeated(1000, inserts(99, "empty"), inserts(1, "empty"));
        assert_says(&message, &["top.keys: layer 2", "limit of 100000 insertions"]);
    });
}

#[test]
fn an_expansion_has_at_most_5000000_keys() {
    capped(|| {
        let long = layer("Body", (0..1000).map(|time| (time, json!({}))));
        assert_says(&repeated(5000, long, fog(1)), &["top.keys: layer 2", "limit of 5000000 keys"]);
    });
}

#[test]
fn an_expansion_has_at_most_2000000_animated_channels() {
    capped(|| {
        let message = repeated(10_000, fog(200), fog(1));
        assert_says(&message, &["top.keys: layer 2", "limit of 2000000 animated channels"]);
    });
}

#[test]
fn an_expansion_has_at_most_64_mib_of_events_and_text() {
    capped(|| {
        let mib = "x".repeat(1 << 20);
        for heavy in [json!({"Event": {"name": "e", "payload": mib}}), json!({"Text": mib})] {
            let kind = if heavy.get("Event").is_some() { "Event" } else { "Caption" };
            let message = repeated(64, still(kind, heavy), fog(1));
            assert_says(&message, &["layer 1, key 64", "limit of 67108864 bytes of events and text"]);
        }
    });
}

#[test]
fn the_ids_of_sprites_without_a_target_have_at_most_32_mib() {
    capped(|| {
        let sprite = with(still("Sprite", json!({"Alpha": 1})), "id", "x".repeat(1 << 20));
        assert_says(&repeated(32, sprite, fog(1)), &["part.keys", "limit of 33554432 bytes"]);
    });
}

#[test]
fn a_target_has_at_most_256_unknown_fields() {
    capped(|| {
        load(file(1, [fog(256)]));
        assert_says(&repeated(1, fog(256), fog(257)), &["top.keys: layer 2", "limit of 256 unknown fields"]);
    });
}

#[test]
fn a_timeline_has_at_most_10000000_frames_at_up_to_100000_a_second() {
    capped(|| {
        assert_eq!(load(with(file(10_000_000, []), "framerate", 100_000)).length(), Time::from_secs(100));
        for (json, cause) in [
            (file(10_000_001, []), "from 0 to 10000000"),
            (json!({"layers": [ramp(10_000_000, 1.0)]}), "limit of 10000000 frames"),
            (with(file(1, []), "framerate", 100_001), "from 0.001 to 100000"),
            (with(file(1, []), "framerate", 0.0009), "from 0.001 to 100000"),
        ] {
            assert_says(&Folder::new().write("top.keys", json).error("top.keys"), &[cause]);
        }
    });
}

#[test]
fn forty_files_that_each_insert_the_next_twice_are_refused() {
    capped(|| {
        let folder = Folder::new();
        for level in 0..40 {
            folder.write(&format!("{level}.keys"), file(2, [inserts(2, &(level + 1).to_string())]));
        }
        let message = folder.write("40.keys", file(1, vec![ramp(1, 1.0); 3])).error("0.keys");
        assert_says(&message, &["0.keys", "limit of 100000 layers"]);
    });
}

#[test]
fn a_file_has_at_most_64_mib() {
    capped(|| {
        let folder = tempfile::tempdir().unwrap();
        std::fs::File::create(folder.path().join("long.keys")).unwrap().set_len((1 << 26) + 1).unwrap();
        let error = Assets::new(folder.path()).load::<Timeline>("long.keys").unwrap_err().to_string();
        assert!(error.contains("bytes of text; the limit is 67108864"), "{error}");
    });
}
