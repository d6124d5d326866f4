//! Making a route short and calm.
//!
//! Deleting a stretch shifts every later jump, so a long route is first searched again along its own cells. What is left
//! is then shrunk as a property test's input is.

use truetick_core::Error;
use truetick_core::host::sandbox::Controls;

use crate::route::{Move, cost, first_ticks};
use crate::search::{JOB_TICKS, JOBS, Search};

/// A round of a sweep sets out from this many of the route's cells.
const WINDOW: usize = 8;
/// A sweep stays at a hard place for up to this many rounds, until its gain has been carried past it.
const MOST_TRIES: usize = 32;
/// Pairs of presses are tried only in a route that has no more presses than this.
const MOST_PAIRED: usize = 40;
/// A changed route may play on for this many ticks, in case its end comes a little later.
const SLACK: u64 = 30;

impl Search {
    /// Plays on from each of the `cells` of a route in turn, so that a cheaper way to one is carried on to the next. Each
    /// comes with what the route has cost up to there.
    pub(crate) fn sweep(&mut self, cells: &[(u64, u64)]) -> Result<(), Error> {
        let places = Vec::from_iter(cells.iter().filter_map(|(id, cost)| Some((*self.archive.places.get(id)?, *cost))));
        let gain =
            |search: &Self, &(place, cost): &(usize, u64)| cost.saturating_sub(search.archive.entries[place].spot.cost);
        let best_gain = |search: &Self, places: &[(usize, u64)]| {
            places.iter().take(WINDOW).map(|it| gain(search, it)).max().unwrap_or(0)
        };
        for first in (0..places.len()).step_by(WINDOW) {
            let (window, ahead) = places[first..].split_at(WINDOW.min(places.len() - first));
            for _ in 0..MOST_TRIES {
                let carried = best_gain(self, window);
                let starts =
                    window.iter().filter(|it| 2 * gain(self, it) >= carried && !self.archive.entries[it.0].is_closed);
                let jobs = Vec::from_iter(starts.cycle().take(JOBS).map(|&(from, _)| (from, JOB_TICKS)));
                if !self.can_go_on() {
                    return Ok(());
                }
                self.round(&jobs, false)?;
                if ahead.is_empty() || best_gain(self, ahead) >= carried {
                    break;
                }
            }
        }
        Ok(())
    }
}

/// What came of playing a route.
pub(crate) enum Verdict {
    /// It reaches its target after that many ticks.
    Hits(u64),
    Misses,
    /// No more routes may be tried.
    Spent,
}

/// The cheapest route that it can make of `route`, and that still hits.
pub(crate) fn shrink(
    route: Vec<Move>,
    play: &mut dyn FnMut(&[Move]) -> Result<Verdict, Error>,
) -> Result<Vec<Move>, Error> {
    let mut shrinker = Shrinker { best: joined(route), play, is_spent: false };
    loop {
        let before = cost(&shrinker.best);
        shrinker.drop_controls()?;
        shrinker.calm_moves()?;
        shrinker.delete_stretches()?;
        shrinker.shorten_moves()?;
        shrinker.drop_pairs()?;
        if shrinker.is_spent || cost(&shrinker.best) == before {
            return Ok(shrinker.best);
        }
    }
}

struct Shrinker<'a> {
    best: Vec<Move>,
    play: &'a mut dyn FnMut(&[Move]) -> Result<Verdict, Error>,
    is_spent: bool,
}

