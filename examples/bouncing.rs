//! Animated sprites that leap, spin and squash, all in one `SpriteBatch`.
//!
//! Press Down until the logic runs at 10 ticks a second: the picture stays smooth. Then press I to see it without
//! interpolation. `RUST_LOG=bouncing=info` shows the line that `cleanup` logs.

use std::f32::consts::TAU;

use truetick::prelude::*;

const CANVAS: Vec2 = vec2(1280.0, 720.0);
const TICK_RATES: [u32; 8] = [5, 10, 15, 20, 30, 60, 120, 240];
const MOST_SPRITES: usize = 2_000_000;
/// Pixels a second, each second.
const GRAVITY: f32 = 900.0;
/// How long a critter stays on the ground between leaps.
const SQUASH_SECS: f32 = 0.3;
/// From the middle of a frame to the critter's feet.
const RADIUS: f32 = 36.0;

/// What each sprite of the batch carries. Its pose follows from the game time, so it is the same at any tick rate.
struct Critter {
    /// Seconds by which it is ahead of the game's time.
    head_start: f64,
    /// Pixels a second, sideways.
    speed: f64,
    floor: f32,
    air_secs: f32,
    somersaults: f32,
    size: f32,
}

impl Critter {
    /// `depth` goes from 0, at the back of the meadow, to 1 at the front.
    fn new(rng: &mut Rng, depth: f32) -> Self {
        Self {
            head_start: rng.range(0.0..1000.0),
            speed: rng.range(50.0..190.0),
            floor: 660.0 + 44.0 * depth,
            air_secs: rng.range(1.3..2.2),
            somersaults: rng.range(-1..=1_i32) as f32,
            size: 0.6 + 0.45 * depth,
        }
    }

    /// Position, rotation and scale.
    fn pose(&self, time: Time, zoom: f32) -> (Vec2, f32, Vec2) {
        let secs = time.as_secs_f64() + self.head_start;
        let size = self.size * zoom;
        let there_and_back = ((secs * self.speed / f64::from(CANVAS.x)) % 2.0 - 1.0).abs() as f32;
        let x = (RADIUS * size).interpolate(&(CANVAS.x - RADIUS * size), there_and_back);

        let since_takeoff = (secs % f64::from(self.air_secs + SQUASH_SECS)) as f32;
        let flight = (since_takeoff / self.air_secs).min(1.0);
        let landing = ((since_takeoff - self.air_secs) / SQUASH_SECS).max(0.0);
        let height = arc(flight) * GRAVITY * self.air_secs * self.air_secs / 8.0;
        // Long while it moves fast, round at the top, flat on the ground.
        let stretch = 1.0 + 0.15 * (1.0 - arc(flight)) - 0.43 * arc(landing);
        let scale = vec2(1.0 / stretch, stretch) * size;
        let rotation = self.somersaults * TAU * Easing::InOutQuad.apply(flight.into()) as f32;
        (vec2(x, self.floor - height - RADIUS * scale.y), rotation, scale)
    }
}

/// A parabola: 0 at both ends, and 1 in the middle.
fn arc(t: f32) -> f32 {
    4.0 * t * (1.0 - t)
}

/// A crowd shrinks to stay inside the picture.
fn zoom(count: usize) -> f32 {
    (100.0 / count as f32).sqrt().clamp(0.04, 1.0)
}

struct Bouncing {
    ground: Image,
    clips: Vec<Clip>,
    critters: SpriteBatch<Critter>,
    tick_rate: u32,
    interpolate: bool,
}

impl Bouncing {
    fn spawn(&mut self, ctx: &mut Context, count: usize) {
        let count = count.min(MOST_SPRITES - self.critters.len());
        let zoom = zoom(self.critters.len() + count);
        for (index, clip) in self.clips.iter().cycle().take(count).enumerate() {
            let critter = Critter::new(ctx.rng(), index as f32 / count as f32);
            let (position, rotation, scale) = critter.pose(ctx.time(), zoom);
            let mut playback = Playback::new(clip.clone());
            playback.seek(clip.length().scaled(ctx.rng().f64()));
            self.critters.spawn_playing(
                &playback,
                |sprite| sprite.at(position).rotation(rotation).scale(scale),
                critter,
            );
        }
    }

