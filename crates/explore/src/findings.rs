//! From what a search has seen to its report: each fault is confirmed, shrunk and recorded.

use std::collections::BTreeMap;
use std::sync::Arc;

use truetick_core::Error;

use crate::report::{Finding, Route};
use crate::route::{Move, Spot, cost, first_ticks, presses, ticks};
use crate::rules::{Cause, Fault, FindingKind};
use crate::search::Search;
use crate::shrink::{Verdict, shrink};
use crate::trial::{Hit, Target};
use crate::worker::Worker;

/// A route is shrunk for as many ticks as this many plays of it take, within the two bounds.
const PLAYS: u64 = 600;
const SHRINKING_TICKS: (u64, u64) = (300_000, 4_000_000);
/// Starting a game anew counts as this many ticks.
const START_TICKS: u64 = 3000;
/// Each shorter route that still hangs leaves a thread behind.
const MOST_HANGS_IN_SHRINKING: u32 = 5;
/// A route with fewer cells is not worth a sweep. It gets another for as long as the last has gained a twentieth.
const LEAST_SWEPT: usize = 24;
const MOST_SWEEPS: usize = 4;
/// The longest route is checked as `--check` would, for up to this many ticks.
const MOST_CHECKED: u64 = 5000;

/// A route that has shown something.
struct Lead {
    target: Target,
    fault: Option<Fault>,
    route: Vec<Move>,
    /// Its ticks before any shrinking.
    found_ticks: u64,
}

impl Search {
    /// The findings, and the route to the goal. It may look for a trap for `budget` ticks.
    pub(crate) fn conclude(&mut self, budget: u64) -> Result<(Vec<Finding>, Option<Route>), Error> {
        let mut leads = Vec::new();
        if let Some(trap) = self.find_trap(budget)? {
            let fault = Fault::new(FindingKind::Stuck, "", trap.message);
            leads.push(Lead::new(Target::Cells(Arc::new(trap.cells)), Some(fault), trap.entrance.route()));
        }
        leads.extend(
            self.swept(|search| search.goal.as_ref())?
                .map(|(route, found_ticks)| Lead { found_ticks, ..Lead::new(Target::Goal, None, route) }),
        );
        for cause in Vec::from_iter(self.faults.keys().cloned()) {
            let Some((route, found_ticks)) = self.swept(|search| Some(&search.faults.get(&cause)?.1))? else {
                continue;
            };
            let fault = self.faults.get(&cause).map(|(fault, _)| fault.clone());
            let target = if cause.kind == FindingKind::Nan { Target::AnyNan } else { Target::Fault(cause) };
            leads.push(Lead { found_ticks, ..Lead::new(target, fault, route) });
        }
        leads.extend(self.check_longest_route()?);

        let mut shrunk = Vec::new();
        while shrunk.len() < leads.len() {
            let jobs =
                leads[shrunk.len()..].iter().map(Lead::copy).map(|lead| move |worker: &mut Worker| lead.shrunk(worker));
            let (done, hang) = self.pool.run(jobs.collect())?;
            shrunk.extend(done);
            // A route that was tried for it hangs, so it stays as it was.
            shrunk.extend(hang.map(|_| leads[shrunk.len()].copy()));
        }
        shrunk.extend(self.shrunk_hang()?);

        let (mut by_cause, mut goal) = (BTreeMap::<Cause, Lead>::new(), None);
        shrunk.sort_by_key(|lead| cost(&lead.route));
        for lead in shrunk {
            match &lead.fault {
                Some(fault) => _ = by_cause.entry(fault.cause.clone()).or_insert(lead),
                None => goal = Some(self.record(lead)?),
            }
        }
        let findings = by_cause.into_iter().map(|(cause, lead)| {
            let message = lead.fault.as_ref().map(|fault| fault.message.clone()).unwrap_or_default();
            Ok(Finding { kind: cause.kind, message, route: self.record(lead)? })
        });
        Ok((findings.collect::<Result<_, Error>>()?, goal))
    }

    /// The route to the spot that `end` picks, after sweeps along it, and how many ticks it had before them.
    fn swept(&mut self, end: impl Fn(&Self) -> Option<&Spot>) -> Result<Option<(Vec<Move>, u64)>, Error> {
        let Some(mut route) = end(self).map(Spot::route) else { return Ok(None) };
        let found_ticks = ticks(&route);
        for _ in 0..MOST_SWEEPS {
            let (traced, before) = (route.clone(), cost(&route));
            let cells = self.pool.run_one(move |worker| worker.trace(&traced))?.unwrap_or_default();
            if cells.len() >= LEAST_SWEPT {
                self.sweep(&cells)?;
            }
            route = end(self).map_or(route, Spot::route);
            if cost(&route) * 20 > before * 19 {
                break;
            }
        }
        Ok(Some((route, found_ticks)))
    }

