//! Random rooms, judged by geometry of the test's own, in `f64`.

use truetick::glam::{DVec2, dvec2};
use truetick::prelude::*;

use crate::level::{CELL, rect, solids};

const SIDE: usize = 12;
const ROOM: f32 = SIDE as f32 * CELL;

struct Room {
    solids: Solids,
    /// Every solid but the fence and the moving box.
    triangles: Vec<[DVec2; 3]>,
    /// A line with no thickness from the top of the room to the bottom. Bodies start on its left.
    fence: [Vec2; 2],
}

/// On the grid of units, so that both sides mean the same point.
fn random_point(rng: &mut Rng, range: std::ops::Range<f32>) -> Vec2 {
    (vec2(rng.range(range.clone()), rng.range(range)) * 256.0).round() / 256.0
}

fn random_room(rng: &mut Rng) -> Room {
    let letters: Vec<char> = "#/\\ab-ud                  ".chars().collect();
    let is_rim = |at: usize| at == 0 || at == SIDE - 1;
    let mut letter = |x, y| if is_rim(x) || is_rim(y) { '#' } else { *rng.choose(&letters).unwrap() };
    let rows: Vec<String> = (0..SIDE).map(|y| (0..SIDE).map(|x| letter(x, y)).collect()).collect();
    let mut solids = solids(&Vec::from_iter(rows.iter().map(String::as_str)));

    let mut triangles = Vec::new();
    for (index, letter) in rows.concat().chars().enumerate() {
        let corner = dvec2((index % SIDE) as f64, (index / SIDE) as f64) * 16.0;
        // The height of the tile's top at its left and right edges.
        let (left, right) = match letter {
            '#' => (0.0, 0.0),
            '/' => (16.0, 0.0),
            '\\' => (0.0, 16.0),
            'a' => (16.0, 8.0),
            'b' => (8.0, 0.0),
            _ => continue,
        };
        let [a, b, c, d] = [(0.0, left), (16.0, right), (16.0, 16.0), (0.0, 16.0)].map(|(x, y)| corner + dvec2(x, y));
        triangles.extend([[a, b, c], [a, c, d]].into_iter().filter(|[a, b, c]| a != b && b != c && a != c));
    }
    for _ in 0..6 {
        let centre = random_point(rng, 0.0..ROOM);
        let corners = [(); 3].map(|()| centre + random_point(rng, -20.0..20.0));
        solids.add_shape(&MapObject::polygon(&corners));
        triangles.push(corners.map(|corner| corner.as_dvec2()));
    }
    let ends = random_point(rng, 100.0..170.0);
    let fence = [vec2(ends.x, 0.0), vec2(ends.y, ROOM)];
    solids.add_shape(&MapObject::polyline(&fence));
    Room { solids, triangles, fence }
}

fn corners(rect: Rect) -> [DVec2; 4] {
    let (min, max) = (rect.position.as_dvec2(), rect.end().as_dvec2());
    [min, dvec2(max.x, min.y), max, dvec2(min.x, max.y)]
}

fn overlaps(triangle: &[DVec2; 3], rect: Rect) -> bool {
    let [a, b, c] = *triangle;
    let corners = corners(rect);
    [DVec2::X, DVec2::Y, (b - a).perp(), (c - b).perp(), (a - c).perp()].into_iter().all(|axis| {
        let lowest = |points: &[DVec2]| points.iter().map(|point| point.dot(axis)).fold(f64::MAX, f64::min);
        let highest = |points: &[DVec2]| points.iter().map(|point| point.dot(axis)).fold(f64::MIN, f64::max);
        lowest(triangle) < highest(&corners) && lowest(&corners) < highest(triangle)
    })
}

impl Room {
    /// Out of every solid, inside the rim, and on the left of the fence.
    fn allows(&self, rect: Rect) -> bool {
        let [top, bottom] = self.fence.map(|end| end.as_dvec2());
        let is_left = corners(rect).iter().all(|&corner| (bottom - top).perp_dot(corner - top) >= 0.0);
        let is_inside = rect.position.min_element() >= CELL && rect.end().max_element() <= ROOM - CELL;
        is_left && is_inside && !self.triangles.iter().any(|triangle| overlaps(triangle, rect))
    }

    fn random_body(&self, rng: &mut Rng) -> Body {
        let mut rects =
            std::iter::repeat_with(|| Rect::new(random_point(rng, 0.0..ROOM), random_point(rng, 0.01..14.0)));
        let rect = rects.find(|&rect| self.allows(rect)).unwrap();
        let body = if rng.chance(0.25) { Body::top_down(rect) } else { Body::new(rect) };
        body.with_max_slope(Angle::from_degrees(rng.range(10.0..80.0))).with_step_height(rng.range(0.0..5.0))
    }
}

/// From 1/128 of a pixel to 8,192 pixels, and often along an axis or a diagonal.
fn random_motion(rng: &mut Rng) -> Vec2 {
    let direction = if rng.chance(0.3) { rng.direction().round() } else { rng.direction() };
    direction * (1 << rng.range(0..=20)) as f32 / 128.0
}

#[test]
fn at_any_speed_a_body_never_ends_inside_a_solid_or_passes_through_one() {
    let (mut stopped, mut unhindered) = (0, 0);
    for seed in 0..1000 {
        let rng = &mut Rng::new(seed);
        let room = random_room(rng);
        let mut body = room.random_body(rng);
        for step in 0..150 {
            if rng.chance(0.05) {
                body.drop_through(&room.solids);
            }
            let motion = random_motion(rng);
            let moved = body.move_by(motion, &room.solids);
            assert!(room.allows(body.rect()) && !body.is_crushed(), "seed {seed}, step {step}: {body:?}");
            stopped += u32::from(moved.distance(motion) > 1.0);
            unhindered += u32::from(motion.length() > 1.0 && moved.distance(motion) < 0.01);
        }
    }
    assert!(stopped > 10_000 && unhindered > 3_000, "{stopped} were stopped and {unhindered} were not");
}

