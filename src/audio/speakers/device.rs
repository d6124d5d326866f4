//! A thread that keeps the system's default output open, since opening it can take long.
//!
//! The mixer outlives any device. While there is none, the thread runs it by the wall clock and drops its samples, so
//! that sound comes back where it would have been.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::Duration;

use super::output::Output;
use super::player::{Message, Player};
use super::warn_of_silence;
use crate::audio::Command;
use crate::platform::{self, Instant, lock};

const CHECK_EVERY: Duration = Duration::from_millis(25);
const RETRY_EVERY: Duration = Duration::from_secs(1);
/// How long the end of a game waits for a device that is still opening.
const PATIENCE: Duration = Duration::from_millis(500);

pub(super) struct Device {
    messages: Sender<Message>,
    close: Sender<()>,
    thread: Option<JoinHandle<()>>,
}

impl Device {
    pub(super) fn open() -> Self {
        let (messages, inbox) = channel();
        let (close, closed) = channel();
        let thread = platform::spawn("sound", move || serve(&Arc::new(Mutex::new(Player::new(inbox))), &closed));
        Self { messages, close, thread: thread.inspect_err(|cause| warn_of_silence(cause)).ok() }
    }

    pub(super) fn send(&self, command: Command) {
        self.post(Message::Command(command));
    }

    pub(super) fn set_frozen(&self, frozen: bool) {
        self.post(Message::Freeze(frozen));
    }

    /// If the thread did not start, the message is dropped.
    fn post(&self, message: Message) {
        let _ = self.messages.send(message);
    }
}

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
