use truetick::prelude::*;

use crate::level::{blank_tile, map, polygon, rect, standing};

/// The tile stands in the cell from (16, 16) to (32, 32).
fn one_tile(info: TileInfo, [x, y, diagonal]: [bool; 3]) -> Solids {
    let mut map = TileMap::new(3, 3, vec2(16.0, 16.0)).unwrap();
    let tile = map.add_tileset("tiles", [info]).unwrap()[0];
    map.add_layer("Ground").unwrap();
    // One that is not flipped comes first, so that its shape could be taken for the other's.
    map.set_tile("Ground", ivec2(-9, 0), tile).unwrap();
    map.set_tile("Ground", ivec2(1, 1), tile.flipped(x, y, diagonal)).unwrap();
    let solids = Solids::from_layer(&map, "Ground").unwrap();
    solids.overlaps(rect(-144.0, 0.0, 16.0, 16.0));
    solids
}

/// Holds each point of a flipped tile to `is_inside`, which is asked about the tile as it was drawn.
fn assert_flipped(solids: &Solids, corner: Vec2, [flip_x, flip_y, diagonal]: [bool; 3], is_inside: fn(Vec2) -> bool) {
    for index in 0..256 {
        let drawn = vec2((index % 16) as f32 + 0.3, (index / 16) as f32 + 0.4);
        let mut shown = if diagonal { vec2(drawn.y, drawn.x) } else { drawn };
        shown.x = if flip_x { 16.0 - shown.x } else { shown.x };
        shown.y = if flip_y { 16.0 - shown.y } else { shown.y };
        assert_eq!(solids.contains(corner + shown), is_inside(drawn), "{drawn} with {flip_x} {flip_y} {diagonal}");
    }
}

fn all_flips() -> impl Iterator<Item = [bool; 3]> {
    (0..8).map(|number| [number % 2 == 1, number / 2 % 2 == 1, number / 4 == 1])
}

#[test]
fn a_concave_shape_follows_its_tile_through_all_eight_flips_whichever_way_it_winds() {
    let mut boot = [(0.0, 0.0), (4.0, 0.0), (4.0, 10.0), (16.0, 16.0), (0.0, 16.0)];
    for flips in all_flips().chain(all_flips()) {
        let solids = one_tile(blank_tile().with_shape(polygon(&boot)), flips);
        assert_flipped(&solids, vec2(16.0, 16.0), flips, |at| at.x < 4.0 || at.y > 8.0 + at.x / 2.0);
        if flips == [true; 3] {
            boot.reverse();
        }
    }
}

#[test]
fn a_body_stands_in_the_hollow_of_a_concave_shape() {
    let cup = [(0.0, 0.0), (2.0, 0.0), (2.0, 12.0), (14.0, 12.0), (14.0, 0.0), (16.0, 0.0), (16.0, 16.0), (0.0, 16.0)];
    let solids = one_tile(blank_tile().with_shape(polygon(&cup)), [false; 3]);
    let mut body = standing(24.0, 0.0, &solids);
    body.move_by(vec2(9.0, 1.0), &solids);
    assert_eq!(body.feet(), vec2(26.0, 28.0));
}

#[test]
fn a_shape_that_reaches_out_of_its_cell_is_solid_there_and_a_tile_can_opt_out() {
    let long = blank_tile().with_shape(MapObject::rect(rect(0.0, 0.0, 100.0, 4.0)));
    assert_eq!(standing(110.0, 0.0, &one_tile(long, [false; 3])).feet().y, 16.0);
    assert!(!one_tile(blank_tile().with_property("solid", false), [false; 3]).contains(vec2(20.0, 20.0)));
}

#[test]
fn a_changed_layer_counts_once_it_is_set_again_and_a_clone_keeps_the_old_one() {
    let mut map = map(&["##"]);
    let mut solids = Solids::from_layer(&map, "Ground").unwrap();
    let before = solids.clone();
    map.set_tile("Ground", ivec2(0, 0), None).unwrap();
    solids.set_layer(&map, "Ground").unwrap();
    assert!(!solids.contains(vec2(8.0, 8.0)) && solids.contains(vec2(24.0, 8.0)) && before.contains(vec2(8.0, 8.0)));
    assert!(solids.set_layer(&map, "Grund").unwrap_err().to_string().contains("Ground"));
}

#[test]
fn values_and_objects_are_solid_and_values_can_have_shapes() {
    let mut map = map(&["    "]);
    map.set_value("Ground", ivec2(0, 0), 1).unwrap();
    map.set_value("Ground", ivec2(1, 0), 2).unwrap();
    map.add_object("Ground", MapObject::rect(rect(40.0, 0.0, 4.0, 16.0))).unwrap();
    let mut solids = Solids::from_layer(&map, "Ground").unwrap();
    let points = [vec2(2.0, 2.0), vec2(18.0, 2.0), vec2(30.0, 14.0), vec2(42.0, 2.0), vec2(46.0, 2.0)];
    assert_eq!(points.map(|point| solids.contains(point)), [true, true, true, true, false]);
    solids.set_values(&map, "Ground", &[(2, polygon(&[(0.0, 16.0), (16.0, 0.0), (16.0, 16.0)]))]).unwrap();
    assert_eq!(points.map(|point| solids.contains(point)), [false, false, true, false, false]);
}

#[test]
fn a_shape_is_turned_by_its_own_rotation_and_then_flipped_with_its_tile() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::copy(
        concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/platformer/tiles.png"),
        folder.path().join("a.png"),
    )
    .unwrap();
    for flips in all_flips() {
        let bits = flips.into_iter().zip([1_u32 << 31, 1 << 30, 1 << 29]);
        let gid = 1 + bits.filter_map(|(is_set, bit)| is_set.then_some(bit)).sum::<u32>();
        let text = format!(
            r#"<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
              <tileset firstgid="1" name="a" tilewidth="16" tileheight="16">
                <image source="a.png"/>
                <tile id="0"><objectgroup>
                  <object id="1" x="6" y="1" width="10" height="4" rotation="90"/>
                </objectgroup></tile>
              </tileset>
              <layer name="Ground" width="1" height="1"><data encoding="csv">{gid}</data></layer>
            </map>"#
        );
        std::fs::write(folder.path().join("a.tmx"), text).unwrap();
        let map: TileMap = Assets::new(folder.path()).load("a.tmx").unwrap();
        let solids = Solids::from_layer(&map, "Ground").unwrap();
        assert_flipped(&solids, Vec2::ZERO, flips, |at| rect(2.0, 1.0, 4.0, 10.0).contains(at));
    }
}
