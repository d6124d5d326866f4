//! Three foxes run through a glade at dusk. It is painted as by day, and lit by fireflies.

use truetick::prelude::*;

use super::CANVAS;

/// Where the lake begins.
pub const SHORE: f32 = 160.0;
const GROUND: f32 = 149.0;
const SPEED: f32 = 60.0;
const FIREFLY_COLORS: [Color; 3] = [Color::hex(0xffd45e), Color::hex(0x7fe6d2), Color::hex(0xffa3c0)];
/// The fox's own fur, and two other coats.
const COATS: [[u32; 3]; 3] =
    [[0xffbe72, 0xf78c45, 0xce5a44], [0xf4f8ff, 0xc4dcf5, 0x8aa4da], [0xe2ccff, 0xb996f2, 0x8868ce]];

pub struct Shore {
    scenery: Sheet,
    foxes: [Playback<Clip>; COATS.len()],
    palette: Image,
    light: Image,
    fireflies: Vec<Firefly>,
    seconds: Smooth<f32>,
    /// The light that the mouse carries.
    lamp: Smooth<Vec2>,
}

struct Firefly {
    home: Vec2,
    phase: f32,
    color: Color,
}

impl Firefly {
    /// Its light at that time, `radius` wide.
    #[allow(clippy::disallowed_methods, reason = "it only draws")]
    fn light(&self, picture: &Image, seconds: f32, radius: f32, strength: f32) -> Sprite {
        let beat = seconds + self.phase;
        let x = (self.home.x - seconds * SPEED * 0.4 + 14.0 * (0.7 * beat).sin()).rem_euclid(CANVAS.x + 100.0) - 50.0;
        let at = vec2(x, self.home.y + 9.0 * (1.1 * beat).cos());
        let color = self.color.faded(strength * (0.7 + 0.3 * (2.3 * beat).sin()));
        Sprite::new(picture).at(at).size(Vec2::splat(2.0 * radius)).tint(color)
    }
}

impl Shore {
    pub fn new(ctx: &mut Context) -> AppResult<Self> {
        let run = ctx.load::<Sheet>("hero.aseprite")?.clip("run")?;
        let palette = COATS.as_flattened().iter().flat_map(|&color| <[u8; 4]>::from(Color::hex(color)));
        let firefly = |color| Firefly {
            home: ctx.rng().range(vec2(0.0, 70.0)..vec2(500.0, 140.0)),
            phase: ctx.rng().range(0.0..99.0),
            color,
        };
        Ok(Self {
            fireflies: FIREFLY_COLORS.into_iter().cycle().take(21).map(firefly).collect(),
            scenery: Sheet::grid(&ctx.load("glade.png")?, 1, 4)?,
            foxes: [0.8, 0.87, 0.74].map(|rate| Playback::new(run.clone()).with_rate(rate)),
            palette: Image::from_rgba(3, COATS.len() as u32, palette.collect())?,
            light: soft_light()?,
            seconds: Smooth::new(0.0),
            lamp: Smooth::new(vec2(230.0, 120.0)),
        })
    }

    pub fn walked(&self, alpha: Alpha) -> f32 {
        self.seconds.at(alpha) * SPEED
    }

    pub fn update(&mut self, ctx: &Context) {
        let tick = ctx.tick();
        *self.seconds.edit(tick) += tick.secs();
        self.foxes.iter_mut().for_each(|fox| fox.advance(tick));
        if let Some(cursor) = ctx.input().cursor().filter(|&cursor| Rect::new(Vec2::ZERO, CANVAS).contains(cursor)) {
            self.lamp.set(tick, self.lamp.get().lerp(cursor, 12.0 * tick.secs()));
        }
    }

