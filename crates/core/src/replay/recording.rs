//! A recording that has been read and checked.

use std::collections::BTreeSet;
use std::fmt;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::blocks;
use super::decode::{Decoder, Fault, Position, RecordedTick, RunRecord};
use super::record::{Greetings, RecordedSaves, Setup, StoredSave, TickEvent, TickInput};
use crate::error::Error;
use crate::identity::Identity;
use crate::input::{Change, Key};
use crate::limits;
use crate::platform::fs::{self, File};
use crate::time::Clock;

/// What a file from `--record` holds. To play one, see [`Config::replay`](crate::Config::replay).
///
/// ```no_run
/// # use truetick_core::*;
/// let recording = Recording::open("bug.replay")?;
/// if let Some((tick, message)) = recording.crash() {
///     println!("{} crashed in tick {tick}: {message}", recording.title());
/// }
/// # Ok::<(), Error>(())
/// ```
pub struct Recording {
    path: PathBuf,
    version: u16,
    setup: Setup,
    stream: Vec<u8>,
    start: Position,
    assets: Vec<(String, u32)>,
    saves: Arc<RecordedSaves>,
    greetings: Option<Greetings>,
    /// The changes that were written after their ticks: each with its tick and its player, in order of tick.
    earlier: Vec<(u64, usize, Change)>,
    crash: Option<(u64, String)>,
    ticks: u64,
    checksums: u64,
    is_complete: bool,
    has_unknown_records: bool,
}

