//! `scene::level`, written as the manual recommends.

use scene::level::{self, Particle};
use truetick::prelude::*;

use crate::{bounce, playing, spawn};

const VIGNETTE: &str = "fn shade(at: Pixel) -> vec4f {
    let away = at.uv - 0.5;
    return vec4(picture(at.uv).rgb * (1.0 - 1.5 * dot(away, away)), 1.0);
}";

pub struct Level {
    map: TileMap,
    actors: Vec<Actor>,
    labels: Vec<String>,
    /// Each has a velocity, and the ticks that it has left.
    particles: SpriteBatch<(Vec2, u32)>,
    unborn: Box<dyn Iterator<Item = Particle>>,
    clip: Clip,
    vignette: Material,
}

struct Actor {
    position: Smooth<Vec2>,
    velocity: Vec2,
    playback: Playback<Clip>,
}

impl Level {
    pub fn new(clip: &Clip) -> AppResult<Self> {
        let actor = |body: scene::Body| Actor {
            position: Smooth::new(body.position.into()),
            velocity: body.velocity.into(),
            playback: playing(clip, body.phase),
        };
        Ok(Self {
            map: map()?,
            actors: scene::bodies(level::ACTORS).map(actor).collect(),
            labels: (0..level::LABELS).map(level::label).collect(),
            particles: SpriteBatch::new(),
            unborn: level::particles(),
            clip: clip.clone(),
            vignette: Material::new(&Shader::from_wgsl(VIGNETTE)?),
        })
    }

    pub fn tick(&mut self, tick: Tick) {
        for actor in &mut self.actors {
            bounce(actor.position.edit(tick), &mut actor.velocity);
            actor.playback.advance(tick);
        }
        self.particles.advance(tick);
        self.particles.retain(tick, |particle| {
            bounce(particle.position, &mut particle.data.0);
            particle.data.1 -= 1;
            particle.data.1 > 0
        });
        let fresh = Playback::new(self.clip.clone());
        for Particle { body, life } in self.unborn.by_ref().take(level::PARTICLES - self.particles.len()) {
            spawn(&mut self.particles, &fresh, body.position.into(), (body.velocity.into(), life));
        }
    }

    pub fn render(&self, frame: &mut Frame, alpha: Alpha, scroll: Vec2) {
        frame.group(Group::new().material(&self.vignette), |frame| {
            frame.layer(0, Some(Camera::new(scroll + frame.size() / 2.0)), |frame| frame.draw(&self.map));
            frame.layer(1, None, |frame| {
                for actor in &self.actors {
                    let at = actor.position.at(alpha);
                    let sprite = Sprite::new(actor.playback.at(alpha)).scale(Vec2::splat(level::ACTOR_SCALE));
                    frame.draw(sprite.at(at).z(at.y as i32));
                }
            });
            frame.layer(2, None, |frame| {
                frame.draw(self.particles.at(alpha));
                for (label, actor) in self.labels.iter().zip(&self.actors) {
                    frame.draw(Text::new(label).at(actor.position.at(alpha)).size(level::LABEL_SIZE));
                }
            });
        });
    }
}

fn map() -> AppResult<TileMap> {
    let image = Image::from_rgba(level::TILE * level::LAYERS as u32, level::TILE, level::tileset())?;
    let sheet = Sheet::grid(&image, level::LAYERS as u32, 1)?;
    let mut map = TileMap::new(level::COLUMNS as u32, level::ROWS as u32, Vec2::splat(level::TILE as f32))?;
    let tiles = map.add_tileset("tiles", sheet.frames().iter().map(TileInfo::new))?;
    for (layer, tile) in tiles.into_iter().enumerate() {
        let name = layer.to_string();
        map.add_layer(&name)?;
        for row in 0..level::ROWS {
            for column in (0..level::COLUMNS).filter(|&column| level::has_tile(layer, column, row)) {
                map.set_tile(&name, ivec2(column, row), tile)?;
            }
        }
    }
    Ok(map)
}
