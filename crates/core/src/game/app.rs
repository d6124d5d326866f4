use std::any::Any;

use serde::Serialize;

use super::{Context, checksum, tree};
use crate::anim::Json;
use crate::draw::Frame;
use crate::error::{AppResult, Error};
use crate::time::Alpha;

/// A game. A *tick* is a step of its logic; a *frame* is a picture of it.
///
/// What the runtime guarantees:
/// - Ticks have a fixed length, 1/60 s unless the game asks for another, whatever the display does.
/// - Tick 0 runs before the first frame. Each frame then runs the whole ticks that are owed, at most 50; a longer
///   backlog is dropped and reported.
/// - Logic sees only what a recording holds. If `update` depends on nothing but its [`Context`] and its own state,
///   the same seed and input give the same game, on every display and with no window at all.
/// - Once `init` has succeeded, `cleanup` runs exactly once: after `quit`, when the window is closed, on an
///   interrupt from the terminal, after an error, and during a panic that unwinds.
///
/// ```
/// # use truetick_core::*;
/// struct Game {
///     x: Smooth<f32>,
/// }
///
/// impl App for Game {
///     fn init(_: &mut Context) -> AppResult<Self> {
///         Ok(Self { x: Smooth::new(0.0) })
///     }
///
///     fn update(&mut self, ctx: &mut Context) -> AppResult {
///         *self.x.edit(ctx.tick()) += 60.0 * ctx.tick().secs();
///         Ok(())
///     }
///
///     fn render(&self, frame: &mut Frame, alpha: Alpha) {
///         frame.draw(Shape::circle(vec2(self.x.at(alpha), 100.0), 20.0));
///     }
/// }
/// ```
pub trait App: Sized + 'static {
    /// Loads assets and builds the first state.
    fn init(ctx: &mut Context) -> AppResult<Self>;

    /// Runs one tick. An error ends the game.
    fn update(&mut self, ctx: &mut Context) -> AppResult;

    /// Draws one frame, at `alpha` between the states before and after the newest tick. It cannot change the game.
    fn render(&self, frame: &mut Frame, alpha: Alpha);

    /// The last call that the game gets. What it gives to [`Context::save`] is written before the process ends.
    #[allow(unused_variables)]
    fn cleanup(&mut self, ctx: &mut Context) {}

    /// All that logic keeps. A game that derives `Serialize` writes `self`; another names the parts that do.
    ///
    /// It gives the [`checksum`](Self::checksum), and the name of the field in which two runs differ. F3 shows it,
    /// `--dump-state` writes it, and `--break` watches it. One that fails to serialize is an error.
    fn state(&self) -> impl Serialize {}

    /// A number that changes when the game's state does. With one, a replay names the first tick that differs.
    ///
    /// By default it is the sum of [`state`](Self::state), if the game has that. [`Checksum`](crate::Checksum) makes another.
    fn checksum(&self) -> Option<u64> {
        checksum::of_state(&self.state())
    }

    /// A copy of the game, for time travel. A game that derives `Clone` writes `Some(self.clone())`.
    ///
    /// With it, F4 rewinds, a replay has a bar to drag, [`Headless::seek`](crate::HeadlessOn::seek) goes back, and the
    /// game can be played over a network. It is called before each tick. Copies are dropped without `cleanup`.
    fn snapshot(&self) -> Option<Self> {
        None
    }
}

/// An `App` after `init`, as a trait object. Through it, the window's code is compiled once in its own crate, and not
/// again with each edit of a game.
pub trait Game: Any {
    fn update(&mut self, ctx: &mut Context) -> AppResult;
    fn render(&self, frame: &mut Frame, alpha: Alpha);
    fn cleanup(&mut self, ctx: &mut Context);
    fn checksum(&self) -> Result<Option<u64>, Error>;
    /// `None` if the game has no `state`.
    fn tree(&self) -> Result<Option<Json>, Error>;
    fn has_nan(&self) -> bool;
    fn snapshot(&self) -> Option<Box<dyn Game>>;
}

impl<A: App> Game for A {
    #[inline]
    fn update(&mut self, ctx: &mut Context) -> AppResult {
        App::update(self, ctx)
    }

    fn render(&self, frame: &mut Frame, alpha: Alpha) {
        App::render(self, frame, alpha);
    }

    fn cleanup(&mut self, ctx: &mut Context) {
        App::cleanup(self, ctx);
    }

    fn checksum(&self) -> Result<Option<u64>, Error> {
        match App::checksum(self) {
            // The tree tells whether that is because the state has failed.
            None => self.tree().map(|_| None),
            sum => Ok(sum),
        }
    }

    fn tree(&self) -> Result<Option<Json>, Error> {
        let state = self.state();
        (size_of_val(&state) > 0).then(|| tree::of(&state)).transpose()
    }

    fn has_nan(&self) -> bool {
        checksum::has_nan(&self.state())
    }

    fn snapshot(&self) -> Option<Box<dyn Game>> {
        Some(Box::new(App::snapshot(self)?))
    }
}

/// What starts a game, in place of its own `init` or as that.
pub(super) type Init<A> = Box<dyn FnOnce(&mut Context) -> AppResult<Box<A>>>;

/// The functions of an `App` that make one.
pub(super) struct AppFactory<A: ?Sized> {
    pub(super) init: fn(&mut Context) -> AppResult<Box<A>>,
    pub(super) snapshot: fn(&A) -> Option<Box<A>>,
}

impl<A: App> AppFactory<A> {
    pub(super) fn typed() -> Self {
        Self { init: |ctx| A::init(ctx).map(Box::new), snapshot: |app| App::snapshot(app).map(Box::new) }
    }
}

impl AppFactory<dyn Game> {
    pub(super) fn erased<A: App>() -> Self {
        Self { init: |ctx| Ok(Box::new(A::init(ctx)?)), snapshot: |app| app.snapshot() }
    }
}

impl<A: ?Sized> AppFactory<A> {
    /// A snapshot that must be had, in order `to` do something.
    pub(super) fn copy(&self, app: &A, to: &str) -> Result<Box<A>, Error> {
        let cause =
            || format!("to {to}, the game needs App::snapshot; one that derives Clone returns Some(self.clone())");
        (self.snapshot)(app).ok_or_else(|| Error::invalid(cause()))
    }
}

impl<A: ?Sized> Clone for AppFactory<A> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<A: ?Sized> Copy for AppFactory<A> {}
