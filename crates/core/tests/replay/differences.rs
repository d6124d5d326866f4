//! A replay that goes another way says where, and why it may have.

use std::fs;
use std::path::Path;

use truetick::prelude::*;

use crate::game::*;

fn divergence(error: Error) -> (u64, String) {
    match error {
        Error::Diverged { tick, cause, .. } => (tick, cause),
        other => panic!("not a divergence: {other}"),
    }
}

#[test]
fn one_wrong_bit_in_one_tick_names_that_tick() {
    let (_folder, path) = scratch();
    start(script().record(&path), |ctx| Ok(Some(ctx.rng().u64()))).step(500).unwrap();
    for (bit, wrong) in (0..64).zip((0..7).chain((51..500).step_by(8))) {
        let update = move |ctx: &mut Context| Ok(Some(ctx.rng().u64() ^ u64::from(ctx.tick().index() == wrong) << bit));
        let mut game = start(script().replay(&path), update);
        assert_eq!(divergence(game.step(500).unwrap_err()).0, wrong);
        assert!(game.has_quit());
    }
}

#[test]
fn a_tick_is_compared_only_if_both_sides_have_a_checksum() {
    let (_folder, path) = scratch();
    let every =
        |step: u64, value| move |ctx: &mut Context| Ok((ctx.tick().index() % step == step - 1).then_some(value));
    start(script().record(&path), every(10, 1)).step(100).unwrap();
    assert_eq!(divergence(start(script().replay(&path), every(7, 2)).step(100).unwrap_err()).0, 69);
}

#[test]
fn quitting_before_the_recording_does_is_a_difference() {
    let (_folder, path) = scratch();
    let quit_at = |last| {
        move |ctx: &mut Context| {
            if ctx.tick().index() == last {
                ctx.quit();
            }
            Ok(None)
        }
    };
    start(script().record(&path), quit_at(30)).step(100).unwrap();
    start(script().replay(&path), quit_at(30)).step(100).unwrap();
    let (tick, cause) = divergence(start(script().replay(&path), quit_at(29)).step(100).unwrap_err());
    assert_eq!((tick, cause.as_str()), (29, "the game quit, but the recording goes on; no asset has changed"));
}

fn checkout(assets: &Path, first: u8, late: u8) -> Config {
    fs::create_dir_all(assets.join("level")).unwrap();
    for (name, red) in [("first.png", first), ("level/late.png", late)] {
        Image::from_rgba(1, 1, vec![red, 0, 0, 255]).unwrap().save(assets.join(name)).unwrap();
    }
    script().asset_dir(assets)
}

/// Loads one picture in `init`, which logic ignores, and one in tick 20, whose colour is the checksum.
fn play_with_assets(config: Config) -> Result<(), Error> {
    let update = |ctx: &mut Context| match ctx.tick().index() {
        ..20 => Ok(Some(0)),
        _ => Ok(Some(ctx.load::<Image>("level/late.png")?.pixel(0, 0)[0].into())),
    };
    Headless::with(config, |ctx| Ok(ctx.load::<Image>("first.png").map(|_| Script::new(update))?))?.step(40)
}

#[test]
fn a_changed_asset_is_named_from_any_checkout() {
    let (folder, path) = scratch();
    let place = |name| folder.path().join(name);
    play_with_assets(checkout(&place("mine"), 1, 2).record(&path)).unwrap();
    let crc = |name| crc32fast::hash(&fs::read(place("mine").join(name)).unwrap());
    let expected = ["first.png", "level/late.png"].map(|name| (name, crc(name)));
    assert_eq!(Recording::open(&path).unwrap().assets().collect::<Vec<_>>(), expected);

    play_with_assets(checkout(&place("same"), 1, 2).replay(&path)).unwrap();
    play_with_assets(checkout(&place("new art"), 9, 2).replay(&path)).unwrap();
    let (tick, cause) = divergence(play_with_assets(checkout(&place("new level"), 1, 9).replay(&path)).unwrap_err());
    assert_eq!(tick, 20);
    assert!(cause.contains("level/late.png has changed") && !cause.contains("first.png"), "{cause}");
}

#[test]
fn another_games_recording_is_an_error_that_names_both() {
    let (_folder, path) = scratch();
    record_rover(&path, 5);
    let error = Headless::<Script>::new(script().replay(&path)).unwrap_err().to_string();
    assert!(["run.replay", "another game", "Rover", "Script"].iter().all(|part| error.contains(part)), "{error}");
}
