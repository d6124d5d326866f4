//! The host's side of the lobby. A stranger costs it nothing until it has shown that it receives at its address.

use std::hash::{BuildHasher, RandomState};
use std::net::SocketAddr;
use std::sync::Arc;

use truetick_core::host::network::{Agreement, Offer};
use truetick_core::{Error, limits};

use crate::link::{Link, Links, PATIENCE};
use crate::message::{Failure, Message, difference};
use crate::packet::{Data, Endpoint, PROTOCOL, Packet};
use crate::transport::Transport;

/// Those who have a key, seated or not.
const MOST_LINKS: usize = 16;

pub(crate) struct Host {
    pub(super) links: Links,
    /// For each link, what it has brought, once it is seated.
    seats: Vec<Option<Offer>>,
    address: SocketAddr,
    players: usize,
    seed: u64,
    offer: Offer,
    secret: RandomState,
}

impl Host {
    pub(super) fn open(
        transport: Arc<dyn Transport>,
        address: SocketAddr,
        players: usize,
        seed: u64,
        offer: Offer,
    ) -> Result<Self, Error> {
        let refuse = |cause| Error::network(format!("cannot host at {address}: {cause}"));
        let endpoint = Endpoint::bind(transport, address).map_err(refuse)?;
        let address = endpoint.transport.shown_address(endpoint.address());
        log::info!("hosting at {address}");
        Ok(Self {
            links: Links::new(endpoint),
            seats: Vec::new(),
            address,
            players,
            seed,
            offer,
            secret: RandomState::new(),
        })
    }

    pub(super) fn status(&self) -> String {
        format!("Hosting at {}: {} of {} players", self.address, self.taken(), self.players)
    }

    pub(super) fn poll(&mut self) -> Option<Agreement> {
        let before = self.taken();
        for (from, packet) in self.links.endpoint.receive() {
            self.take(from, packet);
        }
        (0..self.seats.len()).for_each(|index| self.hear(index));
        let now = self.links.now();
        self.keep_links(|link, _| !link.is_closed() && link.silence(now) < PATIENCE);
        if self.taken() != before {
            self.links.tell_all(&Message::Seated { taken: self.taken(), players: self.players });
        }
        let agreement = (self.taken() == self.players).then(|| self.start());
        self.links.send();
        agreement
    }

    fn taken(&self) -> usize {
        1 + self.seats.iter().flatten().count()
    }

    fn take(&mut self, from: SocketAddr, packet: Packet) {
        let key = self.secret.hash_one(from);
        match packet {
            Packet::Knock { protocol: PROTOCOL, nonce } => {
                self.links.endpoint.send(&Packet::Admitted { nonce, key }, from)
            }
            Packet::Knock { nonce, .. } => {
                self.links.endpoint.send(&Packet::Refused { nonce, host_protocol: PROTOCOL }, from)
            }
            Packet::Data(data) if !self.links.deliver(from, &data) => {
                let is_first = matches!(data, Data { is_from_host: false, offset: 0, received: 0, .. });
                if data.key == key && is_first && self.seats.len() < MOST_LINKS {
                    self.links.all.push(Link::new(from, key, true, self.links.now()));
                    self.seats.push(None);
                    self.links.deliver(from, &data);
                }
            }
            _ => {}
        }
    }

    fn hear(&mut self, index: usize) {
        while let Some(message) = self.links.all[index].next_message() {
            let refusal = match &message {
                Message::Hello(_) if self.taken() == self.players => Some("the match is full".into()),
                Message::Hello(offer) => self.objection(offer),
                _ => None,
            };
            let link = &mut self.links.all[index];
            match (message, refusal) {
                (_, Some(cause)) => {
                    log::warn!("{} cannot join: {cause}", link.address);
                    link.tell(&Message::Bye(Some(Failure::new(format!("cannot join: {cause}")))));
                }
                (Message::Hello(offer), None) => self.seats[index] = Some(offer),
                _ => link.close(&mut self.links.endpoint),
            }
        }
    }

    fn objection(&self, offer: &Offer) -> Option<String> {
        let length = offer.greeting.as_ref().map_or(0, String::len);
        difference(&self.offer.terms, &offer.terms).or(limits::GREETING_BYTES.check(length as u64).err())
    }

    fn keep_links(&mut self, keeps: impl Fn(&Link, &Option<Offer>) -> bool) {
        let all = self.links.all.drain(..).zip(self.seats.drain(..));
        let kept: Vec<_> = all.filter(|(link, seat)| keeps(link, seat)).collect();
        (self.links.all, self.seats) = kept.into_iter().unzip();
    }

    fn start(&mut self) -> Agreement {
        for (link, _) in self.links.all.iter_mut().zip(&self.seats).filter(|(_, seat)| seat.is_none()) {
            link.tell(&Message::Bye(Some(Failure::new("cannot join: the match is full"))));
            link.close(&mut self.links.endpoint);
        }
        self.keep_links(|_, seat| seat.is_some());
        let offers = std::iter::once(&self.offer).chain(self.seats.iter().flatten());
        let greetings: Vec<_> = offers.map(|offer| offer.greeting.clone()).collect();
        let options = &self.offer.terms.options;
        let agreement =
            |player| Agreement { player, seed: self.seed, options: options.clone(), greetings: greetings.clone() };
        for (link, player) in self.links.all.iter_mut().zip(1..) {
            link.tell(&Message::Start(agreement(player)));
        }
        agreement(0)
    }
}
