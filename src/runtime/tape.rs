//! Writes a run down as it goes, and holds a replay to what was written.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use super::Config;
use super::feed::Replay;
use crate::assets::Assets;
use crate::error::Error;
use crate::replay::{Fingerprint, Recorder, Setup, TickInput};

/// A run has one if it is recorded, replayed, or both.
pub(super) struct Tape {
    recorder: Option<Arc<Recorder>>,
    is_started: bool,
    /// The game's loader, which keeps a log of the files that it reads.
    assets: Assets,
    known_assets: HashSet<(String, u32)>,
}

/// Opens the recording that `config` names, and puts its seed, size, rate and options into `config`.
pub(super) fn open_replay(config: &mut Config) -> Result<Option<Replay>, Error> {
    let Some(path) = config.replay.clone() else { return Ok(None) };
    if let Some(written) = config.record.as_ref().filter(|written| is_same_file(&path, written)) {
        let cause = format!("{}: recording there would replace the file that is replayed", written.display());
        return Err(Error::Usage { cause });
    }
    Replay::open(&path, config).map(Some)
}

impl Tape {
    /// `None` for an ordinary run.
    pub(super) fn open(config: &Config, assets: &Assets) -> Result<Option<Self>, Error> {
        if !config.is_taped() {
            return Ok(None);
        }
        let recorder =
            config.record.as_ref().map(|path| Recorder::create(path, &setup(config)).map(Arc::new)).transpose()?;
        Ok(Some(Self { recorder, is_started: false, assets: assets.clone(), known_assets: HashSet::new() }))
    }

    pub(super) fn recorder(&self) -> Option<Arc<Recorder>> {
        self.recorder.clone()
    }

    /// Replaces any old recording with this one. Only the first call does anything.
    pub(super) fn start(&mut self, replay: Option<&mut Replay>) -> Result<(), Error> {
        if std::mem::replace(&mut self.is_started, true) {
            return Ok(());
        }
        self.note_assets(replay);
        self.recorder.as_deref().map_or(Ok(()), Recorder::start)
    }

    /// The input is written before the tick runs, so that a tick that panics or hangs is in the file.
    pub(super) fn begin_tick(&mut self, input: &TickInput, replay: Option<&mut Replay>) -> Result<(), Error> {
        self.start(replay)?;
        self.recorder.iter().for_each(|recorder| recorder.begin_tick(input));
        Ok(())
    }

    pub(super) fn end_tick(
        &mut self,
        fingerprint: Option<Fingerprint>,
        replay: Option<&mut Replay>,
    ) -> Result<(), Error> {
        self.note_assets(replay);
        self.recorder.as_ref().map_or(Ok(()), |recorder| recorder.end_tick(fingerprint))
    }

    /// Hands all so far to the system, in case the process ends without unwinding.
    pub(super) fn flush(&self) {
        self.recorder.iter().for_each(|recorder| recorder.flush());
    }

    pub(super) fn finish(&mut self, replay: Option<&mut Replay>) -> Result<(), Error> {
        self.note_assets(replay);
        self.recorder.take().map_or(Ok(()), |recorder| recorder.finish())
    }

    pub(super) fn note_assets(&mut self, mut replay: Option<&mut Replay>) {
        for read in self.assets.take_reads() {
            if self.known_assets.insert(read.clone()) {
                let (path, crc) = read;
                self.recorder.iter().for_each(|recorder| recorder.note_asset(&path, crc));
                replay.iter_mut().for_each(|replay| replay.compare_asset(&path, crc));
            }
        }
    }
}

/// After a panic, the files that were read last are the most telling.
impl Drop for Tape {
    fn drop(&mut self) {
        self.note_assets(None);
    }
}

fn setup(config: &Config) -> Setup {
    Setup {
        title: config.title.clone(),
        seed: config.seed.unwrap_or(0),
        size: config.size.into(),
        tick_rate: config.tick_rate,
        options: config.options.iter().map(|option| (option.name.clone(), option.value.clone())).collect(),
    }
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}
