//! Every player's inputs, in order. It guesses those that have not come, and tells when a guess was wrong.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use truetick_core::host::network::{PLAYERS, PackedInput, Step, Timing};

use crate::pacing::{Pacing, first_delay};

/// No player can have this many inputs past the confirmed ticks, since it would have had to guess too far.
const MOST_INPUTS: usize = 256;

/// The next input of a player, as it is sent.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Sample {
    pub(super) player: usize,
    /// The bytes in which it differs from that player's input before, each with its place.
    changes: Vec<(u16, u8)>,
    /// How many more inputs the player had of its own than of each other player.
    leads: [i8; PLAYERS],
}

/// A sample that no honest machine sends.
pub(super) struct Nonsense;

pub(super) struct InputQueue {
    players: Vec<Player>,
    /// The player whose input this machine gives, if it gives any.
    local: Option<usize>,
    /// How many ticks will never be taken back.
    confirmed_ticks: u64,
    /// The inputs that each later tick has run with.
    guessed: VecDeque<Vec<PackedInput>>,
    /// The most ticks that are guessed.
    window: usize,
    pub(super) pacing: Pacing,
}

struct Player {
    /// Its inputs from the first tick that is not confirmed.
    inputs: VecDeque<PackedInput>,
    newest: PackedInput,
    /// This machine has lost it. With each input of its own, it gives one that says so.
    is_absent: bool,
}

impl Player {
    fn input(&self, index: usize) -> PackedInput {
        self.inputs.get(index).copied().unwrap_or(self.newest.continued())
    }
}

impl InputQueue {
    pub(super) fn new(local: Option<usize>, players: usize, timing: Timing) -> Self {
        // It is about a quarter of a second.
        let window = (timing.tick_rate * 4 / 15).clamp(4, 48) as usize;
        let newest = PackedInput::default();
        let player =
            |_| Player { inputs: vec![newest; first_delay(timing.tick_rate)].into(), newest, is_absent: false };
        let players = (0..players).map(player).collect();
        Self { players, local, confirmed_ticks: 0, guessed: VecDeque::new(), window, pacing: Pacing::new(timing) }
    }

    /// How many ticks will never be taken back, once the steps so far are done.
    pub(super) fn confirmed_ticks(&self) -> u64 {
        self.confirmed_ticks
    }

    pub(super) fn guessed_ticks(&self) -> usize {
        self.guessed.len()
    }

    /// How many ticks past the confirmed ones have all their inputs.
    pub(super) fn known_ticks(&self) -> usize {
        self.players.iter().map(|player| player.inputs.len()).min().unwrap_or(0)
    }

    pub(super) fn is_far_behind(&self) -> bool {
        self.known_ticks() > self.window
    }

    /// Whether it can take no more until some ticks have run.
    pub(super) fn is_full(&self) -> bool {
        self.players.iter().any(|player| player.inputs.len() >= MOST_INPUTS)
    }

    pub(super) fn is_playing(&self) -> bool {
        self.local.is_some()
    }

    /// From now on, this machine gives that player's input.
    pub(super) fn take_seat(&mut self, player: usize) {
        self.local = Some(player);
    }

    /// Takes the next input of another player.
    pub(super) fn receive(&mut self, sample: &Sample) -> Result<(), Nonsense> {
        let player = self.players.get_mut(sample.player).ok_or(Nonsense)?;
        if Some(sample.player) == self.local || player.is_absent || player.inputs.len() >= MOST_INPUTS {
            return Err(Nonsense);
        }
        player.newest = with_changes(player.newest, &sample.changes).ok_or(Nonsense)?;
        player.inputs.push_back(player.newest);
        let lead = self.local.filter(|_| !player.newest.is_lost()).map(|local| sample.leads[local]);
        self.pacing.note_lead(sample.player, lead);
        Ok(())
    }

    /// That player is lost after the inputs that have come, or else gives its own again from now on.
    pub(super) fn set_absent(&mut self, player: usize, is_absent: bool) {
        self.players[player].is_absent = is_absent && Some(player) != self.local;
        self.pacing.note_lead(player, None);
    }

