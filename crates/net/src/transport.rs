//! The sockets and the clock that a match is given.

use std::fmt::Debug;
use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use truetick_core::host::platform;

/// The most bytes in a datagram. Every path carries that many in one piece, also inside WebRTC's headers.
pub const LONGEST_DATAGRAM: usize = 1100;

/// Makes the sockets of a match, and is its clock.
///
/// An `address` is an invitation without its code. The `room` is the code's first four letters, which are no secret: a
/// transport may use them to tell the matches at one address apart. An error is shown to the player.
pub trait Transport: Debug + Send + Sync + 'static {
    /// Opens the host's socket. If the room is taken, it or the socket fails with [`io::ErrorKind::AlreadyExists`].
    fn listen(&self, address: &str, room: &str) -> io::Result<Box<dyn Socket>>;

    /// Opens a guest's socket, whose only peer is [`Peer::Host`].
    fn connect(&self, address: &str, room: &str) -> io::Result<Box<dyn Socket>>;

    /// The time since any fixed moment. It never goes back.
    fn now(&self) -> Duration {
        platform::now()
    }

    /// Lets that much `time` pass. A machine calls it only where it blocks: with no window, and as it says goodbye.
    fn wait(&self, time: Duration) {
        platform::sleep(time);
    }
}

/// Sends and receives datagrams, which may be lost, damaged, doubled or out of order. No call blocks.
pub trait Socket {
    /// Whether it has finished opening. An error ends the lobby.
    fn is_open(&mut self) -> io::Result<bool> {
        Ok(true)
    }

    /// What a friend needs to reach this host. It ends in `/` or `#join=`, and then the `code`.
    fn invitation(&self, code: &str) -> String;

    /// That peer has shown that it has the code. A socket may wait for this before it does anything costly.
    fn trust(&mut self, _peer: Peer) {}

    /// Sends at most [`LONGEST_DATAGRAM`] bytes. A datagram that cannot be sent is as one that was lost.
    fn send(&mut self, datagram: &[u8], to: Peer);

    /// The next datagram that has arrived, and its sender.
    fn receive(&mut self) -> Option<(Vec<u8>, Peer)>;
}

/// The other end of a [`Socket`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Peer {
    /// The host, as a guest knows it.
    Host,
    /// A guest on an IP network.
    Address(SocketAddr),
    /// A guest by any number that the transport has for it, such as a store's id of the player.
    Id(u128),
}
