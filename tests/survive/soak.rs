//! Four and a half hours of play, twice.

use std::collections::VecDeque;
use std::path::Path;
use std::time::{Duration, Instant};

use serde_json::json;
use truetick::{Body, Group, Solids, TileInfo, TileMap};

use crate::caps::{caps, under};
use crate::*;

const FIFTHS: usize = 5;
const SAVES_IN_A_FIFTH: u32 = 10;
const FRAMES_BETWEEN_SAVES: u64 = 100;
const TICKS_IN_A_FRAME: u64 = 200;

struct Swarm {
    /// Loaded once, and held through every reload.
    run: Playback<Clip>,
    dance: Playback<Timeline>,
    batch: SpriteBatch<u64>,
    marks: VecDeque<SpriteId>,
    /// Made by the game, and made anew every few ticks.
    sign: Image,
    caption: String,
    size: f32,
}

impl Swarm {
    fn new(assets: &Assets) -> AppResult<Self> {
        let run = Playback::new(Sheet::grid(&assets.load("hero.png")?, 4, 1)?.whole_clip());
        let (dance, sign) = (Playback::new(assets.load("dance.keys")?), solid(1, 1, RED));
        Ok(Self { run, dance, batch: SpriteBatch::new(), marks: VecDeque::new(), sign, caption: "".into(), size: 9.0 })
    }
}

impl App for Swarm {
    fn init(ctx: &mut Context) -> AppResult<Self> {
        Self::new(ctx.assets())
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        let (tick, rng) = (ctx.tick(), ctx.rng());
        self.run.advance(tick);
        self.dance.advance(tick);
        let id = self.batch.spawn_with(Sprite::new(self.run.get()), tick.index() + rng.range(1..100_u64));
        self.batch.play(id, &self.run.clone().with_rate(rng.range(0.5..2.0)));
        if tick.index().is_multiple_of(50) {
            self.sign = solid(rng.range(1..40), rng.range(1..40), RED);
            self.marks.push_back(self.batch.spawn_with(Sprite::new(&self.sign), u64::MAX));
            if let Some(oldest) = (self.marks.len() > 8).then(|| self.marks.pop_front()).flatten() {
                self.batch.remove(oldest);
            }
            (self.caption, self.size) = (format!("Score {}", rng.u32()), rng.range(8.0..200.0));
        }
        self.batch.advance(tick);
        self.batch.retain(tick, |sprite| {
            sprite.position.x += 0.5;
            *sprite.data > tick.index()
        });
        Ok(())
    }

    fn render(&self, frame: &mut Frame, alpha: Alpha) {
        frame.draw(&self.batch);
        frame.draw(self.dance.at(alpha));
        frame.draw(Sprite::new(&self.sign));
        frame.draw(Text::new(&self.caption).size(self.size / 16.0));
        frame.draw(Text::new(&self.caption[self.caption.len() - 1..]).size(self.size));
    }
}

fn save(folder: &Path, version: u32) {
    painted(256, 64 + version % 7, |x, _| [x as u8, version as u8, 0, 255]).save(folder.join("hero.png")).unwrap();
    let key = |time| json!({"time": time, "value": {"Texture": "hero.png", "Rotate": time + version}});
    let layer = json!({"type": "Sprite", "target": "hero", "keyframes": (0..200).map(key).collect::<Json>()});
    std::fs::write(folder.join("dance.keys"), json!({"layers": [layer]}).to_string()).unwrap();
}

/// Waits until the game's assets are those of the last save.
fn reload(assets: &Assets, version: u32) {
    let rotation = || assets.load::<Timeline>("dance.keys").unwrap().sample(Time::ZERO).number("hero", "Rotate");
    let green = || assets.load::<Image>("hero.png").unwrap().pixel(0, 0)[1];
    let started = Instant::now();
    while (rotation(), green()) != (Some(version.into()), version as u8) {
        assert!(started.elapsed() < Duration::from_secs(30), "save {version} was not reloaded");
        std::thread::sleep(Duration::from_millis(10));
        assets.reload();
    }
}

