//! The level as the camera sees it: the map's layers, with the fox and the things in between.

use truetick::prelude::*;

use super::effects::Effects;
use super::level::{Level, foot};
use super::media::{CREAM, GOLD, Media};

// Ids in the tileset.
const LIFT: [u32; 3] = [27, 28, 29];
pub const BERRY: u32 = 45;
const MUSHROOM: u32 = 49;
const BEETLE: u32 = 50;
const LAMP: u32 = 52;
const LIT_LAMP: u32 = 53;
const FLAG: u32 = 54;

pub fn draw(frame: &mut Frame, media: &Media, level: &Level, effects: &Effects, alpha: Alpha) {
    for layer in level.map.layers() {
        if layer.name() == "Things" {
            draw_things(frame, level, alpha);
            draw_fox(frame, media, level, alpha);
        } else {
            frame.draw(PlacedMap::layer(layer).time(level.clock));
        }
    }
    frame.draw(&effects.puffs);
}

/// A tile of the level's tileset as it looks now, placed by its foot.
pub fn tile_sprite(level: &Level, id: u32) -> Option<Sprite> {
    let info: &TileInfo = level.map.info(level.map.tile("tiles", id).ok()?)?;
    Some(Sprite::new(info.region_at(level.clock)?).pivot(vec2(0.5, 1.0)))
}

#[allow(clippy::disallowed_methods, reason = "it only draws")]
fn draw_things(frame: &mut Frame, level: &Level, alpha: Alpha) {
    let put = |frame: &mut Frame, id, at, scale| {
        if let Some(sprite) = tile_sprite(level, id) {
            frame.draw(sprite.at(at).scale(scale));
        }
    };
    for lift in &level.lifts {
        let [from, to] = lift.ends.map(|end| end + vec2(24.0, 3.0));
        let dots = (from.distance(to) / 8.0).ceil().max(1.0);
        for dot in 0..=dots as u32 {
            frame.draw(Shape::rect(from.lerp(to, dot as f32 / dots).round(), Vec2::ONE).color(CREAM.faded(0.7)));
        }
        for (id, x) in LIFT.into_iter().zip([8.0, 24.0, 40.0]) {
            put(frame, id, lift.position.at(alpha) + vec2(x, 16.0), Vec2::ONE);
        }
    }
    for &lamp in &level.lamps {
        let is_lit = foot(lamp) == level.home;
        for radius in [8.0, 14.0].into_iter().filter(|_| is_lit) {
            frame.draw(Shape::circle(lamp.center() - vec2(0.0, 2.0), radius).color(GOLD.faded(0.22)));
        }
        put(frame, if is_lit { LIT_LAMP } else { LAMP }, foot(lamp), Vec2::ONE);
    }
    for &mushroom in &level.mushrooms {
        put(frame, MUSHROOM, foot(mushroom), Vec2::ONE);
    }
    for &berry in &level.berries {
        let bob = (level.clock.as_secs_f32() * 3.0 + berry.position.x / 20.0).sin() * 1.5;
        put(frame, BERRY, foot(berry) + vec2(0.0, bob), Vec2::ONE);
    }
    for beetle in &level.beetles {
        put(frame, BEETLE, beetle.feet.at(alpha), vec2(beetle.velocity.x.signum(), 1.0));
    }
    put(frame, FLAG, foot(level.flag), level.flag.size / 16.0);
}

fn draw_fox(frame: &mut Frame, media: &Media, level: &Level, alpha: Alpha) {
    if level.back_at.is_some() {
        return;
    }
    let fox = &level.fox;
    let looped = |clip: &Clip| clip.sample(level.clock.wrapped(clip.length()));
    let picture = if !fox.body.is_grounded() {
        // Frames 1 to 5 of the jump go from rising to falling.
        let index = 1 + [-220.0, -80.0, 60.0, 200.0].iter().filter(|&&speed| fox.velocity.y > speed).count();
        media.jump.sample(media.jump.frame_start(index))
    } else if fox.velocity.x.abs() > 10.0 {
        looped(&media.run)
    } else {
        looped(&media.idle)
    };
    // On a slope the box stands on its corner, and the middle of its feet is in the air.
    let slope = fox.body.ground().map_or(0.0, |ground| (ground.normal().x / ground.normal().y).abs());
    let feet = fox.feet.at(alpha) + vec2(0.0, 1.0 + 4.0 * slope);
    let squash = fox.squash.at(alpha);
    frame.draw(Sprite::new(picture).at(feet).flip_x(fox.faces_left).scale(vec2(1.0 + squash, 1.0 - squash)));
}
