//! Recording and replaying, as the driver sees them: a step before each tick and a step after it.

mod replay;

use std::collections::HashSet;
use std::path::Path;

use replay::Replay;

use super::{Config, Context};
use crate::assets::Assets;
use crate::error::Error;
use crate::input::{Change, Input, Latch};
use crate::replay::{Fingerprint, Recorder, Setup};

/// A run that is being recorded, replayed, or both.
pub(super) struct Tape {
    replay: Option<Replay>,
    recorder: Option<Recorder>,
    is_started: bool,
    assets: Option<Assets>,
    known_assets: HashSet<(String, u32)>,
}

impl Tape {
    /// `None` for an ordinary run. A replay puts its own seed, size, rate and options into `config`.
    pub(super) fn open(config: &mut Config) -> Result<Option<Self>, Error> {
        match (&config.replay, &config.record) {
            (None, None) => return Ok(None),
            (Some(read), Some(written)) if is_same_file(read, written) => {
                let cause = format!("{}: recording there would replace the file that is replayed", written.display());
                return Err(Error::Usage { cause });
            }
            _ => config.hot_reload = false,
        }
        let replay = config.replay.clone().map(|path| Replay::open(&path, config)).transpose()?;
        let recorder = config.record.as_ref().map(|path| Recorder::create(path, &setup(config))).transpose()?;
        Ok(Some(Self { replay, recorder, is_started: false, assets: None, known_assets: HashSet::new() }))
    }

    /// Follows what `assets` and its later clones read.
    pub(super) fn watch(&mut self, assets: &mut Assets) {
        assets.keep_journal();
        self.assets = Some(assets.clone());
    }

    /// Replaces any old recording with this one. The first tick does this, if nothing has.
    pub(super) fn start(&mut self) -> Result<(), Error> {
        if std::mem::replace(&mut self.is_started, true) {
            return Ok(());
        }
        self.note_assets();
        self.recorder.as_ref().map_or(Ok(()), Recorder::start)
    }

    pub(super) fn ticks_left(&self) -> u64 {
        self.replay.as_ref().map_or(0, Replay::ticks_left)
    }

    /// Puts into `changes` what the tick after `input` sees: from the replay while it lasts, then from the player.
    pub(super) fn before_tick(
        &mut self,
        latch: &mut Latch,
        input: &Input,
        changes: &mut Vec<Change>,
    ) -> Result<(), Error> {
        self.start()?;
        match self.replay.as_mut().map(|replay| replay.feed(latch, input, changes)) {
            Some(true) => {}
            Some(false) => self.replay = None,
            None => latch.take(input, changes),
        }
        self.recorder.iter().for_each(|recorder| recorder.begin_tick(changes));
        Ok(())
    }

    pub(super) fn after_tick(&mut self, ctx: &Context, checksum: Option<u64>) -> Result<(), Error> {
        self.note_assets();
        let fingerprint = checksum.map(Fingerprint::of);
        self.recorder.as_ref().map_or(Ok(()), |recorder| recorder.end_tick(fingerprint))?;
        self.replay.as_ref().map_or(Ok(()), |replay| replay.check(ctx, fingerprint))
    }

    pub(super) fn finish(&mut self) -> Result<(), Error> {
        self.note_assets();
        self.recorder.take().map_or(Ok(()), |recorder| recorder.finish())
    }

    fn note_assets(&mut self) {
        for read in self.assets.iter().flat_map(Assets::take_journal) {
            if self.known_assets.insert(read.clone()) {
                let (path, crc) = read;
                self.recorder.iter().for_each(|recorder| recorder.note_asset(&path, crc));
                self.replay.iter_mut().for_each(|replay| replay.compare_asset(&path, crc));
            }
        }
    }
}

/// After a panic or a failed `init`, the files that were read last are the most telling.
impl Drop for Tape {
    fn drop(&mut self) {
        self.note_assets();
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
