//! A film as a GIF, which has no sound.

use std::path::Path;

use kira::Frame;

use super::output::Output;
use crate::error::Error;
use crate::picture::{GifWriter, Image};
use crate::time::Time;

pub(super) struct Gif {
    writer: GifWriter,
    frame_time: Time,
}

impl Gif {
    pub(super) fn new(path: &Path, fps: f64) -> Result<Self, Error> {
        Ok(Self { writer: GifWriter::new(path)?, frame_time: Time::from_secs_f64(fps.recip()) })
    }
}

impl Output for Gif {
    fn has_sound(&self) -> bool {
        false
    }

    fn add_frame(&mut self, frame: &Image) -> Result<(), Error> {
        self.writer.push(frame, self.frame_time)
    }

    fn add_sound(&mut self, _: &[Frame]) -> Result<(), Error> {
        Ok(())
    }

    fn finish(self: Box<Self>) -> Result<(), Error> {
        self.writer.finish()
    }
}
