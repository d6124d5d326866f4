//! The CPU that particles, hit boxes, lights and rigid bodies take, each beside what it is measured against:
//! `cargo bench --bench action --features physics`. With a display, it also builds and runs the particles in macroquad.
//!
//! Frames go to the backend that draws nothing, so no figure has a GPU's or a driver's part.

use std::hint::black_box;
use std::process::Command;

use test_support::{race, scene_on, solid};
use truetick::physics::rapier2d::parry::bounding_volume::Aabb;
use truetick::physics::rapier2d::parry::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use truetick::physics::rapier2d::prelude::Vector;
use truetick::prelude::*;

const CANVAS: Vec2 = vec2(1920.0, 1080.0);
const ROUNDS: usize = 301;

fn report(what: &str, ours: f64, beside: &str, theirs: f64) {
    println!("{what}: {ours:.1} µs; {beside}: {theirs:.1} µs; ratio {:.4}", ours / theirs);
}

/// A tick and a frame.
fn game<S: 'static>(state: S, update: fn(&mut S, &mut Context), render: fn(&S, &mut Frame, Alpha)) -> impl FnMut() {
    let config = Config::new("Action").size(CANVAS.x as u32, CANVAS.y as u32).backend(Backend::Null);
    let mut game: Headless<_> = scene_on(config, state, update, render);
    move || {
        game.step(1).unwrap();
        game.draw(0.5).unwrap();
    }
}

fn particles() {
    let folder = tempfile::tempdir().unwrap();
    let effect = "rate = 500000\nlife = 2\nspeed = [50, 300]\ngravity = [0, 100]\ndrag = 0.5\nsize = 2\ncolors = ['#ffffff', '#ff800000']";
    std::fs::write(folder.path().join("effect.toml"), effect).unwrap();
    let emitter =
        Emitter::new(&Assets::new(folder.path()).load("effect.toml").unwrap()).with_position(CANVAS / 2.0).prewarmed();
    let fly = |emitter: &mut Emitter, ctx: &mut Context| {
        emitter.set_position(CANVAS / 2.0 + Vec2::from_angle(ctx.time().as_secs_f32()) * 300.0);
        emitter.advance(ctx.tick());
    };
    let mut standing =
        game(emitter.clone(), |emitter, ctx| emitter.advance(ctx.tick()), |emitter, frame, _| frame.draw(emitter));
    let [standing, moving] =
        race(ROUNDS, [&mut standing, &mut game(emitter, fly, |emitter, frame, _| frame.draw(emitter))]);
    let peers = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/peers/Cargo.toml");
    let mut macroquad = Command::new(env!("CARGO"));
    macroquad.args([
        "run",
        "--quiet",
        "--release",
        "--manifest-path",
        peers,
        "--package=bench-macroquad",
        "--example=sparks",
    ]);
    let printed = std::env::var_os("DISPLAY").map(|_| macroquad.output().unwrap().stdout);
    let theirs = printed.map_or(f64::NAN, |printed| String::from_utf8(printed).unwrap().trim().parse().unwrap());
    report("a million particles", standing, "macroquad", theirs);
    report("the same, with a trail", moving, "macroquad", theirs);
}

/// Each has its place, its velocity and its radius.
fn bounce(circles: &mut [(Vec2, Vec2, f32)], room: Vec2) {
    for (at, velocity, _) in circles {
        *at += *velocity;
        *velocity = Vec2::select(at.cmplt(Vec2::ZERO) | at.cmpgt(room), -*velocity, *velocity);
    }
}

fn pairs(count: u32, room: Vec2) {
    let mut rng = Rng::new(1);
    let mut ours =
        Vec::from_iter((0..count).map(|_| (rng.range(Vec2::ZERO..room), rng.direction() * 2.0, rng.range(3.0..9.0))));
    let mut theirs = ours.clone();
    let bounds =
        |&(at, _, radius): &(Vec2, Vec2, f32)| Aabb::from_half_extents(Vector::new(at.x, at.y), Vector::splat(radius));
    let mut tree = Bvh::from_leaves(BvhBuildStrategy::Binned, &Vec::from_iter(theirs.iter().map(bounds)));
    let (mut set, mut workspace, mut found, mut found_by_parry) =
        (Hitboxes::new(), BvhWorkspace::default(), Vec::new(), Vec::new());
    let mut with_hitboxes = || {
        bounce(&mut ours, room);
        (0..count).zip(&ours).for_each(|(key, &(at, _, radius))| set.set(key, Hitbox::circle(radius).at(at)));
        found = set.pairs();
    };
    // As Rapier's broad phase does it. It leaves its pairs in no order.
    let mut with_parry = || {
        bounce(&mut theirs, room);
        (0..).zip(&theirs).for_each(|(key, circle)| _ = tree.insert_or_update_partially(bounds(circle), key, 0.0));
        tree.optimize_incremental(&mut workspace);
        tree.refit(&mut workspace);
        found_by_parry.clear();
        tree.traverse_bvtt_single_tree::<false>(&mut workspace, &mut |one, other| {
            let (first, second) = (theirs[one as usize], theirs[other as usize]);
            if first.0.distance(second.0) < first.2 + second.2 {
                found_by_parry.push((one, other));
            }
        });
    };
    let [time, parrys] = race(ROUNDS, [&mut with_hitboxes, &mut with_parry]);
    assert!(found.len().abs_diff(found_by_parry.len()) <= 1);
    report(&format!("the {} pairs of {count} circles in {room}", found.len()), time, "parry2d", parrys);
}

