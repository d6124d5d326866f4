//! What goes wrong around a window, and what a shipped game needs.

use std::os::unix::process::ExitStatusExt;

use crate::desktop::{Desktop, signal, wait_for};
use crate::support::example;
use crate::{frames_in, probe, wait_for_picture, wait_for_ticks};

#[test]
#[ignore = "needs a display"]
fn slow_ticks_are_slow_motion_with_a_frame_after_every_third_and_a_warning() {
    let desktop = Desktop::start();
    let game = probe(&desktop, &["--max-fps", "1000"], &[]);
    wait_for_picture(&game, 320, 200);
    game.key("s");
    game.line("fell behind", 0);
    // Without a limit, the backlog would have grown to 50 ticks a frame by then.
    (0..4).for_each(|_| drop(wait_for_ticks(&game)));
    let first = game.count("tick ");
    let frames = frames_in(&game.line("tick ", first + 2)) - frames_in(&game.line("tick ", first));
    assert!(frames >= 60 / 3 - 1, "{frames} frames in 60 ticks");
}

#[test]
#[ignore = "needs a display"]
fn a_hangup_runs_cleanup_unless_nohup_has_started_the_game() {
    let desktop = Desktop::start();
    let probe = example("probe");
    let probe = probe.to_str().unwrap();
    // These tests may run under nohup themselves, and a child inherits that.
    let mut game = desktop.launch("env".as_ref(), &["--default-signal=HUP", probe, "--max-fps", "30"], &[]);
    signal(game.child.id(), "HUP");
    assert_eq!((game.wait().signal(), game.count("cleanup")), (Some(1), 1));

    let game = desktop.launch("nohup".as_ref(), &[probe, "--max-fps", "30"], &[]);
    signal(game.child.id(), "HUP");
    wait_for_ticks(&game);
    assert_eq!(game.count("cleanup"), 0);
}

#[test]
#[ignore = "needs a display"]
fn a_window_that_is_larger_than_the_desktop_shrinks_and_keeps_its_shape() {
    let desktop = Desktop::start();
    let game = probe(&desktop, &[], &[("PROBE_IS_LARGE", "1"), ("WINIT_X11_SCALE_FACTOR", "1.5")]);
    // The desktop is 600 high, of which the bars take a tenth.
    game.line("window 1296x810 ", 0);
}

#[test]
#[ignore = "needs a display"]
fn a_shipped_game_keeps_only_f11_and_starts_with_a_launchers_flags() {
    let desktop = Desktop::start();
    let flags = ["-steam", "--epicapp=x", "--portal", "epic", "--seed", "5"];
    let game = probe(&desktop, &flags, &[("PROBE_IS_SHIPPED", "1"), ("RUST_LOG", "truetick=info")]);
    game.line("the seed is 5", 0);
    assert_eq!(game.count("is ignored"), 4);
    game.key("F5");
    game.line("released F5", 0);
    game.key("F11");
    wait_for_picture(&game, 1400, 900);
    assert_eq!(game.count("F11"), 0);
}

#[test]
#[ignore = "needs a display and uim"]
fn an_input_method_composes_on_the_frame_and_commits_to_logic() {
    let desktop = Desktop::start();
    // uim serves no program in the C locale, and that may be the only one installed. So it gets another name.
    let locales = desktop.data_home.path();
    std::os::unix::fs::symlink("/usr/lib/locale/C.utf8", locales.join("ko_KR.UTF-8")).unwrap();
    let locale = [("LOCPATH", locales.to_str().unwrap()), ("LC_ALL", "ko_KR.UTF-8"), ("XMODIFIERS", "@im=uim")];
    let mut uim = desktop.command("uim-xim");
    uim.arg("--engine=byeoru").envs(locale).env("HOME", desktop.data_home.path());
    uim.env("XDG_RUNTIME_DIR", desktop.data_home.path());
    let _uim = desktop.spawn(uim);
    wait_for("uim", || desktop.tool("xprop", &["-root", "XIM_SERVERS"]).filter(|servers| servers.contains("uim")));

    let game = probe(&desktop, &[], &locale);
    game.key("i");
    wait_for_ticks(&game);
    ["shift+space", "g", "k", "s"].into_iter().for_each(|key| game.key(key));
    game.line("composing \"한\"", 0);
    assert_eq!(game.count("typed"), 1);
    game.key("r");
    game.line("typed '한'", 0);
    game.line("composing \"ㄱ\"", 0);
}

#[test]
#[ignore = "needs a display"]
fn without_vsync_frames_do_not_wait_for_the_display() {
    let desktop = Desktop::start();
    let game = probe(&desktop, &["--no-vsync", "--max-fps", "1000"], &[]);
    // Held to a display of 60 Hz, half a second never has more than 31.
    wait_for("more frames than refreshes", || {
        let next = game.count("tick ");
        let before = frames_in(&game.line("tick ", next));
        (frames_in(&game.line("tick ", next + 1)) - before > 45).then_some(())
    });
}
