//! Puts calls, and their quads, in drawing order.
//!
//! Sprites that are sorted by y are a call each. So the few layers are sorted first, and then only a number for each call.

use std::ops::Range;

use super::{Call, Item};
use crate::draw::quad::Quad;

/// Its lists are kept from frame to frame, so that a steady frame allocates nothing.
#[derive(Default)]
pub(super) struct Sorter {
    runs: Vec<Run>,
    keys: Vec<Key>,
    spare_keys: Vec<Key>,
    calls: Vec<Call>,
    quads: Vec<Quad>,
}

/// Calls in a row that go to one layer of one pass.
struct Run {
    pass: u32,
    layer: i64,
    calls: Range<usize>,
}

#[derive(Clone, Copy, Default)]
struct Key {
    z: i32,
    call: u32,
}

impl Sorter {
    pub(super) fn sort(&mut self, calls: &mut Vec<Call>, quads: &mut Vec<Quad>) {
        self.find_runs(calls);
        self.calls.clear();
        self.quads.clear();
        for layer in self.runs.chunk_by(|one, other| (one.pass, one.layer) == (other.pass, other.layer)) {
            self.keys.clear();
            for run in layer {
                self.keys.extend(run.calls.clone().map(|index| Key { z: calls[index].order.z, call: index as u32 }));
            }
            sort_by_z(&mut self.keys, &mut self.spare_keys);
            for key in &self.keys {
                let mut call = calls[key.call as usize].clone();
                if let Item::Quads(run) = &mut call.item {
                    let start = self.quads.len() as u32;
                    match &quads[run.start as usize..run.end as usize] {
                        [quad] => self.quads.push(*quad),
                        several => self.quads.extend_from_slice(several),
                    }
                    *run = start..self.quads.len() as u32;
                }
                if !self.calls.last_mut().is_some_and(|last| last.try_join(&call)) {
                    self.calls.push(call);
                }
            }
        }
        std::mem::swap(quads, &mut self.quads);
        calls.clone_from(&self.calls);
    }

    fn find_runs(&mut self, calls: &[Call]) {
        self.runs.clear();
        let mut start = 0;
        for run in calls.chunk_by(|one, next| (one.order.pass, one.order.layer) == (next.order.pass, next.order.layer))
        {
            self.runs.push(Run { pass: run[0].order.pass, layer: run[0].order.layer, calls: start..start + run.len() });
            start += run.len();
        }
        self.runs.sort_unstable_by_key(|run| (run.pass, run.layer, run.calls.start));
    }
}

/// Keys with one z keep their order. Many are sorted by radix, with as many digits as their z span.
fn sort_by_z(keys: &mut Vec<Key>, spare: &mut Vec<Key>) {
    /// One digit covers the rows of a screen.
    const BASE: u32 = 2048;
    if keys.len() < 256 {
        return keys.sort_unstable_by_key(|key| (key.z, key.call));
    }
    let (lowest, highest) =
        keys.iter().fold((i32::MAX, i32::MIN), |(low, high), key| (low.min(key.z), high.max(key.z)));
    let digits = highest.abs_diff(lowest).checked_ilog(BASE).map_or(0, |last| last + 1);
    spare.resize(keys.len(), Key::default());
    for shift in (0..digits).map(|digit| digit * BASE.ilog2()) {
        let digit = |key: &Key| ((key.z.abs_diff(lowest) >> shift) % BASE) as usize;
        let mut places = [0_u32; BASE as usize];
        for key in keys.iter() {
            places[digit(key)] += 1;
        }
        let mut total = 0;
        for place in &mut places {
            total += std::mem::replace(place, total);
        }
        for key in keys.iter() {
            let place = &mut places[digit(key)];
            spare[*place as usize] = *key;
            *place += 1;
        }
        std::mem::swap(keys, spare);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn keys_are_sorted_by_z_and_then_by_call(all_z in prop::collection::vec(any::<i32>(), 0..800), shift in 0..32) {
            let mut keys: Vec<_> = (0..).zip(all_z).map(|(call, z)| Key { z: z >> shift, call }).collect();
            let mut expected: Vec<_> = keys.iter().map(|key| (key.z, key.call)).collect();
            expected.sort();
            sort_by_z(&mut keys, &mut Vec::new());
            prop_assert_eq!(keys.iter().map(|key| (key.z, key.call)).collect::<Vec<_>>(), expected);
        }
    }
}
