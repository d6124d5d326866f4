//! A page's output. It has no thread: the browser asks for samples between frames, once the player has touched the page.

use std::sync::{Arc, Mutex};

use truetick_core::host::platform::lock;
use truetick_core::host::{Player, SoundDevice};

use super::output::Output;
use super::warn_of_silence;
use crate::process::page;

pub(crate) struct Device {
    player: Arc<Mutex<Player>>,
    _output: Option<Output>,
}

impl Device {
    pub(crate) fn open(player: Player) -> Self {
        let player = Arc::new(Mutex::new(player));
        let output = Output::open(&player).inspect_err(|cause| warn_of_silence(cause)).ok();
        Self { player, _output: output }
    }
}

impl SoundDevice for Device {
    fn notify(&mut self, _: bool) {
        // Or else all that was played until the first gesture would sound at once.
        if !page::is_audible() {
            lock(&self.player).play_to_nobody();
        }
    }
}
