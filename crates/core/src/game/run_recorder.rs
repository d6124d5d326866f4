//! Writes a run down as it goes, and holds a replay to what was written.

use std::collections::HashSet;
use std::sync::Arc;

use super::Config;
use super::replay::Replay;
use super::setup::RunSetup;
use crate::assets::Assets;
use crate::error::Error;
use crate::input::Witness;
use crate::replay::{Fingerprint, Recorder, Setup, TickInput};

pub(super) struct RunRecorder {
    file: Option<Arc<Recorder>>,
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

impl RunRecorder {
    /// `None` for an ordinary run.
    pub(super) fn open(config: &Config, setup: &RunSetup, assets: &Assets) -> Result<Option<Self>, Error> {
        if !setup.is_compared() {
            return Ok(None);
        }
        let witness = (setup.record.is_some() || setup.local_player.is_some()).then(Witness::new);
        let create =
            |(path, witness)| Recorder::create(path, &stored_setup(config, setup), witness, config.seats.key_codes());
        let recorder = setup.record.as_deref().zip(witness).map(create).transpose()?.map(Arc::new);
        if let Some((recorder, greetings)) = recorder.as_ref().zip(setup.greetings.as_ref()) {
            recorder.note_match(greetings);
        }
        Ok(Some(Self {
            file: recorder,
            witness,
            is_started: false,
            assets: assets.clone(),
            known_assets: HashSet::new(),
            unshared_assets: setup.local_player.map(|_| Vec::new()),
            written: 0,
            valid: 0,
            position: 0,
        }))
    }

    pub(super) fn file(&self) -> Option<Arc<Recorder>> {
        self.file.clone()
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
        self.file.as_deref().map_or(Ok(()), Recorder::start)
    }

    /// The input is written before the tick runs, so that a tick that panics or hangs is in the file.
    pub(super) fn begin_tick(&mut self, input: &TickInput, replay: Option<&mut Replay>) -> Result<(), Error> {
        self.start(replay)?;
        if self.position == self.valid {
            self.cut_off_future()?;
            if let Some(file) = &self.file {
                file.begin_tick(input);
            }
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
        self.file.as_ref().map_or(Ok(()), |recorder| recorder.end_tick(fingerprint))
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
        self.file.as_ref().map_or(Ok(()), |recorder| recorder.keep_only(self.valid))
    }

    pub(super) fn take_unshared_assets(&mut self) -> Vec<(String, u32)> {
        self.note_assets(None);
        self.unshared_assets.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// Hands all so far to the system, in case the process ends without unwinding.
    pub(super) fn flush(&self) {
        if let Some(file) = &self.file {
            file.flush();
        }
    }

    pub(super) fn finish(&mut self, replay: Option<&mut Replay>) -> Result<(), Error> {
        self.note_assets(replay);
        if self.position < self.written {
            self.valid = self.position;
            self.cut_off_future()?;
        }
        self.file.take().map_or(Ok(()), |recorder| recorder.finish())
    }

    pub(super) fn note_assets(&mut self, mut replay: Option<&mut Replay>) {
        for (path, crcs) in self.assets.take_reads() {
            let crc = crcs.portable;
            if !self.known_assets.insert((path.clone(), crc)) {
                continue;
            }
            if let Some(file) = &self.file {
                file.note_asset(&path, crc);
            }
            if let Some(replay) = &mut replay {
                replay.compare_asset(&path, crcs);
            }
            if let Some(unshared) = &mut self.unshared_assets {
                unshared.push((path, crc));
            }
        }
    }
}

/// After a panic, the files that were read last are the most telling.
impl Drop for RunRecorder {
    fn drop(&mut self) {
        self.note_assets(None);
    }
}

fn stored_setup(config: &Config, setup: &RunSetup) -> Setup {
    Setup {
        game: config.game.clone(),
        seed: setup.seed,
        size: setup.size.into(),
        tick_rate: setup.tick_rate,
        options: setup.options.iter().map(|option| (option.name.clone(), option.value.clone())).collect(),
    }
}
