//! What machines tell each other. Every message arrives, and in order.

use serde::{Deserialize, Serialize};
use truetick_core::Error;
use truetick_core::host::network::{Agreement, Offer, Terms};

use crate::inputs::Sample;
use crate::{packet, stream};

#[derive(Serialize, Deserialize)]
pub(super) enum Message {
    /// A guest sends it first.
    Hello(Hello),
    /// The host sends it as the seats fill, with each player's greeting.
    Seated {
        greetings: Vec<Option<String>>,
        seats: usize,
    },
    Start(Start),
    /// The sender has read that file.
    Asset {
        path: String,
        crc: u32,
    },
    /// From a guest, its `init` has run. From the host, everybody's has.
    Ready,
    /// The next input of a player. The host passes it on to the other guests.
    Input(Sample),
    /// The checksum of a confirmed tick. Every input of that tick that the sender sends has come before.
    Checksum {
        tick: u64,
        checksum: Option<u64>,
    },
    /// A player who has come back has caught up.
    CaughtUp,
    /// The host's answer to that: it has sent its last input in that player's place.
    Resume,
    /// The guest has confirmed the game's last tick.
    Done,
    /// The sender is gone; if it gives a cause, because the match cannot go on.
    Bye(Option<Failure>),
    /// The sender's state after the first tick whose checksums differ, as JSON. It may be empty.
    State(String),
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Hello {
    pub(super) offer: Offer,
    pub(super) is_spectator: bool,
    /// The seat that it had, if it remembers.
    pub(super) seat: Option<usize>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Start {
    pub(super) agreement: Agreement,
    /// If the match has begun without this guest, how many ticks it has had.
    pub(super) missed_ticks: Option<u64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Failure {
    /// The first tick that differs, if that is the cause.
    pub(super) tick: Option<u64>,
    pub(super) cause: String,
}

impl Message {
    pub(super) fn to_frame(&self) -> Vec<u8> {
        stream::frame(&packet::encode(self))
    }
}

/// The first way in which a guest's terms differ from the host's.
pub(super) fn difference(host: &Terms, guest: &Terms) -> Option<String> {
    let facts = |terms: &Terms| {
        [
            ("game", format!("{:?}", terms.id)),
            ("version", format!("{:?}", terms.version)),
            ("canvas", format!("{}×{}", terms.size.0, terms.size.1)),
            ("tick rate", terms.tick_rate.to_string()),
            ("list of options", format!("{:?}", terms.options.keys())),
        ]
    };
    let ((what, ours), (_, theirs)) = facts(host).into_iter().zip(facts(guest)).find(|(one, other)| one != other)?;
    Some(format!("the host's {what} is {ours}, but the guest's is {}", printable(&theirs)))
}

impl Failure {
    pub(super) fn new(cause: impl Into<String>) -> Self {
        Self { tick: None, cause: cause.into() }
    }
}

impl From<Failure> for Error {
    fn from(Failure { tick, cause }: Failure) -> Self {
        let cause = printable(&cause);
        match tick {
            Some(tick) => Self::desync(tick, cause),
            None => Self::network(cause),
        }
    }
}

/// Another machine's words, fit for a terminal or a menu.
pub(super) fn printable(text: &str) -> String {
    text.chars().filter(|letter| !letter.is_control()).take(600).collect()
}
