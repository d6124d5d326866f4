//! Tiled's `.world` files.

use serde_json::json;

use crate::*;

pub fn world() -> Json {
    let pattern = json!({"regexp": r"cave-(-?\d+)-(\d+)\.tmx", "multiplierX": 8, "multiplierY": 8, "offsetY": 8});
    json!({"type": "world", "maps": [{"fileName": "town.tmx", "x": 0, "y": 0}], "patterns": [pattern]})
}

pub fn folder_of_maps() -> Folder {
    let folder = Folder::new();
    for (name, gid) in [("town", 1), ("cave-0-0", 2), ("cave--1-0", 3), ("cave-5-5", 4)] {
        folder.write(&format!("{name}.tmx"), tmx("", &csv_layer("", &format!("{gid},0,0,0"))));
    }
    folder.write("cave-0-0.tmx~", "an editor's backup");
    folder
}

#[test]
fn a_worlds_maps_are_its_levels_with_their_places_and_neighbours() {
    let town = folder_of_maps().load("all.world", world().to_string()).unwrap();
    assert_eq!((town.name(), town.levels().len()), ("town", 4));
    let far = town.level("cave-5-5.tmx").unwrap();
    assert_eq!((far.world_position(), ids(&far)[0], far.neighbours().count()), (vec2(40.0, 48.0), Some(3), 0));
    let neighbours = Vec::from_iter(town.neighbours().map(|(way, level)| format!("{way} {}", level.name())));
    assert_eq!(neighbours, ["sw cave--1-0", "s cave-0-0"]);
}

#[test]
fn a_faulty_world_is_named_with_the_place() {
    let refusal = |world: Json| folder_of_maps().load("all.world", world.to_string()).unwrap_err().to_string();
    for (world, words) in [
        (json!({"maps": [{"fileName": "lost.tmx"}]}), "maps[0].fileName: cannot find"),
        (json!({"maps": [{"fileName": "all.world"}], "type": "world"}), "type: expected one of \"map\""),
        (json!({"patterns": [{"regexp": "(a)"}]}), "patterns[0].regexp: expected a pattern with two groups"),
        (json!({"maps": []}), "the world has no maps"),
        (json!({"maps": vec![0; 16_385]}), "16385 maps in one world"),
    ] {
        assert!(refusal(world.clone()).contains(words), "{}", refusal(world));
    }
}
