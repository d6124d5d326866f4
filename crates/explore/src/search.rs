//! The search, round by round. A round's jobs are chosen before any of them runs, and are taken in in order.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashSet;
use truetick_core::host::platform::Instant;
use truetick_core::host::sandbox::Ending;
use truetick_core::{Error, Rng};

use crate::archive::{Archive, START};
use crate::fields::Fields;
use crate::pool::{Hang, Pool, Settings};
use crate::report::Place;
use crate::route::{Move, Spot};
use crate::rules::{Cause, Fault, Stop};
use crate::worker::{Job, Trip, Worker};

pub(crate) const JOBS: usize = 32;
pub(crate) const JOB_TICKS: u64 = 256;
/// When nothing new is found, a few jobs play for longer and longer, up to this many ticks: the game may be waiting.
const LONGEST_JOB: u64 = 1 << 15;
const LONG_JOBS: usize = 8;
/// Each hang leaves a thread behind that may never end, so the search stops at this many.
const MOST_HANGS: usize = 3;
const MOST_CAUSES: usize = 32;

pub(crate) type OnProgress = Box<dyn FnMut(&Progress)>;

/// How far a search has come.
///
/// ```
/// # use {truetick_core::*, truetick_explore::*};
/// fn telling<A: App, D: host::Devices>(explorer: ExplorerOn<A, D>) -> ExplorerOn<A, D> {
///     explorer.on_progress(|progress| println!("{} cells after {} ticks", progress.cells, progress.ticks))
/// }
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The ticks of its budget that it has played.
    pub ticks: u64,
    /// The cells that it has found.
    pub cells: usize,
    /// Those that it has found since it last told of its progress.
    pub new_places: Vec<Place>,
    /// The faults with different causes that it has seen. Some may turn out to be one.
    pub findings: usize,
    /// Whether it has reached the goal.
    pub has_goal: bool,
    /// The real time since it began.
    pub elapsed: Duration,
}

pub(crate) struct Search {
    pub(crate) pool: Pool,
    pub(crate) archive: Archive,
    pub(crate) rng: Rng,
    pub(crate) fields: Arc<Fields>,
    /// All that its rounds have played, also after the budget was spent.
    pub(crate) ticks: u64,
    jobs: u64,
    /// The cheapest way to each.
    pub(crate) faults: BTreeMap<Cause, (Fault, Spot)>,
    pub(crate) goal: Option<Spot>,
    /// How many ticks it had run when it first reached the goal.
    pub(crate) goal_after: Option<u64>,
    /// The entries from which the goal has been reached at once.
    pub(crate) before_goal: FxHashSet<usize>,
    /// The route of each hang.
    pub(crate) hangs: Vec<Vec<Move>>,
}

impl Search {
    pub(crate) fn new(settings: Settings) -> Result<Self, Error> {
        Ok(Self {
            archive: Archive::new(settings.rules.cell.is_some() && settings.rules.goal.is_some()),
            rng: Rng::new(settings.blueprint.seed()),
            pool: Pool::new(settings)?,
            fields: Arc::default(),
            ticks: 0,
            jobs: 0,
            faults: BTreeMap::new(),
            goal: None,
            goal_after: None,
            before_goal: FxHashSet::default(),
            hangs: Vec::new(),
        })
    }

    pub(crate) fn spend(&mut self, budget: u64, on_progress: &mut dyn FnMut(&Progress)) -> Result<(), Error> {
        let (began, mut stale_rounds, mut next_survey) = (Instant::now(), 0_u64, 0);
        while self.ticks < budget && self.can_go_on() {
            let is_long = stale_rounds >= 2 && stale_rounds.is_power_of_two();
            let (count, ticks) =
                if is_long { (LONG_JOBS, LONGEST_JOB.min(JOB_TICKS * stale_rounds)) } else { (JOBS, JOB_TICKS) };
            let mut left = budget - self.ticks;
            let jobs = self.archive.choose(count, &mut self.rng).into_iter().map_while(|from| {
                let ticks = ticks.min(left);
                left -= ticks;
                (ticks > 0).then_some((from, ticks))
            });
            let (jobs, known) = (Vec::from_iter(jobs), self.archive.entries.len());
            if jobs.is_empty() {
                break;
            }
            let surveys = self.pool.settings.rules.cell.is_none() && self.ticks >= next_survey && !is_long;
            self.round(&jobs, surveys)?;
            if surveys {
                next_survey = 3 * self.ticks;
            }
            stale_rounds = if self.archive.entries.len() > known { 0 } else { stale_rounds + 1 };
            on_progress(&Progress {
                ticks: self.ticks,
                cells: self.archive.places.len(),
                new_places: self.archive.places_from(known),
                findings: self.faults.len() + self.hangs.len().min(1),
                has_goal: self.goal.is_some(),
                elapsed: began.elapsed(),
            });
        }
        Ok(())
    }

    pub(crate) fn can_go_on(&self) -> bool {
        self.hangs.len() < MOST_HANGS
    }

    /// Each job is an entry to set out from, and its ticks.
    pub(crate) fn round(&mut self, jobs: &[(usize, u64)], surveys: bool) -> Result<(), Error> {
        let work = jobs.iter().map(|&(from, ticks)| {
            self.jobs += 1;
            let (from, fields) = (self.archive.entries[from].spot.clone(), Arc::clone(&self.fields));
            let job = Job {
                number: self.jobs,
                seed: self.rng.u64(),
                from,
                ticks,
                is_long: ticks > JOB_TICKS,
                fields,
                surveys,
            };
            move |worker: &mut Worker| worker.run(&job)
        });
        let work = work.collect();
        let (results, hang) = self.pool.run(work)?;
        if let Some(Hang { from, moves, .. }) = hang {
            self.archive.entries[jobs[results.len()].0].is_closed = jobs[results.len()].0 != START;
            self.hangs.push([from.route(), moves].concat());
        }
        let mut samples = Vec::new();
        for (&(from, ticks), trips) in jobs.iter().zip(results) {
            self.ticks += ticks;
            self.archive.note_job(from);
            for trip in trips {
                self.take_in(from, &trip);
                samples.push(trip.samples);
            }
        }
        if surveys {
            Arc::make_mut(&mut self.fields).survey(&samples);
        }
        Ok(())
    }

    fn take_in(&mut self, from: usize, trip: &Trip) {
        let last = self.archive.add(from, trip, self.ticks);
        let is_cheaper = |known: Option<&Spot>| known.is_none_or(|known| trip.end.cost < known.cost);
        match &trip.stop {
            Some(Stop::Goal) => {
                self.before_goal.insert(last);
                self.goal_after.get_or_insert(self.ticks);
                if is_cheaper(self.goal.as_ref()) {
                    self.goal = Some(trip.end.clone());
                }
            }
            Some(Stop::Fault(fault)) => {
                let known = self.faults.get(&fault.cause).map(|(_, spot)| spot);
                if is_cheaper(known) && (known.is_some() || self.faults.len() < MOST_CAUSES) {
                    self.faults.insert(fault.cause.clone(), (Fault::clone(fault), trip.end.clone()));
                }
            }
            Some(Stop::Ended(Ending::Restart)) => self.archive.note_step(last, START),
            Some(Stop::Ended(Ending::Quit)) | None => {}
        }
    }
}
