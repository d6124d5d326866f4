//! A thread that keeps the system's default output open, since opening it can take long.
//!
//! The mixer outlives any device. While there is none, the thread runs it by the wall clock and drops its samples, so
//! that sound comes back where it would have been.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::Duration;

use truetick_core::host::platform::{self, Instant, lock};
use truetick_core::host::{Player, SoundDevice};

use super::output::Output;
use super::warn_of_silence;

const CHECK_EVERY: Duration = Duration::from_millis(25);
const RETRY_EVERY: Duration = Duration::from_secs(1);
/// How long the end of a game waits for a device that is still opening.
const PATIENCE: Duration = Duration::from_millis(500);

pub(crate) struct Device {
    close: Sender<()>,
    thread: Option<JoinHandle<()>>,
}

impl Device {
    pub(crate) fn open(player: Player) -> Self {
        let (close, closed) = channel();
        let thread = platform::spawn("sound", move || serve(&Arc::new(Mutex::new(player)), &closed));
        Self { close, thread: thread.inspect_err(|cause| warn_of_silence(cause)).ok() }
    }
}

impl SoundDevice for Device {}

impl Drop for Device {
    fn drop(&mut self) {
        let _ = self.close.send(());
        let deadline = Instant::now() + PATIENCE;
        while self.thread.as_ref().is_some_and(|thread| !thread.is_finished()) && Instant::now() < deadline {
            platform::sleep(Duration::from_millis(1));
        }
    }
}

fn serve(player: &Arc<Mutex<Player>>, closed: &Receiver<()>) {
    let mut output = Output::open(player);
    let mut tried = Instant::now();
    let mut has_warned = false;
    loop {
        if output.as_ref().is_ok_and(Output::is_lost) {
            // The old stream must be closed before another opens.
            output = Err("the last one was lost".into());
            has_warned = false;
        }
        if output.is_err() {
            lock(player).play_to_nobody();
        }
        if output.is_err() && tried.elapsed() >= RETRY_EVERY {
            output = Output::open(player);
            tried = Instant::now();
        }
        if let Err(cause) = &output
            && !has_warned
            && lock(player).has_played()
        {
            warn_of_silence(format_args!("no sound device opened: {cause}"));
            has_warned = true;
        }
        if closed.recv_timeout(CHECK_EVERY) != Err(RecvTimeoutError::Timeout) {
            return;
        }
    }
}
