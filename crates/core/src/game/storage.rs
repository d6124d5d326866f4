//! What subsystems keep beside a game: one value of each type, which goes back in time with it.

use std::any::Any;
use std::sync::Arc;

/// Its clones share each value until that is changed.
#[derive(Clone, Default)]
pub(super) struct Storage(Vec<Arc<dyn Any + Send + Sync>>);

impl Storage {
    pub(super) fn take<T: Default + Send + Sync + 'static>(&mut self) -> Arc<T> {
        let index = self.0.iter().position(|value| value.is::<T>());
        index.and_then(|index| self.0.swap_remove(index).downcast().ok()).unwrap_or_default()
    }

    pub(super) fn put<T: Send + Sync + 'static>(&mut self, value: Arc<T>) {
        self.0.push(value);
    }
}
