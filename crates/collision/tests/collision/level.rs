//! Levels drawn in letters, on cells of 16 pixels.

use truetick::prelude::*;

pub const CELL: f32 = 16.0;
/// The finest step of a body.
pub const UNIT: f32 = 1.0 / 256.0;

pub fn rect(x: f32, y: f32, width: f32, height: f32) -> Rect {
    Rect::new(vec2(x, y), vec2(width, height))
}

pub fn polygon(corners: &[(f32, f32)]) -> MapObject {
    MapObject::polygon(&Vec::from_iter(corners.iter().map(|&(x, y)| vec2(x, y))))
}

pub fn blank_tile() -> TileInfo {
    TileInfo::new(Image::from_rgba(16, 16, vec![255; 16 * 16 * 4]).unwrap())
}

/// `#` is a block, `/` and `\` are slopes of 45°, `a` and `b` are the halves of a gentle one, and `-` is one-way.
/// `u` and `d` are one-way slopes, up and down.
pub fn map(rows: &[&str]) -> TileMap {
    let shaped = |corners: &[(f32, f32)]| blank_tile().with_shape(polygon(corners));
    let kinds = [
        ('#', blank_tile()),
        ('/', shaped(&[(0.0, 16.0), (16.0, 0.0), (16.0, 16.0)])),
        ('\\', shaped(&[(0.0, 0.0), (16.0, 16.0), (0.0, 16.0)])),
        ('a', shaped(&[(0.0, 16.0), (16.0, 8.0), (16.0, 16.0)])),
        ('b', shaped(&[(0.0, 8.0), (16.0, 0.0), (16.0, 16.0), (0.0, 16.0)])),
        ('-', blank_tile().with_property("one_way", true)),
        ('u', shaped(&[(0.0, 16.0), (16.0, 0.0), (16.0, 16.0)]).with_property("one_way", true)),
        ('d', shaped(&[(0.0, 0.0), (16.0, 16.0), (0.0, 16.0)]).with_property("one_way", true)),
    ];
    let mut map = TileMap::new(rows[0].len() as u32, rows.len() as u32, Vec2::splat(CELL)).unwrap();
    let tiles = map.add_tileset("tiles", kinds.iter().map(|(_, info)| info.clone())).unwrap();
    map.add_layer("Ground").unwrap();
    for (y, row) in (0..).zip(rows) {
        for (x, letter) in (0..).zip(row.chars()) {
            let kind = kinds.iter().position(|(known, _)| *known == letter);
            map.set_tile("Ground", ivec2(x, y), kind.map(|kind| tiles[kind])).unwrap();
        }
    }
    map
}

pub fn solids(rows: &[&str]) -> Solids {
    Solids::from_layer(&map(rows), "Ground").unwrap()
}

/// A body 8 wide and 12 high, with its feet at that point.
pub fn body(x: f32, y: f32) -> Body {
    Body::new(rect(x - 4.0, y - 12.0, 8.0, 12.0))
}

/// As `body`, after it has fallen to the ground.
pub fn standing(x: f32, y: f32, solids: &Solids) -> Body {
    let mut body = body(x, y);
    body.move_by(vec2(0.0, 1000.0), solids);
    assert!(body.is_grounded());
    body
}
