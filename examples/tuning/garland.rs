//! A rope with lanterns on it: points that fall, held together by cords.

use std::f32::consts::TAU;

use truetick::prelude::*;

use crate::panels::Tuning;

const KNOT_SPACING: f32 = 32.0;
const KNOTS_TO_A_LANTERN: usize = 3;
const STEPS_A_TICK: usize = 12;
const HAND_REACH: f32 = 110.0;
const CORD: Color = Color::hex(0x171432);

#[derive(Clone, serde::Serialize)]
pub struct Garland {
    /// The knots of the rope, and then the lanterns.
    points: Vec<Point>,
    knots: usize,
    /// The length of a piece of rope that has no slack.
    spacing: f32,
}

#[derive(Clone, serde::Serialize)]
struct Point {
    position: Smooth<Vec2>,
    velocity: Vec2,
}

pub struct Lantern {
    pub position: Vec2,
    /// In radians.
    pub tilt: f32,
}

impl Garland {
    pub fn new(from: Vec2, to: Vec2, tuning: &Tuning) -> Self {
        let pieces = (from.distance(to) / KNOT_SPACING) as usize;
        // A parabola of this depth is as long as the rope.
        let sag = from.distance(to) * (tuning.slack / 100.0 * 3.0 / 8.0).sqrt();
        let knot = |index: usize| {
            let along = index as f32 / pieces as f32;
            from.lerp(to, along) + Vec2::Y * sag * 4.0 * along * (1.0 - along)
        };
        let lanterns = hooks(pieces + 1).map(|hook| knot(hook) + Vec2::Y * cord_length(hook));
        let points = (0..=pieces).map(knot).chain(lanterns);
        let points = points.map(|at| Point { position: Smooth::new(at), velocity: Vec2::ZERO }).collect();
        Self { points, knots: pieces + 1, spacing: from.distance(to) / pieces as f32 }
    }

    /// `hand` pushes away what is near it.
    pub fn advance(&mut self, tick: Tick, time: Time, tuning: &Tuning, hand: Option<Vec2>) {
        let secs = tick.secs() / STEPS_A_TICK as f32;
        let forces: Vec<Vec2> =
            self.points.iter().map(|point| force(point.position.get(), time, tuning, hand)).collect();
        for _ in 0..STEPS_A_TICK {
            let moved = self.points.iter().zip(&forces).map(|(point, &force)| {
                let velocity = point.velocity + (force - point.velocity * tuning.drag) * secs;
                point.position.get() + velocity * secs
            });
            let mut places: Vec<Vec2> = moved.collect();
            self.tighten(&mut places, tuning);
            for (point, place) in self.points.iter_mut().zip(places) {
                point.velocity = (place - point.position.get()) / secs;
                point.position.set(tick, place);
            }
        }
    }

    /// Pulls the ends of each cord together until it is no longer than it may be. The rope's own ends stay put.
    fn tighten(&self, places: &mut [Vec2], tuning: &Tuning) {
        let piece = self.spacing * (1.0 + tuning.slack / 100.0);
        for (one, other) in self.cords() {
            let length = if other < self.knots { piece } else { cord_length(one) };
            let between = places[other] - places[one];
            let excess = between - between.clamp_length_max(length);
            places[one] += excess / 2.0;
            places[other] -= excess / 2.0;
        }
        for end in [0, self.knots - 1] {
            places[end] = self.points[end].position.get();
        }
    }

    /// The points that each joins.
    fn cords(&self) -> impl Iterator<Item = (usize, usize)> {
        (1..self.knots).map(|knot| (knot - 1, knot)).chain(hooks(self.knots).zip(self.knots..))
    }

    pub fn draw_cords(&self, frame: &mut Frame, alpha: Alpha) {
        for (one, other) in self.cords() {
            let [from, to] = [one, other].map(|index| self.points[index].position.at(alpha));
            frame.draw(Shape::line(from, to, if other < self.knots { 2.5 } else { 1.5 }).color(CORD));
        }
    }

    pub fn lanterns(&self, alpha: Alpha) -> impl Iterator<Item = Lantern> {
        hooks(self.knots).zip(&self.points[self.knots..]).map(move |(hook, point)| {
            let position = point.position.at(alpha);
            let cord = position - self.points[hook].position.at(alpha);
            Lantern { position, tilt: cord.to_angle() - TAU / 4.0 }
        })
    }
}

/// The knots that lanterns hang from.
fn hooks(knots: usize) -> impl Iterator<Item = usize> {
    (2..knots - 2).step_by(KNOTS_TO_A_LANTERN)
}

fn cord_length(hook: usize) -> f32 {
    [40.0, 58.0, 46.0, 66.0][hook % 4]
}

fn force(at: Vec2, time: Time, tuning: &Tuning, hand: Option<Vec2>) -> Vec2 {
    // A gust travels along the rope. Unlike `f32::sin`, `from_angle` is the same on every platform.
    let gust = Vec2::from_angle(time.as_secs_f32() * tuning.gusts * TAU - at.x / 170.0);
    let wind = vec2(0.4 + 0.6 * gust.x, 0.25 * gust.y) * tuning.wind;
    let push =
        hand.map_or(Vec2::ZERO, |hand| (at - hand).normalize_or_zero() * (HAND_REACH - at.distance(hand)).max(0.0));
    Vec2::Y * tuning.gravity + wind + 90.0 * push
}
