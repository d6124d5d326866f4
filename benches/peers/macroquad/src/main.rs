//! The scene in macroquad: one `draw_texture_ex` a sprite, which macroquad batches.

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
    let mut bodies: Vec<Body> = scene::bodies(run.sprites).collect();
    let sheet = Texture2D::from_file_with_format(scene::SHEET, Some(ImageFormat::Png));
    sheet.set_filter(FilterMode::Nearest);

    loop {
        let step = run.next_frame();
        if step.ticks {
            bodies.iter_mut().for_each(Body::tick);
        }
        clear_background(Color::from_rgba(GROUND[0], GROUND[1], GROUND[2], 255));
        for body in &bodies {
            let [x, y] = body.position_at(step.into_tick);
            let source = Some(Rect::new(body.cell_at(step.into_tick) as f32 * SIDE, 0.0, SIDE, SIDE));
            draw_texture_ex(&sheet, x, y, WHITE, DrawTextureParams { source, ..Default::default() });
        }
        next_frame().await;
    }
}
