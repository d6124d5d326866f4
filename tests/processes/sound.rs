//! A game in a window, heard through a PulseAudio server: by its own protocol, and by way of ALSA.

#[path = "games/sound.rs"]
mod game;

use std::path::Path;

use test_support::desktop::{Desktop, Game, wait_for};
use test_support::sound_server as server;
use test_support::sound_server::Server;
use truetick::prelude::*;

const RATE: u32 = 48_000;
/// A recording is compared in pieces of 10 ms, since a busy machine can leave gaps in it.
const PIECE: usize = 480;
/// That is two seconds, in which each loop goes round.
const PIECES: usize = 200;

fn launch<'a>(desktop: &'a Desktop, folder: &Path, is_through_alsa: bool) -> Game<'a> {
    let mut environment = server::environment(folder);
    if is_through_alsa {
        // ALSA's plug-in finds a server that is named like this, and the game's own client does not.
        environment.push(("PULSE_SERVER", folder.join("socket").display().to_string()));
    } else {
        environment.push(("ALSA_CONFIG_PATH", "/dev/null".into()));
    }
    let environment: Vec<_> = environment.iter().map(|(name, value)| (*name, value.as_str())).collect();
    desktop.launch(&test_support::example("sound_probe"), &[], &environment)
}

/// Waits for two seconds of sound, and checks them against `mix`. Gives the place in the mix of each piece.
///
/// The speakers follow the device's clock, so a piece can be a few thousandths faster or slower than in the mix.
fn assert_sounds_as_mixed(server: &Server) -> Vec<usize> {
    let mut game = Headless::<game::Jukebox>::new(Config::new("Jukebox")).unwrap();
    game.step(75).unwrap();
    let mixed: Vec<[f32; 2]> = game.mix(RATE).unwrap().samples().collect();
    let pieces = wait_for("two seconds of sound", || {
        let recorded: Vec<(f32, f32)> = server.recorded(0).into_iter().zip(server.recorded(1)).collect();
        let has_no_gap = |piece: &&[(f32, f32)]| piece.iter().all(|&(_, right)| right > 0.0);
        let pieces: Vec<_> = recorded.chunks_exact(PIECE).filter(has_no_gap).take(PIECES).map(Vec::from).collect();
        (pieces.len() == PIECES).then_some(pieces)
    });
    let is_same = |(&(left, right), mixed): (&(f32, f32), &[f32; 2])| {
        (left - mixed[0]).abs().max((right - mixed[1]).abs()) < 1e-4
    };
    let find = |piece: &Vec<_>| mixed.windows(PIECE).position(|window| piece.iter().zip(window).all(is_same));
    let places: Vec<usize> = pieces.iter().filter_map(find).collect();
    let in_order = places.windows(2).filter(|pair| pair[1].abs_diff(pair[0] + PIECE) <= 3).count();
    eprintln!("of {PIECES} pieces, {} are in the mix and {in_order} follow the one before", places.len());
    assert!(places.len() >= PIECES * 9 / 10 && in_order >= PIECES / 2);
    places
}

fn has_intro(places: &[usize]) -> bool {
    places.iter().any(|&place| place < RATE as usize / 5)
}

#[test]
#[ignore = "needs a display and PulseAudio"]
fn the_device_plays_what_mix_gives_and_goes_on_with_its_loops_after_the_server_is_restarted() {
    play_through_a_restart(false);
}

#[cfg(feature = "alsa")]
#[test]
#[ignore = "needs a display and PulseAudio"]
fn alsa_plays_the_same_where_no_server_is_found() {
    play_through_a_restart(true);
}

fn play_through_a_restart(is_through_alsa: bool) {
    let (desktop, folder) = (Desktop::start(), tempfile::tempdir().unwrap());
    let server = Server::start(folder.path());
    let mut game = launch(&desktop, folder.path(), is_through_alsa);
    assert!(has_intro(&assert_sounds_as_mixed(&server)));

    drop(server);
    game.line("the game runs without sound", 0);
    let server = Server::start(folder.path());
    assert!(!has_intro(&assert_sounds_as_mixed(&server)));

    game.close();
    assert!(game.wait().success());
}

#[test]
#[ignore = "needs a display and PulseAudio"]
fn a_device_that_is_absent_at_first_gives_one_warning_and_plays_the_loops_when_it_comes() {
    let (desktop, folder) = (Desktop::start(), tempfile::tempdir().unwrap());
    let game = launch(&desktop, folder.path(), false);
    game.line("the game runs without sound", 0);
    // Long enough for more tries.
    std::thread::sleep(std::time::Duration::from_millis(2500));
    assert_eq!((game.count("without sound"), game.count("ALSA lib")), (1, 0));
    assert!(!has_intro(&assert_sounds_as_mixed(&Server::start(folder.path()))));
}
