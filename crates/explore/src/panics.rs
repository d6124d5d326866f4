//! Catching a game's panics, with their places, and without printing each of them.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    static IS_QUIET: Cell<bool> = const { Cell::new(false) };
    static NEWEST: RefCell<Panic> = RefCell::default();
}

#[derive(Default)]
pub(crate) struct Panic {
    /// The file, the line and the column.
    pub(crate) place: String,
    pub(crate) message: String,
}

/// From now on, the panics of this thread are only noted. Those of other threads go to the hook that was there.
pub(crate) fn keep_quiet() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_QUIET.get() {
                return earlier(info);
            }
            let place = info.location().map(ToString::to_string).unwrap_or_default();
            NEWEST.set(Panic { place, message: info.payload_as_str().unwrap_or("it gave no message").into() });
        }));
    });
    // With `panic = "abort"` the first panic is the last, and must be seen.
    IS_QUIET.set(cfg!(panic = "unwind"));
}

#[inline]
pub(crate) fn catch<R>(work: impl FnOnce() -> R) -> Result<R, Panic> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|_| NEWEST.take())
}

impl std::fmt::Display for Panic {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "the game panicked at {}: {}", self.place, self.message)
    }
}
