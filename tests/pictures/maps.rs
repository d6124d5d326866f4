#[allow(dead_code)]
#[path = "../../crates/map/tests/maps/common.rs"]
mod common;

use common::*;
use truetick::PlacedMap;
use truetick::prelude::*;

use crate::support::*;

const BLACK: Pixel = [0, 0, 0, 255];

fn picture<S: 'static>(side: u32, state: S, render: fn(&S, &mut Frame, Alpha)) -> Image {
    scene(canvas(side, side).pixel_art(true), state, |_, _| {}, render).render(1.0).unwrap()
}

fn whole(map: &TileMap, frame: &mut Frame, _: Alpha) {
    frame.draw(map);
}

fn through_camera((map, camera): &(TileMap, Camera), frame: &mut Frame, _: Alpha) {
    frame.layer(0, Some(*camera), |frame| frame.draw(map));
}

#[test]
fn a_frame_costs_the_same_on_a_large_map_and_uploads_nothing_while_the_camera_stands() {
    let quads = [40, 400].map(|side| {
        let state = (filled(side, TileInfo::new(solid(4, 4, WHITE))), Camera::new(Vec2::splat(80.0)));
        let mut game = scene(canvas(64, 64).backend(Backend::Null), state, |_, _| {}, through_camera);
        assert!(game.draw(1.0).unwrap().uploaded_bytes > 0);
        game.step(1).unwrap();
        let stats = game.draw(0.5).unwrap();
        assert_eq!((stats.uploaded_bytes, stats.draw_calls), (0, 1));
        stats.quads
    });
    assert!(quads[0] == quads[1] && (16 * 16..=32 * 32).contains(&quads[0]), "{quads:?}");
}

#[test]
#[ignore = "needs a GPU"]
fn there_are_no_seams_at_any_zoom_with_any_flips() {
    let sheet = painted(12, 12, |x, y| if (4..8).contains(&x) && (4..8).contains(&y) { WHITE } else { RED });
    let mut map = filled(200, TileInfo::new(Region::new(&sheet, 4, 4, 4, 4).unwrap()));
    let (tile, mut rng) = (map.tile("set", 0).unwrap(), Rng::new(1));
    for index in 0..200 * 200 {
        let flipped = tile.flipped(rng.chance(0.5), rng.chance(0.5), rng.chance(0.5));
        map.set_tile("ground", ivec2(index % 200, index / 200), flipped).unwrap();
    }
    for is_sharp in [true, false] {
        let state = (map.clone(), Camera::new(Vec2::ZERO));
        let mut game = scene(canvas(64, 64).pixel_art(is_sharp), state, |_, _| {}, through_camera);
        for round in 0..40 {
            let position = rng.range(Vec2::splat(350.0)..Vec2::splat(450.0));
            let camera = Camera::new(position).with_zoom(0.2 * 1.1_f32.powi(round)).with_rotation((round % 2) as f32);
            game.app_mut().state.1 = camera;
            assert!(game.render(1.0).unwrap() == solid(64, 64, WHITE), "{camera:?}");
        }
    }
}

#[test]
#[ignore = "needs a GPU"]
fn a_flipped_tile_is_drawn_where_its_transform_says() {
    let image = painted(4, 2, |x, y| [x as u8 * 60, y as u8 * 200, 255, 255]);
    for bits in 0..8 {
        let mut map = filled(0, TileInfo::new(&image));
        let tile = map.tile("set", 0).unwrap().flipped(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0);
        map.set_tile("ground", ivec2(0, 2), tile).unwrap();
        let transform = map.layer("ground").unwrap().tiles().next().unwrap().transform();
        let drawn = picture(8, map, whole);
        for (x, y) in (0..8).map(|index| (index % 4, index / 4)) {
            let at = transform.transform_point2(vec2(x as f32, y as f32) + 0.5).as_uvec2();
            assert_eq!(drawn.pixel(at.x, at.y), image.pixel(x, y), "{bits:03b}");
        }
    }
}

