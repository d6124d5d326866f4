//! The games that these tests record. `v1.replay` is a run of `Rover`, so its logic must not change.

use std::path::{Path, PathBuf};

use tempfile::TempDir;
use truetick::prelude::*;

/// Uses every kind of input, and the random numbers, easings, playback and vector maths that must repeat anywhere.
pub struct Rover {
    position: Smooth<Vec2>,
    heading: f32,
    speed: f32,
    bob: Playback<Track<f32>>,
    /// A hash of all that it has seen and done, after each tick.
    pub history: Vec<u64>,
}

impl App for Rover {
    fn init(ctx: &mut Context) -> AppResult<Self> {
        let bob = Track::new([(Time::ZERO, 0.0), (Time::from_millis(130), 7.0), (Time::from_millis(410), -2.0)])?;
        let bob = Playback::new(bob).with_looping(Looping::PingPongLoop).with_easing(Easing::InOutSine);
        let (position, heading) = (Smooth::new(ctx.size() / 2.0), ctx.rng().f32());
        Ok(Self { position, heading, speed: ctx.option("speed")?, bob, history: Vec::new() })
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        let (tick, input) = (ctx.tick(), ctx.input());
        self.heading += input.axis(Key::Left, Key::Right) * 3.0 * tick.secs() + input.wheel().y;
        if let Some(cursor) = input.cursor().filter(|_| input.held(MouseButton::Left)) {
            self.heading = (cursor - self.position.get()).to_angle();
        }
        if input.pressed(Key::Space) {
            self.bob.set_rate(ctx.rng().f64() * 4.0 - 2.0);
            let rate = ctx.rng().range(30..200);
            ctx.set_tick_rate(rate)?;
        }
        self.bob.advance(tick);
        let push = Easing::OutQuint.apply(ctx.rng().f64()) as f32;
        let velocity = Vec2::from_angle(self.heading) * self.speed + ctx.rng().direction() * push;
        *self.position.edit(tick) += (velocity + input.pad(1).left_stick()) * tick.secs();

        let floats = [self.position.get().x, self.position.get().y, self.bob.get()];
        let flags = [input.released(Key::Left), input.pad(1).is_connected(), input.held(PadButton::South)];
        let words = (floats.map(f32::to_bits).into_iter().chain(flags.map(u32::from)))
            .chain([input.close_requested().into(), input.cursor().is_some().into(), ctx.time().as_units() as u32])
            .chain(input.text().chars().map(u32::from));
        let hash = |hash: u64, word| (hash ^ u64::from(word)).wrapping_mul(0x100_0000_01b3).rotate_left(5);
        self.history.push(words.fold(self.checksum().unwrap_or(0), hash));
        ctx.set_ask_before_close(true);
        Ok(())
    }

    fn render(&self, _: &mut Frame, _: Alpha) {}

    fn checksum(&self) -> Option<u64> {
        self.history.last().copied()
    }
}

pub fn rover() -> Config {
    Config::new("Rover").option("speed", 40, "Pixels a second")
}

/// Plays `ticks` ticks of every kind of input, with a setup unlike `rover`'s. Returns the history.
pub fn record_rover(path: &Path, ticks: u64) -> Vec<u64> {
    let config = rover().seed(u64::MAX - 7).size(320, 200).tick_rate(50).with_args_from(["--speed", "75.5"]);
    let (mut game, mut dice) = (Headless::<Rover>::new(config.record(path)).unwrap(), Rng::new(1));
    for _ in 0..ticks {
        let buttons: [Button; 4] = [Key::Left.into(), Key::Right.into(), Key::Space.into(), MouseButton::Left.into()];
        let button = *dice.choose(&buttons).unwrap();
        match dice.range(0..40) {
            0..3 => game.press(button),
            3..6 => game.release(button),
            6 => game.tap(button),
            7 | 8 => game.move_cursor(dice.direction() * 300.0),
            9 => game.move_cursor(None),
            10 => game.turn_wheel(dice.direction()),
            11 => game.type_text("a\u{8}é🦊"),
            12 => game.set_pad_axis(1, PadAxis::LeftY, dice.f32() * 2.0 - 1.0),
            13 => game.set_pad_button(3, PadButton::South, dice.chance(0.5)),
            14 => game.set_pad_connected(1, false),
            15 if game.ticks() > 0 => game.request_close(),
            _ => {}
        }
        game.step(1).unwrap();
    }
    let history = game.app().history.clone();
    game.finish().unwrap();
    history
}

pub fn replay_rover(path: &Path) -> Result<Vec<u64>, Error> {
    let mut game = Headless::<Rover>::new(rover().replay(path))?;
    game.step(game.replay_ticks_left())?;
    Ok(game.app().history.clone())
}

type Update = Box<dyn FnMut(&mut Context) -> AppResult<Option<u64>>>;

/// A game whose `update` is a closure that returns the checksum.
pub struct Script {
    update: Update,
    checksum: Option<u64>,
    pub input: Input,
}

impl Script {
    pub fn new(update: impl FnMut(&mut Context) -> AppResult<Option<u64>> + 'static) -> Self {
        Self { update: Box::new(update), checksum: None, input: Input::default() }
    }
}

impl App for Script {
    fn init(_: &mut Context) -> AppResult<Self> {
        Ok(Self::new(|ctx| Ok(Some(ctx.tick().index()))))
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        (self.checksum, self.input) = ((self.update)(ctx)?, ctx.input());
        Ok(())
    }

    fn render(&self, _: &mut Frame, _: Alpha) {}

    fn checksum(&self) -> Option<u64> {
        self.checksum
    }
}

pub fn script() -> Config {
    Config::new("Script")
}

pub fn start(config: Config, update: impl FnMut(&mut Context) -> AppResult<Option<u64>> + 'static) -> Headless<Script> {
    Headless::with(config, |_| Ok(Script::new(update))).unwrap()
}

/// A new folder, and the path of a recording in it.
pub fn scratch() -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("run.replay");
    (folder, path)
}

pub fn type_password<A: App>(game: &mut Headless<A>) {
    for (key, letter) in [(Key::H, "h"), (Key::U, "u"), (Key::N, "n"), (Key::T, "t"), (Key::Space, " ")] {
        game.tap(key);
        game.type_text(letter);
        game.step(3).unwrap();
    }
}
