//! What a crash leaves beside the saves: the run's recording, with the tick and the message.
//!
//! A game that is built with `panic = "abort"` drops nothing, so a panic is written from the hook. That also comes before
//! any dialog. The hook cannot tell whether the panic will be caught, so a game that goes on takes the file back.

use std::cell::RefCell;
use std::io::{self, Write};
use std::panic;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Once};
use std::thread::{self, ThreadId};

use crate::file::Draft;
use crate::identity::Identity;
use crate::platform::{self, fs, lock};
use crate::replay::Recorder;

/// How many crashes are kept.
const MOST_KEPT: usize = 5;

static WATCHED: Mutex<Vec<Arc<Crashes>>> = Mutex::new(Vec::new());
thread_local!(static NEWEST: RefCell<Option<PathBuf>> = const { RefCell::new(None) });

/// The file that the newest crash of a game on this thread has left, for telling the player.
pub fn last_crash() -> Option<PathBuf> {
    NEWEST.with_borrow(Clone::clone)
}

/// While it lives, the hook knows of its run.
pub(super) struct CrashWatch(Arc<Crashes>);

struct Crashes {
    recorder: Arc<Recorder>,
    /// `None` for a run that leaves nothing. Its recorder is only flushed.
    folder: Option<PathBuf>,
    game: Identity,
    thread: ThreadId,
    /// The file of a panic that may yet be caught.
    of_panic: Mutex<Option<PathBuf>>,
}

impl CrashWatch {
    pub(super) fn new(recorder: Arc<Recorder>, folder: Option<PathBuf>, game: Identity) -> Self {
        static HOOK: Once = Once::new();
        if !thread::panicking() {
            HOOK.call_once(|| {
                let earlier = panic::take_hook();
                panic::set_hook(Box::new(move |info| {
                    // The lock is held, so that no run outlives its end in the hook of another thread.
                    lock(&WATCHED).iter().for_each(|crashes| crashes.note_panic(&format!("the game {info}")));
                    earlier(info);
                }));
            });
        }
        let crashes =
            Arc::new(Crashes { recorder, folder, game, thread: thread::current().id(), of_panic: Mutex::default() });
        lock(&WATCHED).push(Arc::clone(&crashes));
        Self(crashes)
    }

    /// The game has ended with that error.
    pub(super) fn note_error(&self, message: &str) {
        self.go_on();
        self.0.write(message);
    }

    /// The game has come to its next tick or to a good end, so any panic was caught.
    pub(super) fn go_on(&self) {
        if let Some(path) = lock(&self.0.of_panic).take() {
            let _ = fs::remove_file(path);
            NEWEST.set(None);
        }
    }
}

impl Drop for CrashWatch {
    fn drop(&mut self) {
        lock(&WATCHED).retain(|crashes| !Arc::ptr_eq(crashes, &self.0));
    }
}

impl Crashes {
    fn note_panic(&self, message: &str) {
        self.recorder.flush();
        // A second panic, as in `cleanup`, only follows from the first.
        if thread::current().id() == self.thread && lock(&self.of_panic).is_none() {
            *lock(&self.of_panic) = self.write(message);
        }
    }

    fn write(&self, message: &str) -> Option<PathBuf> {
        let folder = self.folder.as_ref()?;
        let (tick, recording) = self.recorder.of_crash(message);
        let text = || format!("{} {}\ntick {tick}: {message}\n", self.game.title, self.game.version()).into_bytes();
        let (ending, bytes) = recording.map_or_else(|| ("txt", text()), |bytes| ("replay", bytes));
        let written = keep(&platform::crash_folder(folder), ending, &bytes);
        let path = written.inspect_err(|cause| log::error!("the crash at tick {tick} cannot be kept: {cause}")).ok()?;
        log::error!("the crash at tick {tick} is kept as {}", path.display());
        NEWEST.set(Some(path.clone()));
        Some(path)
    }
}

/// Writes `crash-N.ENDING`, and removes the oldest.
fn keep(folder: &Path, ending: &str, bytes: &[u8]) -> io::Result<PathBuf> {
    fs::create_dir_all(folder)?;
    let numbered = |path: PathBuf| {
        let is_ours = ["replay", "txt"].iter().any(|ending| path.extension() == Some(ending.as_ref()));
        let number: u32 = path.file_stem()?.to_str()?.strip_prefix("crash-")?.parse().ok()?;
        is_ours.then_some((number, path))
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut older: Vec<_> = entries.filter_map(|entry| numbered(entry.path())).collect();
    older.sort();
    let path = folder.join(format!("crash-{}.{ending}", older.last().map_or(1, |&(number, _)| u64::from(number) + 1)));
    let mut draft = Draft::create_private(&path)?;
    draft.write_all(bytes)?;
    draft.commit()?;
    for (_, path) in older.iter().rev().skip(MOST_KEPT - 1) {
        let _ = fs::remove_file(path);
    }
    Ok(path)
}
