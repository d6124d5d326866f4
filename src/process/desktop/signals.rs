//! Ctrl+C, `kill` and the closing of the terminal end the game in good order. A second Ctrl+C or `kill` ends it at once.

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
    // A terminal that closes can send it twice, so the second is not fatal.
    #[cfg(unix)]
    if !ignores_hangup() {
        use signal_hook::consts::SIGHUP;
        let is_over = Arc::clone(&handlers.is_over);
        let registered = flag::register_conditional_default(SIGHUP, is_over)
            .and_then(|_| flag::register_usize(SIGHUP, Arc::clone(&handlers.caught), SIGHUP as usize));
        if let Err(cause) = registered {
            log::warn!("cleanup will not run when the terminal closes: {cause}");
        }
    }
    handlers
});

/// Whether `nohup` has started the process, which a handler would undo. Only Linux tells.
#[cfg(unix)]
fn ignores_hangup() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    ignored.is_some_and(|signals| signals & (1 << (signal_hook::consts::SIGHUP - 1)) != 0)
}

#[derive(Default)]
struct Handlers {
    /// The next signal does what it would with no handler.
    is_fatal: Arc<AtomicBool>,
    /// No game is running.
    is_over: Arc<AtomicBool>,
    caught: Arc<AtomicUsize>,
}

/// Holds the first signal back while it lives, and then lets it end the process.
pub(crate) struct SignalGuard(());

impl SignalGuard {
    pub(crate) fn begin() -> Self {
        HANDLERS.is_fatal.store(false, Ordering::SeqCst);
        HANDLERS.is_over.store(false, Ordering::SeqCst);
        Self(())
    }

    pub(crate) fn is_interrupted(&self) -> bool {
        #[cfg(windows)]
        if super::windows::is_console_closing() {
            return true;
        }
        HANDLERS.caught.load(Ordering::Relaxed) != 0
    }
}

impl Drop for SignalGuard {
    fn drop(&mut self) {
        HANDLERS.is_fatal.store(true, Ordering::SeqCst);
        HANDLERS.is_over.store(true, Ordering::SeqCst);
        if let signal @ 1.. = HANDLERS.caught.load(Ordering::SeqCst) {
            let _ = signal_hook::low_level::emulate_default_handler(signal as i32);
        }
    }
}
