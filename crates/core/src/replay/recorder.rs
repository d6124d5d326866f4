//! Writes a recording as the game goes, so that a crash loses almost nothing.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::blocks::{self, BlockWriter, Seam};
use super::encode::Encoder;
use super::keyboard::Keyboard;
use super::record::{Fingerprint, Greetings, SaveNames, Setup, StoredSave, TickInput};
use super::sink::Sink;
use super::{Recording, cut};
use crate::error::Error;
use crate::file::{self, Draft};
use crate::input::Witness;
use crate::platform::{self, fs, lock};

/// A thread of its own writes this often, so a game that is paused or hung is written too.
const WRITE_EVERY: Duration = Duration::from_millis(500);
/// A game that runs at full speed writes for itself, when this many bytes wait.
const MOST_WAITING: usize = 1 << 15;

pub(crate) struct Recorder {
    path: PathBuf,
    shared: Arc<Shared>,
}

/// There are two locks so that a slow disk does not hold up a tick. `file` is taken first.
struct Shared {
    /// `None` after the end or a failure: a block after a broken one would turn a torn file into a damaged one.
    file: Mutex<Option<Written>>,
    waiting: Mutex<Waiting>,
}

struct Written {
    blocks: BlockWriter<Sink>,
    /// The seams that lie between two ticks, each with the number of ticks before it.
    rests: Vec<(u64, Seam)>,
}

struct Waiting {
    records: Encoder,
    keyboard: Keyboard,
    failure: Option<io::Error>,
}

impl Recorder {
    /// With no `path` it stays in memory. An older recording there stays as it is until `start`. The `public_keys` are
    /// written whether or not `witness` hears logic ask about them.
    pub(crate) fn create(
        path: Option<&Path>,
        setup: &Setup,
        witness: &'static Witness,
        public_keys: Vec<u16>,
    ) -> Result<Self, Error> {
        let sink = match path {
            Some(path) => {
                file::check_replaceable(path, blocks::SIGNATURE, "a recording")?;
                Sink::File(Draft::create(path).map_err(|source| Error::io(path, source))?)
            }
            None => Sink::Memory(Vec::new()),
        };
        let path = path.unwrap_or("the recording in memory".as_ref());
        let blocks = BlockWriter::new(sink).map_err(|source| Error::io(path, source))?;
        let file = Mutex::new(Some(Written { blocks, rests: Vec::new() }));
        let keyboard = Keyboard::new(witness, public_keys);
        let waiting = Mutex::new(Waiting { records: Encoder::new(setup), keyboard, failure: None });
        let shared = Arc::new(Shared { file, waiting });
        // So there is a rest before the first tick.
        shared.write();
        Ok(Self { path: path.to_owned(), shared })
    }

    /// Puts a valid file of no ticks in place, and keeps it up to date from now on.
    pub(crate) fn start(&self) -> Result<(), Error> {
        self.shared.write();
        self.check()?;
        let failed = |source| Error::io(&self.path, source);
        if Recording::is_recording(&self.path) {
            let place = fs::read(&self.path).and_then(|older| file::keep(&self.path, "older", &older));
            log::info!("the older recording is kept as {}", place.map_err(failed)?.display());
        }
        if let Some(Sink::File(draft)) = lock(&self.shared.file).as_mut().map(|file| &mut file.blocks.sink) {
            draft.commit().map_err(failed)?;
        }
        let shared = Arc::downgrade(&self.shared);
        let write = move || shared.upgrade().map(|shared| shared.write()).is_some();
        platform::repeat("recorder", WRITE_EVERY, write).map_err(failed)
    }

    /// From here on the tick is in the recording, whether or not it ends.
    pub(crate) fn begin_tick(&self, input: &TickInput) {
        let waiting = &mut *lock(&self.shared.waiting);
        waiting.keyboard.begin_tick(input, &mut waiting.records);
    }

    pub(crate) fn end_tick(&self, fingerprint: Option<Fingerprint>) -> Result<(), Error> {
        let mut waiting = lock(&self.shared.waiting);
        let Waiting { records, keyboard, .. } = &mut *waiting;
        keyboard.end_tick(records);
        records.end_tick(fingerprint);
        let is_full = records.len() > MOST_WAITING;
        drop(waiting);
        if is_full {
            self.shared.write();
        }
        self.check()
    }

