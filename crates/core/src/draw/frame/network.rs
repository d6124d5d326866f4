//! What a frame knows of a match that logic may not: who has come to its lobby, and how good the line is.

use std::time::Duration;

use serde::de::DeserializeOwned;

use super::Frame;

/// The machines that wait for a match to begin, from [`Frame::lobby`].
///
/// ```
/// # use truetick_core::*;
/// fn heading(frame: &Frame) -> Option<String> {
///     let lobby = frame.lobby()?;
///     Some(format!("{} of {} have come", lobby.players(), lobby.seats))
/// }
/// ```
#[derive(Clone, Debug, Default)]
pub struct LobbyView {
    /// What this machine is waiting for, in words for the player.
    pub status: String,
    /// What a friend needs to join. Only the host has it, once it can be reached.
    pub invitation: Option<String>,
    /// Each player's greeting as JSON, with the host's first. There are none until this machine has a seat.
    pub greetings: Vec<Option<String>>,
    /// The most players that the match can have.
    pub seats: usize,
    /// Whether this machine's player can start the match now.
    pub can_start: bool,
}

impl LobbyView {
    /// How many players have come, the host included.
    pub fn players(&self) -> usize {
        self.greetings.len()
    }

    /// What that player has brought, if it is a `T`.
    pub fn greeting<T: DeserializeOwned>(&self, player: usize) -> Option<T> {
        serde_json::from_str(self.greetings.get(player)?.as_ref()?).ok()
    }
}

/// How a match is going on this machine, from [`Frame::connection`].
///
/// ```
/// # use truetick_core::*;
/// fn ping(frame: &Frame) -> Option<String> {
///     Some(format!("{} ms", frame.connection()?.ping.as_millis()))
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Connection {
    /// The time that a packet takes to the host and back. At the host, it is that of the farthest player.
    pub ping: Duration,
    /// How many of the newest ticks rest on guesses. A rollback can go back that far.
    pub rollback: u32,
    /// The ticks until this machine's own input shows.
    pub input_delay: u32,
}

impl Frame {
    /// The lobby, while the game waits for a match. A `render` that asks draws it too: the window then shows only its
    /// buttons.
    pub fn lobby(&self) -> Option<LobbyView> {
        self.senses.has_shown_lobby.set(true);
        self.senses.lobby.clone()
    }

    /// The ping and the rollback's depth, in a match over a network.
    pub fn connection(&self) -> Option<Connection> {
        self.senses.connection
    }
}
