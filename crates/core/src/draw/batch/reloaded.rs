//! A batch follows a reload in its next tick. Until then, or if it has none, a frame draws a copy that has followed.

use std::sync::{Arc, Weak};

use super::store::Store;
use crate::version::reload_count;

#[derive(Default)]
pub(in crate::draw) struct ReloadedBatches(Vec<Checked>);

struct Checked {
    /// A change to the batch ends this link.
    store: Weak<Store>,
    reloads: u64,
    /// `None` if the batch shows none of the reloaded files.
    copy: Option<Arc<Store>>,
}

impl ReloadedBatches {
    pub(super) fn newest(&mut self, store: &Arc<Store>) -> Arc<Store> {
        if store.animator.has_followed_reloads() {
            return Arc::clone(store);
        }
        let is_it =
            |checked: &Checked| checked.store.as_ptr() == Arc::as_ptr(store) && checked.reloads == reload_count();
        let index = self.0.iter().position(is_it).unwrap_or_else(|| {
            let (reloads, copy) = (reload_count(), store.reloaded().map(Arc::new));
            self.0.push(Checked { store: Arc::downgrade(store), reloads, copy });
            self.0.len() - 1
        });
        Arc::clone(self.0[index].copy.as_ref().unwrap_or(store))
    }

    pub(in crate::draw) fn sweep(&mut self) {
        self.0.retain(|checked| checked.store.strong_count() > 0 && checked.reloads == reload_count());
    }
}
