//! A job of the search: go to a spot, and play legs from there.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use truetick_core::host::platform::lock;
use truetick_core::host::sandbox::{Blueprint, Purpose, Sandbox, SandboxState};
use truetick_core::{Error, Json, Rng};

use crate::cell::Cell;
use crate::fields::{Fields, Sample};
use crate::player::{Player, Pulse, look_for_nan};
use crate::policy::Policy;
use crate::route::{Leg, Move, Spot, first_ticks, ticks};
use crate::rules::{Fault, Rules, Stop};

/// No job has more legs than this, so their ids differ.
const MOST_LEGS: u64 = 1 << 20;
/// A leg that leads to a spot is played to its end and compared, unless that is further off than this many ticks.
const MOST_COMPARED: u64 = 64;
/// One job in this many plays its first leg twice.
const TWICE_EVERY: u64 = 16;
/// A sample of the state takes about as long as one tick does for this many values.
const VALUES_FOR_A_TICK: u64 = 8;
/// With no `cell`, each stretch of this many ticks from the start is a cell, so that the search also goes far in time.
const ERA: u64 = 256;

pub(crate) struct Worker {
    pub(crate) blueprint: Blueprint,
    pub(crate) player: Player,
    pub(crate) start: SandboxState,
    /// How many ticks the game has run at the start: those of the recording that it starts from.
    pub(crate) start_ticks: u64,
    /// By their spots. When the first is full it becomes the second, so those that were used last stay.
    states: [FxHashMap<(u64, u64), SandboxState>; 2],
    most_states: usize,
}

#[derive(Clone)]
pub(crate) struct Job {
    /// It counts all jobs, from 1.
    pub(crate) number: u64,
    pub(crate) seed: u64,
    pub(crate) from: Spot,
    pub(crate) ticks: u64,
    /// It has one leg, if nothing stops that.
    pub(crate) is_long: bool,
    pub(crate) fields: Arc<Fields>,
    /// It brings samples of the state back.
    pub(crate) surveys: bool,
}

/// A leg, and what was seen on it.
pub(crate) struct Trip {
    /// Its last moment.
    pub(crate) end: Spot,
    pub(crate) visits: Vec<Visit>,
    pub(crate) stop: Option<Stop>,
    pub(crate) samples: Vec<Sample>,
}

/// The game has come into a cell, or to a higher score in it.
pub(crate) struct Visit {
    pub(crate) cell: Cell,
    pub(crate) score: f64,
    /// As in a `Spot`.
    pub(crate) ticks: u64,
    pub(crate) cost: u64,
}

impl Worker {
    pub(crate) fn new(
        blueprint: Blueprint,
        rules: Arc<Rules>,
        pulse: Arc<Pulse>,
        most_states: usize,
    ) -> Result<Self, Error> {
        let mut sandbox = blueprint.start(Purpose::Search)?;
        let (start, start_ticks) = (sandbox.save()?, sandbox.ticks());
        let player = Player { sandbox, rules, pulse };
        Ok(Self { blueprint, player, start, start_ticks, states: Default::default(), most_states })
    }

    pub(crate) fn run(&mut self, job: &Job) -> Result<Vec<Trip>, Error> {
        let (mut rng, mut trips, mut left) = (Rng::new(job.seed), Vec::new(), job.ticks);
        // The ticks since the last sample of the state, and how many one is worth.
        let mut sampling = (0, 0);
        while left > 0 {
            if let Some(difference) = self.go_to(&job.from)? {
                return Ok(vec![difference]);
            }
            let most = if job.is_long { left } else { left.min(*rng.choose(&[16, 48, 48, 128]).unwrap_or(&1)) };
            let trip =
                self.play_leg(job, job.number * MOST_LEGS + trips.len() as u64, most, &mut rng, &mut sampling)?;
            left -= trip.end.ticks;
            trips.push(trip);
        }
        if let Some(first) = trips.first().filter(|trip| job.number.is_multiple_of(TWICE_EVERY) && trip.stop.is_none())
        {
            let difference = self.go_to(&first.end.clone())?;
            trips.extend(difference);
        }
        Ok(trips)
    }

    /// Plays the legs to `spot` that lie after the last state that it has kept. It gives one that has gone another way.
    fn go_to(&mut self, spot: &Spot) -> Result<Option<Trip>, Error> {
        let is_kept = |spot: &Spot| self.states.iter().any(|states| states.contains_key(&spot.id()));
        let missing = Vec::from_iter(spot.way_back().take_while(|spot| !is_kept(spot)));
        let known = missing.last().and_then(|first| first.leg.from.as_ref()).unwrap_or(spot);
        self.restore(known)?;
        for spot in missing.into_iter().rev() {
            let leg = &spot.leg;
            *lock(&self.player.pulse.leg) = (spot.clone(), Vec::new());
            let mut is_same =
                first_ticks(&leg.moves, spot.ticks).all(|next| self.player.play(&next, |_| None).is_none());
            let state = self.player.sandbox.save()?;
            let length = ticks(&leg.moves);
            if is_same && leg.checksum.is_some() && length - spot.ticks <= MOST_COMPARED {
                is_same = after_ticks(&leg.moves, spot.ticks).all(|next| self.player.play(&next, |_| None).is_none());
                is_same &= self.player.sandbox.checksum()? == leg.checksum;
                self.player.sandbox.restore(&state)?;
            }
            if !is_same {
                let end = Spot { ticks: length, ..spot.clone() };
                return Ok(Some(Trip {
                    end,
                    visits: Vec::new(),
                    stop: Some(Fault::of_difference().into()),
                    samples: Vec::new(),
                }));
            }
            self.keep(spot, state);
        }
        Ok(None)
    }

