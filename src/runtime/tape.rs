//! Writes a run down as it goes, and holds a replay to what was written.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use super::Config;
use super::feed::Replay;
use crate::assets::Assets;
use crate::error::Error;
use crate::input::Witness;
use crate::platform::fs;
use crate::replay::{Fingerprint, Recorder, Setup, TickInput};

/// A run has one if it is recorded, replayed, or a match.
pub(super) struct Tape {
    recorder: Option<Arc<Recorder>>,
    /// Only where input leaves the machine.
    witness: Option<&'static Witness>,
    is_started: bool,
    /// The game's loader, which keeps a log of the files that it reads.
    assets: Assets,
    known_assets: HashSet<(String, u32)>,
    /// Those that the other machines of a match have not been told of.
    unshared_assets: Option<Vec<(String, u32)>>,
    /// How many ticks the file holds.
    written: u64,
    /// How many of those still stand. The others are of a future that was undone.
    valid: u64,
    /// The number of the next tick.
    position: u64,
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
        let witness = (config.record.is_some() || config.local_player.is_some()).then(Witness::new);
        let create = |(path, witness)| Recorder::create(path, &setup(config), witness, config.seats.key_codes());
        let recorder = config.record.as_deref().zip(witness).map(create).transpose()?.map(Arc::new);
        if let Some((recorder, greetings)) = recorder.as_ref().zip(config.greetings.as_ref()) {
            recorder.note_match(greetings);
        }
        Ok(Some(Self {
            recorder,
            witness,
            is_started: false,
            assets: assets.clone(),
            known_assets: HashSet::new(),
            unshared_assets: config.local_player.map(|_| Vec::new()),
            written: 0,
            valid: 0,
            position: 0,
        }))
    }

    pub(super) fn recorder(&self) -> Option<Arc<Recorder>> {
        self.recorder.clone()
    }

    pub(super) fn witness(&self) -> Option<&'static Witness> {
        self.witness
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
        if self.position == self.valid {
            self.cut_off_future()?;
            self.recorder.iter().for_each(|recorder| recorder.begin_tick(input));
            self.written += 1;
        }
        self.position += 1;
        Ok(())
    }

    pub(super) fn end_tick(
        &mut self,
        fingerprint: Option<Fingerprint>,
        replay: Option<&mut Replay>,
    ) -> Result<(), Error> {
        self.note_assets(replay);
        if self.position <= self.valid {
            return Ok(());
        }
        self.valid = self.position;
        self.recorder.as_ref().map_or(Ok(()), |recorder| recorder.end_tick(fingerprint))
    }

    /// The game has gone to the state after that many `ticks`. Those that run again are not written again.
    pub(super) fn go_to(&mut self, ticks: u64) {
        self.position = ticks;
    }

    /// The ticks after the first `ticks` will be new ones. The file is cut when the first of them comes.
    pub(super) fn forget_after(&mut self, ticks: u64) {
        self.valid = self.valid.min(ticks);
    }

    fn cut_off_future(&mut self) -> Result<(), Error> {
        if std::mem::replace(&mut self.written, self.valid) == self.valid {
            return Ok(());
        }
        self.recorder.as_ref().map_or(Ok(()), |recorder| recorder.keep_only(self.valid))
    }

    #[cfg(feature = "net")]
    pub(super) fn take_unshared_assets(&mut self) -> Vec<(String, u32)> {
        self.note_assets(None);
        self.unshared_assets.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// Hands all so far to the system, in case the process ends without unwinding.
    pub(super) fn flush(&self) {
        self.recorder.iter().for_each(|recorder| recorder.flush());
    }

    pub(super) fn finish(&mut self, replay: Option<&mut Replay>) -> Result<(), Error> {
        self.note_assets(replay);
        if self.position < self.written {
            self.valid = self.position;
            self.cut_off_future()?;
        }
        self.recorder.take().map_or(Ok(()), |recorder| recorder.finish())
    }

    pub(super) fn note_assets(&mut self, mut replay: Option<&mut Replay>) {
        for read in self.assets.take_reads() {
            if self.known_assets.insert(read.clone()) {
                self.unshared_assets.iter_mut().for_each(|unshared| unshared.push(read.clone()));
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
        game: config.game.clone(),
        seed: config.seed.unwrap_or(0),
        size: config.size.into(),
        tick_rate: config.tick_rate,
        options: config.options.iter().map(|option| (option.name.clone(), option.value.clone())).collect(),
    }
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    fs::canonicalize(one).is_ok_and(|one| fs::canonicalize(other).is_ok_and(|other| one == other))
}