    /// Takes back all ticks but the first `ticks`. The file is cut at the last rest before them, and is valid meanwhile.
    pub(crate) fn keep_only(&self, ticks: u64) -> Result<(), Error> {
        self.shared.write();
        self.check()?;
        let mut file = lock(&self.shared.file);
        lock(&self.shared.waiting).keyboard.keep_only(ticks);
        let Some(mut written) = file.take() else { return Ok(()) };
        written.rests.truncate(written.rests.partition_point(|&(before, _)| before <= ticks));
        let (before, seam) = written.rests[written.rests.len() - 1];

        let kept = cut::before(&written.blocks.sink.split_off(&self.path, seam)?, before, ticks);
        written.blocks.end = seam;
        written.write(&kept, Some(ticks)).map_err(|source| Error::io(&self.path, source))?;
        *file = Some(written);
        Ok(())
    }

    pub(crate) fn note_match(&self, greetings: &Greetings) {
        lock(&self.shared.waiting).records.greetings(greetings);
    }

    pub(crate) fn note_asset(&self, path: &str, crc: u32) {
        lock(&self.shared.waiting).records.asset(path, crc);
    }

    pub(crate) fn note_save(&self, name: &str, save: &StoredSave) {
        lock(&self.shared.waiting).records.save(name, save);
    }

    pub(crate) fn note_save_names(&self, names: &SaveNames) {
        lock(&self.shared.waiting).records.save_names(names);
    }

    pub(crate) fn flush(&self) {
        self.shared.write();
    }

    /// The last tick that began, and the file of a run that has crashed there with `message`, unless that is too long.
    pub(crate) fn of_crash(&self, message: &str) -> (u64, Option<Vec<u8>>) {
        let tick = lock(&self.shared.waiting).keyboard.ticks().saturating_sub(1);
        (tick, self.copy(|last| last.crash(tick, message)))
    }

    /// The file as it would be if the run ended now, unless that is too long.
    pub(crate) fn whole(&self) -> Option<Vec<u8>> {
        self.copy(Encoder::end)
    }

    fn copy(&self, write_last: impl FnOnce(&mut Encoder)) -> Option<Vec<u8>> {
        self.shared.write();
        let copy = |BlockWriter { sink, end }: &BlockWriter<Sink>| {
            Some(BlockWriter { sink: sink.bytes(&self.path)?, end: *end })
        };
        let mut copy = lock(&self.shared.file).as_ref().and_then(|file| copy(&file.blocks))?;
        let (mut last, mut stream) = (Encoder::default(), Vec::new());
        write_last(&mut last);
        last.drain(&mut stream);
        copy.write(&stream).ok().map(|()| copy.sink)
    }

    /// Writes what `whole` or `of_crash` has given. It replaces no other kind of file.
    pub(crate) fn save(bytes: &[u8], path: &Path) -> Result<(), Error> {
        file::check_replaceable(path, blocks::SIGNATURE, "a recording")?;
        file::write_file(path, |out| out.write_all(bytes))
    }

    /// Writes the rest and closes the file. Only the first call does anything.
    pub(crate) fn finish(&self) -> Result<(), Error> {
        let mut waiting = lock(&self.shared.waiting);
        waiting.up_to_date().end();
        waiting.keyboard.keep_only(0);
        drop(waiting);
        self.shared.write();
        *lock(&self.shared.file) = None;
        self.check()
    }

    fn check(&self) -> Result<(), Error> {
        lock(&self.shared.waiting).failure.take().map_or(Ok(()), |source| Err(Error::io(&self.path, source)))
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        if let Err(error) = self.finish() {
            log::error!("the recording is not whole: {error}");
        }
    }
}

impl Waiting {
    fn up_to_date(&mut self) -> &mut Encoder {
        self.keyboard.write_seen(&mut self.records);
        &mut self.records
    }
}

impl Written {
    /// `ticks` is how many it has afterwards, unless `stream` ends inside one.
    fn write(&mut self, stream: &[u8], ticks: Option<u64>) -> io::Result<()> {
        self.blocks.write(stream)?;
        if let Some(ticks) = ticks {
            self.rests.pop_if(|(before, _)| *before == ticks);
            self.rests.push((ticks, self.blocks.end));
        }
        Ok(())
    }
}

impl Shared {
    fn write(&self) {
        let mut file = lock(&self.file);
        let mut stream = Vec::new();
        let mut waiting = lock(&self.waiting);
        waiting.up_to_date().drain(&mut stream);
        let ticks = waiting.keyboard.whole_ticks();
        drop(waiting);
        if let Some(Err(failure)) = file.as_mut().map(|file| file.write(&stream, ticks)) {
            lock(&self.waiting).failure = Some(failure);
            *file = None;
        }
        file.take_if(|file| file.blocks.sink.is_full());
    }
}
