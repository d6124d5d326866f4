use serde_json::json;

use crate::*;

pub fn project() -> Json {
    let tile = |x, y, source| json!({"px": [x, y], "src": [source, 0], "f": 0});
    let layer = |name, kind| json!({"__identifier": name, "__type": kind, "__cWid": 2, "__cHei": 2, "__gridSize": 4, "__tilesetDefUid": 1});
    let mut ground = layer("ground", "IntGrid");
    ground["layerDefUid"] = json!(2);
    ground["intGridCsv"] = json!([0, 1, 0, 2]);
    ground["autoLayerTiles"] = json!([tile(0, 0, 0), tile(0, 0, 4), tile(2, 4, 8), tile(4, 4, 12), tile(8, 0, 0)]);
    let mut things = layer("things", "Entities");
    things["__pxTotalOffsetX"] = json!(1);
    things["entityInstances"] = json!([{"__identifier": "Door", "iid": "door", "px": [4, 8], "__pivot": [0.5, 1],
        "width": 4, "height": 6, "fieldInstances": [{"__identifier": "Name", "__value": "front"},
        {"__identifier": "to", "__value": {"entityIid": "other"}},
        {"__identifier": "path", "__value": [{"cx": 1, "cy": 0}]}]}]);
    let first = json!({"identifier": "One", "iid": "a", "pxWid": 8, "pxHei": 8, "__bgColor": "#ff0000",
        "layerInstances": [things, ground], "__neighbours": [{"levelIid": "b", "dir": "e"}]});
    let second = json!({"identifier": "Two", "iid": "b", "pxWid": 4, "pxHei": 4, "layerInstances": []});
    let tiles = json!({"uid": 1, "identifier": "set", "relPath": "tiles.png", "pxWid": 16, "pxHei": 4, "tileGridSize": 4,
        "enumTags": [{"enumValueId": "Water", "tileIds": [2]}]});
    let icons = json!({"uid": 9, "identifier": "icons", "relPath": null, "pxWid": 16, "pxHei": 16, "tileGridSize": 16});
    json!({"defaultGridSize": 4, "worldLayout": "LinearHorizontal", "levels": [first, second],
        "defs": {"tilesets": [tiles, icons], "layers": [{"uid": 2, "intGridValues": [{"value": 2, "identifier": "ice"}]}]}})
}

#[test]
fn layers_come_lowest_first_with_their_values_and_stacked_tiles() {
    let map = load(&project().to_string());
    assert_eq!(map.layers().map(|layer| layer.name()).collect::<Vec<_>>(), ["ground", "things"]);
    let ground = map.layer("ground").unwrap();
    assert_eq!(ground.values().collect::<Vec<_>>(), [(ivec2(1, 0), 1), (ivec2(1, 1), 2)]);
    assert_eq!((ground.value_name(2), ground.tiles().count()), (Some("ice"), 5));
    assert_eq!(ids(&map), [Some(1), None, Some(2), Some(3)]);
    assert_eq!(map.info(map.tile("set", 2).unwrap()).unwrap().class(), "Water");
}

#[test]
fn an_entity_hangs_from_its_pivot_and_has_its_fields() {
    let map = load(&project().to_string());
    let door = map.object("front").unwrap();
    assert_eq!((door.class(), door.position(), door.bounds()), ("Door", vec2(5.0, 8.0), rect(3.0, 2.0, 4.0, 6.0)));
    assert_eq!(door.read::<Json>().unwrap(), json!({"Name": "front", "to": "other", "path": [[1, 0]]}));
}

#[test]
fn levels_know_their_world_and_their_neighbours() {
    let mut project = project();
    project["worlds"] = json!([{"identifier": "Sky", "worldLayout": "LinearHorizontal", "levels": project["levels"]}]);
    project["levels"] = json!([]);
    let map = load(&project.to_string());
    let (direction, next) = map.neighbours().next().unwrap();
    assert_eq!((direction, next.name(), next.world(), next.world_position()), ("e", "Two", "Sky", vec2(8.0, 0.0)));
    assert!(map.level("Too").unwrap_err().to_string().contains("did you mean \"Two\""));
}

#[test]
fn an_external_level_and_an_aseprite_tileset_are_read() {
    let (folder, mut project) = (Folder::new(), project());
    folder.write("world/One.ldtkl", project["levels"][0].to_string());
    folder.write("tiles.aseprite", build::Ase::new(16, 4, 32, 1).plain_layer().dot(0, BLUE).bytes());
    project["levels"][0]["layerInstances"] = Json::Null;
    project["levels"][0]["externalRelPath"] = json!("world/One.ldtkl");
    project["defs"]["tilesets"][0]["relPath"] = json!("tiles.aseprite");
    let map = folder.load("world.ldtk", project.to_string()).unwrap();
    assert_eq!(ids(&map), [Some(1), None, Some(2), Some(3)]);
    assert_eq!(map.info(map.tile("set", 0).unwrap()).unwrap().region().unwrap().pixel(0, 0), BLUE);
}
