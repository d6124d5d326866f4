//! GGRS, which guesses the other players' input and tells when a guess was wrong.

#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use ggrs::{GgrsError, GgrsRequest, InputStatus, P2PSession, PlayerType, SessionBuilder, SessionState};

use super::guard::{Guard, Rules};
use super::message::{Body, Inputs, Message, Routed};
use crate::error::Error;
use crate::input::PackedInput;

/// Links decide who is lost, so GGRS must never.
const NEVER: Duration = Duration::from_secs(1 << 28);

/// What the game has to do, in order.
pub(crate) enum Step {
    /// Go back to the state before `tick`.
    Back { tick: u64 },
    /// Run the next tick, with an input for each player.
    Run { inputs: Vec<PackedInput> },
}

struct Types;

impl ggrs::Config for Types {
    type Input = PackedInput;
    type InputPredictor = Self;
    /// The runtime keeps the snapshots.
    type State = ();
    /// A player.
    type Address = usize;
}

impl ggrs::InputPredictor<PackedInput> for Types {
    fn predict(previous: PackedInput) -> PackedInput {
        previous.continued()
    }
}

/// GGRS's socket.
#[derive(Clone, Default)]
struct Mailbox(Rc<RefCell<Mail>>);

/// Each after the other player.
#[derive(Default)]
struct Mail {
    incoming: Vec<(usize, Body)>,
    outgoing: Vec<(usize, Body)>,
}

impl ggrs::NonBlockingSocket<usize> for Mailbox {
    fn send_to(&mut self, message: &ggrs::Message, &player: &usize) {
        let mut mail = self.0.borrow_mut();
        match Body::of(message) {
            // The lobby has done the handshake.
            Some(Body::SyncRequest(number)) => mail.incoming.push((player, Body::SyncReply(number))),
            other => mail.outgoing.extend(other.map(|body| (player, body))),
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, ggrs::Message)> {
        let incoming = std::mem::take(&mut self.0.borrow_mut().incoming);
        incoming.into_iter().filter_map(|(player, body)| Some((player, body.into_message()?))).collect()
    }
}

pub(super) struct Predictor {
    session: P2PSession<Types>,
    mailbox: Mailbox,
    player: usize,
    rules: Rules,
    /// For each other player who is not lost.
    guards: Vec<Option<Guard>>,
    /// Our newest input, and the tick that GGRS was at. It asks again after a stall, and no tap may be lost to that.
    sampled: Option<(i32, PackedInput)>,
    confirmed_ticks: u64,
}

impl Predictor {
    pub(super) fn new(player: usize, players: usize, tick_rate: u32) -> Result<Self, Error> {
        // A thirtieth and about a quarter of a second, as far as GGRS's queues of 128 inputs allow.
        let (delay, window) = ((tick_rate / 30).min(8) as usize, (tick_rate * 4 / 15).clamp(4, 48) as usize);
        let mut builder = SessionBuilder::<Types>::new()
            .with_input_delay(delay)
            .with_max_prediction_window(window)
            .with_disconnect_timeout(NEVER)
            .with_disconnect_notify_delay(NEVER)
            .with_num_players(players)
            .and_then(|builder| builder.with_fps(tick_rate.min(1000) as usize))
            .map_err(failure)?;
        for other in 0..players {
            let kind = if other == player { PlayerType::Local } else { PlayerType::Remote(other) };
            builder = builder.add_player(kind, other).map_err(failure)?;
        }
        let mailbox = Mailbox::default();
        let mut session = builder.start_p2p_session(mailbox.clone()).map_err(failure)?;
        // Its handshake is five round trips to the mailbox.
        (0..6).for_each(|_| session.poll_remote_clients());
        if session.current_state() != SessionState::Running {
            return Err(failure(GgrsError::NotSynchronized));
        }
        let input_bytes = to_bytes(PackedInput::default()).len();
        let rules = Rules { players, delay: delay as i32, window: window as i32, input_bytes };
        let guards = (0..players).map(|other| (other != player).then(|| Guard::new(rules))).collect();
        Ok(Self { session, mailbox, player, rules, guards, sampled: None, confirmed_ticks: 0 })
    }

    /// Takes a message from another player.
    pub(super) fn receive(&mut self, from: usize, message: Message) {
        if let Some(Some(guard)) = self.guards.get_mut(from) {
            self.mailbox.0.borrow_mut().incoming.extend(guard.let_in(message).map(|body| (from, body)));
        }
    }

