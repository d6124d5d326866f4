//! Looking for a place from which the goal cannot be reached.
//!
//! A cell is a suspect if no steps that the search has seen lead from it to the goal. Most suspects have only been tried
//! too little, so each is played from until it finds a way out, or until all that it leads to is worn out.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;
use truetick_core::Error;

use crate::route::{Move, Spot};
use crate::search::{JOB_TICKS, JOBS, Search};

/// The evidence that a trap needs: this many jobs from each of its cells, and this many ticks that found nothing new.
const LEAST_JOBS: u64 = 16;
const LEAST_TICKS: u64 = 100_000;
/// Among those are some long jobs, since a door may open only after a while.
const LONG_TICKS: u64 = 7200;
const LONG_JOBS: usize = 6;

pub(crate) struct Trap {
    pub(crate) cells: FxHashSet<u64>,
    pub(crate) entrance: Spot,
    pub(crate) message: String,
}

/// For each entry, those that are one step away.
struct Graph(Vec<Vec<usize>>);

impl Graph {
    fn new(count: usize, steps: impl Iterator<Item = (usize, usize)>) -> Self {
        let mut next = vec![Vec::new(); count];
        steps.for_each(|(from, to)| next[from].push(to));
        next.iter_mut().for_each(|list| list.sort_unstable());
        Self(next)
    }

    /// All that can be reached from `first`, nearest first.
    fn reach(&self, first: impl IntoIterator<Item = usize>) -> Vec<usize> {
        let mut found = Vec::from_iter(first);
        let (mut seen, mut done) = (FxHashSet::from_iter(found.iter().copied()), 0);
        while let Some(&from) = found.get(done) {
            found.extend(self.0[from].iter().filter(|&&to| seen.insert(to)));
            done += 1;
        }
        found
    }

    /// Goes on from `from` for as long as that leaves fewer ways open, and gives all that can be reached from there.
    fn dead_end(&self, from: usize) -> Vec<usize> {
        let mut open = self.reach([from]);
        while let Some(fewer) = open.last().map(|&far| self.reach([far])).filter(|fewer| fewer.len() < open.len()) {
            open = fewer;
        }
        open
    }
}

impl Search {
    /// Plays for about `budget` more ticks at most.
    pub(crate) fn find_trap(&mut self, budget: u64) -> Result<Option<Trap>, Error> {
        let (end, mut harmless) = (self.ticks + budget, FxHashSet::default());
        // The cells that are being tried, and the ticks since those last changed.
        let (mut tried, mut quiet) = (Vec::new(), 0);
        while self.ticks < end && self.can_go_on() {
            let Some(cells) = self.suspects(tried.first().copied(), &harmless) else { break };
            if cells != tried {
                (tried, quiet) = (cells, 0);
            }
            let entries = &self.archive.entries;
            let least_tried = tried.iter().map(|&place| entries[place].jobs).min().unwrap_or(0);
            let is_worn = least_tried >= LEAST_JOBS && quiet >= LEAST_TICKS;
            if is_worn {
                match self.confirm(&tried, quiet)? {
                    Some(trap) => return Ok(Some(trap)),
                    None => harmless.extend(std::mem::take(&mut tried)),
                }
                continue;
            }
            let mut order = tried.clone();
            order.sort_by_key(|&place| entries[place].jobs);
            let is_long = least_tried >= LEAST_JOBS && quiet + LONG_TICKS * LONG_JOBS as u64 >= LEAST_TICKS;
            let (count, ticks) = if is_long { (LONG_JOBS, LONG_TICKS) } else { (JOBS, JOB_TICKS) };
            let jobs = Vec::from_iter(order.into_iter().cycle().take(count).map(|from| (from, ticks)));
            let before = self.ticks;
            self.round(&jobs, false)?;
            quiet += self.ticks - before;
        }
        Ok(None)
    }

    /// The cells of a dead end, in order. It stays with the `last` for as long as that is a suspect, and then takes
    /// the one that has been seen most.
    fn suspects(&self, last: Option<usize>, harmless: &FxHashSet<usize>) -> Option<Vec<usize>> {
        let (entries, steps) = (&self.archive.entries, self.archive.steps.as_ref().filter(|_| self.goal.is_some())?);
        let backward = Graph::new(entries.len(), steps.iter().map(|&(from, to)| (to, from)));
        let closed = (0..entries.len()).filter(|&place| entries[place].is_closed);
        let cleared = backward.reach(self.before_goal.iter().chain(harmless).copied().chain(closed));
        let cleared = FxHashSet::from_iter(cleared);
        let all = (0..entries.len()).filter(|place| !cleared.contains(place));
        let suspect = last
            .filter(|place| !cleared.contains(place))
            .or_else(|| all.min_by_key(|&place| Reverse(entries[place].visits)))?;
        let mut cells = Graph::new(entries.len(), steps.iter().copied()).dead_end(suspect);
        cells.sort_unstable();
        Some(cells)
    }

    /// A dead end in which the game quits or fails by itself holds no player.
    fn confirm(&mut self, places: &[usize], quiet: u64) -> Result<Option<Trap>, Error> {
        let entries = Vec::from_iter(places.iter().map(|&place| &self.archive.entries[place]));
        let Some(entrance) = entries.iter().map(|entry| entry.spot.clone()).min_by_key(|spot| spot.cost) else {
            return Ok(None);
        };
        let cells: FxHashSet<u64> = entries.iter().map(|entry| entry.cell.id).collect();
        let (count, least_tried) = (cells.len(), entries.iter().map(|entry| entry.jobs).min().unwrap_or(0));
        let message = format!(
            "the goal was not reached from here. Play stays in {count} {}: each was set out from at least {least_tried} \
             times, and {quiet} ticks in a row found no way out. That is strong evidence, and no proof",
            if count == 1 { "cell" } else { "cells" }
        );
        let waiting = [entrance.route(), vec![Move { ticks: LONG_TICKS, ..Move::default() }]].concat();
        let survives = self.pool.run_one(move |worker| worker.survives(&waiting))?;
        Ok((survives == Some(true)).then_some(Trap { cells, entrance, message }))
    }
}
