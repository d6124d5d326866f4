//! A page's output. It has no thread: the browser asks for samples between frames, once the player has touched the page.

use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex};

use super::output::Output;
use super::player::{Message, Player};
use super::warn_of_silence;
use crate::audio::Command;
use crate::platform::{lock, page};

pub(super) struct Device {
    messages: Sender<Message>,
    player: Arc<Mutex<Player>>,
    _output: Option<Output>,
}

impl Device {
    pub(super) fn open() -> Self {
        let (messages, inbox) = channel();
        let player = Arc::new(Mutex::new(Player::new(inbox)));
        let output = Output::open(&player).inspect_err(|cause| warn_of_silence(cause)).ok();
        Self { messages, player, _output: output }
    }

    pub(super) fn send(&self, command: Command) {
        let _ = self.messages.send(Message::Command(command));
        // Or else all that was played until the first gesture would sound at once.
        if !page::is_audible() {
            lock(&self.player).play_to_nobody();
        }
    }

    pub(super) fn set_frozen(&self, frozen: bool) {
        let _ = self.messages.send(Message::Freeze(frozen));
    }
}
