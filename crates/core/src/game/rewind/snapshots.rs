//! Which snapshots are kept.
//!
//! Three quarters of them are spread evenly over a replay. The rest, or in a live run all, are dense near the present
//! and thin out with their distance from it, so that a rewind seldom runs a tick again.

pub(in crate::game) struct Snapshots<S> {
    /// In order. The first is never dropped.
    kept: Vec<Kept<S>>,
    most: usize,
    replay_ticks: u64,
    /// The ticks between two that are spread over the replay. It is `least_stride`, doubled as often as `most` needs.
    stride: u64,
    least_stride: u64,
}

struct Kept<S> {
    ticks: u64,
    snapshot: Box<S>,
}

impl<S> Snapshots<S> {
    pub(super) fn new(most: usize, replay_ticks: u64) -> Self {
        let stride = stride_for(most, replay_ticks);
        Self { kept: Vec::new(), most, replay_ticks, stride, least_stride: stride }
    }

    pub(super) fn len(&self) -> usize {
        self.kept.len()
    }

    /// Drops those that are too many, as seen from the tick `now`.
    pub(super) fn set_most(&mut self, most: usize, now: u64) {
        if std::mem::replace(&mut self.most, most) != most {
            let doublings = stride_for(most, self.replay_ticks).div_ceil(self.least_stride).next_power_of_two();
            self.stride = self.least_stride * doublings;
            (most..self.kept.len()).for_each(|_| self.drop_one(now));
        }
    }

    /// Whether to take one after that many `ticks`, on the way forward.
    pub(in crate::game) fn wants(&self, ticks: u64) -> bool {
        ticks >= self.replay_ticks || (self.is_spread(ticks) && self.find(ticks).is_err())
    }

    /// Whether to take one after that many `ticks`, in a seek back `from` one tick to a `goal`. A short seek is a step
    /// of a rewind, which will ask for it next.
    pub(in crate::game) fn wants_back(&self, from: u64, goal: u64, ticks: u64) -> bool {
        let near = self.most as u64 / 4;
        from - goal <= near && goal - ticks < near && self.find(ticks).is_err()
    }

    pub(super) fn insert(&mut self, ticks: u64, snapshot: S) {
        let kept = Kept { ticks, snapshot: Box::new(snapshot) };
        match self.find(ticks) {
            Ok(index) => self.kept[index] = kept,
            Err(index) => self.kept.insert(index, kept),
        }
        if self.kept.len() > self.most {
            self.drop_one(ticks);
        }
    }

    /// The newest that is not past `ticks`.
    pub(in crate::game) fn at_or_before(&self, ticks: u64) -> Option<&S> {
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
        let candidates = (1..self.kept.len()).filter(|&index| !self.is_spread(self.kept[index].ticks));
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

fn stride_for(most: usize, replay_ticks: u64) -> u64 {
    let spread = (most - most / 4).max(1) as u64;
    replay_ticks.div_ceil(spread).max(1)
}