impl Shrinker<'_> {
    /// Keeps the changed route if it hits, and is cheaper.
    fn attempt(&mut self, change: impl FnOnce(&mut Vec<Move>)) -> Result<bool, Error> {
        if self.is_spent {
            return Ok(false);
        }
        let mut route = self.best.clone();
        change(&mut route);
        let mut route = joined(route);
        if cost(&route) >= cost(&self.best) {
            return Ok(false);
        }
        route.push(Move {
            ticks: SLACK,
            held: route.last().map(|last| last.held).unwrap_or_default(),
            ..Move::default()
        });
        let verdict = (self.play)(&route)?;
        self.is_spent = matches!(verdict, Verdict::Spent);
        let Verdict::Hits(ticks) = verdict else { return Ok(false) };
        let route = joined(first_ticks(&route, ticks).collect());
        let is_better = cost(&route) < cost(&self.best);
        if is_better {
            self.best = route;
        }
        Ok(is_better)
    }

    /// Leaves out all controls, and then each by itself, over the whole route.
    fn drop_controls(&mut self) -> Result<(), Error> {
        let used = self.best.iter().fold(Controls::NONE, |all, next| all | next.held);
        for dropped in [used].into_iter().chain(used.each()) {
            self.attempt(|route| route.iter_mut().for_each(|next| next.held = next.held.without(dropped)))?;
        }
        self.attempt(|route| route.iter_mut().for_each(|next| next.letter = None))?;
        self.attempt(|route| route.iter_mut().for_each(|next| next.cursor = None)).map(drop)
    }

    fn delete_stretches(&mut self) -> Result<(), Error> {
        let mut length = self.best.len().next_power_of_two() / 2;
        while length > 0 {
            // Short stretches are tried at every place, so that a step and the step back can go together.
            let (mut first, stride) = (0, if length <= 4 { 1 } else { length / 2 });
            while first < self.best.len() {
                if !self.attempt(|route| _ = route.drain(first..route.len().min(first + length)))? {
                    first += stride;
                }
            }
            length = if length <= 4 { length - 1 } else { length / 2 };
        }
        Ok(())
    }

    /// Takes single presses out, and holds a control on to its next press.
    fn calm_moves(&mut self) -> Result<(), Error> {
        let mut index = 0;
        while let Some(&next) = self.best.get(index) {
            let before = index.checked_sub(1).map_or(Controls::NONE, |before| self.best[before].held);
            for control in (next.held ^ before).each() {
                self.attempt(|route| undo_change(route, index, control))?;
            }
            self.attempt(|route| route.get_mut(index).into_iter().for_each(|next| next.letter = None))?;
            self.attempt(|route| route.get_mut(index).into_iter().for_each(|next| next.cursor = None))?;
            index += 1;
        }
        Ok(())
    }

    /// Takes two presses out together, such as a step aside and the step back.
    fn drop_pairs(&mut self) -> Result<(), Error> {
        let before = [Controls::NONE].into_iter().chain(self.best.iter().map(|next| next.held));
        let new = self.best.iter().zip(before).map(|(next, before)| next.held.without(before));
        let presses = Vec::from_iter(new.enumerate().flat_map(|(index, new)| new.each().map(move |one| (index, one))));
        for (count, &first) in presses.iter().enumerate().filter(|_| presses.len() <= MOST_PAIRED) {
            for &second in &presses[..count] {
                if self.attempt(|route| {
                    [first, second].into_iter().for_each(|(index, one)| undo_change(route, index, one))
                })? {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn shorten_moves(&mut self) -> Result<(), Error> {
        let mut index = 0;
        while let Some(next) = self.best.get(index) {
            let mut cut = next.ticks - 1;
            while cut > 0 {
                let shorten = |next: &mut Move| next.ticks = next.ticks.saturating_sub(cut).max(1);
                if !self.attempt(|route| route.get_mut(index).into_iter().for_each(shorten))? {
                    cut /= 2;
                }
            }
            index += 1;
        }
        Ok(())
    }
}

/// `control` goes down or comes up at the move `index`. This leaves it as it was, until it would have changed back.
fn undo_change(route: &mut [Move], index: usize, control: Controls) {
    let is_down = route.get(index).is_some_and(|next| next.held.meets(control));
    for later in route.iter_mut().skip(index).take_while(|later| later.held.meets(control) == is_down) {
        later.held = later.held ^ control;
    }
}

/// The same route, with each move that changes nothing joined to the one before it.
fn joined(mut route: Vec<Move>) -> Vec<Move> {
    route.dedup_by(|next, before| {
        let changes_nothing = next.held == before.held && next.cursor.is_none() && next.letter.is_none();
        before.ticks += if changes_nothing { next.ticks } else { 0 };
        changes_nothing
    });
    route
}
