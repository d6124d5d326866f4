//! What only Windows needs: a box for errors that no console shows, and hearing that the console closes.

use std::os::windows::io::AsRawHandle;
use std::sync::{LazyLock, Mutex, OnceLock};
use std::task::{Context, Waker};

use tokio::signal::windows::{CtrlClose, ctrl_close};
use truetick_core::host::platform::lock;

use crate::process::{Report, with_crash};

static TITLE: OnceLock<String> = OnceLock::new();

/// Windows ends the process as soon as a handler of this event returns, or else after five seconds. tokio's never
/// returns, and needs no runtime.
static CLOSING: LazyLock<Mutex<Closing>> =
    LazyLock::new(|| Mutex::new(Closing { listener: ctrl_close().ok(), has_begun: false }));

struct Closing {
    listener: Option<CtrlClose>,
    has_begun: bool,
}

pub(super) fn begin(title: &str) {
    LazyLock::force(&CLOSING);
    if TITLE.set(title.to_owned()).is_ok() && has_no_console() {
        let earlier = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            earlier(panic);
            // A box runs a loop of its own, which on this thread would call back into the window's.
            if std::thread::current().name() == Some("main") {
                let text = with_crash(panic);
                let _ = std::thread::spawn(move || report(Report::Failed(&text))).join();
            }
        }));
    }
}

pub(crate) fn report(report: Report<'_>) {
    if let Report::Failed(cause) = report
        && has_no_console()
    {
        let title = TITLE.get().map_or("", String::as_str);
        let _ = win_msgbox::error::<win_msgbox::Okay>(&with_crash(cause)).title(title).topmost().show();
    }
}

pub(super) fn is_console_closing() -> bool {
    let mut closing = lock(&CLOSING);
    let has_heard = |listener: &mut CtrlClose| listener.poll_recv(&mut Context::from_waker(Waker::noop())).is_ready();
    closing.has_begun |= closing.listener.as_mut().is_some_and(has_heard);
    closing.has_begun
}

/// As with `windows_subsystem = "windows"`.
fn has_no_console() -> bool {
    std::io::stderr().as_raw_handle().is_null()
}
