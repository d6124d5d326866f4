//! Whether loading takes time in proportion to the number of frames: `cargo bench --bench loading`.

use std::path::Path;
use std::time::Instant;

use test_support::sheets as build;
use truetick::prelude::*;

const RUNS: usize = 9;

/// Makes a file of that many frames.
type Make = fn(i32) -> Vec<u8>;

fn main() -> AppResult {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("sheet.png"), build::png(16, &[[255; 4]; 256]))?;
    println!("{:<9} {:>13} {:>14} {:>6}", "format", "1,000 frames", "10,000 frames", "ratio");
    for (name, make) in [("aseprite", aseprite as Make), ("json", json), ("xml", xml), ("gif", gif)] {
        let path = folder.path().join("sheet").with_extension(name);
        let (few, many) = (millis(&path, make, 1000)?, millis(&path, make, 10_000)?);
        println!("{name:<9} {few:>10.2} ms {many:>11.2} ms {:>6.1}", many / few);
    }
    println!("a cached load: {:.0} ns", cached_nanos(folder.path())?);
    Ok(())
}

fn cached_nanos(folder: &Path) -> AppResult<f64> {
    const LOADS: u32 = 1_000_000;
    let assets = Assets::new(folder);
    assets.load::<Image>("sheet.png")?;
    let start = Instant::now();
    (0..LOADS).try_for_each(|_| assets.load::<Image>("sheet.png").map(drop))?;
    Ok(start.elapsed().as_secs_f64() * 1e9 / f64::from(LOADS))
}

/// The best of several runs, each of which also looks up every frame and clip by name.
fn millis(path: &Path, make: Make, frames: i32) -> AppResult<f64> {
    std::fs::write(path, make(frames))?;
    let mut best = f64::MAX;
    for _ in 0..RUNS {
        let start = Instant::now();
        let sheet: Sheet = Assets::new("").load(path)?;
        (0..).map_while(|index| sheet.frame_name(index)).try_for_each(|name| sheet.frame(name).map(drop))?;
        sheet.clip_names().try_for_each(|name| sheet.clip(name).map(drop))?;
        best = best.min(start.elapsed().as_secs_f64() * 1000.0);
        assert_eq!(sheet.frames().len(), frames as usize);
    }
    Ok(best)
}

fn aseprite(frames: i32) -> Vec<u8> {
    let add = |file: build::Ase, index| {
        file.frame(50).cel([0, 0, 255, 0], 16, &[200; 64]).tag(&format!("tag {index}"), [index - 1, index, 0, 0])
    };
    (1..frames).fold(build::Ase::new(16, 16, 32, 1).plain_layer(), add).bytes()
}

fn name(index: i32) -> String {
    format!("clip{}_{}.png", index / 10, index % 10)
}

fn json(frames: i32) -> Vec<u8> {
    let frame = |index| format!(r#""{}": {{"frame": {{"x": 0, "y": 0, "w": 16, "h": 16}}}}"#, name(index));
    format!(r#"{{"frames": {{{}}}}}"#, (0..frames).map(frame).collect::<Vec<_>>().join(",\n")).into()
}

fn xml(frames: i32) -> Vec<u8> {
    let frame = |index| format!("<SubTexture name='{}' x='0' y='0' width='16' height='16'/>\n", name(index));
    format!("<TextureAtlas>{}</TextureAtlas>", (0..frames).map(frame).collect::<String>()).into()
}

fn gif(frames: i32) -> Vec<u8> {
    build::gif(256, None, &vec![(0, &[1; 256][..], gif::DisposalMethod::Keep, 5); frames as usize])
}
