//! Every player's inputs, in order. It guesses those that have not come, and tells when a guess was wrong.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use truetick_core::host::network::{PLAYERS, PackedInput, Step};

/// A machine that is one tick ahead of another runs this much slower.
const SLOWDOWN_PER_TICK: f64 = 0.03;
const MOST_TICKS_AHEAD: f64 = 6.0;
/// How far a machine is ahead is averaged over about this many ticks.
const AVERAGED_TICKS: f64 = 30.0;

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
    local: usize,
    /// How many ticks will never be taken back.
    confirmed_ticks: u64,
    /// The inputs that each later tick has run with.
    guessed: VecDeque<Vec<PackedInput>>,
    /// The ticks until a machine's own input shows.
    delay: usize,
    /// The most ticks that are guessed.
    window: usize,
}

struct Player {
    /// Its inputs from the first tick that is not confirmed.
    inputs: VecDeque<PackedInput>,
    /// Once this says that the player is lost, it holds for every later tick.
    newest: PackedInput,
    /// Its lead over this machine, as it last told.
    lead: i8,
    /// By how many ticks this machine is ahead of it, on average.
    ticks_behind: f64,
}

impl Player {
    fn input(&self, index: usize) -> PackedInput {
        self.inputs.get(index).copied().unwrap_or(self.newest.continued())
    }
}

impl InputQueue {
    pub(super) fn new(local: usize, players: usize, tick_rate: u32) -> Self {
        // These are a thirtieth and about a quarter of a second.
        let delay = (tick_rate / 30).min(8) as usize;
        let window = (tick_rate * 4 / 15).clamp(4, 48) as usize;
        let at_rest = PackedInput::default();
        let player = |_| Player { inputs: vec![at_rest; delay].into(), newest: at_rest, lead: 0, ticks_behind: 0.0 };
        let players = (0..players).map(player).collect();
        Self { players, local, confirmed_ticks: 0, guessed: VecDeque::new(), delay, window }
    }

    /// How many ticks will never be taken back, once the steps so far are done.
    pub(super) fn confirmed_ticks(&self) -> u64 {
        self.confirmed_ticks
    }

    /// Takes the next input of another player.
    pub(super) fn receive(&mut self, sample: &Sample) -> Result<(), Nonsense> {
        // A machine cannot get further than this past the newest input that it has of ours.
        let most = self.players[self.local].inputs.len() + self.window + self.delay + 1;
        let player = self.players.get_mut(sample.player).filter(|_| sample.player != self.local).ok_or(Nonsense)?;
        if player.newest.is_lost() || player.inputs.len() > most {
            return Err(Nonsense);
        }
        player.newest = with_changes(player.newest, &sample.changes).ok_or(Nonsense)?;
        player.inputs.push_back(player.newest);
        player.lead = sample.leads[self.local];
        Ok(())
    }

    /// That player is lost after the inputs that have come. Gives the sample that tells other machines so, unless the
    /// player is this machine's or was lost before.
    pub(super) fn lose(&mut self, player: usize) -> Option<Sample> {
        (player != self.local && !self.players[player].newest.is_lost()).then(|| self.push(player, PackedInput::lost()))
    }

    /// Mends wrong guesses, and then moves on by one tick, unless the others are too far behind. If it does, it calls
    /// `sample` for this machine's input, and gives what to send of it.
    pub(super) fn advance(&mut self, sample: impl FnOnce() -> PackedInput) -> (Vec<Step>, Option<Sample>) {
        let mut steps = Vec::new();
        let guessed = self.guessed.len();
        if let Some(first_wrong) = (0..guessed).find(|&index| self.guessed[index] != self.inputs_at(index)) {
            steps.push(Step::Back { tick: self.confirmed_ticks + first_wrong as u64 });
            self.guessed.truncate(first_wrong);
            steps.extend((first_wrong..guessed).map(|_| self.guess()));
        }
        self.confirm();
        if self.guessed.len() >= self.window {
            return (steps, None);
        }
        let sent = self.push(self.local, sample());
        steps.push(self.guess());
        self.confirm();
        self.average_leads(sent.leads);
        (steps, Some(sent))
    }

    /// It is below 1 for a machine that is ahead, so that the others do not have to guess more than it does.
    pub(super) fn pace(&self) -> f64 {
        let present = self.players.iter().filter(|player| !player.newest.is_lost());
        let ticks_ahead = present.map(|player| player.ticks_behind).fold(0.0, f64::max);
        1.0 - SLOWDOWN_PER_TICK * ticks_ahead.floor().min(MOST_TICKS_AHEAD)
    }

    fn push(&mut self, player: usize, input: PackedInput) -> Sample {
        let count = |player: usize| self.players.get(player).map_or(0, |player| player.inputs.len() as i64);
        let leads =
            std::array::from_fn(|other| (count(player) - count(other)).clamp(i8::MIN.into(), i8::MAX.into()) as i8);
        let own = &mut self.players[player];
        let changes = changes_between(own.newest, input);
        own.newest = input;
        own.inputs.push_back(input);
        Sample { player, changes, leads }
    }

    fn inputs_at(&self, index: usize) -> Vec<PackedInput> {
        self.players.iter().map(|player| player.input(index)).collect()
    }

    fn guess(&mut self) -> Step {
        let inputs = self.inputs_at(self.guessed.len());
        self.guessed.push_back(inputs.clone());
        Step::Run { inputs }
    }

    /// Every guess must be up to date.
    fn confirm(&mut self) {
        let is_known = |player: &Player| !player.inputs.is_empty() || player.newest.is_lost();
        while !self.guessed.is_empty() && self.players.iter().all(is_known) {
            self.guessed.pop_front();
            for player in &mut self.players {
                player.inputs.pop_front();
            }
            self.confirmed_ticks += 1;
        }
    }

    /// The lag adds to the lead of both machines alike, so half their difference is how far one is ahead.
    fn average_leads(&mut self, own_leads: [i8; PLAYERS]) {
        for (player, own_lead) in self.players.iter_mut().zip(own_leads) {
            let ticks_behind = (f64::from(own_lead) - f64::from(player.lead)) / 2.0;
            player.ticks_behind += (ticks_behind - player.ticks_behind) / AVERAGED_TICKS;
        }
    }
}

fn to_bytes(input: PackedInput) -> Vec<u8> {
    // It holds only integers, which bincode writes at a fixed width and never refuses.
    bincode::serialize(&input).unwrap_or_default()
}

fn changes_between(before: PackedInput, after: PackedInput) -> Vec<(u16, u8)> {
    let pairs = to_bytes(before).into_iter().zip(to_bytes(after));
    (0..=u16::MAX).zip(pairs).filter(|(_, (old, new))| old != new).map(|(place, (_, new))| (place, new)).collect()
}

fn with_changes(before: PackedInput, changes: &[(u16, u8)]) -> Option<PackedInput> {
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
        let mut queue = InputQueue::new(0, 3, 60);
        assert!([0, 3, usize::MAX].iter().all(|&player| queue.receive(&sample(player)).is_err()));
        assert!(queue.receive(&Sample { changes: vec![(9999, 1)], ..sample(1) }).is_err());
        assert_eq!((0..1000).take_while(|_| queue.receive(&sample(1)).is_ok()).count(), 20);
        assert!(queue.lose(2).is_some() && queue.lose(2).is_none() && queue.receive(&sample(2)).is_err());
    }
}
