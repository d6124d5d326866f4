//! An allocator that counts. A program that asks these questions must make [`Counting`] its `#[global_allocator]`.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering};

static LIVE_BYTES: AtomicUsize = AtomicUsize::new(0);
static PEAK_BYTES: AtomicUsize = AtomicUsize::new(0);
thread_local!(static ALLOCATIONS: Cell<u64> = const { Cell::new(0) });
thread_local!(static FREES: Cell<u64> = const { Cell::new(0) });

/// Of the whole process.
pub fn live_bytes() -> u64 {
    assert_counting();
    LIVE_BYTES.load(Ordering::Relaxed) as u64
}

/// The most that the whole process held during `work`, above what it held before.
pub fn peak_during(work: impl FnOnce()) -> u64 {
    assert_counting();
    let before = LIVE_BYTES.load(Ordering::Relaxed);
    PEAK_BYTES.store(before, Ordering::Relaxed);
    work();
    (PEAK_BYTES.load(Ordering::Relaxed) - before) as u64
}

/// By this thread, so far.
pub fn allocations() -> u64 {
    assert_counting();
    ALLOCATIONS.get()
}

/// By this thread, so far.
pub fn frees() -> u64 {
    assert_counting();
    FREES.get()
}

fn assert_counting() {
    assert!(PEAK_BYTES.load(Ordering::Relaxed) > 0, "this program has another allocator");
}

pub struct Counting;

/// Counts a block of `new` bytes in place of one of `old`, unless it was refused.
fn count(block: *mut u8, old: usize, new: usize) -> *mut u8 {
    if !block.is_null() {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        LIVE_BYTES.fetch_add(new.wrapping_sub(old), Ordering::Relaxed);
        PEAK_BYTES.fetch_max(LIVE_BYTES.load(Ordering::Relaxed), Ordering::Relaxed);
    }
    block
}

// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(unsafe { System.alloc(layout) }, 0, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(unsafe { System.realloc(block, layout, size) }, layout.size(), size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        FREES.set(FREES.get() + 1);
        LIVE_BYTES.fetch_sub(layout.size(), Ordering::Relaxed);
        unsafe { System.dealloc(block, layout) }
    }
}
