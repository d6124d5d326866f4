//! Tile maps, over files that the tests write.

#[path = "../sheets/build.rs"]
mod build;
#[path = "../support/caps.rs"]
mod caps;
#[cfg(target_os = "linux")]
#[path = "../support/desktop.rs"]
mod desktop;
#[path = "../support/fuzzing.rs"]
mod fuzzing;
#[path = "../support/heap.rs"]
mod heap;
#[allow(dead_code)]
#[path = "../sheets/mutate.rs"]
mod mutate;
#[path = "../support/mod.rs"]
mod support;

mod bad_input;
mod command;
mod drawing;
mod fuzz;
mod grids;
mod ldtk;
mod model;
mod reload;
mod tiled;
#[cfg(target_os = "linux")]
mod viewer;

use std::path::PathBuf;

use truetick::prelude::*;

use crate::support::{canvas, painted, scene, solid};

type Pixel = [u8; 4];

const RED: Pixel = [255, 0, 0, 255];
const GREEN: Pixel = [0, 255, 0, 255];
const BLUE: Pixel = [0, 0, 255, 255];
const WHITE: Pixel = [255; 4];
const BLACK: Pixel = [0, 0, 0, 255];

/// A temporary folder. Its `tiles.png` is a row of four tiles of 4×4: red, green, blue and white.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        painted(16, 4, |x, _| [RED, GREEN, BLUE, WHITE][x as usize / 4]).save(folder.path("tiles.png")).unwrap();
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    fn load(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<TileMap, Error> {
        self.write(name, bytes);
        Assets::new(self.0.path()).load(name)
    }
}

fn load(text: &str) -> TileMap {
    Folder::new().load("level.map", text).unwrap()
}

/// A map of 2×2 cells of 4×4 pixels, with `tiles.png`. `body` starts on line 3.
fn tmx(attributes: &str, body: &str) -> String {
    format!(
        r#"<map width="2" height="2" tilewidth="4" tileheight="4" {attributes}>
        <tileset firstgid="1" name="set" tilewidth="4" tileheight="4"><image source="tiles.png"/></tileset>
        {body}</map>"#
    )
}

fn csv_layer(attributes: &str, cells: &str) -> String {
    format!(r#"<layer name="ground" width="2" height="2" {attributes}><data encoding="csv">{cells}</data></layer>"#)
}

/// The ids of the tiles in the first 2×2 cells of `ground`, row by row.
fn ids(map: &TileMap) -> [Option<u32>; 4] {
    let id = |cell| map.layer("ground").unwrap().tile(cell).map(|tile| map.info(tile).unwrap().id());
    [ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)].map(id)
}

fn rect(x: f32, y: f32, width: f32, height: f32) -> Rect {
    Rect::new(vec2(x, y), vec2(width, height))
}

/// One layer, `ground`, in which every cell has `info`.
fn filled(side: i32, info: TileInfo) -> TileMap {
    let mut map = TileMap::new(side as u32, side as u32, info.size()).unwrap();
    let tile = map.add_tileset("set", [info]).unwrap()[0];
    map.add_layer("ground").unwrap();
    (0..side * side).for_each(|index| map.set_tile("ground", ivec2(index % side, index / side), tile).unwrap());
    map
}