    fn draw_hud(&self, frame: &mut Frame) {
        let panels = [
            ("Space", format!("{} sprites", self.critters.len())),
            ("Up/Down", format!("{} ticks/s", self.tick_rate)),
            ("I", format!("interpolation {}", if self.interpolate { "on" } else { "off" })),
            ("Esc", "quit".into()),
        ];
        let mut left = 20.0;
        for (key, state) in panels {
            left += draw_panel(frame, left, key, &state) + 10.0;
        }
        if let Some(fps) = frame.fps() {
            let fps = Text::new(format!("{fps:.0} frames/s")).size(18.0).color(Color::hex(0xe2ccff));
            frame.draw(fps.pivot(vec2(1.0, 0.5)).at(vec2(CANVAS.x - 24.0, 40.0)));
        }
    }
}

/// Draws a key and what it changes, and returns their width.
fn draw_panel(frame: &mut Frame, left: f32, key: &str, state: &str) -> f32 {
    let ink = Color::hex(0x1b1533);
    let key = Text::new(key).size(15.0).color(ink).pivot(vec2(0.0, 0.5));
    let state = Text::new(state).size(18.0).pivot(vec2(0.0, 0.5));
    let key_width = key.measure().x + 18.0;
    let width = key_width + state.measure().x + 32.0;
    frame.draw(Shape::rect(vec2(left, 20.0), vec2(width, 40.0)).rounded(12.0).color(ink.faded(0.8)));
    frame.draw(Shape::rect(vec2(left + 8.0, 28.0), vec2(key_width, 24.0)).rounded(6.0).color(Color::hex(0xffd45e)));
    frame.draw(key.at(vec2(left + 17.0, 40.0)));
    frame.draw(state.at(vec2(left + key_width + 18.0, 40.0)));
    width
}

impl App for Bouncing {
    fn init(ctx: &mut Context) -> AppResult<Self> {
        // The sheet has a critter in each row.
        let sheet = Sheet::grid(&ctx.load("critters.png")?, 8, 7)?;
        let clips = sheet.frames().chunks(8).map(|row| Clip::new(row, Time::from_millis(90)));
        let mut game = Self {
            ground: ctx.load("dusk.jpg")?,
            clips: clips.collect::<Result<_, _>>()?,
            critters: SpriteBatch::new(),
            tick_rate: ctx.option("tick-rate")?,
            interpolate: true,
        };
        ctx.set_tick_rate(game.tick_rate)?;
        let count = ctx.option("sprites")?;
        if count > MOST_SPRITES {
            return Err(format!("--sprites is {count}; the most is {MOST_SPRITES}").into());
        }
        game.spawn(ctx, count);
        Ok(game)
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        let (tick, input) = (ctx.tick(), ctx.input());
        if input.pressed(Key::Space) {
            self.spawn(ctx, (self.critters.len() / 2).max(7));
        }
        if input.pressed(Key::Up) {
            self.tick_rate = TICK_RATES.into_iter().find(|&rate| rate > self.tick_rate).unwrap_or(self.tick_rate);
        }
        if input.pressed(Key::Down) {
            self.tick_rate = TICK_RATES.into_iter().rfind(|&rate| rate < self.tick_rate).unwrap_or(self.tick_rate);
        }
        if self.tick_rate != ctx.tick_rate() {
            ctx.set_tick_rate(self.tick_rate)?;
        }
        self.interpolate ^= input.pressed(Key::I);
        if input.pressed(Key::Escape) {
            ctx.quit();
        }

        let (end_of_tick, zoom) = (ctx.time() + tick.dt(), zoom(self.critters.len()));
        self.critters.for_each(tick, |sprite| {
            (*sprite.position, *sprite.rotation, *sprite.scale) = sprite.data.pose(end_of_tick, zoom);
        });
        self.critters.advance(tick);
        Ok(())
    }

    fn render(&self, frame: &mut Frame, alpha: Alpha) {
        frame.draw(Sprite::new(&self.ground).at(CANVAS / 2.0));
        // Without interpolation, each frame shows the sprites as the newest tick left them.
        frame.draw(self.critters.at(if self.interpolate { alpha } else { alpha.with_fraction(1.0) }));
        self.draw_hud(frame);
    }

    fn cleanup(&mut self, ctx: &mut Context) {
        log::info!("cleanup: {} sprites bounced for {:.1} s", self.critters.len(), ctx.time().as_secs_f64());
    }

    fn checksum(&self) -> Option<u64> {
        let coordinates = self.critters.iter().flat_map(|sprite| sprite.position.to_array());
        Some(coordinates.fold(0, |sum: u64, value| sum.wrapping_mul(31).wrapping_add(value.to_bits().into())))
    }
}

fn main() -> Result<(), Error> {
    let config = Config::new("Bouncing")
        .size(CANVAS.x as u32, CANVAS.y as u32)
        .option("sprites", 42, "How many sprites to start with")
        .option("tick-rate", 60, "Ticks of logic a second");
    run::<Bouncing>(config.with_args())
}
