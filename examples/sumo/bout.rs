//! The rules. Nothing here knows whether the players share a machine.

use std::f32::consts::TAU;

use truetick::prelude::*;

use super::penguin::Penguin;
use super::sounds::Sounds;
use super::spray::Spray;

pub const WINS_NEEDED: u32 = 3;
pub const FULL_RADIUS: f32 = 215.0;
const LEAST_RADIUS: f32 = 60.0;
const MELTS_AFTER: Time = Time::from_secs(6);
/// In pixels a second.
const MELTING: f32 = 9.0;
const COUNT_IN: Time = Time::from_millis(1200);
const APPLAUSE: Time = Time::from_millis(2000);

#[derive(Clone, Copy, PartialEq, serde::Serialize)]
pub enum Phase {
    Ready,
    Wrestling,
    /// Nobody wins if the last two fall together.
    Won(Option<usize>),
}

#[derive(Clone, serde::Serialize)]
pub struct Bout {
    /// One for each player.
    pub penguins: Vec<Penguin>,
    pub radius: Smooth<f32>,
    pub phase: Phase,
    /// How long this phase has lasted.
    pub age: Time,
    #[serde(skip)]
    pub spray: Spray,
    /// How far the picture is thrown.
    pub shake: Smooth<Vec2>,
    pub has_left: Vec<bool>,
}

impl Bout {
    pub fn new(ctx: &Context) -> Self {
        Self::round(vec![0; ctx.players()])
    }

    fn round(wins: Vec<u32>) -> Self {
        let place = |player: usize| Vec2::from_angle(TAU * player as f32 / wins.len() as f32) * -0.6 * FULL_RADIUS;
        Self {
            penguins: wins.iter().enumerate().map(|(player, &wins)| Penguin::new(place(player), wins)).collect(),
            radius: Smooth::new(FULL_RADIUS),
            phase: Phase::Ready,
            age: Time::ZERO,
            spray: Spray::default(),
            shake: Smooth::new(Vec2::ZERO),
            has_left: vec![false; wins.len()],
        }
    }

    pub fn update(&mut self, ctx: &mut Context, sounds: &Sounds) {
        let tick = ctx.tick();
        self.age += tick.dt();
        self.spray.update(tick);
        self.shake.set(tick, self.shake.get() * -0.75);
        for (player, has_left) in self.has_left.iter_mut().enumerate() {
            *has_left = !ctx.is_connected(player);
        }
        if self.phase != Phase::Ready {
            self.skate(ctx, sounds);
            self.collide(ctx, sounds);
        }
        match self.phase {
            Phase::Ready if self.age >= COUNT_IN => {
                ctx.play(&sounds.bell);
                (self.phase, self.age) = (Phase::Wrestling, Time::ZERO);
            }
            Phase::Wrestling => self.judge(ctx, sounds),
            Phase::Won(_) if self.age >= APPLAUSE => {
                let is_decided = self.penguins.iter().any(|penguin| penguin.wins == WINS_NEEDED);
                *self = Self::round(self.penguins.iter().map(|it| if is_decided { 0 } else { it.wins }).collect());
            }
            _ => {}
        }
    }

    fn skate(&mut self, ctx: &mut Context, sounds: &Sounds) {
        let tick = ctx.tick();
        for (player, penguin) in self.penguins.iter_mut().enumerate() {
            let (at, was_standing) = (penguin.position.get(), penguin.is_standing());
            if was_standing && penguin.steer(tick, ctx.player(player)) {
                ctx.play(&sounds.dash);
                self.spray.burst(ctx.rng(), at, -0.3 * penguin.velocity, 14);
            }
            penguin.glide(tick);
            if !was_standing || at.length() > self.radius.get() || self.has_left[player] {
                penguin.sink(tick);
            }
            if was_standing && !penguin.is_standing() {
                ctx.play(&sounds.splash);
                self.spray.burst(ctx.rng(), at, 0.2 * penguin.velocity, 50);
            }
        }
    }

    fn collide(&mut self, ctx: &mut Context, sounds: &Sounds) {
        for second in 1..self.penguins.len() {
            let (earlier, later) = self.penguins.split_at_mut(second);
            for one in earlier {
                let Some(speed) = one.bump(&mut later[0], ctx.tick()).filter(|&speed| speed > 60.0) else { continue };
                let point = one.position.get().midpoint(later[0].position.get());
                ctx.play(Play::new(&sounds.bump).volume(speed / 600.0));
                self.spray.burst(ctx.rng(), point, Vec2::ZERO, speed as u32 / 25);
                self.shake.set(ctx.tick(), ctx.rng().direction() * speed / 80.0);
            }
        }
    }

    fn judge(&mut self, ctx: &Context, sounds: &Sounds) {
        if self.age > MELTS_AFTER {
            self.radius.set(ctx.tick(), (self.radius.get() - MELTING * ctx.tick().secs()).max(LEAST_RADIUS));
        }
        let mut standing = (0..self.penguins.len()).filter(|&player| self.penguins[player].is_standing());
        let (winner, None) = (standing.next(), standing.next()) else { return };
        if let Some(winner) = winner {
            self.penguins[winner].wins += 1;
            ctx.play(Play::new(&sounds.bell).pitch(1.5));
        }
        (self.phase, self.age) = (Phase::Won(winner), Time::ZERO);
    }
}
