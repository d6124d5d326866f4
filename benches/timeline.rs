//! How expanding and sampling a timeline grow with its layers and keys: `cargo bench --bench timeline`.

use std::hint::black_box;
use std::path::Path;
use std::time::{Duration, Instant};

use serde_json::json;
use truetick::prelude::*;

const LAYERS_IN_PART: usize = 10;
const SAMPLES: i64 = 200;

/// The best of several runs, in microseconds.
fn time(mut work: impl FnMut()) -> f64 {
    let (start, mut best) = (Instant::now(), Duration::MAX);
    while start.elapsed() < Duration::from_millis(700) {
        let run = Instant::now();
        work();
        best = best.min(run.elapsed());
    }
    best.as_secs_f64() * 1e6
}

/// A file of `layers` sprites, all of which count in every frame.
fn write_part(dir: &Path, layers: usize, keys: usize) -> AppResult {
    let key = |frame| json!({"time": frame, "value": {"Translate": [frame, 0], "Rotate": frame % 7, "Alpha": 0.5}});
    let layer = json!({"type": "Sprite", "keyframes": (0..keys).map(key).collect::<Json>()});
    Ok(std::fs::write(dir.join("part.keys"), json!({"layers": vec![layer; layers]}).to_string())?)
}

/// Microseconds for one sample, at times spread over the whole length.
fn sampling(timeline: &Timeline) -> f64 {
    let at = |index| timeline.length().scaled((index as f64 * 0.618_034).fract());
    time(|| (0..SAMPLES).for_each(|index| drop(black_box(timeline.sample(at(index)))))) / SAMPLES as f64
}

fn main() -> AppResult {
    let dir = tempfile::tempdir()?;
    let load = |name| Assets::new(dir.path()).load::<Timeline>(name);

    write_part(dir.path(), LAYERS_IN_PART, 8)?;
    println!("{:>8} {:>18} {:>12}", "layers", "load and expand", "sample");
    let mut rows = Vec::new();
    for layers in [500, 5000] {
        let insert = json!({"type": "Reference", "keyframes": [{"time": 0, "value": {"KeysFileReference": "part"}}]});
        let top = json!({"layers": vec![insert; layers / LAYERS_IN_PART]});
        std::fs::write(dir.path().join("top.keys"), top.to_string())?;
        let (expand, sample) = (time(|| drop(black_box(load("top.keys")))), sampling(&load("top.keys")?));
        println!("{layers:>8} {expand:>15.0} µs {sample:>9.0} µs");
        rows.push((expand, sample));
    }
    println!("{:>8} {:>17.1}× {:>11.1}×\n", "10×", rows[1].0 / rows[0].0, rows[1].1 / rows[0].1);

    println!("{:>8} {:>18}", "keys", "sample one layer");
    let mut first = None;
    for keys in [10, 100, 1000, 10_000, 100_000] {
        write_part(dir.path(), 1, keys)?;
        let sample = sampling(&load("part.keys")?) * 1e3;
        println!("{keys:>8} {sample:>15.0} ns {:>11.2}×", sample / *first.get_or_insert(sample));
    }
    Ok(())
}
