//! Maps that are built and changed in code.

use crate::*;

fn white(side: u32) -> TileInfo {
    TileInfo::new(solid(side, side, WHITE))
}

#[test]
fn a_change_leaves_a_clone_as_it_was() {
    let original = filled(2, white(4));
    let mut changed = original.clone();
    changed.set_tile("ground", ivec2(1, 0), None).unwrap();
    changed.set_value("ground", ivec2(-40, 7), 3).unwrap();
    assert_eq!((ids(&original), ids(&changed)), ([Some(0); 4], [Some(0), None, Some(0), Some(0)]));
    assert_eq!([&original, &changed].map(|map| map.layer("ground").unwrap().value(ivec2(-40, 7))), [0, 3]);
}

#[test]
fn a_tile_takes_at_most_8_bytes_and_a_changed_clone_shares_the_rest() {
    // It runs alone, so the heap is its own.
    caps::capped(|| {
        let start = heap::live_bytes();
        let original = filled(500, white(4));
        let built = heap::live_bytes();
        let mut changed = original.clone();
        changed.set_tile("ground", IVec2::ZERO, None).unwrap();
        let (whole, copied) = (built - start, heap::live_bytes() - built);
        assert!(whole <= 8 * 500 * 500 && copied < whole / 50, "{whole} bytes, and {copied} more");
    });
}

#[test]
fn a_tile_is_found_wherever_its_picture_or_its_shapes_reach() {
    let mut map = filled(0, white(4));
    let tiles = map.add_tileset("big", [white(40), white(4).with_shape(MapObject::rect(rect(-90.0, 0.0, 4.0, 4.0)))]);
    for (tile, reached) in tiles.unwrap().into_iter().zip([vec2(38.0, -35.0), vec2(-89.0, 1.0)]) {
        map.set_tile("ground", IVec2::ZERO, tile).unwrap();
        let count = |point| map.layer("ground").unwrap().tiles_in(Rect::new(point, Vec2::ONE)).count();
        assert_eq!((count(reached), count(vec2(500.0, 0.0))), (1, 0));
    }
}

#[test]
fn objects_that_are_taken_leave_the_map() {
    let mut map = filled(0, white(4));
    for class in ["Coin", "Door", "Coin"] {
        map.add_object("ground", MapObject::point(Vec2::ZERO).with_class(class)).unwrap();
    }
    assert_eq!(map.take_objects(|object| object.class() == "Coin").len(), 2);
    assert_eq!(map.objects().map(MapObject::class).collect::<Vec<_>>(), ["Door"]);
}

#[test]
fn a_wrong_change_is_an_error_that_says_why() {
    let mut map = filled(1, white(4));
    let foreign = map.clone().add_tileset("more", [white(4)]).unwrap()[0];
    let refusals = [
        (map.set_tile("grund", IVec2::ZERO, None), "did you mean \"ground\""),
        (map.set_tile("ground", IVec2::ZERO, foreign), "not one of this map's"),
        (map.set_value("ground", IVec2::MIN, 1), "the limit is 1048576"),
        (map.add_layer("ground"), "already"),
        (TileMap::new(1, 1, vec2(f32::NAN, 1.0)).map(drop), "no area"),
    ];
    for (result, words) in refusals {
        assert!(result.as_ref().unwrap_err().to_string().contains(words), "{result:?}");
    }
}

#[test]
fn a_large_tile_is_found_from_afar_and_the_small_ones_are_not() {
    let mut map = TileMap::new(99, 99, Vec2::splat(16.0)).unwrap();
    let infos = [16, 640].map(|side| TileInfo::new(test_support::solid(side, side, [255; 4])));
    let tiles = map.add_tileset("set", infos).unwrap();
    map.add_layer("0").unwrap();
    (0..99 * 99).for_each(|index| map.set_tile("0", ivec2(index % 99, index / 99), tiles[0]).unwrap());
    map.set_tile("0", ivec2(20, 70), tiles[1]).unwrap();
    let found = map.layer("0").unwrap().tiles_in(Rect::new(vec2(804.0, 644.0), Vec2::ONE));
    assert_eq!(Vec::from_iter(found.map(|tile| tile.cell())), [ivec2(50, 40), ivec2(20, 70)]);
}

#[test]
fn a_large_map_that_is_all_in_view_is_a_few_pictures() {
    let render = |map: &TileMap, frame: &mut Frame, _| {
        frame.layer(0, Some(Camera::new(map.bounds().center()).with_zoom(0.25)), |frame| frame.draw(map));
    };
    test_support::caps::capped(|| {
        let map = filled(2000, TileInfo::new(solid(4, 4, WHITE)));
        assert_eq!(scene(canvas(2000, 2000), map, |_, _| {}, render).draw(1.0).unwrap().quads, 16 * 16);
    });
}
