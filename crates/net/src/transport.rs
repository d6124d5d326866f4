//! The sockets and the clock that a match is given.

use std::fmt::Debug;
use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::time::Duration;

use truetick_core::host::platform::{self, Instant};

/// Makes the sockets of a match, and is its clock.
pub trait Transport: Debug + Send + Sync + 'static {
    /// Opens a socket at `address`. Port 0 asks for any that is free. The error is shown to the player.
    fn bind(&self, address: SocketAddr) -> io::Result<Box<dyn Socket>>;

    /// The address by which others reach a socket that is bound to `address`, which may stand for all of this machine's.
    fn shown_address(&self, address: SocketAddr) -> SocketAddr {
        address
    }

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
        let socket = open(address)?;
        socket.set_nonblocking(true)?;
        Ok(Box::new(BoundUdp { address: socket.local_addr()?, socket }))
    }

    fn shown_address(&self, address: SocketAddr) -> SocketAddr {
        // Connecting a UDP socket sends nothing. It only picks the way out, here to an address kept for examples.
        let way_out = || {
            let probe = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0))?;
            probe.connect((Ipv4Addr::new(192, 0, 2, 1), 9))?;
            probe.local_addr()
        };
        if !address.ip().is_unspecified() {
            return address;
        }
        SocketAddr::new(way_out().map_or(Ipv4Addr::LOCALHOST.into(), |own| own.ip()), address.port())
    }

    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn wait(&self, time: Duration) {
        platform::sleep(time);
    }
}

/// On `[::]` it takes IPv4 too, which Windows does not by itself.
#[cfg(not(target_family = "wasm"))]
fn open(address: SocketAddr) -> io::Result<UdpSocket> {
    let socket = socket2::Socket::new(socket2::Domain::for_address(address), socket2::Type::DGRAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    socket.bind(&address.into())?;
    Ok(socket.into())
}

#[cfg(target_family = "wasm")]
fn open(address: SocketAddr) -> io::Result<UdpSocket> {
    UdpSocket::bind(address)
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
