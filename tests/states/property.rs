//! Saving at any tick, and loading in another run, gives the same later states and pictures as playing on.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use truetick::prelude::*;

use crate::zoo::Zoo;
use crate::{lantern, platformer};

/// It saves as the manual shows: the game, and the context's random numbers.
#[derive(Serialize, Deserialize)]
struct Saving<A>(A);

impl<A: App + Serialize + DeserializeOwned> App for Saving<A> {
    fn init(ctx: &mut Context) -> AppResult<Self> {
        let Some((game, rng)) = ctx.saved("whole")? else { return A::init(ctx).map(Self) };
        *ctx.rng() = rng;
        Ok(game)
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        self.0.update(ctx)?;
        if ctx.input().pressed(Key::F12) {
            let rng = ctx.rng().clone();
            ctx.save("whole", &(&self, rng))?;
        }
        Ok(())
    }

    fn render(&self, frame: &mut Frame, alpha: Alpha) {
        self.0.render(frame, alpha);
    }
}

const KEYS: [Key; 6] = [Key::Left, Key::Right, Key::Right, Key::Up, Key::Space, Key::X];

fn play<A: App>(games: &mut [&mut Headless<A>], rng: &mut Rng, ticks: u64) {
    for _ in 0..ticks {
        let (key, roll) = (*rng.choose(&KEYS).unwrap(), rng.range(0..10));
        for game in &mut *games {
            match roll {
                0 | 1 => game.press(key),
                2 => game.release(key),
                _ => {}
            }
            game.step(1).unwrap();
        }
    }
}

/// Each run counts the ids of its sounds afresh.
fn state(game: &Headless<impl App + Serialize>) -> String {
    let mut state = serde_json::to_value(game.app()).unwrap();
    state.as_object_mut().unwrap().remove("music");
    serde_json::to_string_pretty(&state).unwrap()
}

fn assert_goes_on<A: App + Serialize + DeserializeOwned>(config: impl Fn() -> Config, seeds: u64, draws: bool) {
    for seed in 0..seeds {
        let (saves, mut rng) = (tempfile::tempdir().unwrap(), Rng::new(seed));
        let start = |seed| Headless::<Saving<A>>::new(config().seed(seed).save_dir(saves.path())).unwrap();
        let (mut first, ticks) = (start(seed), rng.range(1..500));
        play(&mut [&mut first], &mut rng, ticks);
        // Random keys can find a title's Quit.
        while first.has_quit() {
            first = start(seed);
            play(&mut [&mut first], &mut rng, ticks);
        }
        // What the player holds is no part of a save.
        KEYS.into_iter().for_each(|key| first.release(key));
        first.step(KEYS.len() as u64).unwrap();
        first.tap(Key::F12);
        first.step(1).unwrap();
        let mut played_on = state(&first);
        // The next tick waits for the disk.
        first.step(1).unwrap();
        let mut second = start(seed + 1000);
        for round in 0..8 {
            let loaded = state(&second);
            let difference = played_on.lines().zip(loaded.lines()).enumerate().find(|(_, (one, other))| one != other);
            assert_eq!(difference, None, "seed {seed}, round {round}");
            if round == 0 {
                second.step(1).unwrap();
            } else if draws && round % 3 == 1 {
                assert!(first.render(0.4).unwrap() == second.render(0.4).unwrap(), "seed {seed}, round {round}");
            }
            play(&mut [&mut first, &mut second], &mut rng, round * 4);
            played_on = state(&first);
        }
    }
}

fn all_go_on(seeds: u64, draws: bool) {
    assert_goes_on::<Zoo>(|| Config::new("Zoo").size(320, 180), seeds * 5, draws);
    assert_goes_on::<platformer::game::Game>(platformer::config, seeds, draws);
    assert_goes_on::<lantern::game::Game>(lantern::config, seeds, draws);
    assert_goes_on::<lantern::game::Game>(|| lantern::config().with_args_from(["--practice", "161"]), seeds, draws);
}

#[test]
fn a_loaded_game_has_the_later_states_of_one_that_played_on() {
    all_go_on(24, false);
}

#[test]
#[ignore = "needs a GPU"]
fn a_loaded_game_has_the_later_pictures_of_one_that_played_on() {
    all_go_on(2, true);
}

#[test]
fn the_platformer_goes_on_in_mid_jump_in_its_next_run() {
    let saves = tempfile::tempdir().unwrap();
    let start = || Headless::<platformer::game::Game>::new(platformer::config().save_dir(saves.path())).unwrap();
    let mut first = start();
    first.press(Key::Right);
    first.step(30).unwrap();
    first.press(Key::Space);
    first.step(8).unwrap();
    let mut level = first.app().level.clone();
    assert!(!level.fox.body.is_grounded());
    first.finish().unwrap();

    let mut second = start();
    second.step(1).unwrap();
    assert!(second.app().menu.is_some());
    second.tap(Key::Escape);
    second.step(41).unwrap();
    for index in 0..40 {
        level.update(Tick::new(index, 60), Default::default());
    }
    assert_eq!(second.app().level.fox.body, level.fox.body);
    assert!(level.fox.body.is_grounded());
}
