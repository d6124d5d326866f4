//! The system's default output. Opening it can take long, so a thread does that and then passes commands on.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::Duration;

use kira::backend::cpal::{CpalBackend, CpalBackendSettings};

use super::warn_of_silence;
use crate::audio::Command;
use crate::audio::voices::Voices;
use crate::platform::{self, Instant};
use crate::time::Time;

const TIDY_EVERY: Duration = Duration::from_millis(20);
/// How long the end of a game waits for a device that is still opening.
const PATIENCE: Duration = Duration::from_millis(500);

enum Message {
    Command(Command),
    Freeze(bool),
    Close,
}

pub(super) struct Device {
    messages: Sender<Message>,
    thread: Option<JoinHandle<()>>,
}

impl Device {
    pub(super) fn open() -> Self {
        let (messages, inbox) = channel();
        let thread = platform::spawn("sound", move || serve(&inbox));
        Self { messages, thread: thread.inspect_err(|cause| warn_of_silence(cause)).ok() }
    }

    pub(super) fn send(&self, command: Command) {
        self.post(Message::Command(command));
    }

    pub(super) fn set_frozen(&self, frozen: bool) {
        self.post(Message::Freeze(frozen));
    }

    /// If no device opened, the thread has ended and the message is dropped.
    fn post(&self, message: Message) {
        let _ = self.messages.send(message);
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        self.post(Message::Close);
        let deadline = Instant::now() + PATIENCE;
        while self.thread.as_ref().is_some_and(|thread| !thread.is_finished()) && Instant::now() < deadline {
            platform::sleep(Duration::from_millis(1));
        }
    }
}

fn serve(inbox: &Receiver<Message>) {
    let mut voices = match Voices::<CpalBackend>::open(CpalBackendSettings::default()) {
        Ok(voices) => voices,
        Err(cause) => {
            let mut rest = inbox.iter().take_while(|message| !matches!(message, Message::Close));
            if rest.any(|message| matches!(message, Message::Command(Command::Play(..)))) {
                warn_of_silence(format_args!("no sound device opened: {cause}"));
            }
            return;
        }
    };
    loop {
        let message = inbox.recv_timeout(TIDY_EVERY);
        voices.tidy();
        match message {
            Ok(Message::Command(command)) => voices.obey(&command),
            Ok(Message::Freeze(frozen)) => voices.set_frozen(frozen),
            Err(RecvTimeoutError::Timeout) => {}
            // kira closes its stream up to half a second later.
            Ok(Message::Close) | Err(RecvTimeoutError::Disconnected) => {
                return voices.obey(&Command::StopAll(Time::ZERO));
            }
        }
    }
}
