//! Sorts the runs of one layer by z.

#[derive(Clone, Copy, Default)]
pub(super) struct Key {
    pub(super) z: i32,
    pub(super) run: u32,
}

/// Keys with one z keep their order. Many are sorted by radix, with as many digits as their z span.
pub(super) fn sort_by_z(keys: &mut [Key], spare: &mut Vec<Key>) {
    /// One digit covers the rows of a screen.
    const BASE: u32 = 2048;
    if keys.len() < 256 {
        return keys.sort_unstable_by_key(|key| (key.z, key.run));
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
        keys.copy_from_slice(spare);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn keys_are_sorted_by_z_and_then_by_run(all_z in prop::collection::vec(any::<i32>(), 0..800), shift in 0..32) {
            let mut keys: Vec<_> = (0..).zip(all_z).map(|(run, z)| Key { z: z >> shift, run }).collect();
            let mut expected: Vec<_> = keys.iter().map(|key| (key.z, key.run)).collect();
            expected.sort();
            sort_by_z(&mut keys, &mut Vec::new());
            prop_assert_eq!(keys.iter().map(|key| (key.z, key.run)).collect::<Vec<_>>(), expected);
        }
    }
}