#[test]
#[ignore = "needs a GPU"]
fn tiles_animate_in_game_time_and_changes_show_at_once() {
    let frames = [RED, GREEN].map(|color| Region::from(solid(4, 4, color)));
    let map = filled(1, TileInfo::animated(&Clip::new(&frames, Time::from_millis(100)).unwrap()));
    let mut game = scene(canvas(4, 4), map, |_, _| {}, whole);
    // A frame lasts six ticks.
    for (ticks, color) in [(5, RED), (1, GREEN), (5, GREEN), (1, RED)] {
        game.step(ticks).unwrap();
        assert_eq!(game.render(1.0).unwrap().pixel(2, 2), color);
    }
    game.app_mut().state.set_tile("ground", IVec2::ZERO, None).unwrap();
    assert_eq!(game.render(1.0).unwrap().pixel(2, 2), BLACK);
}

#[test]
#[ignore = "needs a GPU"]
fn a_sprite_walks_between_the_rows_of_a_y_sorted_layer() {
    let drawn = picture(8, load(&tmx("", &csv_layer("", "1,1,2,2"))), |map, frame, _| {
        frame.draw(PlacedMap::layer(map.layer("ground").unwrap()).y_sorted(true));
        frame.draw(Shape::rect(Vec2::ZERO, Vec2::splat(8.0)).z(6));
    });
    assert_eq!([drawn.pixel(2, 2), drawn.pixel(2, 6)], [WHITE, GREEN]);
}

#[test]
#[ignore = "needs a GPU"]
fn a_layer_lags_by_its_parallax_and_takes_its_tint_and_blend_mode() {
    let over = csv_layer("parallaxx='0.5' tintcolor='#00ff00' mode='add'", "4,0,0,0");
    // The view's centre is (4, 4), so the layer moves right by 2.
    let drawn = picture(8, load(&tmx("", &(csv_layer("", "1,0,0,0") + &over))), whole);
    assert_eq!([1, 3, 5, 7].map(|x| drawn.pixel(x, 0)), [RED, [255, 255, 0, 255], GREEN, BLACK]);
}

#[test]
#[ignore = "needs a GPU"]
fn an_ldtk_level_keeps_the_order_of_its_tiles_and_cuts_them_at_its_edge() {
    let drawn = picture(12, load(&ldtk_project().to_string()), whole);
    assert_eq!([1, 5, 9].map(|x| drawn.pixel(x, 1)), [GREEN, RED, BLACK]);
    assert_eq!([1, 3, 5].map(|x| drawn.pixel(x, 5)), [RED, BLUE, WHITE]);
}

#[test]
fn one_changed_tile_uploads_little_and_nothing_if_it_is_out_of_view() {
    let state = (filled(400, TileInfo::new(solid(4, 4, WHITE))), Camera::new(Vec2::splat(400.0)));
    let mut game = scene(canvas(800, 800).backend(Backend::Null), state, |_, _| {}, through_camera);
    assert!(game.draw(1.0).unwrap().uploaded_bytes > 2 << 20);
    for (cell, most) in [(ivec2(50, 50), 70 << 10), (ivec2(350, 350), 0)] {
        game.app_mut().state.0.set_tile("ground", cell, None).unwrap();
        assert!((most.min(1)..=most).contains(&game.draw(1.0).unwrap().uploaded_bytes));
    }
}

