//! A game for the tests with a sound device. On the left a song's level rises with its place, and the right has a steady one.
#![allow(dead_code)]

use truetick::prelude::*;

pub struct Jukebox;

impl App for Jukebox {
    fn init(ctx: &mut Context) -> AppResult<Self> {
        let ramp: Vec<u8> =
            (0..30_000).flat_map(|index| [index as f32 / 48_000.0, 0.0]).flat_map(f32::to_le_bytes).collect();
        let song = Music::from_bytes(&test_support::sounds::wav(3, 2, 24_000, 32, &ramp))?;
        let song = song.with_loop(Time::from_millis(250)..Time::from_millis(1250))?;
        ctx.set_bus_volume(Bus::MUSIC, 0.7, Time::ZERO);
        ctx.set_bus_low_pass(Bus::MUSIC, 3000.0, Time::ZERO);
        ctx.play(&song);
        ctx.play(Play::new(&Sound::from_stereo(24_000, [[0.0, 0.2]; 1000])?).looping(true));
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
