//! One play, from dusk to dawn: its state, and the order of things in a tick.

use std::f32::consts::TAU;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use truetick::prelude::*;

use super::bearer::{Bearer, HEARTS};
use super::controls::Controls;
use super::effects::Effects;
use super::fight::Blast;
use super::gifts::{Gift, Gifts};
use super::media::{GOLD, Media};
use super::score::Score;
use super::shadow::{self, Kind, Shadow};
use super::waves::Waves;

/// The size of ground.png, and the part of it between the trees.
pub const WORLD: Vec2 = vec2(840.0, 600.0);
pub const CLEARING: Range<Vec2> = vec2(50.0, 56.0)..vec2(790.0, 548.0);
pub const DAWN: Time = Time::from_secs(300);
const MOST_SHADOWS: usize = 180;

#[derive(Clone, Serialize, Deserialize)]
pub struct Night {
    pub clock: Time,
    pub bearer: Bearer,
    pub shadows: Vec<Shadow>,
    /// Each has its velocity.
    pub orbs: SpriteBatch<Vec2>,
    /// Each has its age in seconds.
    pub embers: SpriteBatch<f32>,
    /// Each has the seconds that it has left.
    pub flames: SpriteBatch<f32>,
    pub blasts: Vec<Blast>,
    /// The flare is ready at 1.
    pub charge: f32,
    pub gifts: Gifts,
    pub score: Score,
    pub effects: Effects,
    /// How far the fireflies have turned, in radians.
    pub orbit: Smooth<f32>,
    /// Covers the ground once the light is out.
    pub gloom: Smooth<f32>,
    /// Hit-stop: the ticks for which the world holds still, to give a blow weight.
    pub freeze: u32,
    waves: Waves,
    rng: Rng,
}

impl Night {
    /// A night of which `start` seconds have passed.
    pub fn new(ctx: &mut Context, media: &Media, start: u16) -> Self {
        let clock = Time::from_secs(start.into()).min(DAWN);
        let mut night = Self {
            clock,
            bearer: Bearer::new(WORLD / 2.0, media),
            shadows: Vec::new(),
            orbs: SpriteBatch::new(),
            embers: SpriteBatch::new(),
            flames: SpriteBatch::new(),
            blasts: Vec::new(),
            charge: 0.5,
            gifts: Gifts::default(),
            score: Score::default(),
            effects: Effects::new(media, ctx.rng().fork(), WORLD / 2.0),
            orbit: Smooth::new(0.0),
            gloom: Smooth::new(0.0),
            freeze: 0,
            waves: Waves::new(ctx.rng().fork(), clock.as_secs_f32()),
            rng: ctx.rng().fork(),
        };
        let earned = (clock.as_secs_f32() / 25.0) as usize;
        Gift::ALL.iter().cycle().take(earned).for_each(|&gift| night.gifts.buy(gift));
        night
    }

    pub fn is_won(&self) -> bool {
        self.clock >= DAWN && self.bearer.hearts > 0
    }

    pub fn is_over(&self) -> bool {
        self.clock >= DAWN || self.bearer.hearts == 0
    }

    pub fn update(&mut self, ctx: &Context, media: &Media, controls: Controls) {
        let tick = ctx.tick();
        self.bearer.steer(controls.steer);
        if controls.dash {
            self.bearer.ask_to_dash();
        }
        if controls.flare && self.charge >= 1.0 {
            self.flare(ctx, media);
        }
        self.effects.camera.follow(tick, self.bearer.position.get());
        if self.freeze > 0 {
            self.freeze -= 1;
            return;
        }
        self.clock += tick.dt();
        *self.orbit.edit(tick) += 3.4 * tick.secs();
        self.score.burn(tick.secs() / (2.0 + 0.7 * self.gifts.level(Gift::Magnet)));
        self.move_bearer(ctx, media, controls.steer);
        self.move_shadows(ctx, media);
        self.strike(ctx, media);
        self.suffer(ctx, media);
        self.gather_embers(ctx, media);
        self.effects.update(tick);
    }