    /// Whether we have that player's input for `tick`.
    pub(super) fn has_input(&self, player: usize, tick: i32) -> bool {
        matches!(self.guards.get(player), Some(Some(guard)) if guard.newest() >= tick)
    }

    /// For how many ticks we have the input of all other players who are not lost.
    pub(super) fn received_ticks(&self) -> u64 {
        let newest = self.guards.iter().flatten().map(Guard::newest).min();
        newest.map_or(0, |tick| (tick + 1) as u64)
    }

    /// What there is for the other players.
    pub(super) fn take_messages(&mut self) -> Vec<Routed> {
        self.session.poll_remote_clients();
        let outgoing = std::mem::take(&mut self.mailbox.0.borrow_mut().outgoing);
        // Of its messages with input, a guard keeps the last, which ends with our newest.
        let newest = self.sampled.map_or(-1, |(tick, _)| tick + self.rules.delay);
        let let_out = |(to, body): (usize, Body)| Some((to, self.guards[to].as_mut()?.let_out(body, newest)?));
        let mut messages: Vec<_> = outgoing.into_iter().filter_map(let_out).collect();
        let guards = self.guards.iter().enumerate();
        messages.extend(guards.filter_map(|(to, guard)| Some((to, guard.as_ref()?.unacknowledged()?))));
        messages.into_iter().map(|(to, message)| Routed { from: self.player, to, message }).collect()
    }

    /// Moves on by one tick, unless the others are too far behind. `sample` is called once for each tick.
    pub(super) fn advance(&mut self, sample: impl FnOnce() -> PackedInput) -> Result<Vec<Step>, Error> {
        let tick = self.session.current_frame();
        let input = self.sampled.filter(|&(of, _)| of == tick).map_or_else(sample, |(_, input)| input);
        self.sampled = Some((tick, input));
        self.session.add_local_input(self.player, input).map_err(failure)?;
        let requests = self.session.advance_frame().map_err(failure)?;
        self.session.events().for_each(drop);
        self.confirmed_ticks = (self.session.confirmed_frame() + 1).min(self.session.current_frame()) as u64;
        Ok(requests.into_iter().filter_map(step).collect())
    }

    /// How many ticks will never be taken back, once the steps so far are done.
    pub(super) fn confirmed_ticks(&self) -> u64 {
        self.confirmed_ticks
    }

    /// Below 1 for a machine that is ahead, so that the others do not have to guess more than it does.
    pub(super) fn pace(&self) -> f64 {
        1.0 - 0.03 * f64::from(self.session.frames_ahead().clamp(0, 6))
    }

    /// `None` for a player who is lost already.
    pub(super) fn last_inputs(&self, player: usize) -> Option<Inputs> {
        self.guards.get(player)?.as_ref().map(Guard::last_inputs)
    }

    /// That player is lost after the inputs that we have, and after `last_inputs` from the host.
    pub(super) fn lose(&mut self, player: usize, last_inputs: Option<&Inputs>) {
        let Some(mut guard) = self.guards.get_mut(player).and_then(Option::take) else { return };
        let end = guard.end(last_inputs, to_bytes(PackedInput::lost()), self.session.current_frame());
        self.mailbox.0.borrow_mut().incoming.push((player, end));
        self.session.poll_remote_clients();
        // It refuses only a player who is ours or gone.
        let _ = self.session.disconnect_player(player);
    }
}

fn step(request: GgrsRequest<Types>) -> Option<Step> {
    match request {
        GgrsRequest::SaveGameState { cell, frame } => {
            cell.save(frame, None, None);
            None
        }
        GgrsRequest::LoadGameState { frame, .. } => Some(Step::Back { tick: frame as u64 }),
        GgrsRequest::AdvanceFrame { inputs } => {
            let input = |(input, status)| if status == InputStatus::Disconnected { PackedInput::lost() } else { input };
            Some(Step::Run { inputs: inputs.into_iter().map(input).collect() })
        }
    }
}

/// As GGRS sends it.
fn to_bytes(input: PackedInput) -> Vec<u8> {
    bincode::serialize(&input).unwrap_or_default()
}

fn failure(cause: GgrsError) -> Error {
    Error::network(format!("the match has failed: {cause}"))
}
