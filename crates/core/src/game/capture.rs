//! A run as a GIF. Its frames are taken by game time, so it plays at the right speed however fast the run went.

use super::{Config, Context};
use crate::error::Error;
use crate::picture::{GifWriter, Image};
use crate::time::{Alpha, Time};

/// A GIF counts hundredths of a second, so 25 frames a second are evenly spaced in it.
const FRAME_TIME: Time = Time::from_millis(40);

pub(super) struct Capture {
    gif: GifWriter,
    next: Time,
}

impl Capture {
    pub(super) fn start(config: &Config) -> Result<Option<Self>, Error> {
        let Some(path) = &config.launch.capture else { return Ok(None) };
        Ok(Some(Self { gif: GifWriter::new(path)?, next: Time::ZERO }))
    }

    /// Adds the frames that start inside the tick that has just run.
    pub(super) fn add_frames(
        &mut self,
        ctx: &Context,
        mut picture: impl FnMut(Alpha) -> Result<Image, Error>,
    ) -> Result<(), Error> {
        while self.next < ctx.time() {
            let fraction = 1.0 - (ctx.time() - self.next).as_secs_f64() / ctx.tick().dt().as_secs_f64();
            self.gif.push(&picture(Alpha::new(ctx.tick(), fraction as f32))?, FRAME_TIME)?;
            self.next += FRAME_TIME;
        }
        Ok(())
    }

    /// The game has jumped to that `time`, and the GIF goes on from there.
    pub(super) fn go_to(&mut self, time: Time) {
        self.next = time;
    }

    pub(super) fn finish(self) -> Result<(), Error> {
        self.gif.finish()
    }
}
