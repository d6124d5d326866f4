//! Drawing maps, changing them, and running into them.

use serde_json::json;
use truetick::glam::Affine2;
use truetick::prelude::*;

use crate::{Case, Setup, Work, constant, frames, image, linear};

pub const CASES: &[Case] = &[
    constant("a still map, by tiles in view", 3600, |setup| view(setup, |_, _| {})),
    constant("one set_tile, by tiles in view", 3600, |setup| {
        view(setup, |view, ctx| view.map.set_tile("0", ivec2(ctx.rng().range(0..20), 5), view.tile).unwrap())
    }),
    linear("scrolling, by tiles in view", 3600, |setup| {
        view(setup, |view, ctx| view.camera.position.x = 3000.0 + 1000.0 * (ctx.time().as_secs_f32() / 2.0).sin())
    }),
    linear("zooming, by tiles in view", 3600, |setup| {
        view(setup, |view, ctx| view.camera.zoom *= 1.0 + 0.02 * ctx.time().as_secs_f32().cos())
    }),
    linear("the first frame of a whole map, by cells", 400_000, from_afar),
    linear("small maps, most out of view", 500, chunks),
    constant("100 bodies, by the map's cells", 10_000, |setup| bodies(setup.size.isqrt() as i32, 16, setup.rng)),
    constant("100 bodies, by one large tile's pixels", 64, |setup| bodies(200, setup.size as u32, setup.rng)),
    constant("100 bodies, by shapes", 1000, among_shapes),
    linear("as many moving boxes as bodies", 1000, lifts),
    linear("adding and removing boxes", 1000, boxes),
    linear("object_with_id for each", 1000, objects),
    constant("set_tile and set_layer on stacked tiles, by cells", 4096, stacked),
    linear("loading LDtk, by cells", 20_000, |setup| {
        let assets = ldtk(setup);
        Box::new(move || drop(assets().load::<TileMap>("a.ldtk").unwrap()))
    }),
    linear("loading Tiled, by cells", 100_000, tiled),
];

/// A square of tiles of 16 pixels, in the cells that pass `is_filled`. Its second tile has `large` pixels each way.
fn map(side: i32, large: u32, is_filled: impl Fn(IVec2) -> bool) -> (TileMap, Vec<Tile>) {
    let mut map = TileMap::new(side as u32, side as u32, Vec2::splat(16.0)).unwrap();
    let tiles = map.add_tileset("tiles", [16, large].map(|side| TileInfo::new(image(side, side)))).unwrap();
    map.add_layer("0").unwrap();
    for cell in (0..side * side).map(|index| ivec2(index % side, index / side)).filter(|&cell| is_filled(cell)) {
        map.set_tile("0", cell, tiles[0]).unwrap();
    }
    (map, tiles)
}

struct View {
    map: TileMap,
    tile: Tile,
    camera: Camera,
}

fn view(setup: Setup, update: fn(&mut View, &mut Context)) -> Work {
    let (map, tiles) = map(600, 16, |_| true);
    let zoom = (3600.0 / setup.size as f32).sqrt();
    let view = View { map, tile: tiles[1], camera: Camera::new(vec2(640.0, 360.0) / zoom).with_zoom(zoom) };
    frames(view, update, |view, frame, _| frame.layer(0, Some(view.camera), |frame| frame.draw(&view.map)))
}

fn from_afar(setup: Setup) -> Work {
    let (map, _) = map(setup.size.isqrt() as i32, 16, |_| true);
    Box::new(move || {
        let render = |map: &TileMap, frame: &mut Frame, _| {
            let camera = Camera::new(map.bounds().center()).with_zoom(720.0 / map.bounds().size.y);
            frame.layer(0, Some(camera), |frame| frame.draw(map));
        };
        frames(map.clone(), |_, _| {}, render)();
    })
}

fn chunks(setup: Setup) -> Work {
    let maps: Vec<_> = (0..setup.size).map(|_| map(16, 16, |_| true).0).collect();
    frames(
        maps,
        |_, _| {},
        |maps, frame, _| {
            for (index, map) in (0..).zip(maps) {
                let corner = ivec2(index % 25, index / 25).as_vec2() * 256.0;
                frame.transform(Affine2::from_translation(corner), |frame| frame.draw(map));
            }
        },
    )
}

fn crowd(count: usize, side: f32, rng: &mut Rng) -> Vec<Body> {
    (0..count).map(|_| Body::new(Rect::new(rng.range(Vec2::ZERO..Vec2::splat(side)), vec2(12.0, 20.0)))).collect()
}

/// They walk to and fro, and fall.
fn walk(bodies: &mut [Body], solids: &Solids, tick: u32) {
    let motion = vec2(if tick % 100 < 50 { 2.0 } else { -2.0 }, 2.0);
    bodies.iter_mut().for_each(|body| _ = body.move_by(motion, solids));
}

fn walking(mut bodies: Vec<Body>, solids: Solids) -> Work {
    let mut ticks = 0..;
    Box::new(move || walk(&mut bodies, &solids, ticks.next().unwrap()))
}

