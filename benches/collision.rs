//! What 1,000 running and jumping bodies cost a tick, on a small map and a large one: `cargo bench --bench collision`.

use std::time::Instant;

use truetick::prelude::*;

const BODIES: usize = 1000;
const LIFTS: usize = 20;
const TICKS: u32 = 600;
const TICK_SECS: f32 = 1.0 / 60.0;
const CELL: f32 = 16.0;
/// Rows from one floor to the next.
const STOREY: i32 = 10;

struct Runner {
    body: Body,
    velocity: Vec2,
}

/// Walled storeys, each with hills and one-way ledges.
fn level(side: i32) -> AppResult<Solids> {
    let block = TileInfo::new(&Image::from_rgba(16, 16, vec![255; 16 * 16 * 4])?);
    let slope = block.clone().with_shape(MapObject::polygon(&[vec2(0.0, CELL), vec2(CELL, 0.0), vec2(CELL, CELL)]));
    let ledge = block.clone().with_property("one_way", true);
    let mut map = TileMap::new(side as u32, side as u32, Vec2::splat(CELL))?;
    let tiles = map.add_tileset("tiles", [block, slope, ledge])?;
    let (block, slope, ledge) = (tiles[0], tiles[1], tiles[2]);
    map.add_layer("Ground")?;
    for (x, y) in (0..side).flat_map(|y| (0..side).map(move |x| (x, y))) {
        let tile = match (x % 8, y % STOREY) {
            _ if x == 0 || x == side - 1 => block,
            (_, 8..) | (3, 7) => block,
            (2, 7) => slope,
            (4, 7) => slope.flipped(true, false, false),
            (5..=7, 5) => ledge,
            _ => continue,
        };
        map.set_tile("Ground", ivec2(x, y), tile)?;
    }
    Ok(Solids::from_layer(&map, "Ground")?)
}

/// A place in the air of one of the storeys.
fn place(rng: &mut Rng, side: i32) -> Vec2 {
    vec2(rng.range(2.0..side as f32 - 6.0), (rng.range(0..side / STOREY) * STOREY + 2) as f32) * CELL
}

/// The median milliseconds of a tick.
fn measure(side: i32) -> AppResult<f64> {
    let (mut solids, rng) = (level(side)?, &mut Rng::new(1));
    let mut runners = Vec::from_iter((0..BODIES).map(|_| Runner {
        body: Body::new(Rect::new(place(rng, side), vec2(12.0, 20.0))),
        velocity: vec2(rng.range(-150.0..150.0), 0.0),
    }));
    let lifts: Vec<(BoxId, Vec2)> = Vec::from_iter((0..LIFTS).map(|_| {
        let home = place(rng, side) + vec2(0.0, 2.0 * CELL);
        (solids.add_one_way_box(Rect::new(home, vec2(48.0, 8.0))), home)
    }));

    let mut times = Vec::new();
    for tick in 0..TICKS {
        let start = Instant::now();
        for &(lift, home) in &lifts {
            let sway = Vec2::from_angle(tick as f32 / 30.0) * CELL;
            solids.move_box(lift, home + sway, runners.iter_mut().map(|runner| &mut runner.body));
        }
        for Runner { body, velocity } in &mut runners {
            velocity.y += 900.0 * TICK_SECS;
            body.move_by(*velocity * TICK_SECS, &solids);
            if body.wall().is_some() {
                velocity.x = -velocity.x;
            }
            if body.is_grounded() {
                velocity.y = if rng.chance(0.02) { -300.0 } else { 0.0 };
            }
        }
        times.push(start.elapsed());
    }
    times.sort();
    Ok(times[times.len() / 2].as_secs_f64() * 1e3)
}

fn main() -> AppResult {
    println!("{BODIES} bodies and {LIFTS} moving platforms");
    println!("| map | ms a tick | share of a tick at 60 Hz |\n|---|---|---|");
    for side in [100, 2000] {
        let millis = measure(side)?;
        println!("| {side}×{side} | {millis:.2} | {:.3} |", millis / 1e3 / f64::from(TICK_SECS));
    }
    Ok(())
}
