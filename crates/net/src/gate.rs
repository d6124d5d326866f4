//! The host's side of the handshake. It lets in the machines that have the code and the same game.
//!
//! A stranger costs the host nothing until it has shown that it receives at its address, and then a try at the code.

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use truetick_core::host::network::Terms;
use truetick_core::limits;

use crate::handshake::{Challenge, Challenger};
use crate::invitation::Code;
use crate::link::{Endpoint, Link, Links, PATIENCE};
use crate::message::{Failure, Hello, Message, difference};
use crate::packet::{PROTOCOL, Packet};
use crate::transport::Peer;

/// The most tries at the code in a second: from one address, and from all together.
const TRIES_OF_ONE: usize = 4;
const TRIES_OF_ALL: usize = 20;
/// The most challenges that wait for their proof. The oldest makes way.
const MOST_TRIES: usize = 100;
/// The most machines that have the code and no place yet.
const MOST_VISITORS: usize = 16;
/// A transport may take this long to find a way between two machines.
const PATIENCE_WITH_FIRST_WORD: Duration = Duration::from_secs(30);

pub(crate) struct Gate {
    code: Code,
    terms: Terms,
    cookies: RandomState,
    /// Oldest first.
    tries: VecDeque<Try>,
    visitors: Vec<Visitor>,
}

struct Try {
    from: Peer,
    nonce: u64,
    began: Duration,
    challenge: Challenge,
    /// It is gone once the proof has come.
    challenger: Option<Challenger>,
}

struct Visitor {
    link: Link,
    /// It is here while the visitor waits for a verdict.
    hello: Option<Hello>,
}

/// What is to become of a visitor.
pub(crate) enum Verdict<T> {
    Admit(T),
    Wait,
    Refuse(&'static str),
}

impl Gate {
    pub(crate) fn new(code: Code, terms: Terms) -> Self {
        Self { code, terms, cookies: RandomState::new(), tries: VecDeque::new(), visitors: Vec::new() }
    }

    pub(crate) fn code(&self) -> &Code {
        &self.code
    }

    /// Gives the `links` what has arrived for them, and answers the rest.
    pub(crate) fn receive(&mut self, links: &mut Links) {
        let others = links.receive();
        let (now, endpoint) = (links.now(), &mut links.endpoint);
        for (datagram, from) in others {
            match Packet::from_datagram(&datagram) {
                Some(packet) => self.answer(endpoint, from, packet),
                None => _ = self.visitors.iter_mut().any(|visitor| visitor.link.take(from, &datagram, now)),
            }
        }
        for visitor in &mut self.visitors {
            visitor.hear(&self.terms, endpoint);
            visitor.link.send_if_due(endpoint);
        }
        self.visitors.retain(|Visitor { link, .. }| {
            !link.is_closed() && link.silence(now) < if link.has_heard() { PATIENCE } else { PATIENCE_WITH_FIRST_WORD }
        });
    }

    /// The first visitor that `judge` admits.
    pub(crate) fn admit<T>(&mut self, judge: impl Fn(&Hello) -> Verdict<T>) -> Option<(Link, T)> {
        for (index, visitor) in self.visitors.iter_mut().enumerate() {
            match visitor.hello.as_ref().map_or(Verdict::Wait, &judge) {
                Verdict::Admit(place) => return Some((self.visitors.remove(index).link, place)),
                Verdict::Wait => {}
                Verdict::Refuse(cause) => visitor.refuse(cause),
            }
        }
        None
    }

    fn answer(&mut self, endpoint: &mut Endpoint, from: Peer, packet: Packet) {
        let own_cookie = self.cookies.hash_one(from);
        match packet {
            Packet::Knock { protocol: PROTOCOL, nonce } => {
                endpoint.send(&Packet::Answered { nonce, cookie: own_cookie }, from);
            }
            Packet::Knock { nonce, .. } => endpoint.send(&Packet::Refused { nonce, host_protocol: PROTOCOL }, from),
            Packet::Guess { nonce, cookie, guess } if cookie == own_cookie => {
                if let Some(challenge) = self.challenge(from, nonce, &guess, endpoint.now()) {
                    endpoint.send(&Packet::Challenge { nonce, challenge }, from);
                }
            }
            Packet::Proof { nonce, proof } if self.visitors.len() < MOST_VISITORS => {
                let Some(attempt) = self.tries.iter_mut().find(|it| (it.from, it.nonce) == (from, nonce)) else {
                    return;
                };
                let challenger = attempt.challenger.take_if(|challenger| challenger.accepts(&proof));
                if let Some(cipher) = challenger.and_then(Challenger::into_cipher) {
                    endpoint.socket.trust(from);
                    self.visitors.push(Visitor { link: Link::new(from, cipher, endpoint.now()), hello: None });
                }
            }
            _ => {}
        }
    }

    /// A guess that comes again gets the same challenge, and is no new try.
    fn challenge(&mut self, from: Peer, nonce: u64, guess: &[u8], now: Duration) -> Option<Challenge> {
        if let Some(earlier) = self.tries.iter().find(|it| (it.from, it.nonce) == (from, nonce)) {
            return Some(earlier.challenge.clone());
        }
        let recent = || self.tries.iter().filter(|it| now < it.began + Duration::from_secs(1));
        let of_this_one = recent().filter(|it| is_same_machine(it.from, from)).count();
        if of_this_one >= TRIES_OF_ONE || recent().count() >= TRIES_OF_ALL {
            return None;
        }
        let (challenger, challenge) = Challenger::new(&self.code, guess)?;
        if self.tries.len() == MOST_TRIES {
            self.tries.pop_front();
        }
        self.tries.push_back(Try {
            from,
            nonce,
            began: now,
            challenge: challenge.clone(),
            challenger: Some(challenger),
        });
        Some(challenge)
    }
}

impl Visitor {
    fn hear(&mut self, terms: &Terms, endpoint: &mut Endpoint) {
        while let Some(message) = self.link.next_message() {
            let Message::Hello(hello) = message else { return self.link.close(endpoint) };
            let length = hello.offer.greeting.as_ref().map_or(0, String::len);
            match difference(terms, &hello.offer.terms).or(limits::GREETING_BYTES.check(length as u64).err()) {
                Some(cause) => self.refuse(&cause),
                None => self.hello = Some(hello),
            }
        }
    }

    fn refuse(&mut self, cause: &str) {
        log::warn!("a machine cannot join: {cause}");
        self.hello = None;
        self.link.tell(&Message::Bye(Some(Failure::new(format!("cannot join: {cause}")))));
    }
}

/// One machine has as many ports as it likes.
fn is_same_machine(one: Peer, other: Peer) -> bool {
    match (one, other) {
        (Peer::Address(one), Peer::Address(other)) => one.ip() == other.ip(),
        _ => one == other,
    }
}
