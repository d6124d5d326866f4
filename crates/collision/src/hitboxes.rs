//! Many hit boxes, and finding those that meet.

use std::fmt;
use std::hash::Hash;

use glam::Vec2;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use truetick_core::Rect;

use crate::hitbox::{Hitbox, SweepHit};
use crate::index::Index;
use crate::units::{Area, Point};

/// A long sweep looks at what lies around this many pixels of its way at a time, and in at most so many stretches.
const STRETCH: f32 = 256.0;
const MOST_STRETCHES: f32 = 256.0;

/// Hit boxes by a key of the game's own, such as an entity's id. A query looks only at those near it.
///
/// Every answer is in the order of the keys, whatever the order in which they were set.
///
/// ```
/// # use truetick_core::prelude::*;
/// # use truetick_collision::{Hitbox, Hitboxes};
/// let mut crowd = Hitboxes::new();
/// for (id, x) in [(0, 0.0), (1, 15.0), (2, 100.0)] {
///     crowd.set(id, Hitbox::circle(10.0).at(vec2(x, 0.0)));
/// }
/// assert_eq!(crowd.pairs(), [(0, 1)]);
/// assert_eq!(crowd.ray(vec2(50.0, 0.0), vec2(500.0, 0.0), |_| true).unwrap().0, 2);
/// ```
#[derive(Clone)]
pub struct Hitboxes<K> {
    /// In no order. The index and `places` have their places here.
    entries: Vec<Entry<K>>,
    places: FxHashMap<K, usize>,
    index: Index,
}

#[derive(Clone)]
struct Entry<K> {
    key: K,
    hitbox: Hitbox,
    area: Area,
}

impl<K> Default for Hitboxes<K> {
    fn default() -> Self {
        Self { entries: Vec::new(), places: FxHashMap::default(), index: Index::default() }
    }
}

impl<K: Copy + Ord + Hash> Hitboxes<K> {
    /// It holds none.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a hit box, or moves or changes the one with that `key`.
    pub fn set(&mut self, key: K, hitbox: Hitbox) {
        let (area, place) = (area_of(hitbox.bounds()), *self.places.entry(key).or_insert(self.entries.len()));
        let entry = Entry { key, hitbox, area };
        match self.entries.get_mut(place) {
            Some(known) => self.index.shift(place as u64, std::mem::replace(known, entry).area, area),
            None => {
                self.index.insert(place as u64, area);
                self.entries.push(entry);
            }
        }
    }

    /// Takes one away, if it is there.
    pub fn remove(&mut self, key: K) -> Option<Hitbox> {
        let place = self.places.remove(&key)?;
        let removed = self.entries.swap_remove(place);
        self.index.remove(place as u64, removed.area);
        if let Some(moved) = self.entries.get(place) {
            self.index.remove(self.entries.len() as u64, moved.area);
            self.index.insert(place as u64, moved.area);
            self.places.insert(moved.key, place);
        }
        Some(removed.hitbox)
    }

    /// The one with that `key`.
    pub fn get(&self, key: K) -> Option<&Hitbox> {
        Some(&self.entries[*self.places.get(&key)?].hitbox)
    }

    /// How many it holds.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Each, with its key.
    pub fn iter(&self) -> impl Iterator<Item = (K, &Hitbox)> {
        let mut all = Vec::from_iter(self.entries.iter().map(|entry| (entry.key, &entry.hitbox)));
        all.sort_unstable_by_key(|&(key, _)| key);
        all.into_iter()
    }

    /// Those whose bounds reach into `rect`, and perhaps some that only touch it.
    pub fn near(&self, rect: Rect) -> Vec<K> {
        sorted(self.around(rect).map(|entry| entry.key))
    }

    /// Those that `hitbox` overlaps.
    pub fn overlapping(&self, hitbox: &Hitbox) -> Vec<K> {
        sorted(self.around(hitbox.bounds()).filter(|entry| hitbox.overlaps(&entry.hitbox)).map(|entry| entry.key))
    }

    /// Each two that overlap, with the lesser key first.
    pub fn pairs(&self) -> Vec<(K, K)> {
        let mut pairs = Vec::new();
        self.index.pairs(|one, other| {
            let (one, other) = (&self.entries[one as usize], &self.entries[other as usize]);
            let (first, second) = if one.key < other.key { (one, other) } else { (other, one) };
            if first.hitbox.overlaps(&second.hitbox) {
                pairs.push((first.key, second.key));
            }
        });
        pairs.sort_unstable();
        pairs
    }

    /// The first on the straight way between two points, of those for which `counts` is true.
    pub fn ray(&self, from: Vec2, to: Vec2, counts: impl Fn(K) -> bool) -> Option<(K, SweepHit)> {
        self.sweep(&Hitbox::circle(0.0).at(from), to - from, counts)
    }

    /// The first that `hitbox` would meet if it made `motion`, of those for which `counts` is true.
    pub fn sweep(&self, hitbox: &Hitbox, motion: Vec2, counts: impl Fn(K) -> bool) -> Option<(K, SweepHit)> {
        let (bounds, stretches) = (hitbox.bounds(), (motion.length() / STRETCH).ceil().clamp(1.0, MOST_STRETCHES));
        (1..=stretches as u32).find_map(|stretch| {
            let [start, end] = [stretch - 1, stretch].map(|done| motion * (done as f32 / stretches));
            let swept = Rect::from_corners(bounds.position + start.min(end), bounds.end() + start.max(end));
            let near = self.around(swept).filter(|entry| counts(entry.key));
            let hits = near.filter_map(|entry| Some((entry.key, hitbox.sweep(motion, &entry.hitbox)?)));
            let first =
                hits.min_by(|one, other| one.1.fraction().total_cmp(&other.1.fraction()).then(one.0.cmp(&other.0)));
            first.filter(|(_, hit)| hit.fraction() <= stretch as f32 / stretches)
        })
    }

    fn around(&self, rect: Rect) -> impl Iterator<Item = &Entry<K>> {
        self.index.overlapping(area_of(rect)).into_iter().map(|place| &self.entries[place as usize])
    }
}

/// It has room for rounding, and for what rests on a surface.
#[inline]
fn area_of(rect: Rect) -> Area {
    Area { min: Point::from_pixels(rect.position), max: Point::from_pixels(rect.end()) }.grown(32)
}

fn sorted<K: Ord>(keys: impl Iterator<Item = K>) -> Vec<K> {
    let mut keys = Vec::from_iter(keys);
    keys.sort_unstable();
    keys
}

impl<K: Copy + Ord + Hash> FromIterator<(K, Hitbox)> for Hitboxes<K> {
    fn from_iter<I: IntoIterator<Item = (K, Hitbox)>>(all: I) -> Self {
        let mut hitboxes = Self::new();
        all.into_iter().for_each(|(key, hitbox)| hitboxes.set(key, hitbox));
        hitboxes
    }
}

impl<K: Copy + Ord + Hash + Serialize> Serialize for Hitboxes<K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de, K: Copy + Ord + Hash + Deserialize<'de>> Deserialize<'de> for Hitboxes<K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Vec::<(K, Hitbox)>::deserialize(deserializer)?.into_iter().collect())
    }
}

impl<K> fmt::Debug for Hitboxes<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Hitboxes({})", self.entries.len())
    }
}
