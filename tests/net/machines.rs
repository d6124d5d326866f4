//! Machines as threads.

use std::net::SocketAddr;
use std::thread;

use truetick::prelude::*;

use crate::game::Tally;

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
    thread::scope(|scope| {
        let start = |config| {
            let (place, play) = (places.next().unwrap(), &play);
            scope.spawn(move || play(&mut Headless::new(config)?, place))
        };
        configs.map(start).map(|machine| machine.join().unwrap())
    })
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
