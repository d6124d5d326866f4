//! Where the probe runs: on X11, or as `scripts/check-platforms` asks.
//!
//! | variable | the probe is |
//! |---|---|
//! | `PROBE_EXE` | that Windows program, under Wine |
//! | `PROBE_WAYLAND` | a client of Weston, which runs in a window of the probe's size |

use std::process::Command;

use crate::desktop::{Desktop, Game, wait_for};
use crate::support::example;

pub fn is_wine() -> bool {
    std::env::var_os("PROBE_EXE").is_some()
}

fn is_wayland() -> bool {
    std::env::var_os("PROBE_WAYLAND").is_some()
}

pub fn command(desktop: &Desktop) -> Command {
    if let Some(exe) = std::env::var_os("PROBE_EXE") {
        let mut wine = desktop.command("wine");
        wine.arg(exe);
        return wine;
    }
    let mut probe = desktop.command(example("probe"));
    if is_wayland() {
        let folder = desktop.data_home.path();
        if !folder.join("wayland").exists() {
            start_weston(desktop);
        }
        probe.env_remove("DISPLAY").env("WAYLAND_DISPLAY", folder.join("wayland"));
    }
    probe
}

fn start_weston(desktop: &Desktop) {
    let folder = desktop.data_home.path();
    let mut weston = desktop.command("weston");
    weston.args([
        "--backend=x11-backend.so",
        "--use-pixman",
        "--shell=kiosk-shell.so",
        "--no-config",
        "--log=/dev/null",
    ]);
    weston.args(["--width=320", "--height=200", "--socket=wayland"]).env("XDG_RUNTIME_DIR", folder);
    desktop.serve(weston);
    wait_for("Weston", || folder.join("wayland").exists().then_some(()));
}

/// It draws 30 frames a second at most, unless `args` say otherwise.
pub fn probe<'a>(desktop: &'a Desktop, args: &[&str], env: &[(&str, &str)]) -> Game<'a> {
    let mut command = command(desktop);
    command.args(["--max-fps", "30"]).args(args).envs(env.iter().copied());
    let mut game = desktop.spawn(command);
    let title = if is_wayland() { "Weston" } else { "Probe" };
    game.find_window_that(|window| {
        desktop.tool("xdotool", &["getwindowname", window]).is_some_and(|name| name.starts_with(title))
    });
    // Weston and Wine pass keys on only some time after their own window has the focus.
    if is_wayland() || is_wine() {
        crate::wait_for_focus(&game);
    }
    game
}
