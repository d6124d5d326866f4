//! The committed recordings. After a change to the rules, make them again with
//! `LANTERN_RECORDINGS=tests/game cargo test --test game fresh -- --nocapture`, and copy the score to `SCORE`.

use std::path::PathBuf;

use truetick::prelude::*;

use crate::bot::{Bot, EXPERT, FAIR, NOVICE, Skill};
use crate::lantern;
use crate::lantern::game::{Game, Screen};

const SCORE: u32 = 24_700;

fn recording(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", "game", name].iter().collect()
}

fn replay(name: &str) -> Headless<Game> {
    Headless::new(lantern::config().replay(recording(name))).unwrap()
}

#[test]
fn the_play_through_passes_every_screen_and_ends_on_its_score() {
    let mut game = replay("play-through.replay");
    let (mut screens, mut choices) = (vec![], 0);
    while game.replay_ticks_left() > 0 {
        let before = game.app().screen;
        game.step(1).unwrap();
        match game.app().screen {
            Screen::Choosing { .. } => choices += u32::from(before == Screen::Playing),
            screen => screens.push(screen),
        }
    }
    screens.dedup();
    use Screen::{Cutscene, Over, Paused, Playing, Title};
    assert_eq!(screens, [Title, Cutscene, Playing, Paused, Playing, Over, Playing]);
    assert!(choices >= 3, "only {choices} gifts were chosen");
    assert_eq!(game.app().best, SCORE);
    assert!(game.app().night.clock <= Time::from_secs(5), "the second night starts afresh");
}

#[test]
fn the_showcase_replays_with_thousands_of_sparks_and_its_sound_does_not_clip() {
    let mut game = replay("showcase.replay");
    let mut most = 0;
    while game.replay_ticks_left() > 0 {
        game.step(1).unwrap();
        most = most.max(game.app().night.effects.sparks.count());
    }
    assert!(most > 2000, "{most} sparks");
    let peak = game.mix(22_050).unwrap().samples().flatten().map(f32::abs).fold(0.0, f32::max);
    assert!((0.3..1.0).contains(&peak), "the loudest sample is {peak}");
}

/// Also makes the committed recordings, in the folder that `LANTERN_RECORDINGS` names.
#[test]
fn a_fresh_recording_replays_to_the_score_that_it_was_played_to() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = std::env::var_os("LANTERN_RECORDINGS").map_or(scratch.path().to_owned(), PathBuf::from);
    let file = folder.join("play-through.replay");
    let mut game = Headless::<Game>::new(lantern::config().seed(1).record(&file)).unwrap();
    let mut bot = Bot::new(FAIR);
    let wait_and_tap = |game: &mut Headless<Game>, ticks, key: Key| {
        game.step(ticks).unwrap();
        game.tap(key);
    };
    wait_and_tap(&mut game, 120, Key::Space);
    bot.play_until(&mut game, 1000);
    wait_and_tap(&mut game, 1, Key::Escape);
    wait_and_tap(&mut game, 90, Key::Escape);
    bot.play_until(&mut game, 7500);
    // Then it nods off, and the shadows win.
    Bot::new(Skill { interval: 180, ..NOVICE }).play_until(&mut game, u64::MAX);
    assert!(!game.app().night.is_won());
    wait_and_tap(&mut game, 180, Key::Space);
    game.step(1).unwrap();
    let end = game.ticks() + 240;
    bot.play_until(&mut game, end);
    let score = game.app().best;
    println!("the score is {score}");
    game.finish().unwrap();

    let mut again = Headless::<Game>::new(lantern::config().replay(file)).unwrap();
    again.step(again.replay_ticks_left()).unwrap();
    assert_eq!(again.app().best, score);

    // The showcase is the liveliest of many tries: no wound, no menu, many shadows.
    let showcase = |config: Config| {
        let mut game = Headless::<Game>::new(config.with_args_from(["--practice", "161"])).unwrap();
        let (mut bot, mut lulls) = (Bot::new(EXPERT), 0);
        while game.ticks() < 480 {
            bot.act(&mut game);
            lulls += u32::from(game.app().screen != Screen::Playing || game.app().night.bearer.mercy > 0.0);
        }
        (lulls == 0, game.app().night.score.points)
    };
    let seed = (0..24).max_by_key(|&seed| showcase(lantern::config().seed(seed))).unwrap();
    showcase(lantern::config().seed(seed).record(folder.join("showcase.replay")));
}