    pub fn draw(&self, frame: &mut Frame, alpha: Alpha) {
        let seconds = self.seconds.at(alpha);
        self.draw_sky(frame, seconds);
        // In a group of its own, the land is all that the light can fall on.
        frame.group(Group::new(), |frame| {
            self.draw_land(frame, alpha);
            frame.group(Group::new().blend(BlendMode::Multiply).resolution(0.5).filter(Filter::Smooth), |frame| {
                frame.clear(Color::hex(0x3c3478));
                frame.blend(BlendMode::Add, |frame| {
                    let lamp = Sprite::new(&self.light).at(self.lamp.at(alpha)).size(vec2(260.0, 170.0));
                    frame.draw(lamp.tint(Color::hex(0xe0b070)));
                    self.fireflies
                        .iter()
                        .for_each(|firefly| frame.draw(firefly.light(&self.light, seconds, 36.0, 0.6)));
                });
            });
        });
        frame.blend(BlendMode::Screen, |frame| {
            for firefly in &self.fireflies {
                frame.draw(firefly.light(&self.light, seconds, 11.0, 0.55));
                frame.draw(firefly.light(&self.light, seconds, 2.6, 1.0));
                frame.draw(firefly.light(&self.light, seconds, 1.6, 1.0).tint(Color::WHITE));
            }
        });
    }

    #[allow(clippy::disallowed_methods, reason = "it only draws")]
    fn draw_sky(&self, frame: &mut Frame, seconds: f32) {
        let bands = [(0.0, 0x141238), (55.0, 0x43307a), (105.0, 0xe0788a), (SHORE, 0xffc48a)];
        let edges = bands.map(|(y, color)| [0.0, CANVAS.x].map(|x| Vertex::colored(vec2(x, y), Color::hex(color))));
        frame.draw(Mesh::new(edges.as_flattened(), &[0, 1, 2, 1, 2, 3, 2, 3, 4, 3, 4, 5, 4, 5, 6, 5, 6, 7]));
        let mut stars = Rng::new(4);
        for _ in 0..60 {
            let at = stars.range(Vec2::ZERO..vec2(CANVAS.x, 70.0)).round();
            let twinkle = 0.7 + 0.3 * (2.0 * seconds + at.x).sin();
            frame.draw(Shape::rect(at, Vec2::ONE).color(Color::WHITE.faded(twinkle * (1.0 - at.y / 75.0))));
        }
        let moon = vec2(320.0, 36.0);
        frame
            .draw(Sprite::new(&self.light).at(moon).size(Vec2::splat(110.0)).tint(Color::hex(0x50448c)).additive(true));
        frame.group(Group::new(), |frame| {
            frame.draw(Shape::circle(moon, 13.0).color(Color::hex(0xfff3dc)));
            frame.blend(BlendMode::Erase, |frame| frame.draw(Shape::circle(moon + vec2(-6.0, -4.0), 11.0)));
        });
    }

    #[allow(clippy::disallowed_methods, reason = "it only draws")]
    fn draw_land(&self, frame: &mut Frame, alpha: Alpha) {
        // The first strip is the sky by day.
        for (strip, parallax) in self.scenery.frames()[1..].iter().zip([0.1, 0.45, 1.0]) {
            let left = -(self.walked(alpha) * parallax).rem_euclid(strip.size().x);
            for x in [left, left + strip.size().x] {
                frame.draw(Sprite::new(strip).pivot(Vec2::ZERO).at(vec2(x, 0.0)));
            }
        }
        for (coat, fox) in (0..).zip(&self.foxes) {
            let x = 262.0 - 52.0 * coat as f32 + 7.0 * (0.8 * self.seconds.at(alpha) + 2.0 * coat as f32).sin();
            let swap = Material::new(&Shader::palette_swap()).extra(0, &self.palette).set("row", coat);
            frame.shade(&swap, |frame| frame.draw(Sprite::new(fox.at(alpha)).at(vec2(x, GROUND))));
        }
    }
}

/// A white light that fades to nothing at its rim. It is smooth, though the rest is pixel art.
fn soft_light() -> Result<Image, Error> {
    let pixel = |index: u32| {
        let from_middle = (vec2((index % 64) as f32, (index / 64) as f32) - 31.5).length() / 32.0;
        <[u8; 4]>::from(Color::WHITE.faded(Easing::InOutSine.apply((1.0 - from_middle).max(0.0).into()) as f32))
    };
    Ok(Image::from_rgba(64, 64, (0..64 * 64).flat_map(pixel).collect())?.with_filter(Filter::Smooth))
}
