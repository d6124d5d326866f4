//! GGRS behind its guards, with no socket: on a simulated network, and against a peer that lies.

use std::time::Instant;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::*;
use crate::input::{Change, Input};

fn below(rng: &mut Pcg32, end: usize) -> usize {
    rng.next_u32() as usize % end
}

struct Machine {
    predictor: Predictor,
    /// The inputs of each tick that it has run.
    ran: Vec<Vec<PackedInput>>,
    /// Of those, how many it has been told are confirmed.
    confirmed: usize,
}

impl Machine {
    fn new(player: usize, players: usize, rate: u32) -> Self {
        Self { predictor: Predictor::new(player, players, rate).unwrap(), ran: Vec::new(), confirmed: 0 }
    }

    fn advance(&mut self, rng: &mut Pcg32) {
        let mut input = Input::default();
        input.step(&[Change::Button { code: below(rng, 3) as u16, down: true }]);
        for step in self.predictor.advance(|| PackedInput::new(&input)).unwrap() {
            match step {
                Step::Back { tick } => {
                    assert!(tick as usize >= self.confirmed, "a confirmed tick was taken back");
                    self.ran.truncate(tick as usize);
                }
                Step::Run { inputs } => self.ran.push(inputs),
            }
        }
        self.confirmed = self.confirmed.max(self.predictor.confirmed_ticks() as usize);
    }
}

/// `TRUETICK_FUZZ_SECS` keeps it going for that long.
fn for_many_seeds(least: u64, round: impl Fn(&mut Pcg32)) {
    let setting = |name| std::env::var(name).map_or(0, |number| number.parse::<u64>().unwrap());
    let (started, first, secs) = (Instant::now(), setting("TRUETICK_FUZZ_SEED"), setting("TRUETICK_FUZZ_SECS"));
    let seeds = (first..).take_while(|seed| seed - first < least || started.elapsed().as_secs() < secs);
    let try_seed = |seed| {
        let round = std::panic::AssertUnwindSafe(|| round(&mut Pcg32::seed_from_u64(seed)));
        assert!(std::panic::catch_unwind(round).is_ok(), "seed {seed}");
    };
    eprintln!("{} rounds", seeds.map(try_seed).count());
}

fn some_rate(rng: &mut Pcg32) -> u32 {
    [1, 20, 60, 144, 100_000][below(rng, 5)]
}

#[test]
fn those_who_remain_confirm_the_same_inputs_whenever_a_player_is_lost() {
    for_many_seeds(40, |rng| {
        let (rate, lost_at) = (some_rate(rng), below(rng, 60));
        let mut machines: Vec<_> = (0..3).map(|player| Machine::new(player, 3, rate)).collect();
        let (mut flying, mut news) = (Vec::<Routed>::new(), None);
        for moment in 0..200 {
            for machine in machines.iter_mut().take(if moment < lost_at { 3 } else { 2 }) {
                (0..below(rng, 3)).for_each(|_| machine.advance(rng));
                flying.extend(machine.predictor.take_messages().into_iter().filter(|_| below(rng, 4) > 0));
            }
            for Routed { from, to, message } in flying.extract_if(.., |_| below(rng, 3) == 0) {
                // The host passes on no input that it lacks.
                let is_known = |inputs: &Inputs| machines[0].predictor.has_input(2, inputs.last);
                if !matches!(&message, Message::Inputs { inputs, .. } if (from, to) == (2, 1) && !is_known(inputs)) {
                    machines[to].predictor.receive(from, message);
                }
            }
            if moment == lost_at + 3 {
                news = machines[0].predictor.last_inputs(2);
                machines[0].predictor.lose(2, None);
            }
            if moment == lost_at + 9 {
                machines[1].predictor.lose(2, news.as_ref());
            }
        }
        let confirmed = machines[0].confirmed.min(machines[1].confirmed);
        assert_eq!(machines[0].ran[..confirmed], machines[1].ran[..confirmed]);
        assert!(machines[0].ran[confirmed - 1][2].is_lost());
    });
}

