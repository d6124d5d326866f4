//! A bad network between guests and their host.

use std::collections::HashMap;
use std::net::{SocketAddr, TcpListener, UdpSocket};
use std::sync::atomic::{AtomicBool, AtomicU16, Ordering};
use std::sync::{Arc, LazyLock};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use truetick::prelude::*;

#[derive(Clone, Copy, Default)]
pub struct Weather {
    /// One way, in milliseconds. Packets overtake each other by their jitter.
    pub delay: u64,
    pub jitter: u64,
    pub loss: f64,
}

/// What every path carries in one piece: 1,280 bytes, less the headers of IPv6 and UDP.
const LONGEST_WHOLE: usize = 1232;
/// For each process.
const PORTS: u16 = 190;

pub const STORM: Weather = Weather { delay: 75, jitter: 20, loss: 0.1 };
pub const BREEZE: Weather = Weather { delay: 20, jitter: 10, loss: 0.1 };

pub struct Relay {
    /// Where guests join.
    pub address: SocketAddr,
    is_stopped: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

struct Parcel {
    due: Instant,
    socket: Arc<UdpSocket>,
    to: SocketAddr,
    bytes: Vec<u8>,
}

pub fn socket() -> UdpSocket {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.set_nonblocking(true).unwrap();
    socket
}

/// Of this process's own ports. It holds that number on TCP, so that tests which run beside it take others.
fn first_port() -> u16 {
    static CLAIM: LazyLock<TcpListener> = LazyLock::new(|| {
        (0..100).find_map(|block| TcpListener::bind(("127.0.0.1", 12_000 + block * PORTS)).ok()).unwrap()
    });
    CLAIM.local_addr().unwrap().port()
}

/// A port that nobody has, outside the range from which the system gives them out.
pub fn free_address() -> SocketAddr {
    static NEXT: AtomicU16 = AtomicU16::new(0);
    let port = || first_port() + NEXT.fetch_add(1, Ordering::Relaxed) % PORTS;
    std::iter::repeat_with(|| SocketAddr::from(([127, 0, 0, 1], port())))
        .find(|it| UdpSocket::bind(it).is_ok())
        .unwrap()
}

impl Relay {
    pub fn start(host: SocketAddr, weather: Weather) -> Self {
        Self::meddling(host, weather, |_, bytes, _| vec![bytes.to_vec()])
    }

    /// `meddle` gives what is passed on in place of each packet. It is told where that goes.
    pub fn meddling(
        host: SocketAddr,
        weather: Weather,
        mut meddle: impl FnMut(&mut Rng, &[u8], SocketAddr) -> Vec<Vec<u8>> + Send + 'static,
    ) -> Self {
        let (front, is_stopped) = (Arc::new(socket()), Arc::new(AtomicBool::new(false)));
        let (address, stop) = (front.local_addr().unwrap(), Arc::clone(&is_stopped));
        let thread = thread::spawn(move || {
            let (mut backs, mut parcels) = (HashMap::<SocketAddr, Arc<UdpSocket>>::new(), Vec::new());
            let (rng, buffer) = (&mut Rng::new(address.port().into()), &mut vec![0; 1 << 16]);
            while !stop.load(Ordering::Relaxed) {
                let mut carry = |bytes: &[u8], socket: &Arc<UdpSocket>, to: SocketAddr| {
                    assert!(bytes.len() <= LONGEST_WHOLE, "a packet of {} bytes would be cut up", bytes.len());
                    for bytes in meddle(rng, bytes, to) {
                        let millis = weather.delay - weather.jitter + rng.range(0..=2 * weather.jitter);
                        let (due, socket) = (Instant::now() + Duration::from_millis(millis), Arc::clone(socket));
                        parcels.extend((!rng.chance(weather.loss)).then_some(Parcel { due, socket, to, bytes }));
                    }
                };
                while let Ok((length, guest)) = front.recv_from(buffer) {
                    carry(&buffer[..length], backs.entry(guest).or_insert_with(|| socket().into()), host);
                }
                for (&guest, back) in &backs {
                    while let Ok(length) = back.recv(buffer) {
                        carry(&buffer[..length], &front, guest);
                    }
                }
                for parcel in parcels.extract_if(.., |parcel| parcel.due <= Instant::now()) {
                    let _ = parcel.socket.send_to(&parcel.bytes, parcel.to);
                }
                thread::sleep(Duration::from_millis(1));
            }
        });
        Self { address, is_stopped, thread: Some(thread) }
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.is_stopped.store(true, Ordering::Relaxed);
        let ended = self.thread.take().unwrap().join();
        assert!(ended.is_ok() || thread::panicking());
    }
}
