use serde_json::json;

use crate::*;

#[test]
fn layers_come_lowest_first_with_their_values_and_stacked_tiles() {
    let map = load(&ldtk_project().to_string());
    assert_eq!(map.layers().map(|layer| layer.name()).collect::<Vec<_>>(), ["ground", "things"]);
    let ground = map.layer("ground").unwrap();
    assert_eq!(ground.values().collect::<Vec<_>>(), [(ivec2(1, 0), 1), (ivec2(1, 1), 2)]);
    assert_eq!((ground.value_name(2), ground.tiles().count()), (Some("ice"), 5));
    assert_eq!(ids(&map), [Some(1), None, Some(2), Some(3)]);
    assert_eq!(map.info(map.tile("set", 2).unwrap()).unwrap().class(), "Water");
}

#[test]
fn an_entity_hangs_from_its_pivot_and_has_its_fields() {
    let map = load(&ldtk_project().to_string());
    let door = map.object("front").unwrap();
    assert_eq!((door.class(), door.position(), door.bounds()), ("Door", vec2(5.0, 8.0), rect(3.0, 2.0, 4.0, 6.0)));
    assert_eq!(door.read::<Json>().unwrap(), json!({"Name": "front", "to": "other", "path": [[1, 0]]}));
}

#[test]
fn levels_know_their_world_and_their_neighbours() {
    let mut project = ldtk_project();
    project["worlds"] = json!([{"identifier": "Sky", "worldLayout": "LinearHorizontal", "levels": project["levels"]}]);
    project["levels"] = json!([]);
    let map = load(&project.to_string());
    let (direction, next) = map.neighbours().next().unwrap();
    assert_eq!((direction, next.name(), next.world(), next.world_position()), ("e", "Two", "Sky", vec2(8.0, 0.0)));
    assert!(map.level("Too").unwrap_err().to_string().contains("did you mean \"Two\""));
}

#[test]
fn an_external_level_and_an_aseprite_tileset_are_read() {
    let (folder, mut project) = (Folder::new(), ldtk_project());
    folder.write("world/One.ldtkl", project["levels"][0].to_string());
    folder.write("tiles.aseprite", build::Ase::new(16, 4, 32, 1).plain_layer().dot(0, BLUE).bytes());
    project["levels"][0]["layerInstances"] = Json::Null;
    project["levels"][0]["externalRelPath"] = json!("world/One.ldtkl");
    project["defs"]["tilesets"][0]["relPath"] = json!("tiles.aseprite");
    let map = folder.load("world.ldtk", project.to_string()).unwrap();
    assert_eq!(ids(&map), [Some(1), None, Some(2), Some(3)]);
    assert_eq!(map.info(map.tile("set", 0).unwrap()).unwrap().region().unwrap().pixel(0, 0), BLUE);
}