#[test]
fn a_tick_is_received_once_every_other_players_input_for_it_is() {
    let rng = &mut Pcg32::seed_from_u64(0);
    let mut machines = [0, 1, 2].map(|player| Machine::new(player, 3, 60));
    let delay = 2;
    assert_eq!(machines[0].predictor.received_ticks(), delay);
    for (sender, ticks, received) in [(1, 7, delay), (2, 4, 4 + delay)] {
        (0..ticks).for_each(|_| machines[sender].advance(rng));
        for routed in machines[sender].predictor.take_messages().into_iter().filter(|routed| routed.to == 0) {
            machines[0].predictor.receive(sender, routed.message);
        }
        assert_eq!(machines[0].predictor.received_ticks(), received);
    }
    machines[0].predictor.lose(2, None);
    assert_eq!(machines[0].predictor.received_ticks(), 7 + delay);
}

/// Near `usual`, or at an end of its range.
fn odd_number(rng: &mut Pcg32, usual: i32) -> i32 {
    match below(rng, 12) {
        0 => [i32::MIN, i32::MAX, -1, 0][below(rng, 4)],
        1 => usual.saturating_add(below(rng, 300) as i32 - 150),
        2..5 => usual.saturating_add(below(rng, 7) as i32 - 3),
        _ => usual,
    }
}

/// Mostly well formed, so that it gets past the first checks.
fn lie(rng: &mut Pcg32, victim: &Predictor, from: usize) -> Message {
    let newest = victim.guards[from].as_ref().map_or(0, Guard::newest);
    let sent = victim.sampled.map_or(-1, |(tick, _)| tick + victim.rules.delay);
    match below(rng, 8) {
        0 => Message::Ack(odd_number(rng, sent)),
        1 => Message::Ping { advantage: rng.next_u32() as i16, sent_at: rng.next_u64() },
        2 => Message::Pong { sent_at: rng.next_u64() >> below(rng, 64) },
        _ => {
            let zeros = vec![0; victim.rules.input_bytes];
            let count = if below(rng, 10) == 0 { below(rng, 200) } else { below(rng, 4) };
            let mut noise = || Vec::from_iter(zeros.iter().map(|_| [0, 0, 0xff, rng.next_u32() as u8][below(rng, 4)]));
            let mut inputs = Inputs::pack(newest + 1, &zeros, &Vec::from_iter((0..count).map(|_| noise())));
            (inputs.first, inputs.last) = (odd_number(rng, inputs.first), odd_number(rng, inputs.last));
            if below(rng, 5) == 0 && !inputs.packed.is_empty() {
                let at = below(rng, inputs.packed.len());
                inputs.packed[at] = rng.next_u32() as u8;
            }
            let behind = if below(rng, 3) == 0 { below(rng, 70) as i32 } else { 0 };
            Message::Inputs { inputs, ack: odd_number(rng, sent - behind) }
        }
    }
}

#[test]
fn no_message_makes_ggrs_panic_or_take_back_a_confirmed_tick() {
    let most_ticks = std::cell::Cell::new(0);
    for_many_seeds(40, |rng| {
        let players = 2 + below(rng, 3);
        let mut victim = Machine::new(0, players, some_rate(rng));
        for _ in 0..1000 {
            let from = 1 + below(rng, players - 1);
            match (below(rng, 1000), lie(rng, &victim.predictor, from)) {
                (0..3, Message::Inputs { inputs, .. }) => victim.predictor.lose(from, Some(&inputs)),
                (0..300, _) => victim.advance(rng),
                (300..500, _) => drop(victim.predictor.take_messages()),
                (_, message) => victim.predictor.receive(from, message),
            }
        }
        for input in victim.ran.iter().flatten() {
            Input::default().step(&input.changes_from(&Input::default()));
        }
        most_ticks.set(most_ticks.get().max(victim.confirmed));
    });
    assert!(most_ticks.get() > 100, "too few lies were believed");
}
