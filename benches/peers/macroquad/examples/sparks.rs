//! The million particles of `benches/action.rs`. It prints the median microseconds of moving them and of their calls of
//! `draw_rectangle`. That leaves out all that macroquad does at the end of a frame.

use std::time::Instant;

use macroquad::prelude::*;
use macroquad::rand::gen_range;

const LIFE: f32 = 2.0;
const SECS: f32 = 1.0 / 60.0;

struct Spark {
    position: Vec2,
    velocity: Vec2,
    age: f32,
}

fn spark(age: f32) -> Spark {
    let velocity = Vec2::from_angle(gen_range(0.0, std::f32::consts::TAU)) * gen_range(50.0, 300.0);
    Spark { position: vec2(400.0, 300.0) + velocity * age, velocity, age }
}

fn conf() -> macroquad::conf::Conf {
    macroquad::conf::Conf { draw_call_vertex_capacity: 64_000, draw_call_index_capacity: 96_000, ..Default::default() }
}

#[macroquad::main(conf)]
async fn main() {
    let mut sparks = Vec::from_iter((0..1_000_000).map(|_| spark(gen_range(0.0, LIFE))));
    let mut times = Vec::new();
    for _ in 0..9 {
        let start = Instant::now();
        for each in &mut sparks {
            if each.age >= LIFE {
                *each = spark(0.0);
            }
            each.velocity += (vec2(0.0, 100.0) - each.velocity * 0.5) * SECS;
            each.position += each.velocity * SECS;
            each.age += SECS;
            let left = 1.0 - each.age / LIFE;
            draw_rectangle(each.position.x, each.position.y, 2.0, 2.0, Color::new(1.0, 0.5 + left / 2.0, left, left));
        }
        times.push(start.elapsed());
        next_frame().await;
    }
    times.sort();
    println!("{}", times[times.len() / 2].as_micros());
}