impl Recording {
    /// Reads and checks the whole file. One that a crash cut short is read as far as it goes. It fails if the file is
    /// missing or damaged.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let file = open_plain(path).map_err(|source| Error::io(path, source))?;
        let (version, stream) = blocks::read(path, BufReader::new(file))?;
        let bad_setup = |cause: &dyn fmt::Display| Error::bad_file(path, "the setup", cause);
        let mut start = Position::default();
        let setup =
            Decoder { version, stream: &stream, position: &mut start }.setup().map_err(|fault| match fault {
                Fault::Torn => bad_setup(&"the recording is cut short before its first tick"),
                Fault::Bad(cause) => bad_setup(&cause),
            })?;
        Clock::check_rate(setup.tick_rate).map_err(|error| bad_setup(&error))?;
        let unsurveyed = Self {
            path: path.to_owned(),
            version,
            setup,
            stream,
            start,
            assets: Vec::new(),
            saves: Arc::default(),
            greetings: None,
            earlier: Vec::new(),
            crash: None,
            ticks: 0,
            checksums: 0,
            is_complete: false,
            has_unknown_records: false,
        };
        unsurveyed.survey()
    }

    /// Whether the file at `path` starts as a recording does, whatever its name.
    pub fn is_recording(path: impl AsRef<Path>) -> bool {
        open_plain(path.as_ref()).and_then(|mut file| blocks::read_signature(&mut file)).unwrap_or(false)
    }

    fn survey(mut self) -> Result<Self, Error> {
        let (mut position, mut input) = (self.start, TickInput::default());
        let mut saves = RecordedSaves::default();
        let mut note = |record: RunRecord<'_>| {
            match record {
                RunRecord::Asset { path, crc } => self.assets.push((path.to_owned(), crc)),
                RunRecord::Save { name, save } => _ = saves.read.insert(name.to_owned(), save),
                RunRecord::SaveNames(names) => saves.names = Some(names),
                RunRecord::Match(greetings) => self.greetings = Some(greetings),
                RunRecord::Identity { id, version } => {
                    let if_set = |text: &str| (!text.is_empty()).then(|| text.to_owned());
                    (self.setup.game.id, self.setup.game.version) = (if_set(id), if_set(version));
                }
                RunRecord::Earlier { tick, player, change } => self.earlier.push((tick, player, change)),
                RunRecord::Crash { tick, message } => self.crash = Some((tick, message.into())),
                RunRecord::Unknown => self.has_unknown_records = true,
            }
            limits::RECORDED_EARLIER.check(self.earlier.len() as u64).map_err(Fault::Bad)?;
            limits::SAVES.check(saves.read.len() as u64).map_err(Fault::Bad)?;
            limits::RECORDED_ASSETS.check(self.assets.len() as u64).map_err(Fault::Bad)
        };
        loop {
            let mut decoder = Decoder { version: self.version, stream: &self.stream, position: &mut position };
            match decoder.tick(&mut input, &mut note) {
                Ok(Some(tick)) => {
                    self.ticks += 1;
                    self.checksums += u64::from(tick.fingerprint.is_some());
                }
                Ok(None) | Err(Fault::Torn) => {
                    self.earlier.sort_by_key(|&(tick, ..)| tick);
                    return Ok(Self { is_complete: position.ended, saves: Arc::new(saves), ..self });
                }
                Err(Fault::Bad(cause)) => {
                    return Err(Error::bad_file(&self.path, format!("tick {}", self.ticks), cause));
                }
            }
        }
    }

    /// The game's title.
    pub fn title(&self) -> &str {
        &self.setup.game.title
    }

    /// The game's [id](crate::Config::id), by which a replay knows its own recordings.
    pub fn id(&self) -> String {
        self.setup.game.id()
    }

    /// The game's [version](crate::Config::version). It is empty if the game had none.
    pub fn version(&self) -> &str {
        self.setup.game.version()
    }

    /// The seed of the random numbers.
    pub fn seed(&self) -> u64 {
        self.setup.seed
    }

    /// The canvas's width and height.
    pub fn size(&self) -> (u32, u32) {
        self.setup.size
    }

    /// Ticks a second at the start.
    pub fn tick_rate(&self) -> u32 {
        self.setup.tick_rate
    }

    /// The name and value of each of the game's own options that was set.
    pub fn options(&self) -> impl Iterator<Item = (&str, &str)> {
        self.setup.options.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// Each file that the game loaded: its path from the asset folder, and its CRC-32. In text, `\r\n` counts as `\n`.
    pub fn assets(&self) -> impl Iterator<Item = (&str, u32)> {
        self.assets.iter().map(|(path, crc)| (path.as_str(), *crc))
    }

    /// Each save that the game read and found: its name, and its JSON. Whoever gets the file can read them.
    pub fn saves(&self) -> impl Iterator<Item = (&str, &str)> {
        self.saves.read.iter().filter_map(|(name, save)| match save {
            StoredSave::Found { json, .. } => Some((name.as_str(), &**json)),
            _ => None,
        })
    }

    /// The names of the saves that the game asked for or listed, sorted.
    pub fn save_names(&self) -> Vec<&str> {
        let listed = self.saves.names.iter().flatten().flatten();
        BTreeSet::from_iter(self.saves.read.keys().chain(listed).map(String::as_str)).into_iter().collect()
    }

    /// What each player of a match has brought, as JSON.
    pub fn greetings(&self) -> impl Iterator<Item = Option<&str>> {
        self.greetings.iter().flatten().map(Option::as_deref)
    }

    /// All the text that was typed, as far as the game read it. Backspace is `'\u{8}'`.
    pub fn typed_text(&self) -> String {
        self.changes()
            .filter_map(|change| if let Change::Text(letter) = change { Some(letter) } else { None })
            .collect()
    }

    /// The keys that were pressed, in order, as far as the game asked about them. They may spell what was typed.
    pub fn pressed_keys(&self) -> impl Iterator<Item = Key> {
        self.changes().filter_map(Change::pressed_key)
    }

    fn changes(&self) -> impl Iterator<Item = Change> {
        self.inputs().flat_map(|input| [input.changes, input.guests.concat()].concat())
    }

    fn inputs(&self) -> impl Iterator<Item = TickInput> {
        let mut position = self.start;
        std::iter::from_fn(move || {
            let mut input = TickInput::default();
            self.next(&mut position, &mut input).map(|_| input)
        })
    }

    /// How many machines took part, if it is a match over a network.
    pub fn players(&self) -> Option<usize> {
        self.greetings.as_ref().map(Vec::len)
    }

    /// How many ticks it holds, counting one that failed, panicked or hung.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// If a crash has left it: the last tick that began, and the message.
    pub fn crash(&self) -> Option<(u64, &str)> {
        self.crash.as_ref().map(|(tick, message)| (self.ticks.min(*tick), message.as_str()))
    }

    /// How many bytes of [mail](crate::Mailbox) it holds. Whoever gets the file can read them.
    pub fn mail_bytes(&self) -> usize {
        let length = |event: &TickEvent| if let TickEvent::Mail { bytes, .. } = event { bytes.len() } else { 0 };
        self.inputs().map(|input| input.events.iter().map(length).sum::<usize>()).sum()
    }

    /// How many of those ticks have a checksum.
    pub fn checked_ticks(&self) -> u64 {
        self.checksums
    }

    /// False if the file stops short, because the game was killed or is still running.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// Whether a newer truetick put records in it that are skipped.
    pub(crate) fn has_unknown_records(&self) -> bool {
        self.has_unknown_records
    }

    pub(crate) fn recorded_saves(&self) -> Arc<RecordedSaves> {
        Arc::clone(&self.saves)
    }

    pub(crate) fn game(&self) -> &Identity {
        &self.setup.game
    }

    pub(crate) fn recorded_greetings(&self) -> Option<&Greetings> {
        self.greetings.as_ref()
    }

    pub(crate) fn format_version(&self) -> u16 {
        self.version
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn start(&self) -> Position {
        self.start
    }

    /// Reads the tick at `position`, and moves on. `None` past the last tick.
    pub(crate) fn next(&self, position: &mut Position, input: &mut TickInput) -> Option<RecordedTick> {
        // `survey` has seen every fault but a torn end.
        let tick = Decoder { version: self.version, stream: &self.stream, position }.tick(input, |_| Ok(())).ok()??;
        let first = self.earlier.partition_point(|&(tick, ..)| tick < position.ticks);
        for &(_, player, change) in self.earlier[first..].iter().take_while(|&&(tick, ..)| tick == position.ticks) {
            input.changes_of(player).push(change);
        }
        position.ticks += 1;
        Some(tick)
    }
}

impl fmt::Debug for Recording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recording").field("path", &self.path).field("ticks", &self.ticks).finish_non_exhaustive()
    }
}

/// Opening a pipe would wait for a writer.
fn open_plain(path: &Path) -> io::Result<File> {
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    File::open(path)
}
