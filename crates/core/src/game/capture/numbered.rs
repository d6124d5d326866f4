//! A film as numbered PNGs and a WAV: `run.png` gives `run-00000.png` and those after it, and `run-sound.wav`.

use std::path::{Path, PathBuf};

use kira::Frame;

use super::output::Output;
use super::workshop::{SOUND, Workshop};
use crate::error::Error;
use crate::picture::Image;

pub(super) struct Numbered {
    workshop: Workshop,
    frames: u64,
}

impl Numbered {
    pub(super) fn new(path: &Path) -> Result<Self, Error> {
        Ok(Self { workshop: Workshop::new(path)?, frames: 0 })
    }

    fn path_of(&self, part: &str) -> PathBuf {
        let mut name = self.workshop.film.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{part}"));
        self.workshop.film.with_file_name(name)
    }

    fn path_of_frame(&self, index: u64) -> PathBuf {
        self.path_of(&format!("{index:05}.png"))
    }
}

impl Output for Numbered {
    fn add_frame(&mut self, frame: &Image) -> Result<(), Error> {
        frame.save(self.path_of_frame(self.frames))?;
        self.frames += 1;
        Ok(())
    }

    fn add_sound(&mut self, samples: &[Frame]) -> Result<(), Error> {
        self.workshop.add_sound(samples)
    }

    fn finish(mut self: Box<Self>) -> Result<(), Error> {
        if self.frames == 0 {
            return Err(Error::invalid("a film needs at least one frame"));
        }
        // The last frames of a longer film under this name would be taken for a part of this one.
        let sound = self.path_of(SOUND);
        if sound.is_file() {
            for stale in (self.frames..).map(|index| self.path_of_frame(index)).take_while(|path| path.is_file()) {
                std::fs::remove_file(&stale).map_err(|source| Error::io(&stale, source))?;
            }
        }
        self.workshop.finish_sound()?;
        self.workshop.deliver(SOUND, &sound)
    }
}
