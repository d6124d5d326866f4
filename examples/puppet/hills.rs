//! The ground, and all that lies behind it.

use truetick::prelude::*;

use super::SCREEN;

/// The distance between two points of an outline.
const STEP: f32 = 12.0;

/// The y of the ground.
pub fn height(x: f32) -> f32 {
    -44.0 * Vec2::from_angle(x / 170.0).y + 22.0 * Vec2::from_angle(x / 390.0 + 1.0).y
}

/// The angle of the ground.
pub fn slope(x: f32) -> f32 {
    vec2(2.0, height(x + 1.0) - height(x - 1.0)).to_angle()
}

/// Fills all that is under `top`, in the view around `middle`.
fn fill_below(frame: &mut Frame, middle: f32, color: u32, top: impl Fn(f32) -> f32) {
    let (left, count) = (((middle - SCREEN.x / 2.0) / STEP).floor() * STEP - STEP, (SCREEN.x / STEP) as usize + 3);
    let mut points: Vec<Vec2> = (0..=count).map(|index| left + index as f32 * STEP).map(|x| vec2(x, top(x))).collect();
    points.extend([vec2(left + count as f32 * STEP, SCREEN.y), vec2(left, SCREEN.y)]);
    frame.draw(Shape::polygon(&points).color(Color::hex(color)));
}

pub fn draw_distance(frame: &mut Frame, camera_x: f32) {
    let [top, bottom] = [0x6fb9f0, 0xffe9c9].map(Color::hex);
    let sky = [(Vec2::ZERO, top), (Vec2::X, top), (Vec2::ONE, bottom), (Vec2::Y, bottom)];
    frame.draw(Mesh::new(&sky.map(|(corner, color)| Vertex::colored(corner * SCREEN, color)), &[0, 1, 2, 2, 3, 0]));
    for (radius, opacity) in [(84.0, 0.15), (62.0, 0.25), (42.0, 1.0)] {
        frame.draw(Shape::circle(vec2(790.0, 110.0), radius).color(Color::hex(0xfff6d0).faded(opacity)));
    }
    for (nearness, level, color) in [(0.1, 270.0, 0xa9c8ec), (0.25, 320.0, 0x93cdc4), (0.5, 370.0, 0x86cf9c)] {
        fill_below(frame, SCREEN.x / 2.0, color, |x| {
            level + 0.8 * height(1.3 * (x + camera_x * nearness) + 9.0 * level)
        });
    }
}

pub fn draw_ground(frame: &mut Frame, camera_x: f32) {
    let first = ((camera_x - SCREEN.x / 2.0) / 70.0).floor() as i64;
    for index in first..first + 16 {
        let mut rng = Rng::new(index as u64);
        let x = 70.0 * index as f32 + rng.range(-25.0..25.0);
        let (root, bloom) = (vec2(x, height(x)), vec2(x + rng.range(-5.0..5.0), height(x) - rng.range(14.0..30.0)));
        frame.draw(Shape::line(root, bloom, 2.5).color(Color::hex(0x3c8560)));
        frame.draw(Shape::circle(bloom, 6.0).color(Color::hex([0xffffff, 0xffa3c0, 0xffd45e][rng.range(0..3)])));
        frame.draw(Shape::circle(bloom, 2.2).color(Color::hex(0xf0a04b)));
    }
    for (depth, color) in [(-2.0, 0x2b1f3d), (1.0, 0x6cb85c), (22.0, 0x3c8560), (30.0, 0x7d4e4e), (90.0, 0x684050)] {
        fill_below(frame, camera_x, color, |x| height(x) + depth);
    }
}
