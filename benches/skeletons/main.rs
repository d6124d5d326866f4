//! What a crowd of skeletons costs: `cargo bench --bench skeletons`. With npm, it also times the DragonBones runtime.
//!
//! Frames go to the backend that draws nothing, so no figure has a GPU's or a driver's part. With `gpu` as an argument,
//! they go to the machine's.

mod creature;

use std::hint::black_box;
use std::path::Path;
use std::process::Command;

use test_support::{race, scene_on};
use truetick::prelude::*;

const CANVAS: Vec2 = vec2(1920.0, 1080.0);
const SPRITES_EACH: usize = 400;
const RUNTIME: &str = "pixi5-dragonbones@5.7.0-2b";

fn place(index: usize) -> Vec2 {
    vec2((index * 37 % 1920) as f32, (index * 53 % 1080) as f32)
}

/// A tick and a frame.
fn game<S: 'static>(
    state: S,
    update: fn(&mut S, &mut Context),
    render: fn(&S, &mut Frame, Alpha),
) -> impl FnMut() -> FrameStats {
    let mut config = Config::new("Skeletons").size(CANVAS.x as u32, CANVAS.y as u32);
    if !std::env::args().any(|arg| arg == "gpu") {
        config = config.backend(Backend::Null);
    }
    let mut game: Headless<_> = scene_on(config, state, update, render);
    move || {
        game.step(1).unwrap();
        game.draw(0.5).unwrap()
    }
}

/// The microseconds that it takes for the bones of that many creatures, and for their vertices too.
fn time_runtime(folder: &Path, count: usize) -> Option<[f64; 2]> {
    let tools = concat!(env!("CARGO_TARGET_TMPDIR"), "/dragonbones");
    let install =
        ["install", "--silent", "--no-save", "--legacy-peer-deps", "--ignore-scripts", "--prefix", tools, RUNTIME];
    Command::new("npm").args(install).status().ok().filter(|status| status.success())?;
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/skeletons/runtime.cjs");
    let output = Command::new("node").args([script, tools]).arg(folder).arg(count.to_string()).output().ok()?;
    Some(
        serde_json::from_slice(&output.stdout)
            .unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr))),
    )
}

fn measure(folder: &Path, count: usize) {
    let assets = Assets::new(folder);
    let clip = assets.load::<Skeleton>("creature_ske.json").unwrap().clip("writhe").unwrap();
    let crowd = Vec::from_iter((0..count).map(|index| {
        let mut playback = Playback::new(clip.clone());
        playback.seek(clip.length().scaled(index as f64 / count as f64));
        playback
    }));
    let mut skeletons = game(
        crowd.clone(),
        |crowd, ctx| crowd.iter_mut().for_each(|playback| playback.advance(ctx.tick())),
        |crowd, frame, alpha| {
            crowd.iter().enumerate().for_each(|(index, it)| frame.draw(it.at(alpha).pose().at(place(index))))
        },
    );
    let picture = assets.load::<Sheet>("creature_tex.json").unwrap().frame("skin").unwrap().crop(0, 0, 8, 8);
    let mut sprites = game(
        (picture, Vec::from_iter((0..count * SPRITES_EACH).map(place))),
        |_, _| {},
        |(picture, places), frame, _| places.iter().for_each(|&place| frame.draw(Sprite::new(picture).at(place))),
    );
    let calls = skeletons().draw_calls;
    let [ours, theirs] = race(101, [&mut || _ = skeletons(), &mut || _ = sprites()]);
    let each = |micros: f64| micros / count as f64;
    println!("{count} skeletons, in {calls} draw call(s). Times are for one.");
    println!(
        "  a frame: {:.2} µs; {SPRITES_EACH} sprites: {:.2} µs; ratio {:.2}",
        each(ours),
        each(theirs),
        ours / theirs
    );

    let (mut crowd, mut ticks) = (crowd, 0..);
    let mut round = |has_vertices: bool| {
        let tick = Tick::new(ticks.next().unwrap(), 60);
        for playback in &mut crowd {
            playback.advance(tick);
            let pose = black_box(playback.get().pose());
            if has_vertices {
                pose.for_each_slot(|slot| _ = black_box(slot.vertices));
            }
        }
    };
    let ours = [false, true].map(|has_vertices| race(101, [&mut || round(has_vertices)])[0]);
    let theirs = time_runtime(folder, count).unwrap_or([f64::NAN; 2]);
    for ((what, ours), theirs) in ["posing the bones", "and the vertices"].into_iter().zip(ours).zip(theirs) {
        println!("  {what}: {:.2} µs; {RUNTIME}: {:.2} µs; ratio {:.2}", each(ours), each(theirs), ours / theirs);
    }
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    creature::write(folder.path());
    [1000, 100, 10_000].into_iter().for_each(|count| measure(folder.path(), count));
}
