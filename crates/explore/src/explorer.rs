//! How a game's author sets a search up.

use std::any::Any;
use std::hash::Hash;
use std::marker::PhantomData;
use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use truetick_core::host::Devices;
use truetick_core::host::sandbox::Blueprint;
use truetick_core::{App, Config, Error};

use crate::archive::START;
use crate::cell::Cell;
use crate::pool::Settings;
use crate::report::Report;
use crate::rules::{Rule, Rules};
use crate::search::{JOBS, OnProgress, Progress, Search};

/// The look for a place that holds the player may play half as many ticks as the search has, and at least this many.
const LEAST_TRAP_TICKS: u64 = 600_000;

/// Plays a game, and finds its faults. It is named as `Explorer<Game>`, which fills in the devices for its pictures.
///
/// The game needs [`App::snapshot`]. It starts from `App::init` and [`Config::seed`], or from the end of
/// [`Config::replay`]. The same seed and budget give the same report on any number of threads.
///
/// ```
/// # use truetick_core::prelude::*;
/// # use truetick_explore::FindingKind;
/// # type Explorer<A> = truetick_explore::ExplorerOn<A, truetick_core::host::NoDevices>;
/// #[derive(Clone)]
/// struct Ladder(i32);
///
/// impl App for Ladder {
///     fn init(_: &mut Context) -> AppResult<Self> {
///         Ok(Self(0))
///     }
///     fn update(&mut self, ctx: &mut Context) -> AppResult {
///         self.0 += i32::from(ctx.input().pressed(Key::Up)) - i32::from(ctx.input().pressed(Key::Down));
///         Ok(())
///     }
///     fn render(&self, _: &mut Frame, _: Alpha) {}
///     fn snapshot(&self) -> Option<Self> {
///         Some(self.clone())
///     }
/// }
///
/// let report = Explorer::<Ladder>::new(Config::new("Ladder"))
///     .cell(|ladder| ladder.0)
///     .goal(|ladder| ladder.0 == 20)
///     .invariant("it stays above the ground", |ladder| ladder.0 >= 0)
///     .run(50_000)?;
/// assert_eq!(report.goal().map(|route| route.presses()), Some(20));
/// assert_eq!(report.findings()[0].kind(), FindingKind::Invariant);
/// # Ok::<(), Error>(())
/// ```
#[must_use = "it plays only when it is run"]
pub struct ExplorerOn<A, D> {
    config: Config,
    options: Options,
    kinds: PhantomData<fn(A, D)>,
}

/// All that does not depend on the game's type.
pub(crate) struct Options {
    rules: Rules,
    threads: usize,
    most_states: usize,
    patience: Duration,
    pub(crate) on_progress: OnProgress,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            rules: Rules::default(),
            threads: std::thread::available_parallelism().map_or(1, NonZero::get),
            most_states: 2048,
            patience: Duration::from_secs(5),
            on_progress: Box::new(|_| {}),
        }
    }
}

impl<A: App, D: Devices> ExplorerOn<A, D> {
    /// One that knows nothing about the game yet. It tells places apart by [`App::state`].
    pub fn new(config: Config) -> Self {
        Self { config, options: Options::default(), kinds: PhantomData }
    }

    /// Says which states count as one place, such as a level, a position in tiles and the keys that are held.
    pub fn cell<H: Hash>(mut self, cell: impl Fn(&A) -> H + Send + Sync + 'static) -> Self {
        self.options.rules.cell = Some(erased(move |game| Cell::of(cell(game))));
        self
    }

    /// Of two states in one cell, it plays on from the one with the higher score, and otherwise from the earlier.
    pub fn score<S: Into<f64>>(mut self, score: impl Fn(&A) -> S + Send + Sync + 'static) -> Self {
        // A NaN is the lowest score.
        self.options.rules.score = Some(erased(move |game| score(game).into().max(f64::NEG_INFINITY)));
        self
    }

    /// Says when the game is won. With a [`cell`](Self::cell) too, it looks for a place from which that cannot be done.
    pub fn goal(mut self, is_reached: impl Fn(&A) -> bool + Send + Sync + 'static) -> Self {
        self.options.rules.goal = Some(erased(is_reached));
        self
    }

    /// Adds something that must be true after every tick.
    pub fn invariant(mut self, name: impl Into<String>, holds: impl Fn(&A) -> bool + Send + Sync + 'static) -> Self {
        self.options.rules.invariants.push((name.into(), erased(holds)));
        self
    }

    /// How many threads play, each with a game of its own. The default is one for each core, and the most is 32.
    pub fn threads(mut self, threads: usize) -> Self {
        self.options.threads = threads;
        self
    }

    /// About how many snapshots its threads keep between them; 2,048 by default. With fewer it replays more.
    pub fn max_states(mut self, states: usize) -> Self {
        self.options.most_states = states;
        self
    }

    /// How long a tick may take before it counts as a hang; five seconds by default.
    pub fn patience(mut self, patience: Duration) -> Self {
        self.options.patience = patience;
        self
    }

    /// Calls `tell` every few thousand ticks of the search.
    pub fn on_progress(mut self, tell: impl FnMut(&Progress) + 'static) -> Self {
        self.options.on_progress = Box::new(tell);
        self
    }

    /// Searches for that many ticks. Confirming and shrinking what it finds come on top.
    ///
    /// It fails if the game cannot start, or has no snapshots. The game's faults are in the report.
    pub fn run(self, ticks: u64) -> Result<Report, Error> {
        self.options.run::<D>(Blueprint::new::<A>(self.config)?, ticks)
    }
}

impl Options {
    pub(crate) fn run<D: Devices>(self, blueprint: Blueprint, ticks: u64) -> Result<Report, Error> {
        let Self { rules, threads, most_states, patience, mut on_progress } = self;
        let (has_goal, rules, threads) = (rules.goal.is_some(), Arc::new(rules), threads.clamp(1, JOBS));
        let mut search = Search::new(Settings { blueprint: blueprint.clone(), rules, threads, most_states, patience })?;
        search.spend(ticks, &mut on_progress)?;
        let (ticks, goal_after) = (search.ticks, search.goal_after);
        let places = search.archive.places_from(START + 1);
        let (findings, goal) = search.conclude(LEAST_TRAP_TICKS.max(ticks / 2))?;
        let (field_names, save_picture) = (search.fields.names.clone(), Blueprint::save_picture::<D>);
        Ok(Report { findings, goal, has_goal, ticks, goal_after, places, field_names, blueprint, save_picture })
    }
}

fn erased<A: App, T>(rule: impl Fn(&A) -> T + Send + Sync + 'static) -> Rule<T> {
    Arc::new(move |game: &dyn Any| rule(game.downcast_ref().expect("the blueprint was made for this type")))
}

impl<A, D> std::fmt::Debug for ExplorerOn<A, D> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Explorer").field("config", &self.config).finish_non_exhaustive()
    }
}
