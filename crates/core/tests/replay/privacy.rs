//! A recording holds nothing of the player's that the game did not ask for, and replaces nothing of value.

use std::collections::VecDeque;
use std::fs;
use std::path::Path;

use test_support::{canvas, scene};
use truetick::prelude::*;

use crate::game::{scratch, type_password};

const KEYS: [Key; 6] = [Key::A, Key::B, Key::C, Key::D, Key::E, Key::Space];

fn recorded(path: &Path, ask: fn(&mut (), &mut Context)) -> (String, Vec<Key>) {
    type_password(&mut scene(canvas(8, 8).record(path), (), ask, |_, _, _| {}));
    let recording = Recording::open(path).unwrap();
    (recording.typed_text(), recording.pressed_keys().collect())
}

#[test]
fn only_the_keys_and_the_text_that_logic_asked_about_are_recorded() {
    let (_folder, path) = scratch();
    assert_eq!(recorded(&path, |_, ctx| _ = ctx.input().held(Key::Space)), (String::new(), vec![Key::Space]));
    assert_eq!(recorded(&path, |_, ctx| _ = ctx.input().any_pressed()), (String::new(), vec![]));
    let once = |_: &mut (), ctx: &mut Context| {
        if (3..=4).contains(&ctx.tick().index()) {
            _ = (ctx.input().pressed_buttons().count(), ctx.input().text());
        }
    };
    assert_eq!(recorded(&path, once), ("u".into(), vec![Key::U]));
}

/// Asks what its dice tell it to, of this tick's input or of one that it has kept, and sums the answers.
#[derive(Clone, Default)]
struct Curious {
    inputs: VecDeque<Input>,
    sum: u64,
}

impl App for Curious {
    fn init(_: &mut Context) -> AppResult<Self> {
        Ok(Self::default())
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        let input = if ctx.rng().chance(0.5) { ctx.input() } else { ctx.player(ctx.tick().index() as usize % 2) };
        self.inputs.push_front(input);
        self.inputs.truncate(8);
        let age = if ctx.rng().chance(0.5) { 0 } else { ctx.rng().range(0..self.inputs.len()) };
        let (input, key) = (self.inputs[age], *ctx.rng().choose(&KEYS).unwrap());
        let answer = match ctx.rng().range(0..20) {
            0..5 => input.held(key).to_string(),
            5..9 => input.pressed(key).to_string(),
            9..13 => input.released(key).to_string(),
            13..16 => input.any_pressed().to_string(),
            16 => input.text().to_owned(),
            17 => input.pressed_buttons().map(|button| button.to_string()).collect(),
            18 => (input == self.inputs[0]).to_string(),
            _ => format!("{input:?}"),
        };
        self.sum = Checksum::new().with(&(self.sum, answer)).get();
        Ok(())
    }

    fn render(&self, _: &mut Frame, _: Alpha) {}

    fn checksum(&self) -> Option<u64> {
        Some(self.sum)
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }
}

#[test]
fn whatever_logic_asks_and_however_late_the_replay_gives_the_same_answers() {
    let (_folder, path) = scratch();
    let config = || canvas(8, 8).players(2).player_keys(1, &[(Key::E, Key::Space)]);
    for seed in 0..150 {
        let (mut game, mut dice) =
            (Headless::<Curious>::new(config().seed(seed).record(&path)).unwrap(), Rng::new(!seed));
        for _ in 0..300 {
            match (dice.range(0..100), *dice.choose(&KEYS).unwrap()) {
                (0..25, key) => game.press(key),
                (25..60, key) => game.release(key),
                (60..70, _) => game.type_text("añ"),
                (70, _) => game.seek(game.ticks().saturating_sub(dice.range(0..20))).unwrap(),
                _ => {}
            }
            game.step(1).unwrap();
        }
        let (ticks, sum) = (game.ticks(), game.app().sum);
        game.finish().unwrap();
        let mut replay = Headless::<Curious>::new(config().replay(&path)).unwrap();
        replay.step(ticks).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        assert_eq!(replay.app().sum, sum);
    }
}

#[test]
fn no_other_kind_of_file_is_replaced_and_an_older_recording_is_kept() {
    let (folder, path) = scratch();
    let notes = folder.path().join("notes");
    fs::write(&notes, "a year of ideas").unwrap();
    for flag in ["--record", "--screenshot", "--capture"] {
        let error =
            Headless::<Curious>::new(canvas(8, 8).with_args_from([flag.as_ref(), notes.as_os_str()])).unwrap_err();
        assert!(error.to_string().contains("so it is not replaced"), "{error}");
    }
    assert_eq!(fs::read_to_string(notes).unwrap(), "a year of ideas");

    [7, 9]
        .into_iter()
        .for_each(|ticks| Headless::<Curious>::new(canvas(8, 8).record(&path)).unwrap().step(ticks).unwrap());
    assert_eq!([path.with_added_extension("older-1"), path].map(|path| Recording::open(path).unwrap().ticks()), [7, 9]);
}

#[test]
fn a_recording_is_known_by_the_games_id_whatever_its_title_and_version() {
    let (_folder, path) = scratch();
    let fox = |title: &str| Config::new(title);
    for (recorded, replayed, is_same) in [
        (fox("Fox v1.0"), fox("Fox v1.1"), true),
        (fox("Fox"), fox("Fox").id("fox"), true),
        (fox("Fox").id("fox").version("1"), fox("Vixen").id("fox").version("2"), true),
        (fox("Fox").id("one"), fox("Fox").id("other"), false),
        (fox("Fox"), fox("Fox 2"), false),
    ] {
        Headless::<Curious>::new(recorded.record(&path)).unwrap();
        assert_eq!(Headless::<Curious>::new(replayed.replay(&path)).is_ok(), is_same);
    }
}
