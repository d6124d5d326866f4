//! The system's default output, with two threads of ours: one mixes, and one keeps a stream open, which can take long.
//!
//! The mixer outlives any stream. While there is none, it runs by the wall clock and its samples are dropped, so that sound
//! comes back where it would have been.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::Duration;

use truetick_core::host::platform::{self, lock, now};
use truetick_core::host::{Player, SoundDevice};

use super::output::{self, Output, Stream};
use super::ring::Feeder;
use super::warn_of_silence;

const MIX_EVERY: Duration = Duration::from_millis(2);
const CHECK_EVERY: Duration = Duration::from_millis(25);
const RETRY_EVERY: Duration = Duration::from_secs(1);
/// A stream that asks for no samples for this long is gone, whether it says so or not.
const LONGEST_STALL: Duration = Duration::from_secs(3);
/// How long the end of a game waits for a stream that is still opening.
const PATIENCE: Duration = Duration::from_millis(500);

pub(crate) struct Device {
    close: Sender<()>,
    thread: Option<JoinHandle<()>>,
}

/// What the two threads share.
struct Mixing {
    player: Player,
    feeder: Option<Feeder>,
    /// When the stream last took samples.
    fed_at: Duration,
}

impl Device {
    pub(crate) fn open(player: Player) -> Self {
        let (close, closed) = channel();
        let thread = platform::spawn("sound", move || keep_open(player, &closed));
        Self { close, thread: thread.inspect_err(|cause| warn_of_silence(cause)).ok() }
    }
}

impl SoundDevice for Device {}

impl Drop for Device {
    fn drop(&mut self) {
        let _ = self.close.send(());
        let deadline = now() + PATIENCE;
        while self.thread.as_ref().is_some_and(|thread| !thread.is_finished()) && now() < deadline {
            platform::sleep(Duration::from_millis(1));
        }
    }
}

impl Mixing {
    fn mix(&mut self) {
        let Some(feeder) = &mut self.feeder else { return self.player.mix_for_nobody(now()) };
        if feeder.feed(&mut self.player, now()) {
            self.fed_at = now();
        }
    }
}

fn keep_open(player: Player, closed: &Receiver<()>) {
    let mixing = Arc::new(Mutex::new(Mixing { player, feeder: None, fed_at: now() }));
    // Mixing begins after the first try, so that the first sound is late and not lost.
    let mut stream = open_stream(&mixing);
    let weak = Arc::downgrade(&mixing);
    if let Err(cause) = platform::repeat("mixer", MIX_EVERY, move || weak.upgrade().map(|it| lock(&it).mix()).is_some())
    {
        return warn_of_silence(cause);
    }
    let (mut tried_at, mut has_warned) = (now(), false);
    while closed.recv_timeout(CHECK_EVERY) == Err(RecvTimeoutError::Timeout) {
        match &stream {
            Ok(open) if open.has_failed() || lock(&mixing).fed_at + LONGEST_STALL < now() => {
                lock(&mixing).feeder = None;
                // The old stream must be closed before another opens.
                stream = Err("the last one was lost".into());
                has_warned = false;
            }
            Ok(open) => {
                if let Some((index, heard_at)) = open.ask_timing() {
                    lock(&mixing).player.report(index, heard_at);
                }
            }
            Err(_) if now() >= tried_at + RETRY_EVERY => {
                stream = open_stream(&mixing);
                tried_at = now();
            }
            Err(cause) if !has_warned && lock(&mixing).player.has_played() => {
                warn_of_silence(format_args!("no sound device opened: {cause}"));
                has_warned = true;
            }
            Err(_) => {}
        }
    }
}

fn open_stream(mixing: &Mutex<Mixing>) -> Result<Box<dyn Stream>, String> {
    let Output { stream, feeder, sample_rate } = output::open()?;
    let mut mixing = lock(mixing);
    mixing.player.begin_stream(sample_rate);
    mixing.feeder = Some(feeder);
    mixing.fed_at = now();
    Ok(stream)
}
