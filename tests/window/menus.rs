//! What menus need of a desktop: its clipboard and its screen readers.

use std::io::Write;
use std::process::Stdio;

use crate::desktop::{Desktop, wait_for};
use crate::probe;

#[test]
#[ignore = "needs a display"]
fn while_it_takes_text_it_pastes_and_copies_by_the_letters_of_a_french_layout() {
    let desktop = Desktop::start();
    desktop.tool("setxkbmap", &["fr"]).unwrap();
    let clipboard = || desktop.tool("xclip", &["-selection", "clipboard", "-out"]);
    let mut xclip = desktop.command("xclip");
    xclip.args(["-selection", "clipboard"]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    let mut owner = xclip.spawn().unwrap();
    owner.stdin.take().unwrap().write_all("é\n".as_bytes()).unwrap();
    owner.wait().unwrap();
    wait_for("the clipboard", clipboard);

    let game = probe(&desktop, &[], &[]);
    game.key("ctrl+v");
    game.key("i");
    game.line("takes text", 0);
    assert_eq!(game.count("typed 'é'"), 0);
    game.key("ctrl+v");
    game.line("typed 'é'", 0);
    game.key("ctrl+a");
    game.line("released A", 0);
    wait_for("the copy", || clipboard().filter(|text| text == "from the probe"));
}

#[cfg(feature = "accessibility")]
#[test]
#[ignore = "needs a display"]
fn a_screen_reader_reads_a_menu_and_presses_its_buttons_and_that_replays() {
    let desktop = Desktop::start();
    let folder = desktop.data_home.path();
    let (bus, recording, state) = (folder.join("bus"), folder.join("run.replay"), folder.join("state.json"));
    let address = format!("unix:path={}", bus.display());
    let on_bus = |program: &std::path::Path| {
        let mut command = desktop.command(program);
        command
            .env("DBUS_SESSION_BUS_ADDRESS", &address)
            .env("XDG_RUNTIME_DIR", folder)
            .env("GSETTINGS_BACKEND", "memory");
        command
    };
    let mut daemon = on_bus("dbus-daemon".as_ref());
    daemon.args(["--session", "--address", &address]).stdout(Stdio::null()).stderr(Stdio::null());
    desktop.serve(daemon);
    wait_for("the bus", || bus.exists().then_some(()));

    // The mouse gives the focus to what it is over.
    desktop.xdotool(&["mousemove", "0", "0"]);
    let menus = crate::support::example("menus");
    let mut command = on_bus(&menus);
    command.args(["--max-fps", "20", "--record"]).arg(&recording);
    let mut game = desktop.spawn(command);
    game.find_window(game.child.id());
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/window/reader.py");
    // The system's own Python is the one that has pyatspi.
    let reader = on_bus("/usr/bin/python3".as_ref()).arg(script).output().unwrap();
    assert!(reader.status.success(), "{}", String::from_utf8_lossy(&reader.stderr));
    game.close();
    assert!(game.wait().success());

    let replayed = desktop
        .command(menus)
        .arg("--headless")
        .arg("--replay")
        .arg(recording)
        .arg("--dump-state")
        .arg(&state)
        .status();
    assert!(replayed.unwrap().success());
    let state: serde_json::Value = serde_json::from_slice(&std::fs::read(state).unwrap()).unwrap();
    assert_eq!((&state["hero"]["name"], &state["hero"]["courage"]), (&"".into(), &0.into()));
}