    fn restore(&mut self, spot: &Spot) -> Result<(), Error> {
        if let Some(state) = self.states[1].remove(&spot.id()) {
            self.keep(spot, state);
        }
        self.player.sandbox.restore(self.states[0].get(&spot.id()).unwrap_or(&self.start))
    }

    fn keep(&mut self, spot: &Spot, state: SandboxState) {
        if self.states[0].len() * 2 >= self.most_states {
            self.states[1] = std::mem::take(&mut self.states[0]);
        }
        self.states[0].insert(spot.id(), state);
    }

    fn play_leg(
        &mut self,
        job: &Job,
        id: u64,
        most: u64,
        rng: &mut Rng,
        sampling: &mut (u64, u64),
    ) -> Result<Trip, Error> {
        let (player, from) = (&mut self.player, &job.from);
        let policy = Policy::new(rng, from.leg.shunned, player.sandbox.asked(), job.is_long);
        let (rules, first_tick) = (Arc::clone(&player.rules), player.sandbox.ticks());
        let mut log =
            Log { rules: &rules, first_tick, effort: from.cost, visits: Vec::new(), cells: FxHashSet::default() };
        let (mut played, mut stop, mut samples) = (0, None, Vec::new());
        *lock(&player.pulse.leg) = (from.clone(), Vec::new());
        while played < most && stop.is_none() {
            let (held, asked) = (player.sandbox.held(), player.sandbox.asked());
            let next = policy.next(rng, held, asked, player.sandbox.size());
            // What logic asks about is not known before its first tick.
            let next =
                Move { ticks: next.ticks.min(if asked.is_empty() { 4 } else { u64::MAX }).min(most - played), ..next };
            lock(&player.pulse.leg).1.push(next);
            log.effort += next.effort(held);
            stop = player.play(&next, |sandbox| log.note_cell(sandbox));
            played = player.ticks_since(first_tick);

            sampling.0 += next.ticks;
            let worth = if job.surveys { sampling.1.min(32) } else { sampling.1 };
            if rules.cell.is_none() && stop.is_none() && sampling.0 >= worth {
                let sample = log.note_fields(&player.sandbox, job)?;
                *sampling = (0, sample.size / VALUES_FOR_A_TICK);
                samples.extend(job.surveys.then_some(sample));
            }
        }
        if !matches!(stop, Some(Stop::Fault(_)))
            && let Some(nan) = look_for_nan(&player.sandbox)
        {
            // It is not known when the NaN came, so none of these states is fit to play on from.
            log.visits.clear();
            stop = Some(nan);
        }
        let checksum = if stop.is_none() { player.sandbox.checksum()? } else { None };
        let moves = std::mem::take(&mut lock(&player.pulse.leg).1);
        let leg = Arc::new(Leg { id, from: Some(from.clone()), moves, checksum, shunned: policy.shunned });
        Ok(Trip { end: Spot { leg, ticks: played, cost: log.effort + played }, visits: log.visits, stop, samples })
    }
}

/// The visits of a leg so far.
struct Log<'a> {
    rules: &'a Rules,
    first_tick: u64,
    /// The cost of the way here, but for this leg's ticks.
    effort: u64,
    visits: Vec<Visit>,
    /// With no `cell`, those that the last sample lay in.
    cells: FxHashSet<u64>,
}

impl Log<'_> {
    #[inline]
    fn note_cell(&mut self, sandbox: &Sandbox) -> Option<Stop> {
        let (cell, score) = (self.rules.cell.as_ref()?(sandbox.game()), self.score(sandbox));
        if self.visits.last().is_none_or(|last| last.cell.id != cell.id || score > last.score) {
            self.add(cell, score, sandbox);
        }
        None
    }

    fn note_fields(&mut self, sandbox: &Sandbox, job: &Job) -> Result<Sample, Error> {
        let state = match sandbox.state()? {
            Some(state) => state,
            None => sandbox.checksum()?.map_or(Json::Null, |sum| sum.to_string().into()),
        };
        let (sample, score) = (Sample::of(&state, job.surveys), self.score(sandbox));
        let mut cells = job.fields.cells(&sample);
        let mut era = Cell::default();
        era.id = sandbox.ticks() / ERA + 1;
        cells.push(era);
        let known = std::mem::replace(&mut self.cells, cells.iter().map(|cell| cell.id).collect());
        for cell in
            cells.into_iter().filter(|cell| !known.contains(&cell.id) || self.rules.score.is_some()).collect::<Vec<_>>()
        {
            self.add(cell, score, sandbox);
        }
        Ok(sample)
    }

    #[inline]
    fn score(&self, sandbox: &Sandbox) -> f64 {
        self.rules.score.as_ref().map_or(0.0, |score| score(sandbox.game()))
    }

    fn add(&mut self, cell: Cell, score: f64, sandbox: &Sandbox) {
        let ticks = sandbox.ticks() - self.first_tick;
        self.visits.push(Visit { cell, score, ticks, cost: self.effort + ticks });
    }
}

/// The rest of `moves`. The one that is cut goes on, and does not point or type again.
fn after_ticks(moves: &[Move], mut ticks: u64) -> impl Iterator<Item = Move> {
    moves.iter().filter_map(move |next| {
        let skipped = next.ticks.min(ticks);
        ticks -= skipped;
        let rest = Move { ticks: next.ticks - skipped, held: next.held, ..Move::default() };
        if skipped == 0 { Some(*next) } else { (rest.ticks > 0).then_some(rest) }
    })
}