fn free_shapes() {
    let walker = |count: u32| {
        let (mut solids, side) = (Solids::new(), count.isqrt() as i32);
        for index in 0..count as i32 {
            solids.add_hitbox(
                &Hitbox::rect(vec2(20.0, 12.0))
                    .rotation(0.4)
                    .at((ivec2(index % side, index / side) - side / 2).as_vec2() * 60.0),
            );
        }
        let (mut body, mut rng) = (Body::top_down(Rect::new(vec2(25.0, 25.0), vec2(10.0, 10.0))), Rng::new(1));
        move || (0..100).for_each(|_| _ = body.move_by(rng.direction() * 6.0 - body.feet() / 200.0, &solids))
    };
    let [many, few] = race(ROUNDS, [&mut walker(100_000), &mut walker(100)]);
    report("100 moves among 100,000 shapes", many, "among 100", few);
}

fn lights(count: u32) {
    let (mut rng, mut map) = (Rng::new(1), TileMap::new(120, 68, Vec2::splat(16.0)).unwrap());
    let wall = map.add_tileset("set", [TileInfo::new(solid(16, 16, [255; 4]))]).unwrap()[0];
    map.add_layer("walls").unwrap();
    for _ in 0..250 {
        let (start, way) = (ivec2(rng.range(0..120), rng.range(0..68)), *rng.choose(&[IVec2::X, IVec2::Y]).unwrap());
        (0..rng.range(1..8)).for_each(|step| map.set_tile("walls", start + way * step, wall).unwrap());
    }
    let walls = Occluders::from_solids(&Solids::from_layer(&map, "walls").unwrap(), map.bounds());
    let (edges, places) = (walls.edge_count(), Vec::from_iter((0..25_000).map(|_| rng.range(Vec2::ZERO..CANVAS))));
    let light = |(walls, places): &(Occluders, Vec<Vec2>), frame: &mut Frame, _| {
        let sway = Vec2::from_angle(frame.time().as_secs_f32()) * 30.0;
        frame.draw(
            Lighting::new(Color::BLACK)
                .occluders(walls)
                .lights(places.iter().map(|&at| Light::point(at + sway, 160.0).softness(4.0))),
        );
    };
    let sprites = |(image, places): &(Image, Vec<Vec2>), frame: &mut Frame, _| {
        places.iter().for_each(|&at| frame.draw(Sprite::new(image).at(at)))
    };
    let mut lit = game((walls, places[..count as usize].to_vec()), |_, _| {}, light);
    let [ours, theirs] = race(ROUNDS, [&mut lit, &mut game((solid(4, 4, [255; 4]), places), |_, _| {}, sprites)]);
    report(&format!("{count} lights among {edges} edges"), ours, "25,000 sprites", theirs);
}

/// They bounce in a closed room.
fn rigid_bodies(count: u32) {
    let (mut ours, mut rng, side) = (Physics::new(Vec2::Y * 300.0), Rng::new(1), count.isqrt() + 1);
    let size = 30.0 * side as f32;
    for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        ours.add(Rigid::fixed(Hitbox::rect(Vec2::splat(2.0 * size))).at(way * 1.55 * size + size / 2.0));
    }
    for index in 0..count {
        let shape = if index % 2 == 0 { Hitbox::circle(9.0) } else { Hitbox::rect(Vec2::splat(16.0)) };
        let at = vec2((index % side) as f32, (index / side) as f32) * 30.0 + 15.0;
        ours.add(Rigid::dynamic(shape).at(at).velocity(rng.direction() * 200.0).bounce(0.8));
    }
    let (mut bare, mut ticks) = (ours.clone(), (0..).map(|index| Tick::new(index, 60)));
    bare.rapier_mut().all_colliders_mut().for_each(|(_, collider)| collider.set_active_events(Default::default()));
    let [layered, theirs] =
        race(ROUNDS, [&mut || ours.advance(ticks.next().unwrap()), &mut || bare.rapier_mut().step()]);
    report(&format!("a step of {count} rigid bodies"), layered, "Rapier with no events", theirs);
    let [cloned, summed] =
        race(ROUNDS, [&mut || _ = black_box(ours.clone()), &mut || _ = black_box(Checksum::new().with(&ours))]);
    println!(
        "    a clone: {cloned:.1} µs; a checksum: {summed:.1} µs; a save: {} bytes",
        serde_json::to_vec(&ours).unwrap().len()
    );
}

fn main() {
    particles();
    [(5000, CANVAS), (5000, CANVAS * 4.0), (5000, CANVAS / 2.0), (50_000, CANVAS * 3.0)]
        .into_iter()
        .for_each(|(count, room)| pairs(count, room));
    free_shapes();
    [4, 256, 2560].into_iter().for_each(lights);
    [50, 500, 5000].into_iter().for_each(rigid_bodies);
}
