//! What a tile map costs: the CPU time of a frame, on wgpu's backend that draws nothing; memory; and loading.

use std::path::Path;
use std::time::Instant;

use test_support::heap;
use truetick::prelude::*;

#[global_allocator]
static ALLOCATOR: test_support::heap::Counting = test_support::heap::Counting;

const LAYERS: u32 = 4;
const FRAMES: u32 = 240;

struct Flight {
    map: TileMap,
    camera: Vec2,
}

impl App for Flight {
    fn init(_: &mut Context) -> AppResult<Self> {
        Err("it needs a map".into())
    }

    fn update(&mut self, _: &mut Context) -> AppResult {
        Ok(())
    }

    fn render(&self, frame: &mut Frame, _: Alpha) {
        frame.layer(0, Some(Camera::new(self.camera).with_zoom(2.0)), |frame| frame.draw(&self.map));
    }
}

struct Loaded {
    map: TileMap,
    nanos_a_tile: f64,
    bytes_a_tile: f64,
}

/// A square map whose every cell has one of 64 tiles of 16×16, in each layer.
fn load(folder: &Path, side: u32) -> AppResult<Loaded> {
    let mut rng = Rng::new(1);
    let mut text = format!(
        "<map width='{side}' height='{side}' tilewidth='16' tileheight='16'>
        <tileset firstgid='1' tilewidth='16' tileheight='16'><image source='tiles.png'/></tileset>"
    );
    for layer in 0..LAYERS {
        let cells: String = (0..side * side).map(|_| format!("{},", rng.range(1..65_u32))).collect();
        text += &format!(
            "<layer name='{layer}' width='{side}' height='{side}'><data encoding='csv'>{cells}</data></layer>"
        );
    }
    std::fs::write(folder.join("map.tmx"), text + "</map>")?;
    // The picture is no cost of the tiles.
    let assets = Assets::new(folder);
    let _picture: Image = assets.load("tiles.png")?;
    let (before, started) = (heap::live_bytes(), Instant::now());
    let map = assets.load("map.tmx")?;
    let (nanos, tiles) = (started.elapsed().as_nanos() as f64, f64::from(side * side * LAYERS));
    Ok(Loaded { map, nanos_a_tile: nanos / tiles, bytes_a_tile: (heap::live_bytes() - before) as f64 / tiles })
}

/// The mean microseconds and uploaded bytes of a frame, with the camera moving by `step` in each.
fn fly(game: &mut Headless<Flight>, step: Vec2) -> AppResult<(f64, u64)> {
    game.app_mut().camera = Vec2::splat(420.0);
    game.draw(1.0)?;
    let (mut micros, mut bytes) = (0.0, 0);
    for _ in 0..FRAMES {
        game.app_mut().camera += step;
        let stats = game.draw(1.0)?;
        micros += stats.cpu_time.as_secs_f64() * 1e6;
        bytes += stats.uploaded_bytes;
    }
    Ok((micros / f64::from(FRAMES), bytes.div_ceil(FRAMES.into())))
}

fn main() -> AppResult {
    let folder = tempfile::tempdir()?;
    Image::from_rgba(128, 128, vec![255; 128 * 128 * 4])?.save(folder.path().join("tiles.png"))?;
    println!("{LAYERS} full layers\n{:>12}{:>22}{:>16}", "cells", "ns to load a tile", "bytes a tile");
    let mut games = Vec::new();
    for side in [100, 500, 2000] {
        let Loaded { map, nanos_a_tile, bytes_a_tile } = load(folder.path(), side)?;
        println!("{:>12}{nanos_a_tile:>22.1}{bytes_a_tile:>16.2}", format!("{side}×{side}"));
        if side != 500 {
            let config = Config::new("Bench").pixel_art(true).backend(Backend::Null);
            games.push(Headless::with(config, |_| Ok(Flight { map, camera: Vec2::ZERO }))?);
        }
    }

    println!(
        "\nµs of CPU a frame\n{:12}{:>10}{:>12}{:>8}{:>18}",
        "camera", "100×100", "2000×2000", "ratio", "bytes uploaded"
    );
    for (name, step) in [("standing", Vec2::ZERO), ("moving", vec2(3.0, 2.0))] {
        // The two take turns, and each keeps its best round, so that other work on the machine counts for neither.
        let (mut best, mut uploaded) = ([f64::MAX; 2], 0);
        for _ in 0..15 {
            for (game, best) in games.iter_mut().zip(&mut best) {
                let (micros, bytes) = fly(game, step)?;
                *best = best.min(micros);
                uploaded = uploaded.max(bytes);
            }
        }
        let [small, large] = best;
        println!("{name:12}{small:>10.1}{large:>12.1}{:>8.2}{uploaded:>18}", large / small);
    }

    let original = &games[1].app().map;
    let before = heap::live_bytes();
    let mut clone = original.clone();
    let cloned = heap::live_bytes() - before;
    clone.set_tile("0", IVec2::ZERO, None)?;
    println!(
        "\na clone of the largest takes {cloned} bytes, and {} once a tile is changed",
        heap::live_bytes() - before
    );
    Ok(())
}
