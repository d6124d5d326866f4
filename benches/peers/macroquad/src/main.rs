//! The scene in macroquad: one `draw_texture_ex` a sprite, which macroquad batches.
//!
//! `WAY` can be `turned` or `level`.

mod level;

use ::scene::{self, Body, GROUND, Run, SIDE};
use macroquad::prelude::*;

fn conf() -> macroquad::conf::Conf {
    let mut window = Conf {
        window_width: scene::WIDTH as i32,
        window_height: scene::HEIGHT as i32,
        sample_count: 1,
        ..Default::default()
    };
    window.platform.swap_interval = Some(0);
    // Near the most that 16-bit indices allow. The defaults would start a new draw call every 833 sprites.
    macroquad::conf::Conf { draw_call_vertex_capacity: 64_000, draw_call_index_capacity: 96_000, ..window.into() }
}

#[macroquad::main(conf)]
async fn main() {
    let mut run = Run::from_args();
    let sheet = Texture2D::from_file_with_format(scene::SHEET, Some(ImageFormat::Png));
    sheet.set_filter(FilterMode::Nearest);
    let way = std::env::var("WAY").unwrap_or_default();
    if way == "level" {
        return level::run(run, sheet).await;
    }

    let mut bodies: Vec<Body> = scene::bodies(run.sprites).collect();
    let is_turned = way == "turned";
    loop {
        let step = run.next_frame();
        if step.ticks {
            bodies.iter_mut().for_each(Body::tick);
        }
        clear_background(Color::from_rgba(GROUND[0], GROUND[1], GROUND[2], 255));
        for (index, body) in bodies.iter().enumerate() {
            let [x, y] = body.position_at(step.into_tick);
            let mut params = cell(body, step.into_tick);
            if is_turned {
                let scene::Pose { radians, scale } = scene::pose(index);
                params.rotation = radians;
                params.pivot = Some(vec2(x, y));
                params.dest_size = Some(Vec2::splat(SIDE * scale));
            }
            draw_texture_ex(&sheet, x, y, WHITE, params);
        }
        next_frame().await;
    }
}

#[inline]
fn cell(body: &Body, into_tick: u32) -> DrawTextureParams {
    let source = Some(Rect::new(body.cell_at(into_tick) as f32 * SIDE, 0.0, SIDE, SIDE));
    DrawTextureParams { source, ..Default::default() }
}
