//! Plays a recording into a game, and notices when the game goes another way.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::Config;
use super::config::check_size;
use super::setup::RunSetup;
use crate::assets::Assets;
use crate::assets::read_log::Crcs;
use crate::error::Error;
use crate::platform::fs;
use crate::replay::{Fingerprint, Position, RecordedSaves, Recording, TickInput};
use crate::saved::ELSEWHERE;
use crate::time::Tick;

const MISSING: &str = "is missing";
/// How many missing files are named.
const MOST_NAMED: usize = 50;

pub(super) struct Replay {
    recording: Recording,
    place: Bookmark,
    /// How each file differs from the recording, by its path.
    changed_assets: BTreeMap<String, &'static str>,
    tolerates_differences: bool,
    has_differed: bool,
    /// It is the way to the present under `truetick dev`, where changed files are no news.
    is_dev: bool,
    /// The player has taken over at some time, and may have gone back since.
    was_played_on: bool,
    /// How many ticks at its end the player has undone.
    undone: u64,
}

/// How far a replay has come.
#[derive(Clone, Copy)]
pub(super) struct Bookmark {
    position: Position,
    ticks_left: u64,
    /// What the recording has for the newest tick.
    expected: Option<Fingerprint>,
    has_handed_over: bool,
}

impl Replay {
    /// Opens the recording that `setup` names, if it names one, and makes `setup` what the recorded game had.
    pub(super) fn open(config: &Config, setup: &mut RunSetup) -> Result<Option<Self>, Error> {
        let Some(path) = &setup.replay.clone() else { return Ok(None) };
        if let Some(written) = setup.record.as_ref().filter(|written| is_same_file(path, written)) {
            let cause = format!("{}: recording there would replace the file that is replayed", written.display());
            return Err(Error::Usage { cause });
        }
        let recording = Recording::open(path)?;
        let (recorded, own) = (recording.game(), &config.game);
        if !recorded.is_same_game(own) {
            let cause = format!("it is a recording of another game, {:?}; this is {:?}", recorded.id(), own.id());
            return Err(Error::bad_file(path, "the setup", cause));
        }
        if recorded.version() != own.version() {
            log::warn!("{}: version {:?} made it; this is {:?}", path.display(), recorded.version(), own.version());
        }
        setup.seed = recording.seed();
        setup.size = recording.size().into();
        setup.tick_rate = recording.tick_rate();
        setup.greetings = recording.recorded_greetings().cloned();
        check_size("canvas", setup.size).map_err(|cause| Error::bad_file(path, "the setup", cause))?;
        for (name, value) in recording.options() {
            match setup.options.iter_mut().find(|option| option.name == name) {
                Some(option) => value.clone_into(&mut option.value),
                None => log::warn!("{}: the game no longer has the option {name:?}", path.display()),
            }
        }
        let (position, ticks_left) = (recording.start(), recording.ticks());
        if let Some(tick) = config.launch.seek.filter(|&tick| tick > ticks_left && !setup.is_dev) {
            let cause = format!("--seek {tick} is past the end of {}, which has {ticks_left} ticks", path.display());
            return Err(Error::Usage { cause });
        }
        if !recording.is_complete() && recording.crash().is_none() {
            log::warn!("{}: the recording was cut short; its {ticks_left} ticks are replayed", path.display());
        }
        if recording.has_unknown_records() {
            log::warn!("{}: a newer truetick made it; records that this one does not know are skipped", path.display());
        }
        let place = Bookmark { position, ticks_left, expected: None, has_handed_over: false };
        let tolerates_differences = config.launch.tolerates_differences;
        Ok(Some(Self {
            recording,
            place,
            changed_assets: BTreeMap::new(),
            tolerates_differences,
            has_differed: false,
            is_dev: setup.is_dev,
            was_played_on: false,
            undone: 0,
        }))
    }

    pub(super) fn ticks(&self) -> u64 {
        self.recording.ticks() - self.undone
    }

    /// The player has gone back to that many `ticks`. Under `truetick dev` those after it were played by hand, so they go.
    pub(super) fn give_way_after(&mut self, ticks: u64) {
        if self.is_dev && self.was_played_on {
            self.undone += self.ticks().saturating_sub(ticks);
        }
    }

