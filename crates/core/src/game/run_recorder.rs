//! Writes a run down as it goes, and holds a replay to what was written.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use super::Config;
use super::crash::CrashWatch;
use super::replay::Replay;
use super::setup::RunSetup;
use crate::assets::Assets;
use crate::error::Error;
use crate::input::Witness;
use crate::replay::{Fingerprint, Recorder, Setup, TickInput};

pub(super) struct RunRecorder {
    file: Option<Arc<Recorder>>,
    /// There is one with each recording.
    crashes: Option<CrashWatch>,
    /// The recording is only kept in memory, in case the game crashes.
    is_in_memory: bool,
    /// Whether each tick has a checksum, and not one in each second.
    is_compared: bool,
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
    /// `None` for a run that has no `crash_folder`, and that nothing is compared with.
    pub(super) fn open(
        config: &Config,
        setup: &RunSetup,
        assets: &Assets,
        crash_folder: Option<PathBuf>,
    ) -> Result<Option<Self>, Error> {
        let is_recorded = setup.record.is_some() || crash_folder.is_some();
        if !is_recorded && !setup.is_compared() {
            return Ok(None);
        }
        let witness = (is_recorded || setup.is_live_match).then(Witness::new);
        let create = |witness| {
            Recorder::create(setup.record.as_deref(), &stored_setup(config, setup), witness, config.seats.key_codes())
        };
        let recorder = witness.filter(|_| is_recorded).map(create).transpose()?.map(Arc::new);
        if let Some((recorder, greetings)) = recorder.as_ref().zip(setup.greetings.as_ref()) {
            recorder.note_match(greetings);
        }
        Ok(Some(Self {
            crashes: recorder.clone().map(|recorder| CrashWatch::new(recorder, crash_folder, config.game.clone())),
            is_in_memory: setup.record.is_none(),
            is_compared: setup.is_compared(),
            file: recorder,
            witness,
            is_started: false,
            assets: assets.clone(),
            known_assets: HashSet::new(),
            unshared_assets: setup.is_live_match.then(Vec::new),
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
        self.file.as_deref().filter(|_| !self.is_in_memory).map_or(Ok(()), Recorder::start)
    }

    /// The input is written before the tick runs, so that a tick that panics or hangs is in the file.
    pub(super) fn begin_tick(&mut self, input: &TickInput, replay: Option<&mut Replay>) -> Result<(), Error> {
        self.start(replay)?;
        self.go_on();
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

    /// Whether the tick that makes that many `ticks` at that `rate` needs a checksum.
    pub(super) fn wants_checksum(&self, ticks: u64, rate: u32) -> bool {
        self.is_compared || ticks.is_multiple_of(rate.into())
    }

    /// The game has ended with `error`.
    pub(super) fn note_error(&mut self, error: &Error) {
        self.note_assets(None);
        if let Some(crashes) = self.crashes.take() {
            crashes.note_error(&error.to_string());
        }
    }

    /// Any panic so far has been caught.
    fn go_on(&self) {
        if let Some(crashes) = &self.crashes {
            crashes.go_on();
        }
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
        self.go_on();
        self.crashes = None;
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

pub(super) fn stored_setup(config: &Config, setup: &RunSetup) -> Setup {
    Setup {
        game: config.game.clone(),
        seed: setup.seed,
        size: setup.size.into(),
        tick_rate: setup.tick_rate,
        options: setup.options.iter().map(|option| (option.name.clone(), option.value.clone())).collect(),
    }
}
