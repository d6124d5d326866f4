//! Rigid bodies: jellies fall through pegs, onto a wheel and over a bridge. Click to toss them, and hold F4 to rewind.
//!
//!     cargo run --example tumble --features physics

use std::f32::consts::TAU;

use serde::Serialize;
use truetick::prelude::*;

const INK: Color = Color::hex(0x241a45);
const WOOD: Color = Color::hex(0xc98a5a);
const JELLIES: [u32; 5] = [0xffd45e, 0xff7a90, 0x74cbf5, 0x86e398, 0xc5a3ff];

#[derive(Clone, Serialize)]
struct Tumble {
    physics: Physics,
    /// Each has its shape and its colour.
    things: Vec<(RigidId, Hitbox, Color)>,
    jellies: Vec<RigidId>,
    /// A sensor, from which jellies go back to the top.
    pit: RigidId,
    dropper: Timer,
}

impl Tumble {
    fn add(&mut self, make: fn(Hitbox) -> Rigid, shape: Hitbox, at: Vec2, color: Color) -> RigidId {
        let id = self.physics.add(make(shape.clone()).at(at).friction(0.08));
        self.things.push((id, shape, color));
        id
    }

    fn build(&mut self) {
        for peg in 0..14 {
            let at = vec2(90.0 + 38.0 * peg as f32, if peg % 2 == 0 { 90.0 } else { 165.0 });
            self.add(Rigid::fixed, Hitbox::circle(7.0), at, Color::hex(0xfff3dc));
        }
        let ramp =
            self.add(Rigid::fixed, Hitbox::capsule(Vec2::ZERO, vec2(400.0, 110.0), 8.0), vec2(20.0, 220.0), WOOD);
        let (paddle, hub) = (Hitbox::capsule(vec2(-80.0, 0.0), vec2(80.0, 0.0), 8.0), vec2(560.0, 320.0));
        for angle in [0.0, TAU / 4.0] {
            let wheel = self.add(Rigid::dynamic, paddle.clone().rotation(angle), hub, Color::hex(0xff8a3c));
            self.physics.join(ramp, wheel, Joint::pin(hub).motor(1.2, 1e11));
        }
        let (mut last, sag) =
            (ramp, |step: f32| vec2(400.0 + 40.0 * step, 420.0 + 9.0 * step + 0.7 * step * (12.0 - step)));
        for step in (0..12).map(|step| step as f32) {
            let plank = self.add(
                Rigid::dynamic,
                Hitbox::capsule(Vec2::ZERO, sag(step + 1.0) - sag(step), 7.0),
                sag(step),
                WOOD,
            );
            self.physics.join(std::mem::replace(&mut last, plank), plank, Joint::pin(sag(step)));
        }
        self.physics.join(last, ramp, Joint::pin(sag(12.0)));
    }

    fn drop_jelly(&mut self, rng: &mut Rng) {
        let (size, corner) = (rng.range(11.0..17.0), |turn: f32| Vec2::from_angle(turn * TAU / 3.0));
        let shape = match rng.range(0..4) {
            0 => Hitbox::rect(Vec2::splat(size)).rounded(7.0),
            1 => Hitbox::polygon(&[0.0, 1.0, 2.0].map(|turn| corner(turn) * 0.7 * size)).rounded(8.0),
            2 => Hitbox::capsule(Vec2::X * -6.0, Vec2::X * 6.0, size - 2.0),
            _ => Hitbox::circle(size),
        };
        let color = Color::hex(JELLIES[self.jellies.len() % JELLIES.len()]);
        let jelly = self.add(|shape| Rigid::dynamic(shape).bounce(0.5).density(0.3), shape, top(rng), color);
        self.jellies.push(jelly);
    }
}

fn top(rng: &mut Rng) -> Vec2 {
    vec2(rng.range(90.0..580.0), -30.0)
}

impl App for Tumble {
    fn init(_: &mut Context) -> AppResult<Self> {
        let mut physics = Physics::new(vec2(0.0, 700.0));
        let pit = physics.add(Rigid::fixed(Hitbox::rect(vec2(20_000.0, 400.0))).at(vec2(480.0, 800.0)).sensor());
        let mut game = Self {
            physics,
            things: Vec::new(),
            jellies: Vec::new(),
            pit,
            dropper: Timer::every(Time::from_millis(110)),
        };
        game.build();
        Ok(game)
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        if self.dropper.advance(ctx.tick()) > 0 && self.jellies.len() < 70 {
            self.drop_jelly(ctx.rng());
        }
        for fallen in self.physics.touching(self.pit).into_iter().filter(|id| self.jellies.contains(id)) {
            self.physics.teleport(fallen, RigidPose { position: top(ctx.rng()), rotation: 0.0 });
            self.physics.set_velocity(fallen, Vec2::ZERO);
        }
        if let Some(click) = ctx.input().cursor().filter(|_| ctx.input().pressed(MouseButton::Left)) {
            for &jelly in &self.jellies {
                let away = self.physics.pose(jelly).position - click;
                let speed = (800.0 - 4.0 * away.length()).max(0.0);
                self.physics.push(jelly, away.normalize_or_zero() * speed * self.physics.mass(jelly), click);
            }
        }
        self.physics.advance(ctx.tick());
        Ok(())
    }

    fn render(&self, frame: &mut Frame, alpha: Alpha) {
        let corners = [(0.0, 0.0, 0x2a2158), (960.0, 0.0, 0x3a2668), (0.0, 540.0, 0x8a4a8e), (960.0, 540.0, 0xe0838a)];
        frame.draw(Mesh::new(
            &corners.map(|(x, y, color)| Vertex::colored(vec2(x, y), Color::hex(color))),
            &[0, 1, 2, 1, 2, 3],
        ));
        for (id, shape, color) in &self.things {
            frame.transform(self.physics.pose_at(*id, alpha).transform(), |frame| {
                frame.draw(Shape::polygon(&shape.clone().rounded(2.0).outline(5)).color(INK));
                frame.draw(Shape::polygon(&shape.outline(5)).color(*color));
                for eye in [vec2(-4.5, -2.0), vec2(4.5, -2.0)].into_iter().filter(|_| self.jellies.contains(id)) {
                    frame.draw(Shape::circle(eye, 2.0).color(INK));
                }
            });
        }
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn state(&self) -> impl Serialize {
        &self.physics
    }
}

fn main() -> Result<(), Error> {
    run::<Tumble>(Config::new("Tumble").size(960, 540).function_keys(true).with_args())
}
