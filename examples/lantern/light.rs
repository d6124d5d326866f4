//! The night, and what shines in it. The ground and the shadows are painted as by day.

use truetick::prelude::*;

use super::media::{CREAM, FIRE, GOLD, RED};
use super::night::{DAWN, Night};

const MOONLIGHT: Color = Color::hex(0x38368C);
const NO_LIGHT: Color = Color::hex(0x14102C);
const SUNRISE: Color = Color::hex(0xFFE8D8);
const LAMPLIGHT: Color = Color::hex(0xF08838);
pub const FIREFLY: Color = Color::hex(0x86E398);

/// Multiplies all that has been drawn by the light that falls on it.
pub fn illuminate(frame: &mut Frame, night: &Night, alpha: Alpha) {
    let dawn = 1.0 - ((DAWN - night.clock).as_secs_f32() / 30.0).min(1.0);
    let ambient = MOONLIGHT.interpolate(&SUNRISE, dawn).interpolate(&NO_LIGHT, night.gloom.at(alpha));
    // Soft light needs only one pixel for every 2×2 of the canvas.
    let resolution = 0.5 / frame.pixels_per_unit();
    frame.draw(Lighting::new(ambient).lights(lights(night, alpha)).resolution(resolution));
}

fn lights(night: &Night, alpha: Alpha) -> Vec<Light> {
    let light = |at, radius, color| Light::point(at, radius).color(color);
    let (bearer, flame) = (night.bearer.position.at(alpha), flame(night, alpha));
    let mut lights = vec![light(bearer, 190.0 * flame, LAMPLIGHT), light(bearer, 70.0 * flame, CREAM.faded(0.15))];
    // Each shadow has a gleam of its own, so that none comes unseen.
    for shadow in &night.shadows {
        let traits = shadow.kind.traits();
        let color = if shadow.is_red() { RED } else { traits.color.faded(0.55) };
        lights.push(light(shadow.position.at(alpha), (traits.radius * 2.0 + 14.0) * shadow.risen.at(alpha), color));
    }
    for blast in &night.blasts {
        let progress = blast.progress.at(alpha);
        lights.push(light(blast.centre, 2.5 * blast.radius(progress), CREAM.faded(1.0 - progress)));
    }
    lights
        .extend(night.fireflies(night.orbit.at(alpha)).map(|offset| light(bearer + offset, 36.0, FIREFLY.faded(0.7))));
    lights.extend(night.flames.iter().map(|flame| light(flame.position, 34.0, FIRE.faded(0.2))));
    lights.extend(night.embers.iter().map(|ember| light(ember.position, 18.0, GOLD * ember.tint.faded(0.5))));
    lights.extend(night.orbs.iter().map(|orb| light(orb.position, 34.0, RED)));
    lights
}

/// How brightly the lantern burns: about 1, with a flicker, until it goes out.
#[allow(clippy::disallowed_methods, reason = "it only draws")]
pub fn flame(night: &Night, alpha: Alpha) -> f32 {
    let phase = night.orbit.at(alpha);
    let flicker = 0.02 * (3.1 * phase).sin() + 0.012 * (7.3 * phase).sin();
    (1.0 + flicker) * (1.0 - night.gloom.at(alpha))
}
