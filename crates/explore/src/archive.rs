//! The cells that have been found, each with the best way to it.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use truetick_core::Rng;

use crate::cell::Cell;
use crate::report::Place;
use crate::route::Spot;
use crate::worker::{Trip, Visit};

/// Further cells are passed over. Each takes a few hundred bytes, with its share of the legs.
pub(crate) const MOST_CELLS: usize = 1 << 20;
/// A choice looks at this many cells, if there are more: the newest, and as many others at random.
const MOST_WEIGHED: usize = 2048;
/// The place of the start among the entries.
pub(crate) const START: usize = 0;

pub(crate) struct Entry {
    pub(crate) cell: Cell,
    pub(crate) spot: Spot,
    score: f64,
    pub(crate) visits: u64,
    /// How many jobs have set out from it, in all and since one of them last found a new cell.
    pub(crate) jobs: u64,
    vain_jobs: u64,
    /// How many ticks the search had run before it was found.
    found_after: u64,
    /// The archive's count of news when it was found, or got a higher score.
    news: u64,
    /// A job has hung there.
    pub(crate) is_closed: bool,
}

pub(crate) struct Archive {
    pub(crate) entries: Vec<Entry>,
    pub(crate) places: FxHashMap<u64, usize>,
    /// From one entry to another that the game has gone to straight afterwards, if that is wanted.
    pub(crate) steps: Option<FxHashSet<(usize, usize)>>,
    /// How many times a cell has been found, or has got a higher score.
    news: u64,
}

impl Entry {
    fn new(cell: Cell, spot: Spot, score: f64, now: u64) -> Self {
        Self { cell, spot, score, visits: 1, jobs: 0, vain_jobs: 0, found_after: now, news: 0, is_closed: false }
    }

    /// A cell at the edge of what is known has seldom been seen, and has not been tried in vain.
    fn weight(&self) -> f64 {
        let wear = 1.0 + self.vain_jobs as f64 + self.visits as f64 / 8.0;
        if self.is_closed { 0.0 } else { 1.0 / (wear * wear) }
    }
}

impl Archive {
    pub(crate) fn new(notes_steps: bool) -> Self {
        let start = Entry::new(Cell::default(), Spot::default(), 0.0, 0);
        Self {
            entries: vec![start],
            places: FxHashMap::default(),
            steps: notes_steps.then(FxHashSet::default),
            news: 0,
        }
    }

    /// Adds what a trip from the entry `from` has seen, and gives the entry in which it ended.
    pub(crate) fn add(&mut self, from: usize, trip: &Trip, now: u64) -> usize {
        let (mut last, known) = (from, self.entries.len());
        for visit in &trip.visits {
            let Some(place) = self.visit(visit, trip, now) else { continue };
            self.note_step(last, place);
            last = place;
        }
        if self.entries.len() > known {
            self.entries[from].vain_jobs = 0;
        }
        last
    }

    pub(crate) fn note_step(&mut self, from: usize, to: usize) {
        if let Some(steps) = self.steps.as_mut().filter(|_| from != to) {
            steps.insert((from, to));
        }
    }

    pub(crate) fn note_job(&mut self, from: usize) {
        self.entries[from].jobs += 1;
        self.entries[from].vain_jobs += 1;
    }

    /// The entries from `first` on, as a game's author sees them.
    pub(crate) fn places_from(&self, first: usize) -> Vec<Place> {
        let place = |Entry { cell, visits, found_after, .. }: &Entry| Place {
            field: cell.field,
            numbers: cell.numbers().into(),
            visits: *visits,
            found_after: *found_after,
        };
        self.entries[first..].iter().map(place).collect()
    }

    /// Entries to set out from. There are none if all are closed.
    pub(crate) fn choose(&self, count: usize, rng: &mut Rng) -> Vec<usize> {
        let newest = self.entries.len().saturating_sub(MOST_WEIGHED / 2);
        let older = (0..newest.min(MOST_WEIGHED / 2))
            .map(|index| if newest > MOST_WEIGHED / 2 { rng.range(0..newest) } else { index });
        let candidates = Vec::from_iter(older.chain(newest..self.entries.len()));
        // Half of the jobs press on where the search has got to, and the others fill in what it has left behind.
        let ahead = self.pick(&candidates, count / 2, rng, |entry| entry.weight() * freshness(self.news - entry.news));
        [ahead, self.pick(&candidates, count - count / 2, rng, Entry::weight)].concat()
    }

    fn pick(&self, candidates: &[usize], count: usize, rng: &mut Rng, weight: impl Fn(&Entry) -> f64) -> Vec<usize> {
        let mut total = 0.0;
        let sums = Vec::from_iter(candidates.iter().map(|&place| {
            total += weight(&self.entries[place]);
            total
        }));
        let pick = |_| {
            let share = rng.f64() * total;
            candidates.get(sums.partition_point(|&sum| sum <= share)).copied()
        };
        (0..count).filter_map(pick).collect()
    }

    fn visit(&mut self, visit: &Visit, trip: &Trip, now: u64) -> Option<usize> {
        let spot = || Spot { leg: Arc::clone(&trip.end.leg), ticks: visit.ticks, cost: visit.cost };
        let Some(&place) = self.places.get(&visit.cell.id) else {
            let place = Some(self.entries.len()).filter(|&count| count <= MOST_CELLS)?;
            self.places.insert(visit.cell.id, place);
            self.news += 1;
            self.entries.push(Entry { news: self.news, ..Entry::new(visit.cell, spot(), visit.score, now) });
            return Some(place);
        };
        let entry = &mut self.entries[place];
        entry.visits += 1;
        if visit.score > entry.score {
            // More may be possible from here now.
            self.news += 1;
            (entry.visits, entry.vain_jobs, entry.news) = (entry.visits.min(8), 0, self.news);
        }
        if visit.score > entry.score || (visit.score == entry.score && visit.cost < entry.spot.cost) {
            (entry.spot, entry.score) = (spot(), visit.score);
        }
        Some(place)
    }
}

/// How much more a cell weighs since which there has been only that much `news`.
fn freshness(news: u64) -> f64 {
    let factor = 1.0 + 3000.0 / (50.0 + news as f64);
    factor * factor
}
