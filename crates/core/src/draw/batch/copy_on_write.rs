//! Copy on write for one array of a batch, so that a snapshot costs only the arrays that change after it.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

/// A value that its clones share until one of them changes it.
///
/// An `Arc` alone would pay an atomic operation for every change. So a change through `DerefMut` takes the value out
/// of its `Arc`, and the next clone copies it into a new one.
#[derive(Debug)]
pub(super) enum CopyOnWrite<T> {
    Own(T),
    Shared(Arc<T>),
}

impl<T: Clone + Default> CopyOnWrite<T> {
    /// Whether changing it would copy it.
    #[inline]
    pub(super) fn has_other_owners(&self) -> bool {
        matches!(self, Self::Shared(value) if Arc::strong_count(value) > 1)
    }

    /// For a change to many entries at once. It stays in its `Arc`, so the next clone copies nothing.
    #[inline]
    pub(super) fn make_mut(&mut self) -> &mut T {
        match self {
            Self::Own(value) => value,
            Self::Shared(value) => Arc::make_mut(value),
        }
    }

    #[cold]
    fn take_out(&mut self) {
        if let Self::Shared(value) = std::mem::take(self) {
            *self = Self::Own(Arc::unwrap_or_clone(value));
        }
    }
}

impl<T: Default> Default for CopyOnWrite<T> {
    fn default() -> Self {
        Self::Own(T::default())
    }
}

impl<T: Clone> Clone for CopyOnWrite<T> {
    fn clone(&self) -> Self {
        match self {
            Self::Own(value) => Self::Shared(Arc::new(value.clone())),
            Self::Shared(value) => Self::Shared(Arc::clone(value)),
        }
    }
}

impl<T> Deref for CopyOnWrite<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        match self {
            Self::Own(value) => value,
            Self::Shared(value) => value,
        }
    }
}

impl<T: Clone + Default> DerefMut for CopyOnWrite<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        if matches!(self, Self::Shared(_)) {
            self.take_out();
        }
        self.make_mut()
    }
}
