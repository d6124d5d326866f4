//! Errors on Linux and macOS, where a game that a menu or a shop has started has no terminal to show them.

use std::io::IsTerminal;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::Path;
use std::process::{Command, Stdio};

use truetick_core::Error;
use truetick_core::host::Launch;

/// Runs `play`. With no terminal, a failure is also written to a file beside the saves, and shown in a box.
pub(crate) fn watch(launch: Launch, play: fn(Launch) -> Result<(), Error>) -> Result<(), Error> {
    if std::io::stderr().is_terminal() {
        return play(launch);
    }
    let (title, write) = (launch.window_options().title, launch.error_writer());
    let outcome = catch_unwind(AssertUnwindSafe(|| play(launch)));
    let cause = match &outcome {
        Ok(Ok(())) => return Ok(()),
        Ok(Err(error)) => error.to_string(),
        Err(panic) => {
            let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
            format!("the game panicked: {}", message.unwrap_or("it gave no message"))
        }
    };
    let text = format!("{title} has stopped: {}\n", crate::process::with_crash(&cause));
    show(&text, write(&text).as_deref());
    outcome.unwrap_or_else(|panic| resume_unwind(panic))
}

/// The box outlives the game, so that nothing waits for it. Each program is asked in a way that reads no markup.
fn show(text: &str, file: Option<&Path>) {
    let text = file.map_or(text.into(), |file| format!("{text}\nThis is also in {}", file.display()));
    let open = |command: &mut Command| {
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().is_ok()
    };
    if cfg!(target_os = "macos") {
        let script = "on run argv\ndisplay alert \"Error\" message (item 1 of argv) as critical\nend run";
        open(Command::new("osascript").args(["-e", script, "--", &text]));
    } else if !open(Command::new("zenity").args(["--error", "--no-markup", &format!("--text={text}")]))
        && let Some(file) = file
    {
        open(Command::new("kdialog").arg("--textbox").arg(file));
    }
}
