//! Machines as threads.

use std::io::Write;
use std::net::SocketAddr;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use truetick::prelude::*;

use crate::game::Tally;

/// Longer than a guest tries to join.
const LONGEST_LOBBY: Duration = Duration::from_secs(60);

pub fn hosting(config: Config, address: SocketAddr, flags: &[&str]) -> Config {
    config.with_args_from([&["--host", &address.to_string()], flags].concat())
}

pub fn joining(config: Config, address: SocketAddr, flags: &[&str]) -> Config {
    config.with_args_from([&["--join", &address.to_string()], flags].concat())
}

/// Starts a game for each config, and has `play` play it. It is told the config's place.
pub fn together<T: Send, const N: usize>(
    configs: [Config; N],
    play: impl Fn(&mut Headless<Tally>, usize) -> Result<T, Error> + Sync,
) -> [Result<T, Error>; N] {
    let mut places = 0..;
    let (report, starts) = channel();
    thread::scope(|scope| {
        let start = |config| {
            let (place, play, report) = (places.next().unwrap(), &play, report.clone());
            scope.spawn(move || {
                let game = Headless::new(config);
                report.send(game.as_ref().err().map(Error::to_string)).unwrap();
                drop(report);
                play(&mut game?, place)
            })
        };
        let machines = configs.map(start);
        drop(report);
        watch_lobby(&starts);
        machines.map(|machine| machine.join().unwrap())
    })
}

/// A host waits for ever for a guest that has failed, and its thread cannot be stopped. So that ends the process.
#[expect(clippy::explicit_write, reason = "what `eprintln` writes is held back until the test returns")]
fn watch_lobby(starts: &Receiver<Option<String>>) {
    let mut errors = Vec::new();
    loop {
        match starts.recv_timeout(LONGEST_LOBBY) {
            Ok(error) => errors.extend(error),
            Err(RecvTimeoutError::Disconnected) => return,
            Err(RecvTimeoutError::Timeout) => break,
        }
    }
    writeln!(std::io::stderr(), "{:?} never left the lobby: {errors:?}", thread::current().name()).unwrap();
    std::process::exit(1);
}

pub fn to_the_end(game: &mut Headless<Tally>) -> Result<(), Error> {
    game.step(u64::MAX)
}

/// Steps until `is_there`, which takes less than a minute of game time.
pub fn until(game: &mut Headless<Tally>, is_there: impl Fn(&Tally) -> bool) -> Result<(), Error> {
    for _ in 0..3600 {
        if is_there(game.app()) {
            return Ok(());
        }
        game.step(1)?;
    }
    panic!("it never got there");
}
