//! `--check`, on games that each have one fault from tick 7 on.

use std::cell::Cell;
use std::collections::HashSet;
use std::rc::Rc;
use std::time::Instant;

use truetick::prelude::*;

use crate::game::{config, play, start};

#[derive(Clone)]
struct Flawed {
    fault: String,
    sum: u64,
    shared: Rc<Cell<u64>>,
    set: HashSet<u32>,
    forgotten: u64,
    started: Instant,
}

impl App for Flawed {
    fn init(ctx: &mut Context) -> AppResult<Self> {
        let (fault, set) = (ctx.option("fault")?, (0..100).collect());
        Ok(Self { fault, sum: 0, shared: Rc::default(), set, forgotten: 1, started: Instant::now() })
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        self.sum = match self.fault.as_str() {
            _ if ctx.tick().index() < 7 => ctx.rng().u64(),
            "shared" => self.shared.replace(self.shared.get() + 1),
            "order" => Checksum::new().with_all(&self.set).get(),
            "forgotten" => self.forgotten,
            "clock" => self.started.elapsed().as_nanos() as u64,
            _ => ctx.rng().u64(),
        };
        Ok(())
    }

    fn render(&self, _: &mut Frame, _: Alpha) {}

    fn snapshot(&self) -> Option<Self> {
        (self.fault != "no snapshot").then(|| Self { forgotten: 0, ..self.clone() })
    }

    fn checksum(&self) -> Option<u64> {
        (self.fault != "no checksum").then_some(self.sum)
    }
}

fn check(fault: &str) -> Result<(), Error> {
    Headless::<Flawed>::new(Config::new("Flawed").option("fault", fault, "").with_args_from(["--check"]))?.step(50)
}

#[test]
fn it_names_the_first_tick_of_each_fault_and_what_to_look_for() {
    check("none").unwrap();
    for (fault, hint) in
        [("shared", "Rc<Cell>"), ("order", "HashSet"), ("forgotten", "leaves out"), ("clock", "wall clock")]
    {
        let error = check(fault).unwrap_err();
        assert!(matches!(error, Error::Desync { tick: 7, .. }) && error.to_string().contains(hint), "{fault}: {error}");
    }
}

#[test]
fn it_says_what_the_game_lacks() {
    assert!(check("no snapshot").unwrap_err().to_string().contains("App::snapshot"));
    assert!(check("no checksum").unwrap_err().to_string().contains("App::checksum"));
}

#[test]
fn a_sound_game_plays_saves_and_sounds_as_it_does_unchecked() {
    let [plain, checked] = [&[][..], &["--check"]].map(|flags| {
        let (folder, rng) = (tempfile::tempdir().unwrap(), &mut Rng::new(3));
        let mut game = start(config().save_dir(folder.path()).with_args_from(flags));
        (0..150).for_each(|_| play(&mut game, (rng.u32() & rng.u32()) as u8));
        (game.app().sum, game.sounds().len())
    });
    assert_eq!(plain, checked);
}