    pub(super) fn crash(&self) -> Option<(u64, &str)> {
        self.recording.crash()
    }

    pub(super) fn ticks_left(&self) -> u64 {
        self.place.ticks_left.saturating_sub(self.undone)
    }

    pub(super) fn bookmark(&self) -> Bookmark {
        self.place
    }

    pub(super) fn go_to(&mut self, place: Bookmark) {
        self.place = place;
    }

    pub(super) fn saves(&self) -> Arc<RecordedSaves> {
        self.recording.recorded_saves()
    }

    /// Whether the player has taken over.
    pub(super) fn has_handed_over(&self) -> bool {
        self.place.has_handed_over
    }

    /// Whether it says when loads finish. Version 1 could not.
    pub(super) fn times_loads(&self) -> bool {
        self.recording.format_version() > 1
    }

    /// Puts the next tick into `input`. There must be one left.
    pub(super) fn next(&mut self, input: &mut TickInput) {
        self.place.ticks_left -= 1;
        self.place.expected = self.recording.next(&mut self.place.position, input).and_then(|tick| tick.fingerprint);
    }

    /// The ticks from here on are the player's.
    pub(super) fn hand_over(&mut self) {
        if !std::mem::replace(&mut self.place.has_handed_over, true) {
            log::info!("{}: the replay has ended; the player takes over", self.recording.path().display());
        }
        (self.place.expected, self.was_played_on) = (None, true);
    }

    pub(super) fn compare_asset(&mut self, path: &str, crcs: Crcs) {
        if self.place.has_handed_over {
            return;
        }
        // The game may have written it since the start.
        if self.changed_assets.get(path) == Some(&MISSING) {
            self.changed_assets.remove(path);
        }
        if !self
            .recording
            .assets()
            .any(|(recorded, crc)| recorded == path && [crcs.portable, crcs.exact].contains(&crc))
        {
            let is_new = self.recording.assets().all(|(recorded, _)| recorded != path);
            let change = if is_new { "was not loaded in the recording" } else { "has changed since the recording" };
            self.note_changed(path, change);
        }
    }

    /// A game may do without a file that is gone, and then nothing else would tell of it.
    pub(super) fn look_for_assets(&mut self, assets: &Assets) {
        let paths = self.recording.assets().map(|(path, _)| path).filter(|path| !path.starts_with(ELSEWHERE));
        let missing = paths.filter(|path| assets.resolve(path.as_ref()).is_none()).take(MOST_NAMED);
        for path in missing.map(String::from).collect::<Vec<_>>() {
            self.note_changed(&path, MISSING);
        }
    }

    fn note_changed(&mut self, path: &str, change: &'static str) {
        let level = if self.is_dev { log::Level::Info } else { log::Level::Warn };
        log::log!(level, "{}: {path} {change}", self.recording.path().display());
        self.changed_assets.insert(path.to_owned(), change);
    }

    /// Compares the tick that has just run with the recorded one.
    pub(super) fn check(&mut self, tick: Tick, fingerprint: Option<Fingerprint>, has_quit: bool) -> Result<(), Error> {
        let difference = if self.place.expected.zip(fingerprint).is_some_and(|(recorded, found)| recorded != found) {
            "the game's checksum is not the recorded one"
        } else if has_quit && self.ticks_left() > 0 {
            "the game quit, but the recording goes on"
        } else {
            return Ok(());
        };
        let changes: Vec<_> = self.changed_assets.iter().map(|(path, change)| format!("{path} {change}")).collect();
        let assets = if changes.is_empty() { "no asset has changed" } else { &changes.join("; ") };
        let cause = format!("{difference}; {assets}");
        let path = if self.is_dev { "truetick dev".as_ref() } else { self.recording.path() };
        let error = Error::Diverged { path: path.to_owned(), tick: tick.index(), cause };
        if !self.tolerates_differences {
            return Err(error);
        }
        if !std::mem::replace(&mut self.has_differed, true) {
            log::warn!("{error}");
        }
        Ok(())
    }
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    fs::canonicalize(one).is_ok_and(|one| fs::canonicalize(other).is_ok_and(|other| one == other))
}
