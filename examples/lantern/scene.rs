//! Draws the world, from the ground up. Every moving thing is read `at(alpha)`.

use std::f32::consts::TAU;

use truetick::prelude::*;

use super::hud::{bar, write};
use super::light::{self, FIREFLY};
use super::media::{CREAM, FIRE, GOLD, INK, Media, RED};
use super::night::Night;
use super::shadow::{Kind, Phase, Shadow};

pub fn draw(frame: &mut Frame, media: &Media, night: &Night, alpha: Alpha) {
    let bearer = night.bearer.position.at(alpha);
    frame.layer(0, Some(night.effects.camera.at(alpha)), |frame| {
        frame.draw(Sprite::new(&media.ground).pivot(Vec2::ZERO));
        frame.draw(Sprite::new(&media.glow).at(bearer + vec2(0.0, 10.0)).size(vec2(30.0, 10.0)).tint(INK.faded(0.6)));
        let mut shadows: Vec<_> = night.shadows.iter().collect();
        shadows.sort_by(|a, b| a.position.get().y.total_cmp(&b.position.get().y));
        for shadow in shadows {
            draw_shadow(frame, shadow, alpha);
        }
        light::illuminate(frame, night, alpha);

        // What follows gives its own light.
        draw_haze(frame, bearer, FIRE.faded(0.3 * light::flame(night, alpha)));
        frame.draw(Glow::new(|frame| draw_fire(frame, night, alpha)).radius(7.0).strength(0.7));
        for number in &night.effects.numbers {
            let (size, color) = match number.streak {
                1 => (8.0, CREAM),
                2 | 3 => (8.0, GOLD),
                _ => (16.0, GOLD),
            };
            write(frame, media, &number.points.to_string(), number.position.at(alpha), size, color);
        }
        draw_bearer(frame, media, night, alpha);
        // What hurts is drawn last, so that nothing hides it.
        frame.draw(&night.orbs);
    });
}

/// Lighting only multiplies, so the air around the lantern is a disc of added light.
fn draw_haze(frame: &mut Frame, centre: Vec2, color: Color) {
    let rim = |step: u32| Vertex::colored(Vec2::from_angle(step as f32 * TAU / 24.0) * 66.0, color.faded(0.0));
    for step in 0..24 {
        frame.draw(
            Mesh::new(&[Vertex::colored(Vec2::ZERO, color), rim(step), rim(step + 1)], &[0, 1, 2])
                .at(centre)
                .additive(true),
        );
    }
}

fn draw_fire(frame: &mut Frame, night: &Night, alpha: Alpha) {
    frame.draw(&night.flames);
    frame.draw(&night.orbs);
    frame.draw(&night.embers);
    frame.draw(&night.effects.ghosts);
    for emitter in [&night.effects.sparks, &night.effects.rings, &night.effects.motes] {
        frame.draw(emitter);
    }
    for blast in &night.blasts {
        let progress = blast.progress.at(alpha);
        let ring = Shape::circle(blast.centre, blast.radius(progress)).additive(true);
        frame.draw(ring.outline((1.0 - progress) * blast.reach / 8.0).color(FIRE));
        frame.draw(ring.outline((1.0 - progress) * blast.reach / 20.0).color(CREAM));
    }
}

fn draw_shadow(frame: &mut Frame, shadow: &Shadow, alpha: Alpha) {
    let at = shadow.position.at(alpha);
    if shadow.kind == Kind::Brute && shadow.phase == Phase::Warn {
        frame.draw(Shape::line(at, at + shadow.aim * 125.0, 26.0).color(RED.faded(0.25)));
    }
    let size = Easing::OutBack.apply(shadow.risen.at(alpha).into()) as f32;
    let sprite = Sprite::new(shadow.look.at(alpha)).at(at).scale(vec2(size.sqrt(), size));
    frame.draw(sprite.flip_x(shadow.aim.x < 0.0).flash(shadow.flash.at(alpha)));
}

fn draw_bearer(frame: &mut Frame, media: &Media, night: &Night, alpha: Alpha) {
    let (bearer, at) = (&night.bearer, night.bearer.position.at(alpha));
    let blinks = bearer.mercy > 0.0 && (bearer.mercy * 7.0).fract() < 0.5;
    frame.draw(Sprite::new(bearer.look.at(alpha)).at(at).flip_x(bearer.faces_left).flash(f32::from(blinks)));
    if bearer.hearts == 0 {
        return;
    }
    if bearer.recharge <= 0.0 {
        let lantern = at + vec2(if bearer.faces_left { -10.0 } else { 10.0 }, 2.0);
        frame.draw(media.light(lantern, 16.0, FIRE.faded(0.5)));
    } else if !bearer.is_dashing() {
        let share = 1.0 - bearer.recharge / night.gifts.recharge_time();
        bar(frame, at + vec2(-8.0, 14.0), vec2(16.0, 2.0), share, CREAM);
    }
    for offset in night.fireflies(night.orbit.at(alpha)) {
        frame.draw(media.light(at + offset, 10.0, FIREFLY.faded(0.5)));
        frame.draw(Sprite::new(media.firefly.sample(night.clock.wrapped(media.firefly.length()))).at(at + offset));
    }
}
