//! The host lets machines into a match that has begun: spectators, and players who come back.
//!
//! Each gets all that the host has told everybody so far, and so can run the match from its start.

use truetick_core::host::network::Agreement;

use crate::gate::{Gate, Verdict};
use crate::host::FULL;
use crate::link::Link;
use crate::message::{Hello, Message, Start};

const MOST_SPECTATORS: usize = 8;
/// That is about three hours of four busy players.
const LONGEST_HISTORY: usize = 64 << 20;

pub(crate) struct Latecomers {
    pub(crate) gate: Gate,
    agreement: Agreement,
    /// The messages, encoded. It is gone once it has grown too long.
    history: Option<Vec<u8>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Seat {
    Taken,
    /// Its machine has not been heard for a moment. It may be the very one that asks.
    Silent,
    Free,
}

impl Latecomers {
    pub(crate) fn new(gate: Gate, agreement: Agreement) -> Self {
        Self { gate, agreement, history: Some(Vec::new()) }
    }

    pub(crate) fn remember(&mut self, message: &Message) {
        self.history.take_if(|history| history.len() > LONGEST_HISTORY);
        if let Some(history) = &mut self.history {
            history.extend(message.to_frame());
        }
    }

    /// The next machine that may come in, and its seat. `seat` tells of each player's.
    pub(crate) fn admit(
        &mut self,
        seat: impl Fn(usize) -> Seat,
        spectators: usize,
        confirmed_ticks: u64,
    ) -> Option<(Link, Option<usize>)> {
        let greetings = &self.agreement.greetings;
        let (mut link, player) = self.gate.admit(|hello: &Hello| {
            let is_own = |&player: &usize| {
                hello.seat.is_none_or(|seat| seat == player) && is_same(&greetings[player], &hello.offer.greeting)
            };
            let own_seats = || (1..greetings.len()).filter(is_own);
            match own_seats().find(|&player| seat(player) == Seat::Free) {
                _ if self.history.is_none() => Verdict::Refuse("the match has gone on for too long to catch up"),
                _ if hello.is_spectator && spectators < MOST_SPECTATORS => Verdict::Admit(None),
                _ if hello.is_spectator => Verdict::Refuse("the match has all the spectators that it can take"),
                Some(player) => Verdict::Admit(Some(player)),
                None if own_seats().any(|player| seat(player) == Seat::Silent) => Verdict::Wait,
                None => Verdict::Refuse(FULL),
            }
        })?;
        let agreement = Agreement { player, ..self.agreement.clone() };
        link.tell(&Message::Start(Start { agreement, missed_ticks: Some(confirmed_ticks) }));
        link.tell_frames(self.history.as_ref()?);
        Some((link, player))
    }
}

/// A player who has joined from a menu with `()` may come back by a link, which brings no greeting.
fn is_same(one: &Option<String>, other: &Option<String>) -> bool {
    one.as_deref().unwrap_or("null") == other.as_deref().unwrap_or("null")
}
