//! A hidden folder beside a film, which holds its sound and its other parts until they are whole.

use std::fs::File;
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

use hound::{SampleFormat, WavSpec, WavWriter};
use kira::Frame;
use tempfile::TempDir;

use super::SAMPLE_RATE;
use crate::error::Error;
use crate::limits::Limit;

pub(super) const SOUND: &str = "sound.wav";
/// A WAV file counts its bytes in 32 bits.
const SECONDS: Limit = Limit::new(6 * 60 * 60, "seconds in one film");

/// Dropping it removes the folder.
pub(super) struct Workshop {
    /// The name that the user gave, which errors show.
    pub(super) film: PathBuf,
    sound: Option<WavWriter<BufWriter<File>>>,
    folder: TempDir,
}

impl Workshop {
    pub(super) fn new(film: &Path) -> Result<Self, Error> {
        let folder = TempDir::new_in(film.with_file_name(".")).map_err(|source| Error::io(film, source))?;
        let spec =
            WavSpec { channels: 2, sample_rate: SAMPLE_RATE, bits_per_sample: 16, sample_format: SampleFormat::Int };
        let sound = WavWriter::create(folder.path().join(SOUND), spec).map_err(|cause| failure(film, cause))?;
        Ok(Self { film: film.to_owned(), sound: Some(sound), folder })
    }

    pub(super) fn path(&self) -> &Path {
        self.folder.path()
    }

    pub(super) fn add_sound(&mut self, samples: &[Frame]) -> Result<(), Error> {
        let Some(sound) = &mut self.sound else { return Ok(()) };
        let seconds = u64::from(sound.duration() / SAMPLE_RATE);
        SECONDS.check(seconds).map_err(|cause| Error::invalid(format!("{}: {cause}", self.film.display())))?;
        let mut writer = sound.get_i16_writer(2 * samples.len() as u32);
        for sample in samples.iter().flat_map(|frame| [frame.left, frame.right]) {
            writer.write_sample((sample * 32_768.0).round() as i16);
        }
        writer.flush().map_err(|cause| failure(&self.film, cause))
    }

    pub(super) fn finish_sound(&mut self) -> Result<(), Error> {
        self.sound.take().map_or(Ok(()), WavWriter::finalize).map_err(|cause| failure(&self.film, cause))
    }

    /// Moves a finished `part` out of the folder.
    pub(super) fn deliver(&self, part: &str, to: &Path) -> Result<(), Error> {
        std::fs::rename(self.path().join(part), to).map_err(|source| Error::io(to, source))
    }
}

fn failure(film: &Path, cause: hound::Error) -> Error {
    match cause {
        hound::Error::IoError(source) => Error::io(film, source),
        other => Error::io(film, io::Error::other(other)),
    }
}