    fn move_shadows(&mut self, ctx: &Context, media: &Media) {
        let (tick, seconds, prey) = (ctx.tick(), self.clock.as_secs_f32(), self.bearer.position.get());
        let room = MOST_SHADOWS.saturating_sub(self.shadows.len());
        for (kind, at) in self.waves.arrivals(tick, seconds, prey).into_iter().take(room) {
            self.shadows.push(Shadow::new(kind, at, media, &mut self.rng));
        }
        for shadow in &mut self.shadows {
            let attacks = shadow.hunt(tick, prey, 0.8 + seconds / 450.0, media);
            let at = shadow.position.get();
            let pan = (at.x - prey.x) / 200.0;
            if attacks && shadow.kind == Kind::Seer {
                ctx.play(Play::new(&media.sounds.shot).pan(pan));
                self.orbs.spawn_playing(&Playback::new(media.orb.clone()), |orb| orb.at(at), shadow.aim * 72.0);
            } else if attacks && shadow.kind == Kind::Brute {
                ctx.play(Play::new(&media.sounds.growl).pan(pan));
            }
        }
        shadow::jostle(&mut self.shadows, tick);
        self.orbs.advance(tick);
        self.orbs.retain(tick, |orb| {
            *orb.position += *orb.data * tick.secs();
            orb.position.distance(prey) < 300.0
        });
    }

    fn gather_embers(&mut self, ctx: &Context, media: &Media) {
        let (tick, bearer) = (ctx.tick(), self.bearer.position.get());
        let (reach, before) = (44.0 + 36.0 * self.gifts.level(Gift::Magnet), self.gifts.embers);
        self.embers.advance(tick);
        self.embers.retain(tick, |ember| {
            *ember.data += tick.secs();
            *ember.tint = Color::WHITE.faded((12.0 - *ember.data).min(1.0));
            let distance = ember.position.distance(bearer);
            if distance < reach {
                *ember.position = ember.position.move_towards(bearer, (400.0 * *ember.data).min(260.0) * tick.secs());
            }
            let is_taken = distance < 7.0 && *ember.data > 0.2;
            self.gifts.embers += u32::from(is_taken);
            !is_taken && *ember.data < 12.0
        });
        if self.gifts.embers > before {
            ctx.play(&media.sounds.ember);
            self.effects.burst(bearer, 6, 60.0, GOLD);
        }
    }

    /// Where the fireflies are, from the bearer, when they have turned by `orbit`.
    pub fn fireflies(&self, orbit: f32) -> impl Iterator<Item = Vec2> + use<> {
        let count = self.gifts.level(Gift::Firefly);
        (0..count as u32).map(move |i| Vec2::from_angle(orbit + TAU * i as f32 / count) * 32.0)
    }

    pub fn receive(&mut self, gift: Gift) {
        self.gifts.buy(gift);
        self.bearer.hearts = if gift == Gift::Heart { HEARTS } else { (self.bearer.hearts + 1).min(HEARTS) };
        // The player needs a moment to find their place again.
        self.bearer.mercy = self.bearer.mercy.max(0.8);
        self.effects.burst(self.bearer.position.get(), 400, 220.0, GOLD);
    }

    pub fn end(&mut self, tick: Tick, media: &Media) {
        let is_won = self.is_won();
        self.bearer.look.play(if is_won { &media.idle } else { &media.fall });
        self.bearer.mercy = 0.0;
        self.score.burn(1.0);
        self.blasts.clear();
        self.orbs.clear();
        if is_won {
            self.score.points += 10_000 * self.bearer.hearts;
            for shadow in self.shadows.drain(..) {
                self.effects.burst(shadow.position.get(), 120, 140.0, GOLD);
            }
        }
        self.linger(tick);
    }

    /// After the end, the sparks settle in slow motion.
    pub fn linger(&mut self, tick: Tick) {
        if !self.is_won() {
            self.gloom.set(tick, (self.gloom.get() + tick.secs()).min(0.8));
        }
        self.bearer.look.advance(tick);
        self.effects.camera.follow(tick, self.bearer.position.get());
        self.effects.update(tick.scaled(0.35));
    }

    /// FNV-1a over what decides the game. Sparks are left out, so new effects do not spoil a recording.
    pub fn checksum(&self) -> u64 {
        let places = self.shadows.iter().map(|shadow| shadow.position.get()).chain([self.bearer.position.get()]);
        let counts = [self.score.points, self.bearer.hearts, self.gifts.embers];
        let words = places.flat_map(|at| at.to_array().map(f32::to_bits)).chain(counts);
        words.fold(0xCBF2_9CE4_8422_2325, |hash, word| (hash ^ u64::from(word)).wrapping_mul(0x100_0000_01B3))
    }
}
