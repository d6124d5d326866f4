//! A game that uses all that a seek has to put back.

use std::cell::Cell;
use std::path::Path;

use test_support::{painted, solid};
use truetick::prelude::*;
use truetick_map::{Tile, TileInfo, TileMap};

/// Each does something else.
pub const KEYS: [Key; 8] = [Key::Right, Key::R, Key::L, Key::S, Key::D, Key::B, Key::M, Key::P];

thread_local! {
    /// How many ticks this test has run, for whatever reason.
    pub static UPDATES: Cell<u64> = const { Cell::new(0) };
}

#[derive(Clone)]
pub struct Tinker {
    /// Of all that it has seen.
    pub sum: u64,
    pub hero: Smooth<Vec2>,
    walk: Playback<Clip>,
    sparks: SpriteBatch<Vec2>,
    map: TileMap,
    tiles: Vec<Tile>,
    canvas: Image,
    loading: Option<Loading<Image>>,
    beep: Sound,
    hum: Option<SoundId>,
}

pub fn config() -> Config {
    Config::new("Tinker").size(64, 48).pixel_art(true).seed(5)
}

pub fn start(config: Config) -> Headless<Tinker> {
    Headless::new(config).unwrap()
}

pub fn replay(path: &Path) -> Headless<Tinker> {
    start(config().replay(path))
}

impl App for Tinker {
    fn init(_: &mut Context) -> AppResult<Self> {
        let sheet = Sheet::grid(&painted(16, 4, |x, _| [(x * 16) as u8, 200, 0, 255]), 4, 1)?;
        let mut map = TileMap::new(8, 6, Vec2::splat(8.0))?;
        let tiles = map.add_tileset("tiles", [60, 120].map(|blue| TileInfo::new(solid(8, 8, [0, 0, blue, 255]))))?;
        map.add_layer("ground")?;
        Ok(Self {
            sum: 0,
            hero: Smooth::new(vec2(0.0, 20.0)),
            walk: Playback::new(Clip::new(sheet.frames(), Time::from_millis(50))?),
            sparks: SpriteBatch::new(),
            map,
            tiles,
            canvas: solid(8, 8, [90, 0, 0, 255]),
            loading: None,
            beep: Sound::from_mono(1000, [0.1; 100])?.with_name("beep"),
            hum: None,
        })
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        UPDATES.set(UPDATES.get() + 1);
        let (tick, input) = (ctx.tick(), ctx.input());
        self.walk.advance(tick);
        if input.held(Key::Right) {
            self.hero.edit(tick).x += 20.0 * tick.secs();
        }
        if input.pressed(Key::R) {
            let rate = ctx.rng().range(20..200);
            ctx.set_tick_rate(rate)?;
        }
        if input.pressed(Key::L) {
            self.loading = Some(ctx.load_later("dusk.jpg"));
        }
        let slot = format!("slot{}", ctx.rng().range(0..3));
        if input.pressed(Key::S) {
            ctx.save(&slot, &self.sum)?;
        }
        if input.pressed(Key::D) {
            ctx.delete_save(&slot)?;
        }
        if input.held(Key::B) {
            for _ in 0..40 {
                self.sparks.spawn_playing(&self.walk, |it| it.at(vec2(32.0, 24.0)), ctx.rng().direction() * 30.0);
            }
        }
        self.sparks.advance(tick);
        self.sparks.retain(tick, |spark| {
            *spark.position += *spark.data * tick.secs();
            spark.position.distance(vec2(32.0, 24.0)) < 25.0
        });
        if input.held(Key::M) {
            let (x, y) = (ctx.rng().range(0..8), ctx.rng().range(0..6));
            self.map.set_tile("ground", ivec2(x, y), ctx.rng().choose(&self.tiles).copied())?;
            self.canvas.set_pixels(x as u32, y as u32, &solid(1, 1, [self.sum as u8, 99, 99, 255]))?;
        }
        if input.pressed(Key::P) {
            ctx.play(&self.beep);
            match self.hum.take() {
                Some(hum) => ctx.stop_sound(hum, Time::ZERO),
                None => self.hum = Some(ctx.play(Play::new(&self.beep).looping(true))),
            }
        }
        if input.pressed(Key::Q) {
            ctx.quit();
        }
        let loaded = self.loading.as_ref().and_then(|loading| loading.get(ctx)).transpose()?.map(|it| it.width());
        let saved = if input.held(Key::Right) { Some((ctx.saved::<u64>(&slot)?, ctx.save_names()?)) } else { None };
        let sum = Checksum::new().with(&(self.sum, ctx.time(), self.hero.get(), loaded, saved, input.text()));
        let sum = sum.with_all(self.map.layer("ground")?.tiles().map(|it| (it.cell(), it.tile())));
        self.sum = sum.with_all(self.sparks.iter().map(|spark| spark.position)).get();
        Ok(())
    }

    fn render(&self, frame: &mut Frame, alpha: Alpha) {
        frame.draw(&self.map);
        frame.draw(Sprite::new(&self.canvas).at(vec2(56.0, 8.0)));
        frame.draw(&self.sparks);
        frame.draw(Sprite::new(self.walk.at(alpha)).at(self.hero.at(alpha)));
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn checksum(&self) -> Option<u64> {
        Some(self.sum)
    }
}

/// Holds the keys whose bits are set in `held`, and runs a tick.
pub fn play(game: &mut Headless<Tinker>, held: u8) {
    for (bit, key) in KEYS.into_iter().enumerate() {
        if held >> bit & 1 == 1 { game.press(key) } else { game.release(key) }
    }
    game.step(1).unwrap();
}
