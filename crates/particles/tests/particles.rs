//! Effects' files, and what an emitter keeps. The pictures are tested with the runtime.

use test_support::{fuzzing, mutate};
use truetick_core::prelude::*;
use truetick_particles::*;

const FULL: &str = r##"additive = true
count = 30
rate = 100
life = [0.5, 2]
from = { ring = 12 }
outward = true
spread = 20
speed = [10, 40]
gravity = [0, 9]
drag = 1
spin = 90
sizes = [1, 0]
colors = ["#ffffff", "#ff000000"]
"##;

fn load(text: &[u8]) -> Result<Effect, Error> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("effect.toml"), text).unwrap();
    Assets::new(folder.path()).load("effect.toml")
}

fn emitter(text: &str) -> Emitter {
    Emitter::new(&load(text.as_bytes()).unwrap())
}

fn saved_bytes(emitter: &Emitter) -> usize {
    serde_json::to_string(emitter).unwrap().len()
}

#[test]
fn a_stream_has_its_rate_at_any_tick_rate_moving_or_not() {
    for (rate, pace) in [(7, 0.0), (60, 0.0), (60, 3.0), (144, 3.0)] {
        let mut emitter = emitter("rate = 1000.5\nlife = 2");
        for index in 0..10 * u64::from(rate) {
            emitter.set_position(Vec2::X * pace * index as f32);
            emitter.advance(Tick::new(index, rate));
        }
        assert_eq!(emitter.count(), 2001);
        emitter.set_streaming(false);
        (0..2).for_each(|index| emitter.advance(Tick::new(index, 1).scaled(1.001)));
        assert_eq!(emitter.count(), 0);
    }
}

#[test]
fn a_million_particles_are_a_few_bytes_and_bursts_that_have_died_are_forgotten() {
    let mut emitter = emitter("rate = 1000000\nlife = 1").prewarmed();
    assert_eq!(emitter.count(), 1_000_000);
    for index in 0..10_000 {
        if index % 10 == 0 && index < 9000 {
            emitter.burst(Vec2::ONE);
        }
        emitter.advance(Tick::new(index, 60));
        assert!(saved_bytes(&emitter) < if index < 9100 { 2000 } else { 600 });
    }
}

#[test]
fn it_runs_backward_and_on_again_with_no_particle_twice() {
    let mut emitter = emitter("rate = 60\nlife = 100");
    let mut run = |ticks: u64, speed: f64| {
        (0..ticks).for_each(|index| emitter.advance(Tick::new(index, 60).scaled(speed)));
        emitter.count()
    };
    assert_eq!([run(120, 1.0), run(60, -1.0), run(30, 0.0), run(120, 1.0)], [120, 60, 60, 180]);
}

#[test]
fn an_emitter_is_saved_and_follows_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("effect.toml");
    std::fs::write(&file, "rate = 10").unwrap();
    let assets = Assets::new(folder.path()).with_hot_reload();
    let text = serde_json::to_string(&Emitter::new(&assets.load("effect.toml").unwrap()).prewarmed()).unwrap();
    let mut emitter: Emitter = assets.restoring(|| serde_json::from_str(&text)).unwrap();
    assert_eq!(emitter.count(), 10);
    std::fs::write(&file, "rate = 30").unwrap();
    test_support::desktop::wait_for("the reload", || (assets.reload() > 0).then_some(()));
    emitter.advance(Tick::new(0, 1));
    assert_eq!(emitter.count(), 30);
}

#[test]
fn a_mistake_is_named_with_its_file_and_its_field() {
    for (text, cause) in [
        ("\n", "the file is empty"),
        ("life = 0", "life: it must be from 0.001 to 3600"),
        ("speed = [1, 2, 3]", "a list of two"),
        ("speed = nan", "speed"),
        ("drag = -1", "drag"),
        ("rate = 5000000", "rate: 5000000 particles alive at once; the limit is 4194304"),
        ("count = 4194305", "count"),
        ("colors = []", "colors"),
        (&format!("sizes = {:?}", [1; 17]), "17 stops"),
        ("colour = 1", "colour"),
        ("picture = 'gone.png'", "gone.png"),
        ("clip = 'burn'", "clip"),
    ] {
        let error = load(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains("effect.toml") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_damaged_effect_is_refused_or_runs() {
    fuzzing::fuzz(600, 1024, |seed| {
        let effect = load(&mutate::text(FULL.as_bytes(), &mut Rng::new(seed))).map_err(|error| error.to_string())?;
        let mut emitter = Emitter::new(&effect).prewarmed();
        emitter.burst(Vec2::ZERO);
        emitter.advance(Tick::new(0, 60));
        assert!(emitter.count() <= 2 << 22);
        Ok(())
    });
}
