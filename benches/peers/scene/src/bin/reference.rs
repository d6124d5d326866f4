//! Works out a run's last picture with no engine and no GPU. Reads the sheet as raw RGBA; writes raw RGB.

use std::io::{self, Read, Write};

use scene::{CELLS, GROUND, HEIGHT, Run, WIDTH};

const SIDE: usize = scene::SIDE as usize;

fn main() -> io::Result<()> {
    let run = Run::from_args();
    let (ticks, into_tick) = run.end();
    let mut sheet = [[[0; 4]; SIDE * CELLS as usize]; SIDE];
    io::stdin().read_exact(sheet.as_flattened_mut().as_flattened_mut())?;

    let mut picture = vec![GROUND; (WIDTH * HEIGHT) as usize];
    for mut body in scene::bodies(run.sprites) {
        (0..ticks).for_each(|_| body.tick());
        // The first pixel whose centre the sprite covers.
        let [left, top] = body.position_at(into_tick).map(|edge| (edge - 0.5).ceil() as i32);
        let cell = body.cell_at(into_tick) as usize;
        for (y, row) in (top..).zip(&sheet) {
            for (x, &[red, green, blue, alpha]) in (left..).zip(&row[cell * SIDE..][..SIDE]) {
                if alpha > 0 && (0..WIDTH as i32).contains(&x) && (0..HEIGHT as i32).contains(&y) {
                    picture[(y * WIDTH as i32 + x) as usize] = [red, green, blue];
                }
            }
        }
    }
    io::stdout().write_all(picture.as_flattened())
}
