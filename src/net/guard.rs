//! Stands between GGRS and one other player.
//!
//! GGRS asserts that input comes without gaps, not too far ahead and with acknowledgements that keep up. So no message
//! reaches it as it was sent: each is checked, and made anew from its new inputs alone.
//!
//! It is never told of another machine's view of who has left, either. GGRS would go back to the oldest input that any
//! machine has of that player, past ticks that are confirmed. Here the host names the last input, and all get it.

use std::collections::VecDeque;
use std::time::Duration;

use super::message::{Body, Inputs, Message, PlayerStatus};
use crate::platform::Instant;

/// More than any machine can lack.
const KEPT_INPUTS: usize = 256;
/// GGRS multiplies the round trip without a check.
const SLOWEST_PONG: Duration = Duration::from_secs(5);

/// How far machines may get from each other.
#[derive(Clone, Copy)]
pub(super) struct Rules {
    pub(super) players: usize,
    /// The ticks until a machine's own input shows. It is also the first tick that has any.
    pub(super) delay: i32,
    /// The most ticks that are guessed.
    pub(super) window: i32,
    pub(super) input_bytes: usize,
}

pub(super) struct Guard {
    rules: Rules,
    /// The player's inputs that GGRS has been given, up to the tick `newest`. Before the first there are zeros.
    inputs: VecDeque<Vec<u8>>,
    newest: i32,
    /// The newest tick of ours that it was sent.
    sent: i32,
    /// Sent with every packet, until it is acknowledged.
    unacknowledged: Option<Inputs>,
    pings: VecDeque<(u64, Instant)>,
}

impl Guard {
    pub(super) fn new(rules: Rules) -> Self {
        let inputs = [vec![0; rules.input_bytes]].into();
        Self { rules, inputs, newest: rules.delay - 1, sent: -1, unacknowledged: None, pings: VecDeque::new() }
    }

    pub(super) fn newest(&self) -> i32 {
        self.newest
    }

    /// Notes what GGRS sends when our newest input is of `tick`, and gives what to send once.
    pub(super) fn let_out(&mut self, body: Body, tick: i32) -> Option<Message> {
        match body {
            Body::Input { first, packed, .. } => {
                self.sent = tick;
                self.unacknowledged = Some(Inputs { first, last: tick, packed });
                None
            }
            Body::InputAck(tick) => Some(Message::Ack(tick)),
            Body::QualityReport { advantage, ping } => {
                self.pings.retain(|(_, when)| when.elapsed() < SLOWEST_PONG);
                self.pings.push_back((ping as u64, Instant::now()));
                Some(Message::Ping { advantage, sent_at: ping as u64 })
            }
            Body::QualityReply { pong } => Some(Message::Pong { sent_at: pong as u64 }),
            _ => None,
        }
    }

    /// What to send with every packet.
    pub(super) fn unacknowledged(&self) -> Option<Message> {
        let ack = if self.newest < self.rules.delay { -1 } else { self.newest };
        self.unacknowledged.clone().map(|inputs| Message::Inputs { inputs, ack })
    }

    /// What GGRS may be given of `message`.
    pub(super) fn let_in(&mut self, message: Message) -> Option<Body> {
        match message {
            Message::Inputs { inputs, ack } if self.keeps_up(inputs.last, ack) => {
                let fresh = self.fresh(&inputs)?;
                self.acknowledge(ack);
                Some(self.give(fresh, ack))
            }
            Message::Ack(tick) if tick <= self.sent => {
                self.acknowledge(tick);
                Some(Body::InputAck(tick))
            }
            Message::Ping { advantage, sent_at } => Some(Body::QualityReport { advantage, ping: sent_at.into() }),
            Message::Pong { sent_at } => {
                let is_awaited =
                    self.pings.iter().any(|&(ping, when)| ping == sent_at && when.elapsed() < SLOWEST_PONG);
                is_awaited.then_some(Body::QualityReply { pong: sent_at.into() })
            }
            _ => None,
        }
    }

    /// All that another machine may still lack of this player.
    pub(super) fn last_inputs(&self) -> Inputs {
        let count = (self.inputs.len() - 1).min(2 * self.lead() as usize);
        let last: Vec<_> = self.inputs.range(self.inputs.len() - count..).cloned().collect();
        Inputs::pack(self.newest + 1 - count as i32, &vec![0; self.rules.input_bytes], &last)
    }

    /// Ends the player's input: the host's `last_inputs`, if any, and then `lost` until the tick `now` at least.
    pub(super) fn end(&mut self, last_inputs: Option<&Inputs>, lost: Vec<u8>, now: i32) -> Body {
        let zeros = vec![0; self.rules.input_bytes];
        let last_inputs = last_inputs.filter(|inputs| inputs.last <= self.sent + self.lead());
        let mut fresh = last_inputs.and_then(|inputs| self.unseen(inputs, &zeros)).unwrap_or_default();
        // GGRS panics if a player leaves with the tick before `now` as the last.
        let count = (now - self.newest).max(fresh.len() as i32 + 1);
        fresh.resize(count as usize, lost);
        self.unacknowledged = None;
        self.give(fresh, self.sent)
    }

    /// How far a machine's newest input can be past the newest that it has of another's.
    fn lead(&self) -> i32 {
        self.rules.window + self.rules.delay + 1
    }

    fn keeps_up(&self, last: i32, ack: i32) -> bool {
        (-1..=self.sent).contains(&ack) && last <= ack + self.lead()
    }

    fn acknowledge(&mut self, tick: i32) {
        self.unacknowledged.take_if(|inputs| inputs.last <= tick);
    }

    /// Those that GGRS has not been given.
    fn fresh(&self, inputs: &Inputs) -> Option<Vec<Vec<u8>>> {
        let from_back = usize::try_from(i64::from(self.newest) + 1 - i64::from(inputs.first)).ok()?;
        self.unseen(inputs, self.inputs.iter().nth_back(from_back)?)
    }

    fn unseen(&self, inputs: &Inputs, before: &[u8]) -> Option<Vec<Vec<u8>>> {
        let since = |tick: i32| usize::try_from(i64::from(tick) + 1 - i64::from(inputs.first)).ok();
        let (seen, count) = (since(self.newest)?, since(inputs.last).filter(|&count| count <= KEPT_INPUTS)?);
        Some(inputs.unpack(before, count)?.into_iter().skip(seen).collect())
    }

    fn give(&mut self, fresh: Vec<Vec<u8>>, ack: i32) -> Body {
        let before = self.inputs.back().map_or(&[][..], Vec::as_slice);
        let Inputs { first, last, packed } = Inputs::pack(self.newest + 1, before, &fresh);
        self.newest = last;
        self.inputs.extend(fresh);
        self.inputs.drain(..self.inputs.len().saturating_sub(KEPT_INPUTS));
        let players = vec![PlayerStatus { is_disconnected: false, last_tick: -1 }; self.rules.players];
        Body::Input { players, wants_disconnect: false, first, ack, packed }
    }
}
