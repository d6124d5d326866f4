//! The way to the sound device, which is opened when it is first needed.

mod player;

use std::sync::mpsc::{Sender, channel};

use self::player::Message;
pub use self::player::Player;
use super::Command;

/// An open sound device. It takes its samples from the [`Player`] that it was opened with, until it is dropped.
pub trait SoundDevice {
    /// The game has just sent the player a command. A device with a thread of its own has no need to know.
    #[allow(unused_variables)]
    fn notify(&mut self, starts_sound: bool) {}
}

pub(crate) type OpenDevice = fn(Player) -> Box<dyn SoundDevice>;

pub(crate) struct Speakers {
    open: OpenDevice,
    line: Option<Line>,
    is_frozen: bool,
}

struct Line {
    /// If the device has dropped its player, messages are dropped too.
    messages: Sender<Message>,
    device: Box<dyn SoundDevice>,
}

impl Speakers {
    pub(crate) fn new(open: OpenDevice) -> Self {
        Self { open, line: None, is_frozen: false }
    }

    pub(crate) fn send(&mut self, command: Command) {
        if self.line.is_none() && matches!(command, Command::Play(..) | Command::Set(..)) {
            let (messages, inbox) = channel();
            if self.is_frozen {
                let _ = messages.send(Message::Freeze(true));
            }
            self.line = Some(Line { messages, device: (self.open)(Player::new(inbox)) });
        }
        if let Some(line) = &mut self.line {
            let starts_sound = matches!(command, Command::Play(..));
            let _ = line.messages.send(Message::Command(command));
            line.device.notify(starts_sound);
        }
    }

    /// Holds every sound, for the developer's pause.
    pub(crate) fn set_frozen(&mut self, frozen: bool) {
        if std::mem::replace(&mut self.is_frozen, frozen) != frozen
            && let Some(line) = &self.line
        {
            let _ = line.messages.send(Message::Freeze(frozen));
        }
    }
}
