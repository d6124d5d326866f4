//! A folder of files, and small maps to put in it.

use std::path::PathBuf;

use serde_json::json;
use test_support::painted;
use truetick::prelude::*;

pub type Pixel = [u8; 4];

pub const RED: Pixel = [255, 0, 0, 255];
pub const GREEN: Pixel = [0, 255, 0, 255];
pub const BLUE: Pixel = [0, 0, 255, 255];
pub const WHITE: Pixel = [255; 4];

/// A temporary folder. Its `tiles.png` is a row of four tiles of 4×4: red, green, blue and white.
pub struct Folder(pub tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        painted(16, 4, |x, _| [RED, GREEN, BLUE, WHITE][x as usize / 4]).save(folder.path("tiles.png")).unwrap();
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn load(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<TileMap, Error> {
        self.write(name, bytes);
        Assets::new(self.0.path()).load(name)
    }
}

pub fn load(text: &str) -> TileMap {
    Folder::new().load("level.map", text).unwrap()
}

/// A map of 2×2 cells of 4×4 pixels, with `tiles.png`. `body` starts on line 3.
pub fn tmx(attributes: &str, body: &str) -> String {
    format!(
        r#"<map width="2" height="2" tilewidth="4" tileheight="4" {attributes}>
        <tileset firstgid="1" name="set" tilewidth="4" tileheight="4"><image source="tiles.png"/></tileset>
        {body}</map>"#
    )
}

pub fn csv_layer(attributes: &str, cells: &str) -> String {
    format!(r#"<layer name="ground" width="2" height="2" {attributes}><data encoding="csv">{cells}</data></layer>"#)
}

/// The ids of the tiles in the first 2×2 cells of `ground`, row by row.
pub fn ids(map: &TileMap) -> [Option<u32>; 4] {
    let id = |cell| map.layer("ground").unwrap().tile(cell).map(|tile| map.info(tile).unwrap().id());
    [ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)].map(id)
}

pub fn rect(x: f32, y: f32, width: f32, height: f32) -> Rect {
    Rect::new(vec2(x, y), vec2(width, height))
}

/// One layer, `ground`, in which every cell has `info`.
pub fn filled(side: i32, info: TileInfo) -> TileMap {
    let mut map = TileMap::new(side as u32, side as u32, info.size()).unwrap();
    let tile = map.add_tileset("set", [info]).unwrap()[0];
    map.add_layer("ground").unwrap();
    (0..side * side).for_each(|index| map.set_tile("ground", ivec2(index % side, index / side), tile).unwrap());
    map
}

pub fn ldtk_project() -> Json {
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
