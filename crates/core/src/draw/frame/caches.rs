//! Values that are kept from frame to frame, one of each type, for as long as they are used.

use std::any::{Any, TypeId};

use rustc_hash::FxHashMap;

/// What is drawn only now and then, such as text that blinks, should find its cache again.
const KEPT_FOR_FRAMES: u64 = 120;

#[derive(Default)]
pub(in crate::draw) struct Caches {
    all: FxHashMap<TypeId, Cache>,
    /// How many frames have ended.
    frame: u64,
}

struct Cache {
    value: Box<dyn Any>,
    used_in: u64,
}

impl Caches {
    pub(in crate::draw) fn get<T: Default + 'static>(&mut self) -> &mut T {
        let cache =
            self.all.entry(TypeId::of::<T>()).or_insert_with(|| Cache { value: Box::<T>::default(), used_in: 0 });
        cache.used_in = self.frame;
        cache.value.downcast_mut().expect("it is kept under its type")
    }

    pub(super) fn take<T: Default + 'static>(&mut self) -> Box<T> {
        let cache = self.all.remove(&TypeId::of::<T>());
        cache.and_then(|cache| cache.value.downcast().ok()).unwrap_or_default()
    }

    pub(super) fn put<T: 'static>(&mut self, value: Box<T>) {
        self.all.insert(TypeId::of::<T>(), Cache { value, used_in: self.frame });
    }

    pub(super) fn frame(&self) -> u64 {
        self.frame
    }

    pub(super) fn end_frame(&mut self) {
        self.all.retain(|_, cache| self.frame - cache.used_in < KEPT_FOR_FRAMES);
        self.frame += 1;
    }
}
