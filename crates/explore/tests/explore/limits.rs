//! What the explorer must not do, and what it cannot.

use std::rc::Rc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use truetick_core::prelude::*;

use crate::Explorer;
use crate::toy::{Walker, config, toy};

#[test]
fn nothing_reaches_a_save_the_network_or_an_effect_and_quitting_is_no_finding() {
    static HAS_RUN: AtomicBool = AtomicBool::new(false);
    toy!(Busy { at: Walker }, |game, ctx| {
        assert_eq!(ctx.saved::<u32>("own")?, None);
        game.at.walk(ctx, 5);
        ctx.save("place", &game.at)?;
        ctx.effect(|| HAS_RUN.store(true, Relaxed));
        match (game.at.x, game.at.y) {
            (5, _) => ctx.quit(),
            // With no network, a real attempt would be an error.
            (_, 5) => ctx.host("127.0.0.1:0", 2, &()),
            _ => {}
        }
    });
    let (saves, out) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    std::fs::write(saves.path().join("own.json"), "7").unwrap();
    let explorer = Explorer::<Busy>::new(config().save_dir(saves.path())).cell(|game| game.at);
    let report = explorer.goal(|game| game.at == Walker { x: 4, y: 4 }).run(10_000).unwrap();
    report.save(out.path()).unwrap();
    assert!(report.findings().is_empty() && report.goal().is_some(), "{report}");
    assert_eq!((HAS_RUN.load(Relaxed), std::fs::read_dir(saves.path()).unwrap().count()), (false, 1));
}

/// It is not `Send`, and counts its copies.
struct Counted(Walker, Rc<bool>);

static ALIVE: AtomicUsize = AtomicUsize::new(0);
static MOST_ALIVE: AtomicUsize = AtomicUsize::new(0);

impl Counted {
    fn new(at: Walker, has_snapshots: Rc<bool>) -> Self {
        MOST_ALIVE.fetch_max(ALIVE.fetch_add(1, Relaxed) + 1, Relaxed);
        Self(at, has_snapshots)
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        ALIVE.fetch_sub(1, Relaxed);
    }
}

impl App for Counted {
    fn init(ctx: &mut Context) -> AppResult<Self> {
        Ok(Self::new(Walker::default(), Rc::new(ctx.option("snapshots")?)))
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        self.0.walk(ctx, 200);
        Ok(())
    }

    fn render(&self, _: &mut Frame, _: Alpha) {}

    fn snapshot(&self) -> Option<Self> {
        self.1.then(|| Self::new(self.0, self.1.clone()))
    }
}

#[test]
fn it_keeps_to_its_states_and_tells_a_game_with_none_the_line_to_add() {
    let explorer =
        |has: bool| Explorer::<Counted>::new(config().option("snapshots", has, "")).threads(2).max_states(40);
    let report = explorer(true).cell(|game| game.0).run(300_001).unwrap();
    assert!(report.places().len() > 2000 && report.ticks() == 300_001, "{report}");
    // Each thread also has its game, its start, and a few in passing.
    assert!((20..=40 + 2 * 6).contains(&MOST_ALIVE.load(Relaxed)) && ALIVE.load(Relaxed) == 0);
    assert!(explorer(false).run(1000).unwrap_err().to_string().contains("Some(self.clone())"));
    let error = Explorer::<Counted>::new(config()).run(1000).unwrap_err();
    assert!(error.to_string().contains("no option is named"), "{error}");
}
