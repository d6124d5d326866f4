//! The night, and what shines in it. The ground and the shadows are painted as by day.

use truetick::prelude::*;

use super::media::{CREAM, FIRE, GOLD, Media, RED};
use super::night::{DAWN, Night};

const MOONLIGHT: Color = Color::hex(0x38368C);
const NO_LIGHT: Color = Color::hex(0x14102C);
const SUNRISE: Color = Color::hex(0xFFE8D8);
const LAMPLIGHT: Color = Color::hex(0xF08838);
pub const FIREFLY: Color = Color::hex(0x86E398);

/// A white light that fades to nothing at its rim. It is smooth, though the game is pixel art.
#[allow(clippy::disallowed_methods, reason = "it only draws")]
pub fn soft_light() -> Image {
    const SIDE: u32 = 64;
    let pixel = |index: u32| {
        let from_middle = (vec2((index % SIDE) as f32, (index / SIDE) as f32) + 0.5) / (SIDE as f32 / 2.0) - 1.0;
        let strength = (1.0 - from_middle.length_squared()).max(0.0).powi(3);
        <[u8; 4]>::from(Color::WHITE.faded(strength))
    };
    let image = Image::from_rgba(SIDE, SIDE, (0..SIDE * SIDE).flat_map(pixel).collect());
    image.expect("there are four bytes for each pixel").with_filter(Filter::Smooth)
}

/// Multiplies all that has been drawn by the light that falls on it.
pub fn illuminate(frame: &mut Frame, media: &Media, night: &Night, alpha: Alpha) {
    let dawn = 1.0 - ((DAWN - night.clock).as_secs_f32() / 30.0).min(1.0);
    let ambient = MOONLIGHT.interpolate(&SUNRISE, dawn).interpolate(&NO_LIGHT, night.gloom.at(alpha));
    frame.group(coarse(frame).blend(BlendMode::Multiply), |frame| {
        frame.clear(ambient);
        frame.blend(BlendMode::Add, |frame| draw_lights(frame, media, night, alpha));
    });
}

/// Adds a blurred copy of what `draw` draws, and a haze around the lantern.
pub fn glow(frame: &mut Frame, media: &Media, night: &Night, alpha: Alpha, draw: impl FnOnce(&mut Frame)) {
    let (blur, coarse) = (Material::new(&Shader::blur()).set("radius", 7.0), coarse(frame));
    // A shader runs for each pixel that its group lands on, so the blur lands on a coarse group too.
    frame.group(coarse.clone().blend(BlendMode::Add), |frame| {
        frame.group(coarse.material(&blur).opacity(0.7), draw);
        let haze = FIRE.faded(0.3 * flame(night, alpha));
        frame.draw(light(media, night.bearer.position.at(alpha), 84.0, haze).additive(true));
    });
}

/// A group with one pixel for every 2×2 of the canvas, which is all that soft light needs.
fn coarse(frame: &Frame) -> Group {
    Group::new().resolution(0.5 / frame.pixels_per_unit()).filter(Filter::Smooth)
}

fn draw_lights(frame: &mut Frame, media: &Media, night: &Night, alpha: Alpha) {
    let (bearer, flame) = (night.bearer.position.at(alpha), flame(night, alpha));
    frame.draw(light(media, bearer, 190.0 * flame, LAMPLIGHT));
    frame.draw(light(media, bearer, 70.0 * flame, CREAM.faded(0.15)));
    // Each shadow has a gleam of its own, so that none comes unseen.
    for shadow in &night.shadows {
        let traits = shadow.kind.traits();
        let color = if shadow.is_red() { RED } else { traits.color.faded(0.55) };
        let radius = (traits.radius * 2.0 + 14.0) * shadow.risen.at(alpha);
        frame.draw(light(media, shadow.position.at(alpha), radius, color));
    }
    for offset in night.fireflies(night.orbit.at(alpha)) {
        frame.draw(light(media, bearer + offset, 36.0, FIREFLY.faded(0.7)));
    }
    for blast in &night.blasts {
        let progress = blast.progress.at(alpha);
        frame.draw(light(media, blast.centre, 2.5 * blast.radius(progress), CREAM.faded(1.0 - progress)));
    }
    night.flames.iter().for_each(|flame| frame.draw(light(media, flame.position, 34.0, FIRE.faded(0.2))));
    night.embers.iter().for_each(|ember| frame.draw(light(media, ember.position, 18.0, GOLD * ember.tint.faded(0.5))));
    night.orbs.iter().for_each(|orb| frame.draw(light(media, orb.position, 34.0, RED)));
}

/// How brightly the lantern burns: about 1, with a flicker, until it goes out.
#[allow(clippy::disallowed_methods, reason = "it only draws")]
fn flame(night: &Night, alpha: Alpha) -> f32 {
    let phase = night.orbit.at(alpha);
    let flicker = 0.02 * (3.1 * phase).sin() + 0.012 * (7.3 * phase).sin();
    (1.0 + flicker) * (1.0 - night.gloom.at(alpha))
}

fn light(media: &Media, at: Vec2, radius: f32, color: Color) -> Sprite {
    Sprite::new(&media.soft_light).at(at).size(Vec2::splat(2.0 * radius)).tint(color)
}
