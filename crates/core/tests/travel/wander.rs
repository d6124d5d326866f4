//! Seeks at random, and compares the outcome with that of a straight run.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use truetick::prelude::*;

use super::game::{Tinker, config, play, start};

fn heard(game: &Headless<Tinker>) -> Vec<(u64, SoundId, bool)> {
    game.sounds().iter().map(|sound| (sound.tick(), sound.id(), sound.is_looping())).collect()
}

fn saves(folder: &Path) -> BTreeMap<String, String> {
    let read = |name: String| Some((name.clone(), fs::read_to_string(folder.join(name)).ok()?));
    (0..3).filter_map(|slot| read(format!("slot{slot}.json"))).collect()
}

/// A folder that has a save from an earlier run.
fn home() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("slot1.json"), "77\n").unwrap();
    folder
}

fn straight(keys: &[u8], config: Config) -> Headless<Tinker> {
    let mut game = start(config);
    keys.iter().for_each(|&held| play(&mut game, held));
    game
}

fn some_keys(rng: &mut Rng) -> u8 {
    (rng.u32() & rng.u32()) as u8
}

fn assert_alike(game: &mut Headless<Tinker>, right: &mut Headless<Tinker>, draws: bool, seed: u64) {
    let state = |game: &Headless<Tinker>| (game.ticks(), game.time(), game.app().sum, heard(game));
    assert_eq!(state(game), state(right), "seed {seed}");
    if draws {
        assert!(
            game.render(0.4).unwrap().rgba() == right.render(0.4).unwrap().rgba(),
            "seed {seed}: the pictures differ"
        );
    }
}

pub fn wander_live(seed: u64, draws: bool) {
    let (rng, home, other_home) = (&mut Rng::new(seed), home(), home());
    let file = home.path().join("run.replay");
    let most = *rng.choose(&[1, 2, 7, 600]).unwrap();
    let (mut game, mut keys) = (start(config().snapshots(most).save_dir(home.path()).record(&file)), Vec::new());
    for _ in 0..8 {
        for _ in 0..rng.range(0..40) {
            keys.push(some_keys(rng));
            play(&mut game, keys[keys.len() - 1]);
        }
        if draws {
            game.draw(0.7).unwrap();
        }
        if rng.chance(0.8) {
            keys.truncate(keys.len().saturating_sub(rng.range(0..30)));
            game.seek(keys.len() as u64).unwrap();
        }
    }
    let mut right = straight(&keys, config().snapshots(0).save_dir(other_home.path()));
    assert_alike(&mut game, &mut right, draws, seed);
    let samples = |game: &Headless<Tinker>| game.mix(1000).unwrap().samples().collect::<Vec<_>>();
    assert_eq!(samples(&game), samples(&right), "seed {seed}");
    game.finish().unwrap();

    let mut replayed = start(config().replay(&file));
    assert_eq!(replayed.replay_ticks_left(), keys.len() as u64, "seed {seed}");
    replayed.step(keys.len() as u64).unwrap();
    assert_alike(&mut replayed, &mut right, false, seed);
    right.finish().unwrap();
    assert_eq!(saves(home.path()), saves(other_home.path()), "seed {seed}");
}

pub fn wander_in_a_replay(seed: u64, draws: bool) {
    let (rng, home) = (&mut Rng::new(seed), home());
    let [file, copy] = ["run.replay", "copy.replay"].map(|name| home.path().join(name));
    let keys: Vec<u8> = (0..150).map(|_| some_keys(rng)).collect();
    straight(&keys, config().save_dir(home.path()).record(&file)).finish().unwrap();
    let most = *rng.choose(&[1, 2, 7, 600]).unwrap();
    let mut game = start(config().snapshots(most).replay(&file).record(&copy));
    for _ in 0..if draws { 3 } else { 6 } {
        game.seek(rng.range(0..=140)).unwrap();
        game.step(rng.range(0..10)).unwrap();
        let mut right = start(config().snapshots(0).replay(&file));
        right.step(game.ticks()).unwrap();
        assert_alike(&mut game, &mut right, draws, seed);
        assert_eq!(game.replay_ticks_left(), right.replay_ticks_left());
    }
    let ticks = game.ticks();
    game.finish().unwrap();
    let mut copied = start(config().replay(&copy));
    assert_eq!(copied.replay_ticks_left(), ticks, "seed {seed}");
    copied.step(ticks).unwrap();
}