#[test]
fn a_moving_box_never_pushes_a_body_into_a_solid_and_overlaps_only_one_that_it_has_crushed() {
    let (mut pushes, mut crushes) = (0, 0);
    for seed in 0..1000 {
        let rng = &mut Rng::new(seed);
        let mut room = random_room(rng);
        let mut body = room.random_body(rng);
        let ram = room.solids.add_box(rect(-50.0, -50.0, 24.0, 10.0));
        for step in 0..60 {
            let before = body.rect();
            room.solids.move_box(ram, before.position + random_point(rng, -50.0..30.0), [&mut body]);
            pushes += u32::from(body.rect() != before);
            let is_overlapped = room.solids.box_rect(ram).unwrap().overlaps(body.rect());
            assert!(body.is_crushed() || !is_overlapped, "seed {seed}, step {step}: {body:?}");
            body.move_by(random_motion(rng), &room.solids);
            assert!(room.allows(body.rect()), "seed {seed}, step {step}: {body:?}");
            crushes += u32::from(body.is_crushed());
        }
    }
    assert!(pushes > 1000 && crushes > 100, "{pushes} pushes and {crushes} crushes");
}

#[test]
fn a_body_walks_over_one_way_hills_of_tiles_and_drops_right_through_them() {
    for seed in 0..500 {
        let rng = &mut Rng::new(seed);
        let (mut rows, mut height) = (vec![String::new(); 19], 9);
        for _ in 0..8 {
            let (letter, rise) = *rng.choose(&[('u', 1), ('-', 0), ('d', -1)]).unwrap();
            for (y, row) in (0..).zip(&mut rows) {
                row.push(if y == height - rise.max(0) { letter } else { ' ' });
            }
            height -= rise;
        }
        rows.push("#".repeat(8));
        let solids = solids(&Vec::from_iter(rows.iter().map(String::as_str)));
        let mut body = Body::new(Rect::new(vec2(0.0, -40.0), random_point(rng, 2.0..30.0)));
        body.move_by(vec2(0.0, 1000.0), &solids);
        for _ in 0..rng.range(0..45) {
            body.move_by(vec2(rng.range(0.0..2.0), 0.25), &solids);
        }
        assert!(body.feet().y < 19.0 * CELL && body.drop_through(&solids), "seed {seed}: {body:?}");
        (0..600).for_each(|_| _ = body.move_by(vec2(0.0, rng.range(0.5..9.0)), &solids));
        assert_eq!(body.feet().y, 19.0 * CELL, "seed {seed}");
    }
}

#[test]
fn a_body_that_starts_inside_a_corner_comes_out_into_that_corner() {
    let solids = solids(&["######", "#    #", "#    #", "#    #", "#    #", "######"]);
    for seed in 0..1000 {
        let rng = &mut Rng::new(seed);
        let size = random_point(rng, 4.0..30.0);
        let far = vec2(f32::from(rng.chance(0.5)), f32::from(rng.chance(0.5)));
        let corner = CELL + far * (4.0 * CELL - size);
        let depth = random_point(rng, 0.01..size.min_element() / 2.0 - 0.01);
        let mut body = Body::new(Rect::new(corner + (far * 2.0 - 1.0) * depth, size));
        body.move_by(Vec2::ZERO, &solids);
        assert_eq!((body.rect().position, body.is_crushed()), (corner, false), "seed {seed}");
    }
}

#[test]
fn a_rider_keeps_its_place_on_boxes_that_move_as_one_in_any_order() {
    for seed in 0..1000 {
        let rng = &mut Rng::new(seed);
        let mut solids = Solids::new();
        let mut parts = Vec::from_iter((0..6).map(|index| solids.add_box(rect(16.0 * index as f32, 100.0, 16.0, 8.0))));
        let start = vec2(rng.range(16..40) as f32, 76.0);
        let mut body = Body::new(Rect::new(start, vec2(rng.range(4..40) as f32, 24.0)));
        body.move_by(vec2(0.0, 1.0), &solids);
        let mut gone = Vec2::ZERO;
        for step in 0..20 {
            let motion = random_point(rng, -3.0..3.0);
            rng.shuffle(&mut parts);
            for &part in &parts {
                solids.move_box(part, solids.box_rect(part).unwrap().position + motion, [&mut body]);
            }
            body.move_by(vec2(0.0, 0.25), &solids);
            gone += motion;
            assert_eq!(body.rect().position, start + gone, "seed {seed}, step {step}, by {motion}");
        }
    }
}

#[test]
fn a_ray_from_a_hit_never_starts_inside_a_solid() {
    let mut bounces = 0;
    for seed in 0..300 {
        let rng = &mut Rng::new(seed);
        let room = random_room(rng);
        let (mut from, mut heading) = (room.random_body(rng).rect().position, rng.direction());
        for step in 0..20 {
            let hit = room.solids.ray(from, from + heading * 2.0 * ROOM).unwrap();
            assert_ne!(hit.normal(), Vec2::ZERO, "seed {seed}, step {step}: {hit:?}");
            bounces += u32::from(hit.distance() > 1.0);
            (from, heading) = (hit.position(), heading.reflect(hit.normal()));
        }
    }
    assert!(bounces > 5000, "{bounces}");
}
