//! Where the shapes of Tiled's tiles lie.

use test_support::warnings;
use truetick::prelude::*;

use crate::common::*;

/// The corners of all that is solid in the layer `ground`, in order.
fn solid_corners(map: &TileMap) -> Vec<[i32; 2]> {
    let outlines = Solids::from_layer(map, "ground").unwrap().outlines(rect(-99.0, -99.0, 200.0, 200.0));
    let mut corners = Vec::from_iter(outlines.concat().iter().map(|at| at.round().as_ivec2().to_array()));
    corners.sort_unstable();
    corners
}

/// The tileset's one tile is 16×4, and has the number 9.
fn with_tileset(inside: &str, body: &str) -> TileMap {
    let set =
        format!("<tileset firstgid='9' tilewidth='16' tileheight='4'><image source='tiles.png'/>{inside}</tileset>");
    load(&tmx("", &(set + body)))
}

fn shape(attributes: &str) -> String {
    format!("<tile id='0'><objectgroup><object {attributes}/></objectgroup></tile>")
}

#[test]
fn the_shapes_of_an_isometric_tileset_lie_on_its_grid_at_the_foot_of_the_picture() {
    let inside = format!("<grid orientation='isometric' width='16' height='2'/>{}", shape("width='2' height='2'"));
    let map = with_tileset(&inside, &csv_layer("", "9,0,0,0"));
    assert_eq!(solid_corners(&map), [[0, 3], [8, 2], [8, 4], [16, 3]]);
}

#[test]
fn a_tile_object_is_solid_where_its_picture_is_and_in_the_shapes_of_its_tile() {
    let object = |gid: u32| {
        format!("<objectgroup name='ground'><object gid='{gid}' x='10' y='20' width='32' height='8'/></objectgroup>")
    };
    let offset = "<tileoffset x='-1' y='2'/>";
    assert_eq!(solid_corners(&with_tileset(offset, &object(9))), [[8, 16], [8, 24], [40, 16], [40, 24]]);
    let trunk = offset.to_owned() + &shape("x='1' y='2' width='3' height='2'");
    assert_eq!(solid_corners(&with_tileset(&trunk, &object(9))), [[10, 20], [10, 24], [16, 20], [16, 24]]);
    assert_eq!(solid_corners(&with_tileset(&trunk, &object(1 << 31 | 9))), [[32, 20], [32, 24], [38, 20], [38, 24]]);
}

#[test]
fn an_animation_goes_without_a_frame_that_its_tileset_has_lost() {
    let inside =
        "<tile id='0'><animation><frame tileid='0' duration='9'/><frame tileid='7' duration='9'/></animation></tile>";
    let logged = warnings(|| assert_eq!(ids(&with_tileset(inside, &csv_layer("", "1,0,0,9")))[3], Some(0)));
    assert!(matches!(&logged[..], [only] if only.contains("without the tile 7")), "{logged:?}");
}

#[test]
fn an_image_layer_that_says_its_place_twice_is_moved_once() {
    for place in ["y='64'", "offsety='64'", "y='64' offsetx='0' offsety='64'"] {
        let map = load(&tmx("", &format!("<imagelayer {place}><image source='tiles.png'/></imagelayer>")));
        assert_eq!(map.picture_bounds().end().y, 68.0, "{place}");
    }
}
