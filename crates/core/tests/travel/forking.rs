//! `Headless::fork`.

use truetick::prelude::*;

use test_support::{Scene, canvas};

#[derive(Clone, Default)]
struct Walker {
    x: u32,
    dice: u64,
    best: Option<u32>,
    loading: Option<Loading<Bytes>>,
    has_loaded: bool,
}

impl App for Walker {
    fn init(_: &mut Context) -> AppResult<Self> {
        Ok(Self::default())
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        self.x += u32::from(ctx.input().held(Key::Right));
        self.dice ^= ctx.rng().u64();
        self.has_loaded = self.loading.as_ref().is_some_and(|loading| loading.get(ctx).is_some());
        for button in ctx.input().pressed_buttons() {
            match button {
                Button::Key(Key::S) => ctx.save("best", &self.x)?,
                Button::Key(Key::R) => self.best = ctx.saved("best")?,
                Button::Key(Key::B) => _ = ctx.play(&Sound::from_mono(1000, [0.5])?),
                Button::Key(Key::O) => self.loading = Some(ctx.load_later("hero.aseprite")),
                Button::Key(Key::H) => ctx.host("127.0.0.1:7000", 2, &()),
                _ => {}
            }
        }
        Ok(())
    }

    fn render(&self, _: &mut Frame, _: Alpha) {}

    fn cleanup(&mut self, _: &mut Context) {
        assert!(self.x < 1000, "a fork has no `cleanup`");
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }
}

fn after(game: &mut Headless<Walker>, key: Key) -> Walker {
    game.tap(key);
    game.step(2).unwrap();
    game.app().clone()
}

#[test]
fn a_fork_goes_on_as_its_game_would_until_its_input_differs() {
    let mut game = Headless::<Walker>::new(canvas(8, 8)).unwrap();
    game.press(Key::Right);
    game.tap(Key::O);
    game.step(1).unwrap();
    let mut fork = game.fork().unwrap();
    game.step(9).and(fork.step(9)).unwrap();
    assert_eq!((fork.ticks(), fork.app().x, fork.app().dice, fork.app().has_loaded), (10, 10, game.app().dice, true));

    fork.release(Key::Right);
    game.step(5).and(fork.step(5)).unwrap();
    assert_eq!((game.app().x, fork.app().x), (15, 10));
    fork.seek(4).unwrap();
    assert!(fork.app().x == 4 && fork.seek(0).is_err());
    fork.app_mut().x = 1000;
}

#[test]
fn a_fork_has_no_effects_and_sees_none_of_its_games() {
    let folder = tempfile::tempdir().unwrap();
    let (save, recording) = (folder.path().join("best.json"), folder.path().join("run.replay"));
    std::fs::write(&save, "7").unwrap();
    let mut game = Headless::<Walker>::new(canvas(8, 8).save_dir(folder.path()).record(&recording)).unwrap();
    let mut fork = game.fork().unwrap();
    after(&mut game, Key::S);
    assert_eq!(after(&mut fork, Key::R).best, Some(7));

    fork.app_mut().x = 55;
    assert_eq!([Key::S, Key::B, Key::R].map(|key| after(&mut fork, key).best)[2], Some(55));
    after(&mut fork, Key::H);
    assert!(fork.has_quit() && fork.sounds().is_empty() && game.sounds().is_empty());
    fork.finish().and(game.finish()).unwrap();
    assert_eq!(
        (std::fs::read_to_string(save).unwrap(), Recording::open(recording).unwrap().ticks()),
        ("0\n".into(), 2)
    );
}

#[test]
fn a_fork_of_a_replay_holds_what_was_recorded_and_leaves_the_replay_to_go_on() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.replay");
    let mut game = Headless::<Walker>::new(canvas(8, 8).record(&path)).unwrap();
    game.press(Key::Right);
    game.step(20).and(game.finish()).unwrap();

    let mut replay = Headless::<Walker>::new(canvas(8, 8).replay(&path)).unwrap();
    replay.step(5).unwrap();
    let mut fork = replay.fork().unwrap();
    fork.step(2).unwrap();
    fork.release(Key::Right);
    fork.step(13).and(replay.step(15)).unwrap();
    assert_eq!((fork.app().x, replay.app().x), (7, 20));
}

#[test]
fn a_game_with_no_snapshot_is_told_what_it_lacks_to_fork() {
    let game = Headless::with(canvas(8, 8), |_| Ok(Scene::idle())).unwrap();
    assert!(game.fork().unwrap_err().to_string().contains("to fork, the game needs App::snapshot"));
}
