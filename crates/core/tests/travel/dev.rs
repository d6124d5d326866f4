//! A run under `truetick dev`, with no window.

use std::path::Path;

use truetick::host::{Driver, Launch, NoDevices};
use truetick::prelude::*;

/// It walks while Right is held, and counts its visits.
#[derive(Clone)]
struct Walker {
    speed: u32,
    place: u32,
}

impl App for Walker {
    fn init(_: &mut Context) -> AppResult<Self> {
        Ok(Self { speed: 1, place: 0 })
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        self.place += self.speed * u32::from(ctx.input().held(Key::Right));
        if self.speed == 0 && ctx.tick().index() == 3 { Err("it is stuck".into()) } else { Ok(()) }
    }

    fn render(&self, _: &mut Frame, _: Alpha) {}

    fn cleanup(&mut self, ctx: &mut Context) {
        ctx.save("place", &self.place).unwrap();
    }

    fn state(&self) -> impl serde::Serialize {
        self.place
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }
}

fn build(folder: &Path, speed: u32) -> Result<Driver<NoDevices>, Error> {
    let config = Config::new("Walker").save_dir(folder.join("saves"));
    let mut launch = Launch::new(config, move |_| Ok(Walker { speed, place: 0 }));
    launch.read_flags(Vec::new)?;
    launch.develop(folder.into())?;
    let mut driver = launch.start()?;
    driver.resume_at(None, || false)?;
    Ok(driver)
}

fn walk(driver: &mut Driver<NoDevices>, is_walking: bool, ticks: u32) {
    driver.latch().set_button(Key::Right.into(), 0, is_walking);
    (0..ticks).for_each(|_| assert!(driver.step().unwrap()));
}

fn stop(mut driver: Driver<NoDevices>) -> (u64, Json) {
    driver.make_way();
    (driver.ticks(), driver.state().unwrap().unwrap())
}

#[test]
fn each_build_goes_on_from_the_last_even_after_a_rewind_or_one_that_failed_on_the_way() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = build(folder.path(), 1).unwrap();
    walk(&mut game, true, 100);
    assert_eq!(stop(game), (100, 100.into()));

    let mut game = build(folder.path(), 2).unwrap();
    walk(&mut game, false, 10);
    // This goes back into what was replayed, and the player still has the keys.
    game.seek(40, || false).unwrap();
    walk(&mut game, false, 30);
    assert_eq!(stop(game), (70, 80.into()));
    assert!(!folder.path().join("saves/place.json").exists());

    assert!(build(folder.path(), 0).is_err());
    let mut game = build(folder.path(), 3).unwrap();
    assert_eq!(game.ticks(), 70);
    walk(&mut game, true, 1);
    game.finish().unwrap();
    assert_eq!(std::fs::read_to_string(folder.path().join("saves/place.json")).unwrap().trim(), "123");
}
