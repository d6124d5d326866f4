//! What machines tell each other. Every message arrives, and in order.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::inputs::Sample;
use crate::error::Error;
use crate::replay::Greetings;

#[derive(Serialize, Deserialize)]
pub(super) enum Message {
    /// A guest sends it first.
    Hello(Offer),
    /// The host sends it as the seats fill.
    Seated {
        taken: usize,
        players: usize,
    },
    Start(Agreement),
    /// The sender has read that file.
    Asset {
        path: String,
        crc: u32,
    },
    /// From a guest, its `init` has run. From the host, everybody's has.
    Ready,
    /// The next input of a player. The host passes it on to the other guests.
    Input(Sample),
    /// The checksum of the sender's next confirmed tick. Every input of that tick that it sends has come before.
    Checksum(Option<u64>),
    /// The guest has confirmed the game's last tick.
    Done,
    /// The sender is gone; if it gives a cause, because the match cannot go on.
    Bye(Option<Failure>),
}

/// What a machine comes with.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Offer {
    pub(crate) terms: Terms,
    /// As JSON.
    pub(crate) greeting: Option<String>,
}

/// All machines must have the same, apart from the values of the options.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Terms {
    pub(crate) id: String,
    pub(crate) version: String,
    pub(crate) size: (u32, u32),
    pub(crate) tick_rate: u32,
    pub(crate) options: BTreeMap<String, String>,
}

/// How the host has set the match up.
#[derive(Serialize, Deserialize)]
pub(crate) struct Agreement {
    /// The machine that is told.
    pub(crate) player: usize,
    pub(crate) seed: u64,
    pub(crate) options: BTreeMap<String, String>,
    pub(crate) greetings: Greetings,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Failure {
    /// The first tick that differs, if that is the cause.
    pub(super) tick: Option<u64>,
    pub(super) cause: String,
}

impl Terms {
    /// The first way in which a guest's differ from these, which are the host's.
    pub(super) fn difference(&self, guest: &Self) -> Option<String> {
        let facts = |terms: &Self| {
            [
                ("game", format!("{:?}", terms.id)),
                ("version", format!("{:?}", terms.version)),
                ("canvas", format!("{}×{}", terms.size.0, terms.size.1)),
                ("tick rate", terms.tick_rate.to_string()),
                ("list of options", format!("{:?}", terms.options.keys())),
            ]
        };
        let ((what, ours), (_, theirs)) =
            facts(self).into_iter().zip(facts(guest)).find(|(one, other)| one != other)?;
        Some(format!("the host's {what} is {ours}, but the guest's is {}", printable(&theirs)))
    }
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
            Some(tick) => Self::Desync { tick, cause },
            None => Self::Network { cause },
        }
    }
}

/// Another machine's words, fit for a terminal or a menu.
pub(super) fn printable(text: &str) -> String {
    text.chars().filter(|letter| !letter.is_control()).take(600).collect()
}
