//! A replay is the same game.

use std::fs;
use std::time::Duration;

use truetick::prelude::*;

use crate::game::*;
use crate::keeper::{record_keeper, replay_keeper};

#[test]
fn every_kind_of_input_and_the_setup_come_back_tick_for_tick() {
    let (_folder, path) = scratch();
    let played = record_rover(&path, 20_000);
    assert_eq!(played.len(), 20_000);
    assert_eq!(replay_rover(&path).unwrap(), played);
}

#[test]
fn the_focus_fullscreen_loads_and_saves_come_back_tick_for_tick() {
    let (_folder, path) = scratch();
    let played = record_keeper(&path, 600);
    assert_eq!(replay_keeper(&path), (600, played));
}

#[test]
fn the_frame_rate_of_a_replay_does_not_matter() {
    let (_folder, path) = scratch();
    let played = record_rover(&path, 2000);
    let frame_times: [fn(&mut Rng) -> f64; 4] = [
        |_| 1.0 / 30.0,
        |_| 1.0 / 60.0,
        |_| 1.0 / 144.0,
        |dice| if dice.chance(0.02) { 3.0 } else { 0.05 * dice.f64() },
    ];
    for frame_time in frame_times {
        let (mut game, mut dice) = (Headless::<Rover>::new(rover().replay(&path)).unwrap(), Rng::new(2));
        while game.replay_ticks_left() > 0 {
            game.advance(Duration::from_secs_f64(frame_time(&mut dice))).unwrap();
        }
        assert_eq!(game.app().history[..2000], played);
    }
}

#[test]
fn a_run_of_no_ticks_is_a_recording_too() {
    let (_folder, path) = scratch();
    record_rover(&path, 0);
    assert!(replay_rover(&path).unwrap().is_empty());
}

#[test]
fn the_player_is_unseen_until_the_end_and_then_takes_over() {
    let (_folder, path) = scratch();
    let mut game = Headless::<Script>::new(script().record(&path)).unwrap();
    game.press(Key::A);
    game.press(Key::B);
    game.set_pad_axis(0, PadAxis::LeftX, 1.0);
    game.step(5).unwrap();
    assert!(game.app().input.held(Key::A) && game.app().input.held(Key::B));
    drop(game);

    let mut game = Headless::<Script>::new(script().replay(&path)).unwrap();
    game.press(Key::B);
    game.press(Key::C);
    game.tap(Key::D);
    game.move_cursor(vec2(3.0, 4.0));
    game.set_fullscreen(true);
    for _ in 0..5 {
        game.step(1).unwrap();
        let input = game.app().input;
        assert!(input.held(Key::A) && !input.held(Key::C) && !input.held(Key::D) && input.cursor().is_none());
        assert!(!input.is_fullscreen());
    }
    game.type_text("x");
    game.step(1).unwrap();
    let input = game.app().input;
    assert!(input.released(Key::A) && input.pressed(Key::C) && !input.pressed(Key::D));
    assert!(input.held(Key::B) && !input.pressed(Key::B) && input.pad(0).just_disconnected() && input.is_fullscreen());
    assert_eq!((input.cursor(), input.text(), input.pad(0).axis(PadAxis::LeftX)), (Some(vec2(3.0, 4.0)), "x", 0.0));
    game.release(Key::B);
    game.step(1).unwrap();
    assert!(game.app().input.released(Key::B));
}

#[test]
fn closing_the_window_ends_a_replay_whatever_the_game_asks() {
    let (_folder, path) = scratch();
    record_rover(&path, 100);
    let mut game = Headless::<Rover>::new(rover().replay(&path)).unwrap();
    game.step(10).unwrap();
    game.request_close();
    assert!(game.has_quit());
}

#[test]
fn recording_a_replay_keeps_it_and_what_is_played_after_it() {
    let (folder, path) = scratch();
    let played = record_rover(&path, 300);
    let longer = folder.path().join("longer.replay");
    let mut game = Headless::<Rover>::new(rover().replay(&path).record(&longer)).unwrap();
    game.step(320).unwrap();
    game.press(Key::Right);
    game.step(80).unwrap();
    let history = game.app().history.clone();
    drop(game);
    assert_eq!(history[..300], played);
    assert_eq!(replay_rover(&longer).unwrap(), history);
}

#[test]
fn a_replay_is_not_recorded_over_itself() {
    let (folder, path) = scratch();
    record_rover(&path, 10);
    let error = Headless::<Rover>::new(rover().replay(&path).record(folder.path().join("./run.replay"))).unwrap_err();
    assert!(error.to_string().contains("would replace the file that is replayed"), "{error}");
    assert_eq!(replay_rover(&path).unwrap().len(), 10);
}

#[test]
fn an_hour_of_busy_keyboard_play_with_checksums_is_under_a_megabyte() {
    let (_folder, path) = scratch();
    let mut game = start(script().record(&path), |ctx| {
        // Only the keys that logic asks about are recorded.
        let held = [Key::W, Key::A, Key::D].into_iter().filter(|&key| ctx.input().held(key)).count();
        Ok(Some(ctx.rng().u64() ^ held as u64))
    });
    // Five presses a second, each of which types its letter twice.
    for (key, letter) in [(Key::W, "w"), (Key::A, "a"), (Key::D, "d")].into_iter().cycle().take(18_000) {
        game.press(key);
        for _ in 0..2 {
            game.type_text(letter);
            game.step(4).unwrap();
        }
        game.release(key);
        game.step(4).unwrap();
    }
    game.finish().unwrap();
    assert_eq!(Recording::open(&path).unwrap().checked_ticks(), 216_000);
    // In real time there are also two writes a second, each with 8 bytes of block and at most 2 of records.
    let (bytes, blocks) = (fs::metadata(&path).unwrap().len(), 2 * 3600 * 10);
    println!("{bytes} bytes, and {blocks} more in real time");
    assert!(bytes + blocks < 1_000_000);
}
