//! What the engine has to tell the player, where the game does not. Logic cannot read any of it.

use std::cell::RefCell;
use std::collections::BTreeSet;

#[derive(Default)]
pub(super) struct Messages {
    told: RefCell<BTreeSet<String>>,
    /// Those that the window has not taken yet.
    fresh: RefCell<Vec<String>>,
    /// The saves whose failure the game has asked about, and so shows itself.
    left_to_game: RefCell<BTreeSet<String>>,
}

impl Messages {
    /// Logs it, and has the window show it for a while. A run tells each thing once.
    pub(super) fn tell(&self, message: String) {
        if self.told.borrow_mut().insert(message.clone()) {
            log::warn!("{message}");
            self.fresh.borrow_mut().push(message);
        }
    }

    pub(super) fn take_fresh(&self) -> Vec<String> {
        self.fresh.take()
    }

    pub(super) fn leave_to_game(&self, save: &str) {
        if !self.is_left_to_game(save) {
            self.left_to_game.borrow_mut().insert(save.to_owned());
        }
    }

    pub(super) fn is_left_to_game(&self, save: &str) -> bool {
        self.left_to_game.borrow().contains(save)
    }
}
