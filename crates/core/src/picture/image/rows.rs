//! The bytes of an image. Copies of it, as in snapshots, share every row that neither has changed.

use std::sync::{Arc, OnceLock};

use glam::UVec2;

use crate::picture::Area;

#[derive(Clone)]
pub(super) struct Rows {
    size: UVec2,
    /// A target's are all zero, and are made only if they are asked for.
    base: Arc<OnceLock<Vec<u8>>>,
    /// The rows that differ from `base`, which is shared. It is empty if there are none.
    changed: Vec<Option<Arc<[u8]>>>,
    /// All of it in one piece, once that has been asked for while some rows differ.
    joined: OnceLock<Arc<OnceLock<Vec<u8>>>>,
}

impl Rows {
    pub(super) fn new(size: UVec2, rgba: Option<Vec<u8>>) -> Self {
        let base = Arc::new(rgba.map(OnceLock::from).unwrap_or_default());
        Self { size, base, changed: Vec::new(), joined: OnceLock::new() }
    }

    pub(super) fn row(&self, y: u32) -> &[u8] {
        let (y, stride) = (y as usize, self.stride());
        self.changed
            .get(y)
            .and_then(Option::as_deref)
            .unwrap_or_else(|| &self.bytes_of(&self.base)[y * stride..][..stride])
    }

    pub(super) fn all(&self) -> &[u8] {
        let join = || Arc::new((0..self.size.y).map(|y| self.row(y)).collect::<Vec<_>>().concat().into());
        self.bytes_of(if self.changed.is_empty() { &self.base } else { self.joined.get_or_init(join) })
    }

    /// Copies `rgba`, which has the size of `area`, into it.
    pub(super) fn write(&mut self, area: Area, rgba: &[u8]) {
        if let Some(joined) = self.joined.take() {
            self.base = joined;
            self.changed.clear();
        }
        let (left, width) = (area.corner.x as usize * 4, area.size.x as usize * 4);
        for (y, new) in (area.corner.y..).zip(rgba.chunks(width)) {
            self.row_mut(y)[left..left + width].copy_from_slice(new);
        }
    }

    fn row_mut(&mut self, y: u32) -> &mut [u8] {
        let (index, stride) = (y as usize, self.stride());
        let is_alone = self.changed.is_empty() && self.base.get().is_some() && Arc::strong_count(&self.base) == 1;
        if is_alone {
            let base = Arc::get_mut(&mut self.base).and_then(OnceLock::get_mut).expect("nothing else holds it");
            return &mut base[index * stride..][..stride];
        }
        self.changed.resize(self.size.y as usize, None);
        let row = self.changed[index].take().unwrap_or_else(|| self.row(y).into());
        Arc::make_mut(self.changed[index].insert(row))
    }

    fn bytes_of<'a>(&self, bytes: &'a OnceLock<Vec<u8>>) -> &'a [u8] {
        bytes.get_or_init(|| vec![0; self.stride() * self.size.y as usize])
    }

    fn stride(&self) -> usize {
        self.size.x as usize * 4
    }
}
