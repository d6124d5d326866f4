//! A game that is written in a few lines, and ways to look at what was found in it.

use serde::Serialize;
use truetick_core::prelude::*;
use truetick_explore::{Finding, FindingKind, Report, Route};

/// Declares a game: its fields, which start at their defaults, and its `update`.
macro_rules! toy {
    ($name:ident { $($field:ident: $kind:ty),* }, |$game:ident, $ctx:ident| $update:block) => {
        #[derive(Clone, Default, serde::Serialize)]
        struct $name {
            $($field: $kind),*
        }

        impl App for $name {
            fn init(_: &mut Context) -> AppResult<Self> {
                Ok(Self::default())
            }

            fn update(&mut self, $ctx: &mut Context) -> AppResult {
                let $game = self;
                $update
                Ok(())
            }

            fn render(&self, _: &mut Frame, _: Alpha) {}

            fn snapshot(&self) -> Option<Self> {
                Some(self.clone())
            }

            fn state(&self) -> impl serde::Serialize {
                self
            }
        }
    };
}

pub(crate) use toy;

pub fn config() -> Config {
    Config::new("Toy").size(320, 180)
}

/// Walks on a grid, a step for each press.
#[derive(Clone, Copy, Default, Hash, PartialEq, Serialize)]
pub struct Walker {
    pub x: i32,
    pub y: i32,
}

impl Walker {
    pub fn walk(&mut self, ctx: &Context, side: i32) {
        let step = |back, on| i32::from(ctx.input().pressed(on)) - i32::from(ctx.input().pressed(back));
        self.x = (self.x + step(Key::Left, Key::Right)).clamp(0, side);
        self.y = (self.y + step(Key::Up, Key::Down)).clamp(0, side);
    }
}

pub fn kinds(report: &Report) -> Vec<FindingKind> {
    report.findings().iter().map(Finding::kind).collect()
}

pub fn only(report: &Report, kind: FindingKind) -> &Finding {
    assert_eq!(kinds(report), [kind], "{report}");
    &report.findings()[0]
}

/// A game that has replayed all of `route` but for its last tick.
pub fn before_last_tick<A: App>(config: Config, route: &Route) -> Headless<A> {
    let folder = tempfile::tempdir().unwrap();
    route.save(folder.path().join("route.replay")).unwrap();
    let mut game = Headless::<A>::new(config.replay(folder.path().join("route.replay"))).unwrap();
    assert_eq!(game.replay_ticks_left(), route.ticks());
    game.step(route.ticks() - 1).unwrap();
    game
}

pub fn replayed<A: App>(config: Config, route: &Route) -> Headless<A> {
    let mut game = before_last_tick(config, route);
    game.step(1).unwrap();
    game
}