    /// Mends wrong guesses, and then moves on by one tick, unless the others are too far behind. It calls `sample` if it
    /// needs an input of this machine's. It also gives the inputs to send.
    pub(super) fn advance(&mut self, sample: impl FnOnce() -> PackedInput) -> (Vec<Step>, Vec<Sample>) {
        let (mut steps, mut sent) = (Vec::new(), Vec::new());
        let Some(local) = self.local else { return (steps, sent) };
        self.stand_in(local, &mut sent);
        let guessed = self.guessed.len();
        if let Some(first_wrong) = (0..guessed).find(|&index| self.guessed[index] != self.inputs_at(index)) {
            steps.push(Step::Back { tick: self.confirmed_ticks + first_wrong as u64 });
            self.guessed.truncate(first_wrong);
            steps.extend((first_wrong..guessed).map(|_| self.guess(false)));
        }
        self.confirm();
        if self.guessed.len() >= self.window {
            return (steps, sent);
        }
        // A delay that has just grown takes two inputs, and one that has shrunk takes none.
        let mut sample = Some(sample);
        while self.players[local].inputs.len() <= self.guessed.len() + self.pacing.delay() {
            let input = sample.take().map_or(self.players[local].newest.continued(), |sample| sample());
            sent.push(self.push(local, input));
        }
        self.stand_in(local, &mut sent);
        steps.push(self.guess(false));
        self.confirm();
        self.pacing.note_tick(self.leads(local));
        (steps, sent)
    }

    /// Runs that many ticks, as far as their inputs are known. It is for a machine that is not playing.
    pub(super) fn follow(&mut self, ticks: usize, is_missed: bool) -> Vec<Step> {
        let steps = (0..ticks.min(self.known_ticks())).map(|_| self.guess(is_missed)).collect();
        self.confirm();
        steps
    }

    /// Gives each absent player as many inputs as this machine's has.
    fn stand_in(&mut self, local: usize, sent: &mut Vec<Sample>) {
        for player in 0..self.players.len() {
            while self.players[player].is_absent && self.players[player].inputs.len() < self.players[local].inputs.len()
            {
                sent.push(self.push(player, PackedInput::lost()));
            }
        }
    }

    fn push(&mut self, player: usize, input: PackedInput) -> Sample {
        let own = &mut self.players[player];
        let changes = changes_between(own.newest, input);
        own.newest = input;
        own.inputs.push_back(input);
        Sample { player, changes, leads: self.leads(player) }
    }

    fn leads(&self, player: usize) -> [i8; PLAYERS] {
        let count = |player: usize| self.players.get(player).map_or(0, |player| player.inputs.len() as i64);
        std::array::from_fn(|other| (count(player) - count(other)).clamp(i8::MIN.into(), i8::MAX.into()) as i8)
    }

    fn inputs_at(&self, index: usize) -> Vec<PackedInput> {
        self.players.iter().map(|player| player.input(index)).collect()
    }

    fn guess(&mut self, is_missed: bool) -> Step {
        let inputs = self.inputs_at(self.guessed.len());
        self.guessed.push_back(inputs.clone());
        Step::Run { inputs, is_missed }
    }

    /// Every guess must be up to date.
    fn confirm(&mut self) {
        while !self.guessed.is_empty() && self.known_ticks() > 0 {
            self.guessed.pop_front();
            for player in &mut self.players {
                player.inputs.pop_front();
            }
            self.confirmed_ticks += 1;
        }
    }
}

fn to_bytes(input: PackedInput) -> Vec<u8> {
    // It holds only integers, which bincode writes at a fixed width and never refuses.
    bincode::serialize(&input).unwrap_or_default()
}

fn changes_between(before: PackedInput, after: PackedInput) -> Vec<(u16, u8)> {
    if before == after {
        return Vec::new();
    }
    let pairs = to_bytes(before).into_iter().zip(to_bytes(after));
    (0..=u16::MAX).zip(pairs).filter(|(_, (old, new))| old != new).map(|(place, (_, new))| (place, new)).collect()
}

fn with_changes(before: PackedInput, changes: &[(u16, u8)]) -> Option<PackedInput> {
    if changes.is_empty() {
        return Some(before);
    }
    let mut bytes = to_bytes(before);
    for &(place, byte) in changes {
        *bytes.get_mut(usize::from(place))? = byte;
    }
    bincode::deserialize(&bytes).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_peer_cannot_speak_for_this_machine_after_its_end_or_without_limit() {
        let sample = |player| Sample { player, changes: Vec::new(), leads: [0; PLAYERS] };
        let mut queue = InputQueue::new(Some(0), 3, Timing { tick_rate: 60, input_delay: None });
        assert!([0, 3, usize::MAX].iter().all(|&player| queue.receive(&sample(player)).is_err()));
        assert!(queue.receive(&Sample { changes: vec![(9999, 1)], ..sample(1) }).is_err());
        assert_eq!((0..1000).take_while(|_| queue.receive(&sample(1)).is_ok()).count(), 256 - 2);
        queue.set_absent(2, true);
        assert!(queue.receive(&sample(2)).is_err());
    }
}
