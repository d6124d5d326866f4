//! One match over the system's own sockets and clock.

use std::net::{SocketAddr, TcpListener, UdpSocket};
use std::time::Duration;

use truetick::prelude::*;

use crate::machines::for_ticks;
use crate::tally::{Tally, config};

/// A port that nobody has, outside the range from which the system gives them out. The listener holds that number on
/// TCP, so that the tests which run beside this one take others.
fn free_address() -> (SocketAddr, TcpListener) {
    let claim =
        |address| Some((address, TcpListener::bind(address).ok()?)).filter(|_| UdpSocket::bind(address).is_ok());
    (12_000..30_000).map(|port| SocketAddr::from(([127, 0, 0, 1], port))).find_map(claim).unwrap()
}

#[test]
fn two_machines_play_over_udp_and_find_the_host_by_its_name() {
    let (address, _claim) = free_address();
    let mut games =
        [(Key::H, address.to_string()), (Key::J, format!("localhost:{}", address.port()))].map(|(key, address)| {
            let mut game = Headless::<Tally>::new(for_ticks(config().transport(truetick::net::Udp), 120)).unwrap();
            game.app_mut().address = address;
            game.tap(key);
            game
        });
    // Every wait of a match has a limit, after which the game begins again alone and runs out of ticks.
    while !games[1].has_quit() {
        games.iter_mut().for_each(|game| _ = game.advance(Duration::from_millis(20)).unwrap());
    }
    assert!(games.iter().all(|game| game.app().is_networked && game.ticks() == 120));
    assert_eq!(games[0].app().sum, games[1].app().sum);
}

#[test]
fn an_address_that_udp_cannot_use_says_how_to_write_it() {
    for (address, cause) in [("127.0.0.1", "write it as"), ("ws://127.0.0.1:1", "feature `online`")] {
        let config = config().transport(truetick::net::Udp).with_args_from(["--host", address]);
        let error = Headless::<Tally>::new(config).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
