//! The cells of a game that names none, made from the fields of its state.
//!
//! A whole state would be new in every tick, so each field has cells of its own. A survey tells which fields change
//! slowly, such as a level's number or a key in the pocket. Each new value of those makes all cells new again.

use std::fmt::Write;

use rustc_hash::{FxHashMap, FxHashSet};
use truetick_core::Json;

use crate::cell::{Cell, hash};

/// A longer list, such as one of sparks or of tiles, is one value.
const LONGEST_LIST: usize = 16;
/// The most values that a field can have and still count in the cell of the whole game.
const FEW: usize = 48;
/// A slow field changes less than once in this many samples.
const SLOW: usize = 40;

/// One value of a state.
#[derive(Clone, Copy)]
pub(crate) struct Leaf {
    field: u64,
    exact: u64,
    /// Near values have the same. A point has two.
    rough: (i32, Option<i32>),
}

/// The leaves of one state.
#[derive(Clone, Default)]
pub(crate) struct Sample {
    leaves: Vec<Leaf>,
    /// How many values the state has, which is what it costs to take a sample.
    pub(crate) size: u64,
    /// The paths of the leaves that are points, if they were asked for.
    points: Option<Vec<(u64, String)>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Pace {
    Slow,
    Few,
    Many,
    /// It changes whatever the player does, as a clock and random numbers do.
    Noise,
}

/// What the surveys have found out.
#[derive(Clone, Default)]
pub(crate) struct Fields {
    paces: FxHashMap<u64, Pace>,
    /// The first value of each field. A slow field that has it adds nothing, so a new survey keeps most cells as they are.
    usual: FxHashMap<u64, (i32, Option<i32>)>,
    pub(crate) names: FxHashMap<u64, String>,
}

impl Sample {
    pub(crate) fn of(state: &Json, names_points: bool) -> Self {
        let mut sample = Self { points: names_points.then(Vec::new), ..Self::default() };
        sample.add(state, &mut String::new());
        sample
    }

    fn add(&mut self, value: &Json, path: &mut String) {
        self.size += 1;
        let field = hash(&path);
        let length = path.len();
        let point = as_point(value);
        if let Some([x, y]) = point {
            self.leaves.push(Leaf { field, exact: hash((x, y)), rough: (rough(x), Some(rough(y))) });
            if let Some(points) = &mut self.points {
                points.push((field, path.trim_start_matches('.').into()));
            }
        }
        match value {
            Json::Array(_) if point.is_some() => {}
            Json::Array(items) => {
                self.add_exact(hash((field, "length")), &items.len().into());
                if items.len() > LONGEST_LIST {
                    self.size += count(value);
                    return self.add_exact(field, value);
                }
                for (index, item) in items.iter().enumerate() {
                    let _ = write!(path, "[{index}]");
                    self.add(item, path);
                    path.truncate(length);
                }
            }
            Json::Object(members) => {
                // An enum's variant is its one key, and a field that has its default may be left out.
                let keys = hash(Vec::from_iter(members.keys()));
                self.leaves.push(Leaf { field: hash((field, "keys")), exact: keys, rough: (keys as i32, None) });
                for (key, member) in members.iter().filter(|(key, _)| point.is_none() || !matches!(&key[..], "x" | "y"))
                {
                    path.extend([".", key]);
                    self.add(member, path);
                    path.truncate(length);
                }
            }
            _ => self.add_exact(field, value),
        }
    }

    fn add_exact(&mut self, field: u64, value: &Json) {
        self.leaves.push(Leaf { field, exact: hash(value), rough: (rough(value), None) });
    }
}

fn as_point(value: &Json) -> Option<[&Json; 2]> {
    let pair = match value.as_array().map(Vec::as_slice) {
        Some([x, y]) => [x, y],
        _ => [value.get("x")?, value.get("y")?],
    };
    pair.iter().all(|part| part.is_number()).then_some(pair)
}

fn count(value: &Json) -> u64 {
    let items = value.as_array().into_iter().flatten();
    1 + items.chain(value.as_object().into_iter().flat_map(|members| members.values())).map(count).sum::<u64>()
}

/// Small numbers count one by one, those that may be pixels by sixteen, and large ones by their number of digits.
fn rough(value: &Json) -> i32 {
    let Some(number) = value.as_f64() else { return value.as_bool().map_or_else(|| hash(value) as i32, i32::from) };
    let small = if value.is_f64() { 8.0 } else { 256.0 };
    let size = match number.abs() {
        size if size < small => size,
        size if size < 16_384.0 => small + (size - small) / 16.0,
        size => 2000.0 + size.log2(),
    };
    size.round().copysign(number) as i32
}

impl Fields {
    /// Learns from the samples of several legs, each in order.
    pub(crate) fn survey(&mut self, legs: &[Vec<Sample>]) {
        #[derive(Default)]
        struct Tally {
            samples: usize,
            changes: usize,
            repeats: usize,
            exact: FxHashSet<u64>,
            is_point: bool,
        }
        let mut tallies = FxHashMap::<u64, Tally>::default();
        for samples in legs {
            let mut last = FxHashMap::default();
            for sample in samples {
                self.names.extend(sample.points.iter().flatten().cloned());
                for leaf in &sample.leaves {
                    self.usual.entry(leaf.field).or_insert(leaf.rough);
                    let tally = tallies.entry(leaf.field).or_default();
                    tally.samples += 1;
                    let old = last.insert(leaf.field, leaf.exact);
                    tally.changes += usize::from(old.is_some_and(|old| old != leaf.exact));
                    tally.repeats += usize::from(old == Some(leaf.exact));
                    tally.exact.insert(leaf.exact);
                    tally.is_point = leaf.rough.1.is_some();
                }
            }
        }
        for (field, tally) in tallies {
            let pace = match tally {
                _ if tally.changes * SLOW < tally.samples && tally.samples > SLOW => Pace::Slow,
                _ if tally.repeats * 10 < tally.changes && !tally.is_point => Pace::Noise,
                _ if tally.exact.len() <= FEW && tally.samples > 2 * FEW => Pace::Few,
                _ => Pace::Many,
            };
            self.paces.insert(field, pace);
        }
    }

    /// The cells that a state lies in.
    pub(crate) fn cells(&self, sample: &Sample) -> Vec<Cell> {
        let paced = sample.leaves.iter().map(|leaf| (leaf, self.paces.get(&leaf.field).copied().unwrap_or(Pace::Many)));
        let paced = Vec::from_iter(paced);
        let with = |wanted: Pace| paced.iter().filter(move |(_, pace)| *pace == wanted).map(|(leaf, _)| *leaf);
        let unusual = |leaf: &&Leaf| self.usual.get(&leaf.field) != Some(&leaf.rough);
        let sum = |sum: u64, leaf: &Leaf| hash((sum, leaf.field, leaf.rough));
        let context = with(Pace::Slow).filter(unusual).fold(0, sum);

        let mut whole = Cell::default();
        whole.id = with(Pace::Few).filter(unusual).fold(context, sum);
        for Leaf { rough: (x, y), .. } in with(Pace::Few) {
            [*x].into_iter().chain(*y).for_each(|number| whole.add_number(number));
        }
        let own = with(Pace::Few).chain(with(Pace::Many)).map(|leaf| {
            let mut cell = leaf.rough.1.map(|y| Cell::of((leaf.rough.0, y))).unwrap_or_default();
            (cell.id, cell.field) = (sum(context, leaf), leaf.field);
            cell
        });
        own.chain([whole]).collect()
    }
}
