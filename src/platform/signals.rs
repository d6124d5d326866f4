//! Ctrl+C and `kill` end the game in good order. A second one ends it at once.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// A handler cannot be taken back, so there is one set for the process.
static HANDLERS: LazyLock<Handlers> = LazyLock::new(|| {
    let handlers = Handlers::default();
    for signal in [SIGINT, SIGTERM] {
        let registered = flag::register_conditional_default(signal, Arc::clone(&handlers.is_fatal))
            .and_then(|_| flag::register(signal, Arc::clone(&handlers.is_fatal)))
            .and_then(|_| flag::register_usize(signal, Arc::clone(&handlers.caught), signal as usize));
        if let Err(cause) = registered {
            log::warn!("cleanup will not run on signal {signal}: {cause}");
        }
    }
    handlers
});

#[derive(Default)]
struct Handlers {
    /// The next signal does what it would with no handler.
    is_fatal: Arc<AtomicBool>,
    caught: Arc<AtomicUsize>,
}

/// Holds the first signal back while it lives, and then lets it end the process.
pub(crate) struct Deferral(());

impl Deferral {
    pub(crate) fn begin() -> Self {
        HANDLERS.is_fatal.store(false, Ordering::SeqCst);
        Self(())
    }

    pub(crate) fn is_interrupted(&self) -> bool {
        HANDLERS.caught.load(Ordering::Relaxed) != 0
    }
}

impl Drop for Deferral {
    fn drop(&mut self) {
        HANDLERS.is_fatal.store(true, Ordering::SeqCst);
        if self.is_interrupted() {
            let _ = signal_hook::low_level::emulate_default_handler(HANDLERS.caught.load(Ordering::SeqCst) as i32);
        }
    }
}
