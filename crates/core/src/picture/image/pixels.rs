//! An image's bytes, and the edits that led to them.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Weak};

use glam::UVec2;

use super::rows::Rows;
use crate::picture::Area;

/// Copies share their older edits, in bundles of this many.
const BUNDLE: usize = 64;
/// With more edits between two draws than half of these hold, an image may be uploaded whole.
const MOST_BUNDLES: usize = 64;

pub(super) struct Pixels {
    pub(super) rows: Rows,
    pub(super) is_target: bool,
    pub(super) is_hdr: bool,
    /// Unique in the process. Each edit gives a new one.
    pub(super) revision: u64,
    /// Oldest first, as are the `recent_edits` that follow them.
    older_edits: VecDeque<Arc<[Edit]>>,
    recent_edits: Vec<Edit>,
    /// A cache holds this weakly. A weak reference to the pixels themselves would forbid editing them in place.
    life: Arc<()>,
}

/// One call of `set_pixels`.
#[derive(Clone, Copy)]
pub struct Edit {
    /// The revision that it was made to.
    pub base: u64,
    /// The pixels that it changed.
    pub area: Area,
}

/// Tells a cache whether anything can still draw an image's pixels.
pub struct LivenessToken(Weak<()>);

impl Pixels {
    /// Without `rgba` they are a target's.
    pub(super) fn new(size: UVec2, rgba: Option<Vec<u8>>) -> Self {
        let (older_edits, recent_edits, life) = Default::default();
        let is_target = rgba.is_none();
        Self {
            rows: Rows::new(size, rgba),
            is_target,
            is_hdr: false,
            revision: next_revision(),
            older_edits,
            recent_edits,
            life,
        }
    }

    pub(super) fn liveness(&self) -> LivenessToken {
        LivenessToken(Arc::downgrade(&self.life))
    }

    /// Newest first.
    pub(super) fn edits(&self) -> impl Iterator<Item = Edit> {
        self.older_edits.iter().flat_map(|bundle| &**bundle).chain(&self.recent_edits).rev().copied()
    }

    /// Copies `rgba`, which has the size of `area`, into it.
    pub(super) fn edit(&mut self, area: Area, rgba: &[u8]) {
        if self.is_target {
            (self.is_target, self.revision, self.life) = (false, next_revision(), Arc::default());
        }
        self.rows.write(area, rgba);
        if self.recent_edits.len() == BUNDLE {
            self.older_edits.push_back(self.recent_edits.drain(..).collect());
        }
        if self.older_edits.len() == MOST_BUNDLES {
            // A cache can no longer bring the oldest revisions up to date, so it must not keep them.
            self.older_edits.drain(..MOST_BUNDLES / 2);
            self.life = Arc::default();
        }
        self.recent_edits.push(Edit { base: self.revision, area });
        self.revision = next_revision();
    }
}

/// A copy is made only to be edited, and lives as long as it is held itself.
impl Clone for Pixels {
    fn clone(&self) -> Self {
        let (older_edits, recent_edits) = (self.older_edits.clone(), self.recent_edits.clone());
        Self { rows: self.rows.clone(), older_edits, recent_edits, life: Arc::default(), ..*self }
    }
}

impl LivenessToken {
    /// Whether nothing can.
    pub fn is_over(&self) -> bool {
        self.0.strong_count() == 0
    }
}

fn next_revision() -> u64 {
    static REVISIONS: AtomicU64 = AtomicU64::new(0);
    REVISIONS.fetch_add(1, Ordering::Relaxed)
}
