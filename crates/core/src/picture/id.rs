//! Numbers that tell pictures apart.

use std::sync::atomic::{AtomicU64, Ordering};

/// Unique in the process, unlike an address. Pictures that are made in a row get numbers in a row.
pub(super) fn next() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
