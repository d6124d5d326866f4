//! The input delay and the speed that suit the line.
//!
//! Both come from *leads*: how many more inputs a machine has of its own than of another. The lag adds to the leads of two
//! machines alike. So half their sum is the lag, and half their difference is how far one is ahead.

use truetick_core::host::network::{PLAYERS, Timing};

/// A machine that is one tick ahead of another runs this much slower.
const SLOWDOWN_PER_TICK: f64 = 0.03;
const MOST_TICKS_AHEAD: f64 = 6.0;
/// Leads are averaged over about this many ticks.
const AVERAGED_TICKS: f64 = 30.0;
/// The delay hides this much of the lag, and guessing hides the rest.
const DELAYED_SHARE: f64 = 0.5;
/// The delay changes only when it is off by this many ticks, so that it does not flutter.
const TOLERANCE: f64 = 0.75;
const LONGEST_DELAY: usize = 48;

pub(crate) struct Pacing {
    tick_rate: u32,
    /// The ticks until this machine's own input shows.
    delay: usize,
    /// Without this, the game has set the delay.
    ticks_until_change: Option<u32>,
    others: [Option<Other>; PLAYERS],
}

#[derive(Clone, Copy, Default)]
struct Other {
    /// Its lead over this machine, as it last told.
    lead: i8,
    /// By how many ticks this machine is ahead of it.
    ticks_behind: f64,
    /// How many ticks its input takes to get here.
    lag: f64,
}

/// The delay that a match begins with, on every machine: a thirtieth of a second.
pub(crate) fn first_delay(tick_rate: u32) -> usize {
    (tick_rate / 30).min(8) as usize
}

impl Pacing {
    pub(crate) fn new(Timing { tick_rate, input_delay }: Timing) -> Self {
        let set =
            input_delay.map(|delay| (delay.as_secs_f64().clamp(0.0, 0.25) * f64::from(tick_rate)).round() as usize);
        Self {
            tick_rate,
            delay: set.unwrap_or(first_delay(tick_rate)).min(LONGEST_DELAY),
            ticks_until_change: set.is_none().then_some(tick_rate),
            others: [None; PLAYERS],
        }
    }

    pub(crate) fn delay(&self) -> usize {
        self.delay
    }

    /// It is below 1 for a machine that is ahead, so that the others do not have to guess more than it does.
    pub(crate) fn pace(&self) -> f64 {
        let ticks_ahead = self.others.iter().flatten().map(|other| other.ticks_behind).fold(0.0, f64::max);
        1.0 - SLOWDOWN_PER_TICK * ticks_ahead.floor().min(MOST_TICKS_AHEAD)
    }

    /// That player has told its `lead` over this machine. One that has left has none.
    pub(crate) fn note_lead(&mut self, player: usize, lead: Option<i8>) {
        let other = self.others[player].unwrap_or_default();
        self.others[player] = lead.map(|lead| Other { lead, ..other });
    }

    /// A tick has run, after which this machine has those leads.
    pub(crate) fn note_tick(&mut self, own_leads: [i8; PLAYERS]) {
        for (other, own_lead) in self.others.iter_mut().zip(own_leads) {
            let Some(other) = other else { continue };
            let (ours, theirs) = (f64::from(own_lead), f64::from(other.lead));
            other.ticks_behind += ((ours - theirs) / 2.0 - other.ticks_behind) / AVERAGED_TICKS;
            other.lag += ((ours + theirs) / 2.0 - other.lag) / AVERAGED_TICKS;
        }
        self.ticks_until_change = match self.ticks_until_change {
            Some(0) => {
                self.follow_lag();
                Some(self.tick_rate)
            }
            left => left.map(|ticks| ticks - 1),
        };
    }

    /// Moves the delay by a tick, to between a sixtieth and a tenth of a second.
    fn follow_lag(&mut self) {
        let lag = self.others.iter().flatten().map(|other| other.lag).fold(0.0, f64::max);
        let [least, most] = [60, 10].map(|part| f64::from(self.tick_rate / part).min(LONGEST_DELAY as f64));
        let excess = self.delay as f64 - (DELAYED_SHARE * lag).clamp(least, most);
        if excess >= TOLERANCE {
            self.delay -= 1;
        } else if excess <= -TOLERANCE {
            self.delay += 1;
        }
    }
}
