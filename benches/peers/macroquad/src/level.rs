//! `scene::level` with macroquad's own means: a texture for each visible tile, a sort, and a render target.

use ::scene::level::{self, Particle};
use ::scene::{self, Body, HEIGHT, Run, SIDE, WIDTH};
use macroquad::prelude::*;

use crate::cell;

const SIZE: Vec2 = vec2(WIDTH as f32, HEIGHT as f32);
const TILE: f32 = level::TILE as f32;

const PLACE: &str = "#version 100
attribute vec3 position;
attribute vec2 texcoord;
uniform mat4 Model;
uniform mat4 Projection;
varying vec2 uv;
void main() { uv = texcoord; gl_Position = Projection * Model * vec4(position, 1.0); }";

const VIGNETTE: &str = "#version 100
precision highp float;
uniform sampler2D Texture;
varying vec2 uv;
void main() { vec2 away = uv - 0.5; gl_FragColor = vec4(texture2D(Texture, uv).rgb * (1.0 - 1.5 * dot(away, away)), 1.0); }";

pub async fn run(mut run: Run, sheet: Texture2D) {
    let map = Map::new();
    let mut actors: Vec<Body> = scene::bodies(level::ACTORS).collect();
    let mut order: Vec<usize> = (0..actors.len()).collect();
    let labels: Vec<String> = (0..level::LABELS).map(level::label).collect();
    let (mut particles, mut unborn) = (Vec::<Particle>::new(), level::particles());
    let target = render_target(WIDTH, HEIGHT);
    let whole = Camera2D::from_display_rect(Rect::new(0.0, 0.0, SIZE.x, SIZE.y));
    let camera = Camera2D { render_target: Some(target.clone()), ..whole };
    let source = ShaderSource::Glsl { vertex: PLACE, fragment: VIGNETTE };
    let vignette = load_material(source, MaterialParams::default()).expect("the shader is valid");

    let mut ticks = 0;
    loop {
        let step = run.next_frame();
        if step.ticks {
            ticks += 1;
            actors.iter_mut().for_each(Body::tick);
            particles.retain_mut(|particle| {
                particle.body.tick();
                particle.life -= 1;
                particle.life > 0
            });
            let born = unborn.by_ref().take(level::PARTICLES - particles.len());
            particles.extend(born.map(|new| Particle { body: Body { phase: 0, ..new.body }, ..new }));
        }

        set_camera(&camera);
        map.draw(level::scroll(ticks, step.into_tick).into());
        order.sort_by_key(|&index| (actors[index].position_at(step.into_tick)[1] as i32, index));
        for actor in order.iter().map(|&index| &actors[index]) {
            let [x, y] = actor.position_at(step.into_tick);
            let dest_size = Some(Vec2::splat(SIDE * level::ACTOR_SCALE));
            draw_texture_ex(&sheet, x, y, WHITE, DrawTextureParams { dest_size, ..cell(actor, step.into_tick) });
        }
        for Particle { body, .. } in &particles {
            let [x, y] = body.position_at(step.into_tick);
            draw_texture_ex(&sheet, x, y, WHITE, cell(body, step.into_tick));
        }
        for (label, actor) in labels.iter().zip(&actors) {
            let [x, y] = actor.position_at(step.into_tick);
            draw_text(label, x, y + level::LABEL_SIZE, level::LABEL_SIZE * 1.3, WHITE);
        }

        set_default_camera();
        gl_use_material(&vignette);
        draw_texture_ex(&target.texture, 0.0, 0.0, WHITE, DrawTextureParams { flip_y: true, ..Default::default() });
        gl_use_default_material();
        next_frame().await;
    }
}

struct Map {
    tileset: Texture2D,
    /// For each layer, row by row, whether a cell has a tile.
    layers: Vec<Vec<bool>>,
}

impl Map {
    fn new() -> Self {
        let side = level::TILE as u16;
        let tileset = Texture2D::from_rgba8(side * level::LAYERS as u16, side, &level::tileset());
        tileset.set_filter(FilterMode::Nearest);
        let cells = || (0..level::ROWS).flat_map(|row| (0..level::COLUMNS).map(move |column| (column, row)));
        let layer = |layer| cells().map(|(column, row)| level::has_tile(layer, column, row)).collect();
        Self { tileset, layers: (0..level::LAYERS).map(layer).collect() }
    }

    fn draw(&self, scroll: Vec2) {
        let (first, last) = ((scroll / TILE).as_ivec2(), ((scroll + SIZE) / TILE).as_ivec2());
        for (layer, cells) in self.layers.iter().enumerate() {
            let source = Some(Rect::new(layer as f32 * TILE, 0.0, TILE, TILE));
            for row in first.y..=last.y {
                for column in (first.x..=last.x).filter(|column| cells[(row * level::COLUMNS + column) as usize]) {
                    let at = ivec2(column, row).as_vec2() * TILE - scroll;
                    draw_texture_ex(
                        &self.tileset,
                        at.x,
                        at.y,
                        WHITE,
                        DrawTextureParams { source, ..Default::default() },
                    );
                }
            }
        }
    }
}
