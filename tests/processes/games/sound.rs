//! A game for the tests with a sound device. It plays one loop on each side.
#![allow(dead_code)]

use truetick::prelude::*;

pub struct Jukebox;

impl App for Jukebox {
    fn init(ctx: &mut Context) -> AppResult<Self> {
        let song = Music::from_bytes(test_support::sounds::SONG)?;
        let song = song.with_loop(Time::from_millis(250)..Time::from_millis(1250))?;
        ctx.set_bus_volume(Bus::MUSIC, 0.7, Time::ZERO);
        ctx.set_bus_low_pass(Bus::MUSIC, 3000.0, Time::ZERO);
        ctx.play(Play::music(&song).pan(-1.0));

        let mut rng = Rng::new(1);
        let hiss = Sound::from_mono(24_000, (0..24_000).map(|_| rng.range(-0.3..0.3)))?;
        ctx.play(Play::new(&hiss).looping(true).pan(1.0));
        Ok(Self)
    }

    fn update(&mut self, _: &mut Context) -> AppResult {
        Ok(())
    }

    fn render(&self, _: &mut Frame, _: Alpha) {}
}

fn main() -> Result<(), Error> {
    run::<Jukebox>(Config::new("Jukebox").size(64, 64))
}
