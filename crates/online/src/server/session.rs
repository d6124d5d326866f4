//! One machine's WebSocket, from its request for a room to its end.

use std::net::IpAddr;
use std::num::NonZeroU32;
use std::sync::Mutex;
use std::time::{Duration, SystemTime};

use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use futures::stream::{SplitSink, SplitStream};
use futures::{SinkExt, StreamExt};
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use tokio::sync::mpsc::{Receiver, channel};
use tokio::time::timeout;

use super::census::{Census, home_of, lock};
use super::ice::IceServers;
use super::rooms::{Rooms, refusal};
use crate::signal::{self, FromServer, HOST, PATIENCE, Parcel, ToServer};

const LONGEST_MESSAGE: usize = 16 << 10;
/// The most messages that wait for one machine.
const OUTBOX: usize = 128;
/// The most WebSockets from one address.
const SESSIONS_OF_ONE: usize = 32;
/// A guest needs the server only until it has found a way to the host.
const GUEST_TIME: Duration = Duration::from_secs(60);
const PING_EVERY: Duration = Duration::from_secs(8);
/// The rates of so many addresses are kept before those that have calmed down are forgotten.
const REMEMBERED_ADDRESSES: usize = 10_000;

/// How often one address may host or join.
const VISITS: Quota = rate(60, 40);
/// How often one address may get TURN credentials, for a guest of a room that it hosts.
const GRANTS: Quota = rate(6, 20);
/// Messages past these wait. A host answers all its guests.
const GUEST_MESSAGES: Quota = rate(1200, 60);
const HOST_MESSAGES: Quota = rate(24_000, 400);

const fn rate(per_minute: u32, at_once: u32) -> Quota {
    Quota::per_minute(NonZeroU32::new(per_minute).unwrap()).allow_burst(NonZeroU32::new(at_once).unwrap())
}

pub(super) struct Exchange {
    rooms: Mutex<Rooms>,
    ice: IceServers,
    sessions: Census,
    visits: DefaultKeyedRateLimiter<IpAddr>,
    grants: DefaultKeyedRateLimiter<IpAddr>,
}

/// A machine that is in a room.
struct Member<'a> {
    room: &'a str,
    number: u64,
    home: IpAddr,
}

/// By default, each WebSocket would have buffers of 128 KiB.
pub(super) fn limit(upgrade: WebSocketUpgrade) -> WebSocketUpgrade {
    upgrade
        .max_message_size(LONGEST_MESSAGE)
        .max_frame_size(LONGEST_MESSAGE)
        .read_buffer_size(2048)
        .write_buffer_size(0)
}

impl Exchange {
    pub(super) fn new(rooms: usize, ice: IceServers) -> Self {
        Self {
            rooms: Mutex::new(Rooms::new(rooms)),
            ice,
            sessions: Census::new(usize::MAX, SESSIONS_OF_ONE),
            visits: RateLimiter::keyed(VISITS),
            grants: RateLimiter::keyed(GRANTS),
        }
    }

    pub(super) async fn attend(&self, socket: WebSocket, from: IpAddr, query: &str) {
        let (mut sink, stream) = socket.split();
        if let Err(refusal) = self.keep(&mut sink, stream, home_of(from), query).await {
            send(&mut sink, &refusal).await;
        }
        _ = timeout(PATIENCE, sink.close()).await;
    }

    async fn keep(
        &self,
        sink: &mut SplitSink<WebSocket, Message>,
        stream: SplitStream<WebSocket>,
        home: IpAddr,
        query: &str,
    ) -> Result<(), FromServer> {
        let ticket = self.sessions.enter(home).filter(|_| is_within(&self.visits, home));
        let _ticket =
            ticket.ok_or_else(|| refusal("the server has had too many calls from this address; try again later"))?;
        let (outbox, messages) = channel(OUTBOX);
        let (room, number) = match query.split_once('=').filter(|(_, room)| room.len() == 4) {
            Some(("host", room)) => (room, lock(&self.rooms).host(room, outbox)?),
            Some(("join", room)) => (room, lock(&self.rooms).join(room, outbox)?),
            _ => return Err(refusal("the server has another version of truetick")),
        };
        let member = Member { room, number, home };
        let outcome = tokio::select! {
            outcome = self.listen(stream, &member) => outcome,
            () = speak(sink, messages) => Ok(()),
            () = tokio::time::sleep(GUEST_TIME), if number != HOST => Ok(()),
        };
        lock(&self.rooms).leave(room, number);
        outcome
    }

    async fn listen(&self, mut stream: SplitStream<WebSocket>, member: &Member<'_>) -> Result<(), FromServer> {
        let pace = RateLimiter::direct(if member.number == HOST { HOST_MESSAGES } else { GUEST_MESSAGES });
        let nonsense = || refusal("the server was sent a message that is too long, or that it does not know");
        while let Ok(Some(message)) = timeout(PATIENCE, stream.next()).await {
            pace.until_ready().await;
            let Message::Text(text) = message.map_err(|_| nonsense())? else { continue };
            match serde_json::from_str(&text).map_err(|_| nonsense())? {
                ToServer::Relay { to, parcel } => self.relay(member, to, parcel),
                ToServer::Trust { guest } if member.number == HOST && guest != HOST => self.connect(member, guest),
                ToServer::Trust { .. } => return Err(nonsense()),
            }
        }
        Ok(())
    }

    /// Guests cannot reach each other.
    fn relay(&self, &Member { room, number, .. }: &Member<'_>, to: u64, parcel: Parcel) {
        let to = if number == HOST { to } else { HOST };
        lock(&self.rooms).send(room, number, to, FromServer::Relayed { from: number, parcel });
    }

    fn connect(&self, &Member { room, home, .. }: &Member<'_>, guest: u64) {
        let rooms = lock(&self.rooms);
        if !is_within(&self.grants, home) {
            return rooms.send(room, HOST, guest, refusal("the host has had too many guests; try again in a minute"));
        }
        let ice = self.ice.grant(guest, SystemTime::now());
        rooms.send(room, HOST, guest, FromServer::Connect { peer: HOST, ice: ice.clone() });
        rooms.send(room, guest, HOST, FromServer::Connect { peer: guest, ice });
    }
}

fn is_within(limit: &DefaultKeyedRateLimiter<IpAddr>, home: IpAddr) -> bool {
    if limit.len() > REMEMBERED_ADDRESSES {
        limit.retain_recent();
    }
    limit.check_key(&home).is_ok()
}

/// A page answers a ping without being told of it, so it is also sent a message that it sees.
async fn speak(sink: &mut SplitSink<WebSocket, Message>, mut messages: Receiver<FromServer>) {
    let mut pings = tokio::time::interval(PING_EVERY);
    loop {
        let message = tokio::select! {
            biased;
            _ = pings.tick() => {
                _ = sink.feed(Message::Ping(Default::default())).await;
                Some(FromServer::Opened)
            }
            message = messages.recv() => message,
        };
        let Some(message) = message else { return };
        if !send(sink, &message).await {
            return;
        }
    }
}

/// Tells whether it has gone out in time.
async fn send(sink: &mut SplitSink<WebSocket, Message>, message: &FromServer) -> bool {
    matches!(timeout(PATIENCE, sink.send(Message::text(signal::to_json(message)))).await, Ok(Ok(())))
}