#[test]
#[ignore = "needs a GPU"]
fn through_scrolls_zooms_changes_and_rewinds_a_map_shows_its_tiles_as_they_are() {
    let mut map = TileMap::new(100, 100, Vec2::splat(2.0)).unwrap();
    let tile = |side, level| TileInfo::new(solid(side, side, [level, 255 - level, 99, 255]));
    let tiles = map.add_tileset("set", [tile(2, 0), tile(2, 100), tile(2, 200), tile(9, 255)]).unwrap();
    map.add_layer("ground").unwrap();
    let render = |(map, camera, is_plain): &(TileMap, Camera, bool), frame: &mut Frame, _| {
        frame.layer(0, Some(*camera), |frame| frame.draw(PlacedMap::new(map).y_sorted(*is_plain)));
    };
    let mut game =
        scene(canvas(64, 64).pixel_art(true), (map.clone(), Camera::new(Vec2::ZERO), false), |_, _| {}, render);
    let (mut rng, mut earlier) = (Rng::new(1), vec![map]);
    for round in 0..200 {
        let (map, camera, _) = &mut game.app_mut().state;
        let kinds = if round % 50 == 30 { &tiles[..] } else { &tiles[..3] };
        for _ in 0..*rng.choose(&[0, 1, 1, 900]).unwrap() {
            let tile = rng.choose(kinds).copied().filter(|_| rng.chance(0.8));
            map.set_tile("ground", ivec2(rng.range(-50..50), rng.range(-50..50)), tile).unwrap();
        }
        earlier.push(map.clone());
        if rng.chance(0.15) {
            *map = rng.choose(&earlier).unwrap().clone();
        }
        let step = rng.range(Vec2::splat(-30.0)..Vec2::splat(30.0)) * *rng.choose(&[0.0, 1.0]).unwrap();
        *camera =
            Camera::new((camera.position * 0.9 + step).round()).with_zoom(*rng.choose(&[0.5, 1.0, 1.0, 1.0]).unwrap());
        let [kept, plain] = [false, true].map(|is_plain| {
            game.app_mut().state.2 = is_plain;
            game.render(1.0).unwrap()
        });
        assert!(kept == plain, "{round}");
    }
}

#[test]
#[ignore = "needs a GPU"]
fn from_far_away_a_large_layer_shows_its_tiles_colours_and_follows_changes() {
    let halves = painted(4, 4, |x, _| if x < 2 { RED } else { BLUE });
    let state = (filled(600, TileInfo::new(halves)), Camera::new(Vec2::splat(1200.0)).with_zoom(0.5));
    let mut game = scene(canvas(1200, 1200).pixel_art(true), state, |_, _| {}, through_camera);
    assert!(game.draw(1.0).unwrap().quads < 100);
    let map = &mut game.app_mut().state.0;
    map.set_tile("ground", ivec2(300, 7), map.tile("set", 0).unwrap().flipped(true, false, false)).unwrap();
    map.set_tile("ground", ivec2(301, 7), None).unwrap();
    let shot = game.render(1.0).unwrap();
    assert_eq!([600, 601, 602, 603].map(|x| shot.pixel(x, 14)), [BLUE, RED, BLACK, BLACK]);
    assert!((0..1200).all(|at| shot.pixel(at, at) == [RED, BLUE][at as usize % 2]));
}

#[test]
#[ignore = "needs a GPU"]
fn a_text_object_stands_in_its_box_as_it_is_aligned() {
    let text = "<text color='#00ff00' pixelsize='20' halign='right' valign='bottom'>Hi</text>";
    let map = load(&tmx(
        "",
        &format!("<objectgroup><object x='4' y='4' width='50' height='50'>{text}</object></objectgroup>"),
    ));
    let expected = picture(64, (), |_, frame, _| {
        frame.draw(Text::new("Hi").size(20.0).color(Color::hex(0x00ff00)).pivot(Vec2::ONE).at(vec2(54.0, 54.0)));
    });
    assert!(expected.rgba().contains(&255) && picture(64, map, whole) == expected);
}

#[test]
#[ignore = "needs a GPU"]
fn ldtks_scaled_parallax_shrinks_a_layer_toward_the_middle_of_the_view() {
    let mut project = ldtk_project();
    project["defs"]["layers"][0] =
        serde_json::json!({"uid": 2, "parallaxFactorX": 0.5, "parallaxFactorY": 0.5, "parallaxScaling": true});
    // Its green tile covers (0, 0) to (4, 4). Seen from (4, 4) it covers (2, 2) to (4, 4), over the red background.
    let shot = picture(8, load(&project.to_string()), whole);
    assert_eq!([1, 2, 3].map(|at| shot.pixel(at, at)), [RED, GREEN, GREEN]);
}
