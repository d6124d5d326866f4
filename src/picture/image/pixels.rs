//! An image's bytes, and the edits that led to them.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock, Weak};

use glam::UVec2;

use crate::picture::Area;

/// With more than half as many edits between two draws, an image may be uploaded whole.
const MOST_EDITS: usize = 4096;

pub(super) struct Pixels {
    size: UVec2,
    /// A target's are all zero, and are made only if they are asked for.
    rgba: OnceLock<Vec<u8>>,
    pub(super) is_target: bool,
    /// Unique in the process. Each edit gives a new one.
    pub(super) revision: u64,
    /// Oldest first.
    pub(super) edits: VecDeque<Edit>,
    /// A cache holds this weakly. A weak reference to the pixels themselves would forbid editing them in place.
    life: Arc<()>,
}

/// One call of `set_pixels`.
#[derive(Clone, Copy)]
pub(crate) struct Edit {
    /// The revision that it was made to.
    pub(crate) base: u64,
    pub(crate) area: Area,
}

/// Tells a cache whether anything can still draw an image's pixels.
pub(crate) struct Life(Weak<()>);

impl Pixels {
    pub(super) fn new(size: UVec2, rgba: Vec<u8>) -> Self {
        Self { rgba: rgba.into(), is_target: false, ..Self::of_target(size) }
    }

    pub(super) fn of_target(size: UVec2) -> Self {
        let (rgba, edits) = (OnceLock::new(), VecDeque::new());
        Self { size, rgba, is_target: true, revision: next_revision(), edits, life: Arc::default() }
    }

    pub(super) fn rgba(&self) -> &[u8] {
        self.rgba.get_or_init(|| vec![0; self.size.x as usize * self.size.y as usize * 4])
    }

    pub(super) fn life(&self) -> Life {
        Life(Arc::downgrade(&self.life))
    }

    /// Copies `rgba`, which has the size of `area`, into it.
    pub(super) fn edit(&mut self, area: Area, rgba: &[u8]) {
        if self.is_target {
            *self = Self::new(self.size, self.rgba().to_vec());
        }
        let (left, width) = (area.corner.x as usize * 4, area.size.x as usize * 4);
        let rows = self.rgba.get_mut().into_iter().flat_map(|all| all.chunks_mut(self.size.x as usize * 4));
        for (row, new) in rows.skip(area.corner.y as usize).zip(rgba.chunks(width)) {
            row[left..left + width].copy_from_slice(new);
        }
        if self.edits.len() == MOST_EDITS {
            // A cache can no longer bring the oldest revisions up to date, so it must not keep them.
            self.edits.drain(..MOST_EDITS / 2);
            self.life = Arc::default();
        }
        self.edits.push_back(Edit { base: self.revision, area });
        self.revision = next_revision();
    }
}

/// A copy is made only to be edited, and lives as long as it is held itself.
impl Clone for Pixels {
    fn clone(&self) -> Self {
        Self { rgba: self.rgba.clone(), edits: self.edits.clone(), life: Arc::default(), ..*self }
    }
}

impl Life {
    pub(crate) fn is_over(&self) -> bool {
        self.0.strong_count() == 0
    }
}

fn next_revision() -> u64 {
    static REVISIONS: AtomicU64 = AtomicU64::new(0);
    REVISIONS.fetch_add(1, Ordering::Relaxed)
}
