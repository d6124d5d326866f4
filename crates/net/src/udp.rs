//! The system's UDP, as a transport.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};
use std::sync::mpsc::{Receiver, channel};

use truetick_core::host::platform;

use crate::transport::{Peer, Socket, Transport};

/// The system's UDP and clock. Its addresses are such as `192.168.1.5:7000`.
#[derive(Clone, Copy, Debug)]
pub struct Udp;

struct Listener {
    socket: UdpSocket,
    /// The address by which others reach it.
    shown: SocketAddr,
}

enum Caller {
    /// Looking a name up can take seconds.
    LookingUp(Receiver<io::Result<SocketAddr>>),
    Open {
        socket: UdpSocket,
        host: SocketAddr,
    },
}

impl Transport for Udp {
    fn listen(&self, address: &str, _: &str) -> io::Result<Box<dyn Socket>> {
        let socket = bind(resolve(address)?)?;
        let mut shown = socket.local_addr()?;
        if shown.ip().is_unspecified() {
            shown.set_ip(own_address().unwrap_or(Ipv4Addr::LOCALHOST.into()));
        }
        Ok(Box::new(Listener { socket, shown }))
    }

    fn connect(&self, address: &str, _: &str) -> io::Result<Box<dyn Socket>> {
        let ((answer, found), name) = (channel(), address.to_owned());
        platform::spawn("lookup", move || _ = answer.send(resolve(&name)))?;
        Ok(Box::new(Caller::LookingUp(found)))
    }
}

impl Socket for Listener {
    fn invitation(&self, code: &str) -> String {
        format!("{}/{code}", self.shown)
    }

    fn send(&mut self, datagram: &[u8], to: Peer) {
        if let Peer::Address(address) = to {
            let _ = self.socket.send_to(datagram, address);
        }
    }

    fn receive(&mut self) -> Option<(Vec<u8>, Peer)> {
        receive(&self.socket).map(|(datagram, from)| (datagram, Peer::Address(from)))
    }
}

impl Caller {
    fn open(mut host: SocketAddr) -> io::Result<Self> {
        let (loopback, any): (IpAddr, IpAddr) = match host {
            SocketAddr::V4(_) => (Ipv4Addr::LOCALHOST.into(), Ipv4Addr::UNSPECIFIED.into()),
            SocketAddr::V6(_) => (Ipv6Addr::LOCALHOST.into(), Ipv6Addr::UNSPECIFIED.into()),
        };
        // It is the address that a host on this machine was given.
        if host.ip() == any {
            host.set_ip(loopback);
        }
        let own = if host.ip().is_loopback() { loopback } else { any };
        Ok(Self::Open { socket: bind(SocketAddr::new(own, 0))?, host })
    }
}

impl Socket for Caller {
    fn is_open(&mut self) -> io::Result<bool> {
        if let Self::LookingUp(found) = self
            && let Ok(host) = found.try_recv()
        {
            *self = Self::open(host?)?;
        }
        Ok(matches!(self, Self::Open { .. }))
    }

    fn invitation(&self, _: &str) -> String {
        String::new()
    }

    fn send(&mut self, datagram: &[u8], _: Peer) {
        if let Self::Open { socket, host } = self {
            let _ = socket.send_to(datagram, *host);
        }
    }

    /// A host that has several addresses may answer from another than it is sent to, so the sender is not looked at.
    fn receive(&mut self) -> Option<(Vec<u8>, Peer)> {
        let Self::Open { socket, .. } = self else { return None };
        receive(socket).map(|(datagram, _)| (datagram, Peer::Host))
    }
}

/// Of several, IPv4 is taken, since that is what `0.0.0.0` hosts on.
fn resolve(address: &str) -> io::Result<SocketAddr> {
    if address.contains("://") {
        return Err(io::Error::other("the game was built without truetick's feature `online`"));
    }
    let refuse = |cause: &dyn std::fmt::Display| io::Error::other(format!("{cause}; write it as 192.168.1.5:7000"));
    let found = address.to_socket_addrs().map_err(|cause| refuse(&cause))?;
    found.min_by_key(SocketAddr::is_ipv6).ok_or_else(|| refuse(&"no machine has that name"))
}

/// Connecting a UDP socket sends nothing. It only picks the way out, here to an address kept for examples.
fn own_address() -> io::Result<IpAddr> {
    let probe = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0))?;
    probe.connect((Ipv4Addr::new(192, 0, 2, 1), 9))?;
    Ok(probe.local_addr()?.ip())
}

/// On `[::]` it takes IPv4 too, which Windows does not by itself.
#[cfg(not(target_family = "wasm"))]
fn bind(address: SocketAddr) -> io::Result<UdpSocket> {
    let socket = socket2::Socket::new(socket2::Domain::for_address(address), socket2::Type::DGRAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    socket.bind(&address.into())?;
    socket.set_nonblocking(true)?;
    Ok(socket.into())
}

#[cfg(target_family = "wasm")]
fn bind(_: SocketAddr) -> io::Result<UdpSocket> {
    Err(io::Error::other("a page has no UDP; build the game with truetick's feature `online`"))
}

fn receive(socket: &UdpSocket) -> Option<(Vec<u8>, SocketAddr)> {
    let mut buffer = [0; 2048];
    match socket.recv_from(&mut buffer) {
        Ok((length, from)) => Some((buffer[..length].to_vec(), from)),
        Err(error) if error.kind() == ErrorKind::WouldBlock => None,
        // Windows reports here that an earlier datagram found nobody. Others may wait behind that.
        Err(_) => Some((Vec::new(), (Ipv4Addr::UNSPECIFIED, 0).into())),
    }
}
