//! What differs from one player's machine to the next, and what a game asks of it.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use x11rb::protocol::xfixes::ConnectionExt;

use crate::desktop::{Desktop, wait_for};
use crate::{frames_in, probe, wait_for_picture, wait_for_ticks};

#[test]
#[ignore = "needs a display"]
fn keys_are_named_by_a_french_layout_before_any_is_pressed() {
    let desktop = Desktop::start();
    desktop.tool("setxkbmap", &["fr"]).unwrap();
    assert_eq!(probe(&desktop, &[], &[]).line("is named", 0), "W is named Z");
}

#[test]
#[ignore = "needs a display"]
fn the_pointer_is_a_picture_at_the_canvass_scale_and_cannot_leave_the_window() {
    let desktop = Desktop::start();
    let game = probe(&desktop, &[], &[]);
    game.resize(640, 400);
    wait_for_picture(&game, 640, 400);
    game.key("c");
    let (server, _) = x11rb::connect(Some(desktop.display())).unwrap();
    server.xfixes_query_version(4, 0).unwrap().reply().unwrap();
    wait_for("a confined picture", || {
        desktop.xdotool(&["mousemove", "1399", "899"]);
        let pointer = server.xfixes_get_cursor_image().unwrap().reply().unwrap();
        ((pointer.width, pointer.height, pointer.xhot, pointer.yhot) == (10, 6, 4, 2) && pointer.x < 1399).then_some(())
    });
}

#[test]
#[ignore = "needs a display"]
fn the_scaling_and_the_frame_cap_change_while_it_runs() {
    let desktop = Desktop::start();
    let game = probe(&desktop, &[], &[]);
    game.resize(800, 400);
    game.key("m");
    game.line("visible [400, 200]", 0);
    let next = game.count("tick ") + 1;
    let frames = frames_in(&game.line("tick ", next + 2)) - frames_in(&game.line("tick ", next));
    assert!(frames <= 6, "{frames} frames in a second");
    assert_eq!(game.screenshot().unwrap().pixel(10, 200), crate::GROUND);
}

#[test]
#[ignore = "needs a display"]
fn the_window_bears_the_programs_name_for_the_launcher() {
    let desktop = Desktop::start();
    let game = probe(&desktop, &[], &[]);
    wait_for_ticks(&game);
    assert!(desktop.tool("xprop", &["-id", &game.window, "WM_CLASS"]).unwrap().ends_with("\"probe\", \"probe\""));
}

#[test]
#[ignore = "needs a display"]
fn with_no_terminal_a_failure_is_written_beside_the_saves_and_shown_in_a_box() {
    for (key, cause) in [("e", "told to fail"), ("p", "told to panic")] {
        let desktop = Desktop::start();
        let folder = desktop.data_home.path();
        fs::write(folder.join("zenity"), "#!/bin/sh\necho \"$@\" >\"$0.shown\"").unwrap();
        fs::set_permissions(folder.join("zenity"), fs::Permissions::from_mode(0o755)).unwrap();
        let mut game = probe(&desktop, &[], &[("PATH", folder.to_str().unwrap())]);
        game.key(key);
        assert!(!game.wait().success());
        assert!(fs::read_to_string(folder.join("truetick/Probe/last-error.txt")).unwrap().contains(cause));
        let shown =
            wait_for("the box", || fs::read_to_string(folder.join("zenity.shown")).ok().filter(|it| !it.is_empty()));
        assert!(shown.contains("--no-markup") && shown.contains(cause) && shown.contains("last-error.txt"), "{shown}");
    }
}
