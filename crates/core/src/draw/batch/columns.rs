//! Arrays that know which of their parts changed.

use std::ops::Range;

use bytemuck::Pod;

use super::copy_on_write::CopyOnWrite;
use crate::draw::retained::{CHUNK, Interpolated, Versions, chunks};

/// One property of every sprite, before and after the batch's last tick.
#[derive(Clone, Debug)]
pub(super) struct Pair<T> {
    pub(super) before: CopyOnWrite<Vec<T>>,
    pub(super) now: CopyOnWrite<Vec<T>>,
    versions: Versions,
    /// `Interpolated` describes these two.
    carried: Option<u64>,
    jumped: Vec<bool>,
    /// For each chunk, whether `before` may differ from `now`.
    moving: Vec<bool>,
    /// A copy of the chunk that was last lent, if a clone shared `now`. Otherwise it is empty.
    lent: Vec<T>,
}

impl<T> Default for Pair<T> {
    fn default() -> Self {
        let (before, now, versions) = Default::default();
        Self { before, now, versions, carried: None, jumped: Vec::new(), moving: Vec::new(), lent: Vec::new() }
    }
}

impl<T: Pod> Pair<T> {
    pub(super) fn view(&self) -> Interpolated<'_, T> {
        Interpolated {
            before: &self.before,
            now: &self.now,
            versions: &self.versions,
            carried: self.carried,
            jumped: &self.jumped,
        }
    }

    /// Sets a value with nothing to interpolate. `index` may be one past the end.
    #[inline]
    pub(super) fn jump(&mut self, index: usize, value: T) {
        put(&mut self.before, index, value);
        put(&mut self.now, index, value);
        if index / CHUNK == self.moving.len() {
            self.moving.push(false);
            self.jumped.push(false);
        }
        self.note_jump(index / CHUNK);
    }

    /// As `jump`, for `indices` that all lie in `chunk`.
    #[inline]
    pub(super) fn jump_all(&mut self, chunk: usize, indices: impl Iterator<Item = usize>, value: T) {
        let (before, now) = (&mut *self.before, &mut *self.now);
        indices.for_each(|index| (before[index], now[index]) = (value, value));
        self.note_jump(chunk);
    }

    /// Makes `now` the new `before`: the start of a tick.
    pub(super) fn settle(&mut self) {
        self.carried = Some(self.versions.newest());
        self.jumped.fill(false);
        // Writing to a `before` that a clone holds would copy all of it first.
        let shares_now = self.before.has_other_owners() && !self.moving.contains(&false);
        if shares_now {
            self.before = self.now.clone();
        }
        for chunk in 0..self.moving.len() {
            if std::mem::take(&mut self.moving[chunk]) {
                let span = self.span(chunk);
                if !shares_now {
                    self.before.make_mut()[span.clone()].copy_from_slice(&self.now[span]);
                }
                self.versions.touch(chunk);
            }
        }
    }

    #[inline]
    pub(super) fn edit(&mut self, index: usize) -> &mut T {
        self.mark(index / CHUNK);
        &mut self.now[index]
    }

    pub(super) fn edit_all(&mut self) -> &mut [T] {
        (0..self.moving.len()).for_each(|chunk| self.mark(chunk));
        self.now.make_mut()
    }

    /// A chunk that may or may not be changed. `take_back` finds out which.
    #[inline]
    pub(super) fn lend(&mut self, chunk: usize) -> &mut [T] {
        let span = self.span(chunk);
        self.lent.clear();
        if self.now.has_other_owners() {
            self.lent.extend_from_slice(&self.now[span]);
            return &mut self.lent;
        }
        &mut self.now.make_mut()[span]
    }

    pub(super) fn take_back(&mut self, chunk: usize) {
        let span = self.span(chunk);
        if !self.lent.is_empty() && differ(&self.lent, &self.now[span.clone()]) {
            self.now.make_mut()[span.clone()].copy_from_slice(&self.lent);
        }
        if self.moving[chunk] || differ(&self.before[span.clone()], &self.now[span]) {
            self.mark(chunk);
        }
    }

    #[inline]
    pub(super) fn mark(&mut self, chunk: usize) {
        self.moving[chunk] = true;
        self.versions.touch(chunk);
    }

    pub(super) fn apply(&mut self, moves: &Moves) {
        let is_moving = self.moving.contains(&true);
        moves.apply(&mut self.before);
        moves.apply(&mut self.now);
        self.moving.truncate(self.now.len().div_ceil(CHUNK));
        self.jumped.truncate(self.moving.len());
        for chunk in chunks(moves.filled()) {
            self.moving[chunk] = is_moving;
            self.note_jump(chunk);
        }
    }

    #[inline]
    fn note_jump(&mut self, chunk: usize) {
        self.jumped[chunk] = true;
        self.versions.touch(chunk);
    }

    #[inline]
    fn span(&self, chunk: usize) -> Range<usize> {
        chunk * CHUNK..((chunk + 1) * CHUNK).min(self.now.len())
    }
}

/// In any bit.
fn differ<T: Pod>(one: &[T], other: &[T]) -> bool {
    bytemuck::cast_slice::<T, u8>(one) != bytemuck::cast_slice::<T, u8>(other)
}

/// One step of closing gaps: the sprites at `indices` move up to `first` and the places after it.
#[derive(Clone, Debug, Default)]
pub(super) struct Moves {
    pub(super) first: usize,
    pub(super) indices: Vec<u32>,
    /// The places that were looked at and are gaps now. `None` if it came to the end, where the arrays are cut instead.
    pub(super) vacated: Option<Range<usize>>,
}

impl Moves {
    pub(super) fn apply<T: Copy>(&self, values: &mut Vec<T>) {
        let all = values.as_mut_slice();
        for (to, &from) in (self.first..).zip(&self.indices) {
            all[to] = all[from as usize];
        }
        self.cut(values);
    }

    /// What was in the gaps is dropped when the arrays are cut.
    pub(super) fn apply_by_swapping<T>(&self, values: &mut Vec<T>) {
        (self.first..).zip(&self.indices).for_each(|(to, &from)| values.swap(to, from as usize));
        self.cut(values);
    }

    /// The places that the sprites move to.
    pub(super) fn filled(&self) -> Range<usize> {
        self.first..self.first + self.indices.len()
    }

    fn cut<T>(&self, values: &mut Vec<T>) {
        if self.vacated.is_none() {
            values.truncate(self.filled().end);
        }
    }
}

/// Sets `values[index]`, which may be one past the end.
#[inline]
pub(super) fn put<T>(values: &mut Vec<T>, index: usize, value: T) {
    match values.get_mut(index) {
        Some(old) => *old = value,
        None => {
            // A long array grows by a sixteenth, not to double: slack counts against the memory of a million sprites.
            if values.len() == values.capacity() {
                let doubling = values.len().clamp(64, 1 << 16);
                values.reserve_exact(doubling.max(values.len() / 16));
            }
            values.push(value);
        }
    }
}
