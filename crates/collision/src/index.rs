//! The broad phase: finds the boxes that overlap an area, without a look at those that are far from it.
//!
//! It is a grid for each size. A box is in the one cell that holds its top left corner, in the finest grid whose cells are
//! as large as it is.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;

use crate::units::{Area, PIXEL};

/// The cells of the finest grid are 2 to this power wide, and each grid's are four times those of the one before.
const FINEST: u32 = (64 * PIXEL).ilog2();
const GRIDS: u32 = 10;

#[derive(Clone, Default)]
pub(crate) struct Index {
    cells: FxHashMap<Cell, Vec<(u64, Area)>>,
    /// A bit for each grid that has held a box.
    grids: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Cell {
    grid: u32,
    x: i64,
    y: i64,
}

/// One word is quicker to hash than three.
impl Hash for Cell {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_i64(self.x + (self.y << 20) + (i64::from(self.grid) << 40));
    }
}

impl Cell {
    #[inline]
    fn of(area: Area) -> Self {
        let grid = (0..GRIDS).find(|&grid| area.size().extent() <= 1 << shift(grid)).unwrap_or(GRIDS);
        Self { grid, x: area.min.x >> shift(grid), y: area.min.y >> shift(grid) }
    }
}

fn shift(grid: u32) -> u32 {
    FINEST + 2 * grid
}

impl Index {
    pub(crate) fn insert(&mut self, key: u64, area: Area) {
        let cell = Cell::of(area);
        self.grids |= 1 << cell.grid;
        self.cells.entry(cell).or_default().push((key, area));
    }

    /// `area` is the one that it has.
    pub(crate) fn remove(&mut self, key: u64, area: Area) {
        let cell = Cell::of(area);
        let Some(boxes) = self.cells.get_mut(&cell) else { return };
        boxes.retain(|&(known, _)| known != key);
        if boxes.is_empty() {
            self.cells.remove(&cell);
        }
    }

    #[inline]
    pub(crate) fn shift(&mut self, key: u64, from: Area, to: Area) {
        let cell = Cell::of(from);
        let stays = self.cells.get_mut(&cell).filter(|_| cell == Cell::of(to));
        if let Some((_, area)) = stays.into_iter().flatten().find(|(known, _)| *known == key) {
            *area = to;
        } else {
            self.remove(key, from);
            self.insert(key, to);
        }
    }

    /// The keys of the boxes that overlap `area`, from the least.
    pub(crate) fn overlapping(&self, area: Area) -> Vec<u64> {
        let mut keys = Vec::new();
        self.search(self.grids, area, |key| keys.push(key));
        keys.sort_unstable();
        keys
    }

    /// Tells of each two boxes that overlap once, in no order.
    pub(crate) fn pairs(&self, mut found: impl FnMut(u64, u64)) {
        for (&cell, boxes) in &self.cells {
            // These are half of its neighbours. Each of the others has this cell among its own half.
            let beside = [(1, 0), (-1, 1), (0, 1), (1, 1)]
                .map(|(x, y)| self.cells.get(&Cell { x: cell.x + x, y: cell.y + y, ..cell }));
            let coarser = self.grids & u32::MAX << (cell.grid + 1);
            for (place, &(key, area)) in boxes.iter().enumerate() {
                let mut meet = |others: &[(u64, Area)]| each_overlapping(others, area, |other| found(key, other));
                meet(&boxes[place + 1..]);
                beside.into_iter().flatten().for_each(|others| meet(others));
                if coarser != 0 {
                    self.search(coarser, area, |other| found(key, other));
                }
            }
        }
    }

    /// It looks in the `grids` whose bits are set.
    fn search(&self, mut grids: u32, area: Area, mut found: impl FnMut(u64)) {
        let mut search = |boxes: &Vec<(u64, Area)>| each_overlapping(boxes, area, &mut found);
        while grids != 0 {
            let grid = grids.trailing_zeros();
            grids &= grids - 1;
            // A box reaches into the next cell to the right and the next below.
            let [columns, rows] = [(area.min.x, area.max.x), (area.min.y, area.max.y)]
                .map(|(min, max)| (min >> shift(grid)) - 1..(max >> shift(grid)) + 1);
            if (columns.end - columns.start) * (rows.end - rows.start) > self.cells.len() as i64 {
                self.cells.iter().filter(|(cell, _)| cell.grid == grid).for_each(|(_, boxes)| search(boxes));
                continue;
            }
            for y in rows {
                columns.clone().filter_map(|x| self.cells.get(&Cell { grid, x, y })).for_each(&mut search);
            }
        }
    }
}

#[inline]
fn each_overlapping(boxes: &[(u64, Area)], area: Area, mut found: impl FnMut(u64)) {
    boxes.iter().filter(|(_, known)| known.overlaps(area)).for_each(|&(key, _)| found(key));
}

#[cfg(test)]
mod tests {
    use truetick_core::{Rect, Rng};

    use super::*;

    #[test]
    fn it_finds_what_a_look_at_every_box_does() {
        let mut rng = Rng::new(1);
        let mut random_area = || {
            let mut pair = |most: f32| glam::vec2(rng.f32(), rng.f32()) * most * 0.5_f32.powi(rng.range(0..14));
            Area::from_rect(Rect::new(pair(40_000.0) - pair(40_000.0), pair(20_000.0)))
        };
        let (mut index, mut all) = (Index::default(), Vec::from_iter((0..500).map(|_| random_area())));
        (0..).zip(&all).for_each(|(key, &area)| index.insert(key, area));
        for round in 0..2000 {
            let (key, area) = (round % all.len(), random_area());
            let to = if round % 2 == 0 { random_area() } else { all[key].moved(area.size()) };
            index.shift(key as u64, std::mem::replace(&mut all[key], to), to);
            let expected: Vec<u64> =
                (0..).zip(&all).filter(|(_, known)| known.overlaps(area)).map(|(key, _)| key).collect();
            assert_eq!(index.overlapping(area), expected);
        }
    }
}
