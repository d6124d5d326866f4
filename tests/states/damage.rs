//! States that are damaged, or older than the game's files.

use std::fs;

use serde_json::json;
use test_support::caps::{caps, under};
use test_support::fuzzing::fuzz;
use test_support::mutate;
use truetick::prelude::*;

use crate::forms::{STORED, in_init};
use crate::zoo::Zoo;

/// The message for the stored state with `value` at that JSON pointer.
fn refusal(pointer: &str, value: Json) -> String {
    let (saves, mut state) = (tempfile::tempdir().unwrap(), serde_json::from_str::<Json>(STORED).unwrap());
    *state.pointer_mut(pointer).unwrap() = value;
    fs::write(saves.path().join("zoo.json"), state.to_string()).unwrap();
    in_init(Config::new("Zoo").save_dir(saves.path()), |ctx| ctx.saved::<Zoo>("zoo").err().unwrap().to_string())
}

#[test]
fn an_error_names_the_file_the_path_in_it_and_the_cause() {
    let outside = std::fs::canonicalize("Cargo.toml").unwrap();
    for (pointer, value, path, cause) in [
        ("/files/images/1", json!("gone.png"), "files.images[1]", "gone.png"),
        ("/files/clips/0/name", json!("swim"), "files.clips[0]", "swim"),
        ("/files/regions/2/frame", json!(["99", 99]), "files.regions[2]", "99"),
        ("/files/bytes", json!("../Cargo.toml"), "files.bytes", "outside the asset folder"),
        ("/files/bytes", json!(outside), "files.bytes", "outside the asset folder"),
        ("/files/images/0/file", json!("platformer/../../x.png"), "files.images[0].file", "outside the asset folder"),
        ("/hero/time", json!("soon"), "hero.time", "seconds"),
        ("/glide/animation/keys", json!([]), "glide.animation", "at least one key"),
        ("/crowd/sprites/0/id", json!([4_000_000_000_u32, 0]), "crowd", "does not fit"),
        ("/crowd/sprites/0/sprite/picture", json!(77), "crowd", "sprite 0 shows"),
        ("/maps/0/layers/0/name", json!("Cellar"), "maps[0]", "Cellar"),
        ("/bodies/1/rect/size", json!([0, 4]), "bodies[1].rect", "size"),
        ("/bodies/1/rect/position", json!([1e30, 4]), "bodies[1].rect.position", "edge of the world"),
    ] {
        let message = refusal(pointer, value);
        assert!(message.starts_with("zoo.json: line 1, column "), "{message}");
        assert!(message.split_once(&format!(": {path}: ")).is_some_and(|(_, rest)| rest.contains(cause)), "{message}");
    }
}

#[test]
fn scattered_cells_are_refused_before_their_memory_is_taken() {
    under(&caps(400, 60), || {
        let runs = Vec::from_iter((0..200_000).map(|index| json!([[index % 500 * 32, index / 500 * 32], [1]])));
        let message = refusal("/maps/1/layers", json!([{"name": "Ground", "added": true, "values": runs}]));
        assert!(message.contains("maps[1]: ") && message.contains("cells in one map"), "{message}");
    });
}

#[test]
fn a_damaged_state_is_refused_or_plays_on() {
    let assets = Assets::new("assets");
    let config = || Config::new("Zoo").size(320, 180).backend(Backend::Null);
    let mut game = Headless::<Zoo>::new(config()).unwrap();
    let stored = serde_json::from_str::<Json>(STORED).unwrap().to_string();
    fuzz(1500, 1500, |seed| {
        let damaged = mutate::text(stored.as_bytes(), &mut Rng::new(seed));
        let loaded = assets.restoring(|| serde_json::from_slice(&damaged));
        *game.app_mut() = loaded.map_err(|cause| cause.to_string())?;
        // The game itself may find that something of its own is missing.
        if game.step(6).is_ok() {
            game.draw(0.5).unwrap();
        } else {
            game = Headless::new(config()).unwrap();
        }
        Ok(())
    });
}
