//! A network in memory, with a clock of its own. The same seed gives the same packets the same fate.

use std::collections::BTreeMap;
use std::io;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use truetick::net::{Peer, Socket, Transport};
use truetick::prelude::*;

#[derive(Clone, Copy, Default)]
pub struct Weather {
    /// One way, in milliseconds. Packets overtake each other by their jitter.
    pub delay: u64,
    pub jitter: u64,
    pub loss: f64,
}

pub const CALM: Weather = Weather { delay: 0, jitter: 0, loss: 0.0 };
pub const BREEZE: Weather = Weather { delay: 20, jitter: 10, loss: 0.1 };
pub const STORM: Weather = Weather { delay: 75, jitter: 20, loss: 0.1 };

/// What every path carries in one piece: 1,280 bytes, less the headers of IPv6, UDP, TURN, DTLS and SCTP.
const LONGEST_WHOLE: usize = 1280 - 40 - 8 - 36 - 37 - 28;

#[derive(Clone)]
pub struct Packet {
    pub from: SocketAddr,
    pub to: SocketAddr,
    pub bytes: Vec<u8>,
}

type Meddler = Box<dyn FnMut(&mut Rng, Packet) -> Vec<Packet> + Send>;

#[derive(Clone)]
pub struct Lan(Arc<Mutex<Wires>>);

struct Wires {
    now: Duration,
    weather: Weather,
    dice: Rng,
    meddler: Meddler,
    /// For each bound address, the packets on their way to it, by when they arrive and the order of their sending.
    inboxes: BTreeMap<SocketAddr, BTreeMap<(Duration, u64), Packet>>,
    sent: u64,
    ports: u16,
}

struct Plug {
    lan: Lan,
    address: SocketAddr,
    /// Only a guest's has one.
    host: Option<SocketAddr>,
}

impl Lan {
    pub fn new(weather: Weather, seed: u64) -> Self {
        let meddler: Meddler = Box::new(|_, packet| vec![packet]);
        let (now, inboxes) = Default::default();
        Self(Arc::new(Mutex::new(Wires { now, weather, dice: Rng::new(seed), meddler, inboxes, sent: 0, ports: 0 })))
    }

    /// From now on, `meddler` gives what is carried in place of each packet.
    pub fn meddle(&self, meddler: impl FnMut(&mut Rng, Packet) -> Vec<Packet> + Send + 'static) {
        self.wires().meddler = Box::new(meddler);
    }

    /// From now on, the packets that `is_cut` picks are lost, and no others are meddled with.
    pub fn cut(&self, is_cut: impl Fn(&Packet) -> bool + Send + 'static) {
        self.meddle(move |_, packet| Vec::from_iter((!is_cut(&packet)).then_some(packet)));
    }

    fn wires(&self) -> MutexGuard<'_, Wires> {
        self.0.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
    }

    fn plug(&self, address: SocketAddr, host: Option<SocketAddr>) -> io::Result<Box<dyn Socket>> {
        let mut wires = self.wires();
        if wires.inboxes.contains_key(&address) {
            return Err(io::ErrorKind::AddrInUse.into());
        }
        wires.inboxes.insert(address, BTreeMap::new());
        Ok(Box::new(Plug { lan: self.clone(), address, host }))
    }
}

impl Transport for Lan {
    fn listen(&self, address: &str, _: &str) -> io::Result<Box<dyn Socket>> {
        self.plug(address.parse().map_err(io::Error::other)?, None)
    }

    /// Guests get the ports from 1 up.
    fn connect(&self, address: &str, _: &str) -> io::Result<Box<dyn Socket>> {
        self.wires().ports += 1;
        let own = SocketAddr::from(([127, 0, 0, 1], self.wires().ports));
        self.plug(own, Some(address.parse().map_err(io::Error::other)?))
    }

    fn now(&self) -> Duration {
        self.wires().now
    }

    fn wait(&self, time: Duration) {
        self.wires().now += time;
        super::machines::play_in_background();
    }
}

impl Socket for Plug {
    fn invitation(&self, code: &str) -> String {
        format!("{}/{code}", self.address)
    }

    fn send(&mut self, datagram: &[u8], to: Peer) {
        let to = if let Peer::Address(address) = to { address } else { self.host.unwrap() };
        assert!(datagram.len() <= LONGEST_WHOLE, "a packet of {} bytes would be cut up", datagram.len());
        let Wires { now, weather, dice, meddler, inboxes, sent, .. } = &mut *self.lan.wires();
        for packet in meddler(dice, Packet { from: self.address, to, bytes: datagram.to_vec() }) {
            let delay = weather.delay - weather.jitter + dice.range(0..=2 * weather.jitter);
            *sent += 1;
            if let Some(inbox) = inboxes.get_mut(&packet.to).filter(|_| !dice.chance(weather.loss)) {
                inbox.insert((*now + Duration::from_millis(delay), *sent), packet);
            }
        }
    }

    fn receive(&mut self) -> Option<(Vec<u8>, Peer)> {
        let Wires { now, inboxes, .. } = &mut *self.lan.wires();
        let packet = inboxes.get_mut(&self.address)?.first_entry().filter(|first| first.key().0 <= *now)?.remove();
        Some((packet.bytes, if self.host.is_some() { Peer::Host } else { Peer::Address(packet.from) }))
    }
}

impl Drop for Plug {
    fn drop(&mut self) {
        self.lan.wires().inboxes.remove(&self.address);
    }
}

impl std::fmt::Debug for Lan {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Lan")
    }
}
