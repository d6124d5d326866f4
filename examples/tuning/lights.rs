//! How a paper lantern looks.

use truetick::prelude::*;

use crate::garland::Lantern;
use crate::panels::Tuning;

const SIZE: Vec2 = vec2(46.0, 42.0);
const LID: Color = Color::hex(0x231a36);

#[derive(Clone)]
pub struct Lights {
    paper: Image,
    halo: Image,
    secs: Smooth<f32>,
}

impl Lights {
    #[allow(clippy::disallowed_methods, reason = "it only draws")]
    pub fn new() -> Result<Self, Error> {
        let paper = paint(|point| {
            // Ribs run from pole to pole, and the paper is dimmer where it turns away.
            let longitude = (point.x / (1.0 - point.y * point.y).max(0.01).sqrt()).clamp(-1.0, 1.0).asin();
            let rib = (longitude * 4.0).sin().abs().powi(12);
            let grey = (255.0 * (1.0 - 0.3 * point.length_squared()) * (1.0 - 0.2 * rib)) as u8;
            Color::rgb(grey, grey, grey).faded((1.0 - point.length()) * 48.0)
        })?;
        let halo = paint(|point| Color::WHITE.faded((1.0 - point.length()).max(0.0).powf(2.4)))?;
        Ok(Self { paper, halo, secs: Smooth::new(0.0) })
    }

    pub fn advance(&mut self, tick: Tick, time: Time) {
        self.secs.set(tick, time.as_secs_f32());
    }

    /// `index` picks its colour, and keeps its flame out of step with the others.
    #[allow(clippy::disallowed_methods, reason = "it only draws")]
    pub fn draw(&self, frame: &mut Frame, alpha: Alpha, lantern: Lantern, index: usize, tuning: &Tuning) {
        let Lantern { position, tilt } = lantern;
        let [red, green, blue] = tuning.colors[index % tuning.colors.len()];
        let color = Color::rgb(red, green, blue);
        let phase = self.secs.at(alpha) * 9.0 + index as f32 * 2.3;
        let flame = tuning.glow * (1.0 - tuning.flicker * (0.4 + 0.25 * phase.sin() + 0.15 * (phase * 2.7).sin()));
        let halo = |size: Vec2, tint: Color| Sprite::new(&self.halo).at(position).size(size).tint(tint).additive(true);

        frame.draw(halo(Vec2::splat(250.0), color.faded(flame)));
        let along = |x: f32, y: f32| position + Vec2::from_angle(tilt).rotate(vec2(x, y));
        frame.draw(Shape::line(along(0.0, 22.0), along(0.0, 36.0), 3.0).color(color));
        frame.draw(Sprite::new(&self.paper).at(position).size(SIZE).rotation(tilt).tint(color));
        for y in [-20.0, 20.0] {
            frame.draw(Shape::line(along(-7.0, y), along(7.0, y), 5.0).rounded(1.5).color(LID));
        }
        frame.draw(halo(SIZE * 1.5, Color::hex(0xfff0c8).faded(flame * 1.6)));
    }
}

/// A square picture. `color` gets points from (-1, -1) to (1, 1).
fn paint(color: impl Fn(Vec2) -> Color) -> Result<Image, Error> {
    const SIDE: u32 = 96;
    let points = (0..SIDE * SIDE)
        .map(|index| (vec2((index % SIDE) as f32, (index / SIDE) as f32) + 0.5) * 2.0 / SIDE as f32 - 1.0);
    Image::from_rgba(SIDE, SIDE, points.flat_map(|point| <[u8; 4]>::from(color(point))).collect())
}
