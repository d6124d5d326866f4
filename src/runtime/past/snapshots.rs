//! Which snapshots are kept.
//!
//! Three quarters of them are spread evenly over a replay. The rest, or in a live run all, are dense near the present
//! and thin out with their distance from it, so that a rewind seldom runs a tick again.

pub(in crate::runtime) struct Snapshots<S> {
    /// In order. The first is never dropped.
    kept: Vec<Kept<S>>,
    most: usize,
    replay_ticks: u64,
    /// The ticks between two that are spread over the replay.
    stride: u64,
}

struct Kept<S> {
    ticks: u64,
    is_spread: bool,
    snapshot: Box<S>,
}

impl<S> Snapshots<S> {
    pub(super) fn new(most: usize, replay_ticks: u64) -> Self {
        let spread = (most - most / 4).max(1) as u64;
        Self { kept: Vec::new(), most, replay_ticks, stride: replay_ticks.div_ceil(spread).max(1) }
    }

    /// Whether to take one after that many `ticks`, on the way forward.
    pub(in crate::runtime) fn wants(&self, ticks: u64) -> bool {
        ticks >= self.replay_ticks || (self.is_spread(ticks) && self.find(ticks).is_err())
    }

    /// Whether to take one after that many `ticks`, in a seek back `from` one tick to a `goal`. A short seek is a step
    /// of a rewind, which will ask for it next.
    pub(in crate::runtime) fn wants_back(&self, from: u64, goal: u64, ticks: u64) -> bool {
        let near = self.most as u64 / 4;
        from - goal <= near && goal - ticks < near && self.find(ticks).is_err()
    }

    pub(in crate::runtime) fn insert(&mut self, ticks: u64, snapshot: S) {
        let kept = Kept { ticks, is_spread: self.is_spread(ticks), snapshot: Box::new(snapshot) };
        match self.find(ticks) {
            Ok(index) => self.kept[index] = kept,
            Err(index) => self.kept.insert(index, kept),
        }
        if self.kept.len() > self.most {
            self.drop_one(ticks);
        }
    }

    /// The newest that is not past `ticks`.
    pub(in crate::runtime) fn at_or_before(&self, ticks: u64) -> Option<&S> {
        let count = self.kept.partition_point(|kept| kept.ticks <= ticks);
        self.kept[..count].last().map(|kept| &*kept.snapshot)
    }

    pub(super) fn forget_after(&mut self, ticks: u64) {
        self.kept.truncate(self.kept.partition_point(|kept| kept.ticks <= ticks));
    }

    /// Drops the one that leaves the smallest gap, for its distance from `now`.
    fn drop_one(&mut self, now: u64) {
        let loss = |index: usize| {
            let after = self.kept.get(index + 1).unwrap_or(&self.kept[index]);
            let gap = after.ticks - self.kept[index - 1].ticks;
            gap as f32 / self.kept[index].ticks.abs_diff(now) as f32
        };
        let candidates = (1..self.kept.len()).filter(|&index| !self.kept[index].is_spread);
        let least = candidates.map(|index| (loss(index), index)).min_by(|one, other| one.0.total_cmp(&other.0));
        if let Some((_, index)) = least {
            self.kept.remove(index);
        }
    }

    fn is_spread(&self, ticks: u64) -> bool {
        ticks < self.replay_ticks && ticks.is_multiple_of(self.stride)
    }

    fn find(&self, ticks: u64) -> Result<usize, usize> {
        self.kept.binary_search_by_key(&ticks, |kept| kept.ticks)
    }
}