    /// Snapshots of one game share what two games do not, such as the order of a `HashMap`.
    fn check_longest_route(&mut self) -> Result<Option<Lead>, Error> {
        let spots = self.archive.entries.iter().map(|entry| &entry.spot).chain(&self.goal);
        let longest = spots.max_by_key(|spot| spot.cost).map(Spot::route).unwrap_or_default();
        let fault = Fault::of_difference();
        let lead =
            Lead::new(Target::Fault(fault.cause.clone()), Some(fault), first_ticks(&longest, MOST_CHECKED).collect());
        let (target, route) = (lead.target.clone(), lead.route.clone());
        let hit = self.pool.run_one(move |worker| worker.try_route(&target, &route))?;
        Ok(hit.flatten().map(|_| lead))
    }

    /// Only this thread can tell whether a route hangs, so it shrinks that one itself. `None` if it was only slow once.
    fn shrunk_hang(&mut self) -> Result<Option<Lead>, Error> {
        let Some(found) = self.hangs.iter().min_by_key(|route| cost(route)).cloned() else { return Ok(None) };
        let start_ticks = self.pool.run_one(|worker| Ok(worker.start_ticks))?.unwrap_or(0);
        let (mut hangs, mut left) = (0, SHRINKING_TICKS.0);
        let mut play = |route: &[Move]| {
            if hangs > MOST_HANGS_IN_SHRINKING || (hangs > 0 && left == 0) {
                return Ok(Verdict::Spent);
            }
            let route = route.to_vec();
            left = left.saturating_sub(ticks(&route) + 100);
            let (_, hang) = self.pool.run(vec![move |worker: &mut Worker| worker.survives(&route)])?;
            hangs += u32::from(hang.is_some());
            Ok(hang.map_or(Verdict::Misses, |hang| Verdict::Hits(hang.tick + 1 - start_ticks)))
        };
        let Verdict::Hits(found_ticks) = play(&found)? else { return Ok(None) };
        let route = shrink(first_ticks(&found, found_ticks).collect(), &mut play)?;
        let message =
            format!("tick {} did not end within {:?}", start_ticks + ticks(&route) - 1, self.pool.settings.patience);
        let fault = Fault::new(FindingKind::Hang, "", message);
        Ok(Some(Lead { found_ticks, ..Lead::new(Target::Fault(fault.cause.clone()), Some(fault), route) }))
    }

    fn record(&mut self, Lead { route, fault, found_ticks, .. }: Lead) -> Result<Route, Error> {
        let (presses, saved_ticks) = (presses(&route), found_ticks.saturating_sub(ticks(&route)));
        let recorded = self.pool.run_one(move |worker| worker.record(&route, fault.as_ref()))?;
        let (recording, ticks) = recorded.ok_or_else(|| Error::invalid("the game hung while a route was recorded"))?;
        Ok(Route { recording, ticks, found_ticks: ticks + saved_ticks, presses })
    }
}

impl Lead {
    fn new(target: Target, fault: Option<Fault>, route: Vec<Move>) -> Self {
        Self { found_ticks: ticks(&route), target, fault, route }
    }

    fn copy(&self) -> Self {
        Self { found_ticks: self.found_ticks, ..Self::new(self.target.clone(), self.fault.clone(), self.route.clone()) }
    }

    /// One that cannot be shown again stays as it was found: the game is then not the same in every run.
    fn shrunk(mut self, worker: &mut Worker) -> Result<Self, Error> {
        let Some(hit) = worker.try_route(&self.target, &self.route)? else { return Ok(self) };
        self.take(hit);
        let (start, slowness) = match self.target.kind() {
            Some(FindingKind::Desync) => (START_TICKS, 4),
            Some(FindingKind::Nan) => (0, 4),
            _ => (0, 1),
        };
        let mut left = (PLAYS * ticks(&self.route)).clamp(SHRINKING_TICKS.0, SHRINKING_TICKS.1);
        self.route = shrink(std::mem::take(&mut self.route), &mut |route| {
            let Some(rest) = left.checked_sub(start + slowness * ticks(route)) else { return Ok(Verdict::Spent) };
            left = rest;
            Ok(worker.try_route(&self.target, route)?.map_or(Verdict::Misses, |hit| Verdict::Hits(hit.ticks)))
        })?;
        // The message is that of the short route.
        if let Some(hit) = worker.try_route(&self.target, &self.route)? {
            self.take(hit);
        }
        Ok(self)
    }

    fn take(&mut self, Hit { ticks, fault }: Hit) {
        self.route = first_ticks(&self.route, ticks).collect();
        if let Some(fault) = fault {
            self.target = Target::Fault(fault.cause.clone());
            self.fault = Some(fault);
        }
    }
}
