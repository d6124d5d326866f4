//! Who hits whom. Everything that hurts a shadow is a circle.

use serde::{Deserialize, Serialize};
use truetick::prelude::*;

use super::bearer::MERCY;
use super::gifts::Gift;
use super::media::{FIRE, GOLD, Media, RED};
use super::night::Night;
use super::shadow::Shadow;

/// A ring of light that grows to `reach`.
#[derive(Clone, Serialize, Deserialize)]
pub struct Blast {
    pub centre: Vec2,
    pub reach: f32,
    /// From 0 to 1.
    pub progress: Smooth<f32>,
}

impl Blast {
    pub fn radius(&self, progress: f32) -> f32 {
        self.reach * Easing::OutCubic.apply(progress.into()) as f32
    }
}

impl Night {
    pub fn move_bearer(&mut self, ctx: &Context, media: &Media, steer: Vec2) {
        if self.bearer.try_dash(&self.gifts, &self.shadows) {
            ctx.play(&media.sounds.dash);
        }
        let (from, was_dashing) = (self.bearer.position.get(), self.bearer.is_dashing());
        self.bearer.run(ctx.tick(), steer, media);
        if !was_dashing {
            return;
        }
        let (to, trail, burst) =
            (self.bearer.position.get(), self.gifts.level(Gift::Trail), self.gifts.level(Gift::Burst));
        self.effects.streak(from, to, Sprite::new(self.bearer.look.get()).flip_x(self.bearer.faces_left));
        if trail > 0.0 {
            let flame = Playback::new(media.flame.clone());
            self.flames.spawn_playing(&flame, |flame| flame.at(to + vec2(0.0, 4.0)), 0.4 + 0.6 * trail);
        }
        if burst > 0.0 && self.bearer.streak > 0 && !self.bearer.is_dashing() {
            self.blast(20.0 + 8.0 * burst);
        }
    }

    pub fn flare(&mut self, ctx: &Context, media: &Media) {
        ctx.play(&media.sounds.flare);
        (self.charge, self.freeze) = (0.0, 6);
        self.orbs.clear();
        self.blast(170.0);
        self.effects.camera.shake(1.0);
    }

    fn blast(&mut self, reach: f32) {
        let centre = self.bearer.position.get();
        self.blasts.push(Blast { centre, reach, progress: Smooth::new(0.0) });
        self.effects.ring(centre, reach);
    }

    /// The circles that burn in this tick, besides the dash.
    fn fires(&mut self, tick: Tick) -> Vec<(Vec2, f32)> {
        self.flames.advance(tick);
        self.flames.retain(tick, |flame| {
            *flame.data -= tick.secs();
            *flame.scale = Vec2::splat((*flame.data * 5.0).min(1.0));
            *flame.data > 0.0
        });
        self.blasts.retain_mut(|blast| {
            *blast.progress.edit(tick) += tick.secs() / (0.2 + blast.reach / 500.0);
            blast.progress.get() < 1.0
        });
        let flames = self.flames.iter().map(|flame| (flame.position, 3.0));
        let blasts = self.blasts.iter().map(|blast| (blast.centre, blast.radius(blast.progress.get())));
        let fireflies = self.fireflies(self.orbit.get()).map(|offset| (self.bearer.position.get() + offset, 4.0));
        flames.chain(blasts).chain(fireflies).collect()
    }

    pub fn strike(&mut self, ctx: &Context, media: &Media) {
        let (fires, at) = (self.fires(ctx.tick()), self.bearer.position.get());
        let (width, banished) = (9.0 + 2.0 * self.gifts.level(Gift::Stride), self.score.banished);
        let mut shadows = std::mem::take(&mut self.shadows);
        for shadow in shadows.iter_mut().filter(|shadow| shadow.flash.get() == 0.0) {
            let is_dashed = self.bearer.is_dashing() && !shadow.is_red() && shadow.touches(at, width);
            if !is_dashed && !fires.iter().any(|&(fire, radius)| shadow.touches(fire, radius)) {
                continue;
            }
            shadow.health -= 1;
            if is_dashed {
                // The heart of the game: a dash that hits is ready again at once.
                self.bearer.recharge = 0.0;
            }
            if shadow.health == 0 {
                self.banish(shadow, is_dashed, media);
            } else {
                ctx.play(&media.sounds.thud);
                shadow.flash.teleport(1.0);
                shadow.velocity = (shadow.position.get() - at).normalize_or_zero() * 150.0;
                self.effects.burst(shadow.position.get(), 40, 150.0, GOLD);
                self.freeze = if is_dashed { 4 } else { self.freeze };
            }
        }
        shadows.retain(|shadow| shadow.health > 0);
        self.shadows = shadows;
        if self.score.banished > banished {
            ctx.play(Play::new(&media.sounds.banish).pitch(self.score.pitch()));
        }
    }

    fn banish(&mut self, shadow: &Shadow, is_dashed: bool, media: &Media) {
        let (traits, at) = (shadow.kind.traits(), shadow.position.get());
        if is_dashed {
            // The second shadow of one dash is worth double, the third triple.
            self.bearer.streak += 1;
            let earned = self.score.add(traits.points * self.bearer.streak);
            self.charge = (self.charge + (1.0 + 0.25 * self.gifts.level(Gift::Wick)) / 60.0).min(1.0);
            self.freeze = self.freeze.max(if self.bearer.streak == 1 { 2 } else { 1 });
            self.effects.announce(at, earned, self.bearer.streak);
            self.effects.camera.shake(0.2);
        } else {
            self.score.add(traits.points);
        }
        self.effects.vanish(Sprite::new(shadow.look.get()).at(at));
        self.effects.burst(at, 9 * traits.radius as u32, 18.0 * traits.radius, traits.color);
        self.effects.burst(at, 30, 60.0, FIRE);
        for i in 0..1 + traits.points / 40 {
            let place = at + Vec2::from_angle(i as f32) * 2.0 * i as f32;
            self.embers.spawn_playing(&Playback::new(media.ember.clone()), |ember| ember.at(place), 0.0);
        }
    }

    pub fn suffer(&mut self, ctx: &Context, media: &Media) {
        let at = self.bearer.position.get();
        let harms = |it: &&Shadow| it.is_red() || (it.flash.get() == 0.0 && !self.bearer.is_ablaze());
        let shadows = self.shadows.iter().filter(harms).filter(|it| it.risen.get() == 1.0 && it.touches(at, 2.0));
        let orbs = self.orbs.iter().map(|orb| orb.position).filter(|orb| orb.distance(at) < 6.0);
        let cause = shadows.map(|shadow| shadow.position.get()).chain(orbs).next();
        let Some(cause) = cause.filter(|_| self.bearer.mercy <= 0.0) else { return };
        ctx.play(&media.sounds.hurt);
        self.bearer.hearts -= 1;
        self.bearer.bounce_off(cause);
        (self.bearer.mercy, self.bearer.recharge, self.freeze) = (MERCY, 0.0, 10);
        self.score.burn(1.0);
        self.effects.burst(at, 300, 240.0, RED);
        self.effects.camera.shake(1.0);
        for shadow in self.shadows.iter_mut().filter(|shadow| shadow.touches(at, 60.0)) {
            shadow.velocity = (shadow.position.get() - at).normalize_or_zero() * 130.0;
        }
    }
}
