use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use test_support::{canvas, scene};
use truetick::prelude::*;

struct Ending {
    at_tick_two: fn(&mut Context) -> AppResult,
    cleanups: Rc<Cell<u32>>,
}

impl App for Ending {
    fn init(ctx: &mut Context) -> AppResult<Self> {
        ctx.load::<Image>("no/such.png")?;
        unreachable!()
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        if ctx.tick().index() == 2 { (self.at_tick_two)(ctx) } else { Ok(()) }
    }

    fn render(&self, _: &mut Frame, _: Alpha) {}

    fn cleanup(&mut self, _: &mut Context) {
        self.cleanups.set(self.cleanups.get() + 1);
    }
}

fn ending(at_tick_two: fn(&mut Context) -> AppResult) -> (Headless<Ending>, Rc<Cell<u32>>) {
    let cleanups = Rc::new(Cell::new(0));
    (Headless::with(canvas(8, 8), |_| Ok(Ending { at_tick_two, cleanups: cleanups.clone() })).unwrap(), cleanups)
}

#[test]
fn quit_ends_the_game_after_its_tick_and_cleanup_runs_once() {
    let (mut game, cleanups) = ending(|ctx| {
        ctx.quit();
        Ok(())
    });
    game.step(100).unwrap();
    assert_eq!((game.ticks(), game.has_quit(), cleanups.get()), (3, true, 0));
    game.finish().unwrap();
    assert_eq!(cleanups.get(), 1);
}

#[test]
fn an_error_from_update_ends_the_game_and_cleanup_runs_once() {
    let (mut game, cleanups) = ending(|_| Err("out of cheese".into()));
    assert_eq!(format!("{:?}", game.step(100).unwrap_err()), "out of cheese");
    game.step(100).unwrap();
    assert_eq!(game.ticks(), 3);
    drop(game);
    assert_eq!(cleanups.get(), 1);
}

#[test]
fn cleanup_runs_once_when_update_panics() {
    let (mut game, cleanups) = ending(|_| panic!("on purpose"));
    assert!(catch_unwind(AssertUnwindSafe(move || game.step(100))).is_err());
    assert_eq!(cleanups.get(), 1);
}

#[test]
fn an_error_of_ours_comes_through_init_as_itself_and_lists_the_places_tried() {
    let error = Headless::<Ending>::new(canvas(8, 8)).unwrap_err();
    assert!(matches!(error, Error::NotFound { .. }));
    let package = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("assets").join("no/such.png");
    assert!(error.to_string().contains(&*package.to_string_lossy()), "{error}");
}

#[test]
fn the_close_button_quits_unless_the_game_wants_to_be_asked() {
    let mut plain = scene(canvas(8, 8), (), |_, _| {}, |_, _, _| {});
    plain.request_close();
    assert!(plain.has_quit());

    let update = |asked: &mut u32, ctx: &mut Context| {
        ctx.set_ask_before_close(true);
        *asked += u32::from(ctx.input().close_requested());
    };
    let mut asking = scene(canvas(8, 8), 0, update, |_, _, _| {});
    asking.step(1).unwrap();
    asking.request_close();
    asking.step(5).unwrap();
    assert_eq!((asking.app().state, asking.has_quit()), (1, false));
}