#[test]
fn a_million_ticks_that_spawn_remove_reload_and_write_keep_memory_flat() {
    under(&caps(512, 120), || {
        let folder = tempfile::tempdir().unwrap();
        save(folder.path(), 0);
        let assets = Assets::new(folder.path()).with_hot_reload();
        let mut game = Headless::with(null(), |_| Swarm::new(&assets)).unwrap();
        // The glyph cache fills and empties, so it is each fifth's highest mark that is compared.
        let (mut heap, mut gpu, mut version) = ([0; FIFTHS], [0; FIFTHS], 0);
        for fifth in 0..FIFTHS {
            for _ in 0..SAVES_IN_A_FIFTH {
                version += 1;
                save(folder.path(), version);
                reload(&assets, version);
                for _ in 0..FRAMES_BETWEEN_SAVES {
                    game.tap(Key::Space);
                    game.step(TICKS_IN_A_FRAME).unwrap();
                    gpu[fifth] = gpu[fifth].max(game.draw(0.5).unwrap().gpu_bytes);
                    heap[fifth] = heap[fifth].max(heap::live_bytes());
                }
            }
        }
        eprintln!("most bytes in each fifth: heap {heap:?}, GPU {gpu:?}");
        assert_eq!((game.ticks(), game.app().run.get().pixel(0, 0)[1]), (1_000_000, version as u8));
        // A byte a tick, or one picture in each reload, would be more than this.
        assert!(heap[FIFTHS - 1] < heap[0] + 400_000, "{heap:?}");
        assert!(gpu[FIFTHS - 1] < gpu[0] + 65_536, "{gpu:?}");
    });
}

/// Digs through a map, saves its progress, and draws through groups.
#[derive(Clone)]
struct Miner {
    map: TileMap,
    rock: truetick::Tile,
    solids: Solids,
    body: Body,
    changes: u64,
}

impl Miner {
    const SIDE: i32 = 128;
    const TILE: f32 = 8.0;
}

impl App for Miner {
    fn init(_: &mut Context) -> AppResult<Self> {
        let mut map = TileMap::new(Self::SIDE as u32, Self::SIDE as u32, Vec2::splat(Self::TILE))?;
        let rock = map.add_tileset("rock", [TileInfo::new(solid(8, 8, RED))])?[0];
        map.add_layer("ground")?;
        let body = Body::top_down(Rect::new(Vec2::splat(500.0), Vec2::splat(4.0)));
        Ok(Self { solids: Solids::from_layer(&map, "ground")?, map, rock, body, changes: 0 })
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        let middle = Vec2::splat(Self::SIDE as f32 * Self::TILE / 2.0);
        let motion = ctx.rng().direction() * 6.0 + (middle - self.body.feet()) / 1000.0;
        self.body.move_by(motion, &self.solids);
        if ctx.tick().index().is_multiple_of(20) {
            let cell = ivec2(ctx.rng().range(0..Self::SIDE), ctx.rng().range(0..Self::SIDE));
            self.map.set_tile("ground", cell, ctx.rng().chance(0.2).then_some(self.rock))?;
            self.solids.set_layer(&self.map, "ground")?;
            self.changes += 1;
        }
        if ctx.tick().index().is_multiple_of(2000) {
            ctx.save("changes", &self.changes)?;
        }
        Ok(())
    }

    fn render(&self, frame: &mut Frame, _: Alpha) {
        frame.group(Group::new().opacity(0.5), |frame| {
            frame.layer(0, Some(Camera::new(self.body.feet())), |frame| frame.draw(&self.map));
            frame.group(Group::new().resolution(0.5), |frame| frame.draw(Shape::circle(Vec2::ZERO, 9.0)));
        });
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }
}

#[test]
fn a_million_ticks_with_a_changing_map_groups_saves_and_rewinds_keep_memory_flat() {
    under(&caps(512, 120), || {
        let folder = tempfile::tempdir().unwrap();
        // Few snapshots, since they share less and less of the map as they thin out.
        let mut game = Headless::<Miner>::new(null().save_dir(folder.path()).snapshots(16)).unwrap();
        let (mut heap, mut gpu) = ([0; FIFTHS], [0; FIFTHS]);
        for fifth in 0..FIFTHS {
            for _ in 0..u64::from(SAVES_IN_A_FIFTH) * FRAMES_BETWEEN_SAVES {
                game.step(TICKS_IN_A_FRAME + 10).unwrap();
                game.seek(game.ticks() - 10).unwrap();
                gpu[fifth] = gpu[fifth].max(game.draw(0.5).unwrap().gpu_bytes);
                heap[fifth] = heap[fifth].max(heap::live_bytes());
            }
        }
        eprintln!("most bytes in each fifth: heap {heap:?}, GPU {gpu:?}");
        assert_eq!((game.ticks(), game.app().changes), (1_000_000, 50_000));
        drop(game);
        assert_eq!(std::fs::read_to_string(folder.path().join("changes.json")).unwrap(), "49901\n");
        assert!(heap[FIFTHS - 1] < heap[0] + 400_000, "{heap:?}");
        assert!(gpu[FIFTHS - 1] < gpu[0] + 65_536, "{gpu:?}");
    });
}
