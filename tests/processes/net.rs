//! The example, in two real windows.

use std::net::{SocketAddr, TcpListener, UdpSocket};

use test_support::desktop::{Desktop, Game, wait_for};
use test_support::example;
use truetick::prelude::*;

const SEA: [u8; 4] = [0x1b, 0x4a, 0x73, 255];

fn wait_for_picture(game: &Game<'_>, what: &str, test: impl Fn(&Image) -> bool) {
    wait_for(what, || game.screenshot().filter(&test));
}

fn is_waiting(picture: &Image) -> bool {
    picture.pixel(0, 0) == [0, 0, 0, 255] && (300..660).any(|x| picture.pixel(x, 260)[0] > 200)
}

#[test]
#[ignore = "needs a display"]
fn a_host_shows_that_it_waits_and_escape_or_the_close_button_ends_that() {
    let desktop = Desktop::start();
    let (address, _claim) = free_address();
    for escapes in [true, false] {
        let mut host = desktop.launch(&example("sumo"), &["--host", &address.to_string()], &[]);
        wait_for_picture(&host, "the waiting screen", is_waiting);
        if escapes {
            host.key("Escape")
        } else {
            host.close()
        }
        assert!(host.wait().success());
    }
}

#[test]
#[ignore = "needs a display"]
fn two_windows_play_a_match_that_replays_offline() {
    let (desktops, folder) = ([Desktop::start(), Desktop::start()], tempfile::tempdir().unwrap());
    let (address, _claim) = free_address();
    let (address, file) = (address.to_string(), folder.path().join("match.replay"));
    let args = ["--host", &address, "--max-fps", "10", "--record", file.to_str().unwrap()];
    let mut host = desktops[0].launch(&example("sumo"), &args, &[]);
    let mut guest = desktops[1].launch(&example("sumo"), &["--join", &address, "--max-fps", "10"], &[]);
    // Blue skates off the floe, and Red's first mark fills.
    desktops[1].xdotool(&["keydown", "Right"]);
    for game in [&host, &guest] {
        wait_for_picture(game, "a win for Red", |picture| picture.pixel(60, 72) == [0xff, 0x5d, 0x5d, 255]);
        assert_eq!(game.screenshot().unwrap().pixel(840, 72), SEA);
    }
    guest.close();
    host.line("player 1 has left", 0);
    host.close();
    assert!(guest.wait().success() && host.wait().success());
    let replay =
        std::process::Command::new(example("sumo")).args(["--headless", "--check", "--replay"]).arg(&file).status();
    assert!(replay.unwrap().success() && Recording::open(&file).unwrap().checked_ticks() > 72);
}

/// A port that nobody has, outside the range from which the system gives them out. The listener holds that number on
/// TCP, so that the tests which run beside this one take others.
fn free_address() -> (SocketAddr, TcpListener) {
    let claim =
        |address| Some((address, TcpListener::bind(address).ok()?)).filter(|_| UdpSocket::bind(address).is_ok());
    (12_000..30_000).map(|port| SocketAddr::from(([127, 0, 0, 1], port))).find_map(claim).unwrap()
}
