//! The sockets and the clock that a match is given.

use std::fmt::Debug;
use std::io::{self, ErrorKind};
use std::net::{SocketAddr, UdpSocket};
use std::time::Duration;

use truetick_core::host::platform::{self, Instant};

/// Makes the sockets of a match, and is its clock.
pub trait Transport: Debug + Send + Sync + 'static {
    /// Opens a socket at `address`. Port 0 asks for any that is free. The error is shown to the player.
    fn bind(&self, address: SocketAddr) -> io::Result<Box<dyn Socket>>;

    /// The time since any fixed moment. It never goes back.
    fn now(&self) -> Duration;

    /// Lets that much `time` pass. A machine calls it only where it blocks: with no window, and as it says goodbye.
    fn wait(&self, time: Duration);
}

/// Sends and receives datagrams, which may be lost, damaged, doubled or out of order. No call blocks.
pub trait Socket: Send {
    /// Where it is bound, with the port that it was given.
    fn address(&self) -> SocketAddr;

    /// Sends at most 1,232 bytes. A datagram that cannot be sent is as one that was lost.
    fn send(&mut self, datagram: &[u8], to: SocketAddr);

    /// The next datagram that has arrived, and its sender.
    fn receive(&mut self) -> Option<(Vec<u8>, SocketAddr)>;
}

/// The system's UDP and clock.
#[derive(Debug)]
pub(crate) struct Udp {
    started: Instant,
}

struct BoundUdp {
    socket: UdpSocket,
    address: SocketAddr,
}

impl Udp {
    pub(crate) fn new() -> Self {
        Self { started: Instant::now() }
    }
}

impl Transport for Udp {
    fn bind(&self, address: SocketAddr) -> io::Result<Box<dyn Socket>> {
        let socket = UdpSocket::bind(address)?;
        socket.set_nonblocking(true)?;
        Ok(Box::new(BoundUdp { address: socket.local_addr()?, socket }))
    }

    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn wait(&self, time: Duration) {
        platform::sleep(time);
    }
}

impl Socket for BoundUdp {
    fn address(&self) -> SocketAddr {
        self.address
    }

    fn send(&mut self, datagram: &[u8], to: SocketAddr) {
        let _ = self.socket.send_to(datagram, to);
    }

    fn receive(&mut self) -> Option<(Vec<u8>, SocketAddr)> {
        let mut buffer = [0; 2048];
        match self.socket.recv_from(&mut buffer) {
            Ok((length, from)) => Some((buffer[..length].to_vec(), from)),
            Err(error) if error.kind() == ErrorKind::WouldBlock => None,
            // Windows reports here that an earlier datagram found nobody. Others may wait behind that.
            Err(_) => Some((Vec::new(), self.address)),
        }
    }
}