fn bodies(side: i32, large: u32, mut rng: Rng) -> Work {
    let (mut map, tiles) = map(side, large, |cell| cell.y % 10 == 9);
    map.set_tile("0", ivec2(side - 1, side - 1), tiles[1]).unwrap();
    walking(crowd(100, (side - 10) as f32 * 12.0, &mut rng), Solids::from_layer(&map, "0").unwrap())
}

/// Floors in rows, with no gap between them.
fn floors(count: usize) -> impl Iterator<Item = Rect> {
    let columns = count.isqrt();
    (0..count)
        .map(move |index| Rect::new(vec2((index % columns) as f32, (index / columns) as f32) * 100.0, vec2(100.0, 8.0)))
}

fn among_shapes(Setup { size, mut rng, .. }: Setup) -> Work {
    let mut solids = Solids::new();
    floors(size).for_each(|floor| solids.add_shape(&MapObject::rect(floor)));
    walking(crowd(100, size.isqrt() as f32 * 80.0, &mut rng), solids)
}

fn lifts(Setup { size, mut rng, .. }: Setup) -> Work {
    let (mut solids, mut bodies, mut tick) = (Solids::new(), crowd(size, size.isqrt() as f32 * 80.0, &mut rng), 0);
    let lifts: Vec<_> = floors(size).map(|floor| (solids.add_one_way_box(floor), floor.position)).collect();
    Box::new(move || {
        tick += 1;
        let sway = Vec2::from_angle(tick as f32 / 30.0) * 16.0;
        solids.move_boxes(lifts.iter().map(|&(lift, home)| (lift, home + sway)), &mut bodies);
        walk(&mut bodies, &solids, tick);
    })
}

fn boxes(setup: Setup) -> Work {
    Box::new(move || {
        let mut solids = Solids::new();
        let ids: Vec<_> = floors(setup.size).map(|floor| solids.add_box(floor)).collect();
        ids.into_iter().for_each(|id| solids.remove_box(id));
    })
}

fn objects(Setup { size, folder, .. }: Setup) -> Work {
    let objects: String = (1..=size).map(|id| format!("<object id='{id}' x='1' y='1'/>")).collect();
    let text =
        format!("<map width='1' height='1' tilewidth='1' tileheight='1'><objectgroup>{objects}</objectgroup></map>");
    std::fs::write(folder.join("a.tmx"), text).unwrap();
    let map: TileMap = Assets::new(folder).load("a.tmx").unwrap();
    Box::new(move || assert!(map.objects().all(|object| map.object_with_id(object.id()).is_some())))
}

/// Writes a project with two tiles in each cell, and gives a way to assets that have not loaded it.
fn ldtk(Setup { size, mut rng, folder }: Setup) -> impl Fn() -> Assets {
    let side = size.isqrt();
    let tile = |index: usize| {
        let (cell, tile) = (index / 2, rng.range(0..8));
        json!({"px": [cell % side * 16, cell / side * 16], "src": [tile * 16, 0], "f": 0, "t": tile, "d": [7, cell], "a": 1})
    };
    let layer = json!({
        "__identifier": "0", "__type": "Tiles", "__cWid": side, "__cHei": side, "__gridSize": 16, "__tilesetDefUid": 1,
        "gridTiles": (0..2 * side * side).map(tile).collect::<Json>(),
    });
    let tileset = json!({"uid": 1, "identifier": "tiles", "relPath": "tiles.png", "tileGridSize": 16, "pxWid": 128, "pxHei": 16, "__cWid": 8, "__cHei": 1});
    let level = json!({"identifier": "a", "pxWid": side * 16, "pxHei": side * 16, "layerInstances": [layer]});
    let project = json!({"defaultGridSize": 16, "defs": {"tilesets": [tileset]}, "levels": [level]});
    std::fs::write(folder.join("a.ldtk"), project.to_string()).unwrap();
    image(128, 16).save(folder.join("tiles.png")).unwrap();
    move || Assets::new(&folder)
}

fn stacked(setup: Setup) -> Work {
    let (side, mut rng) = (setup.size.isqrt() as i32, setup.rng.clone());
    let loaded: TileMap = ldtk(setup)().load("a.ldtk").unwrap();
    let mut solids = Solids::new();
    Box::new(move || {
        let mut map = loaded.clone();
        map.set_tile("0", ivec2(rng.range(0..side), rng.range(0..side)), None).unwrap();
        solids.set_layer(&map, "0").unwrap();
    })
}

fn tiled(Setup { size, mut rng, folder }: Setup) -> Work {
    let side = size.isqrt();
    let cells: String = (0..side * side).map(|_| format!("{},", rng.range(1..9))).collect();
    let text = format!(
        "<map width='{side}' height='{side}' tilewidth='16' tileheight='16'>
        <tileset firstgid='1' tilewidth='16' tileheight='16'><image source='tiles.png'/></tileset>
        <layer width='{side}' height='{side}'><data encoding='csv'>{cells}</data></layer></map>"
    );
    std::fs::write(folder.join("a.tmx"), text).unwrap();
    image(128, 16).save(folder.join("tiles.png")).unwrap();
    Box::new(move || drop(Assets::new(&folder).load::<TileMap>("a.tmx").unwrap()))
}
