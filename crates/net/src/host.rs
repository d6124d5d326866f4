//! The host's side of the lobby.

use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::time::Duration;

use truetick_core::host::network::{Agreement, Offer, Players};
use truetick_core::{Error, LobbyView};

use crate::gate::{Gate, Verdict};
use crate::invitation::{self, Code, Invitation};
use crate::link::{Endpoint, Links};
use crate::message::{Hello, Message, Start};
use crate::transport::Transport;

/// A seat whose machine is silent for this long is free again.
const PATIENCE: Duration = Duration::from_secs(4);
/// How many codes of its own a host tries, if their rooms are taken.
const SPARE_CODES: u32 = 3;
pub(crate) const FULL: &str = "the match is full";

pub(crate) struct Host {
    /// It has one for each guest that is seated.
    pub(crate) links: Links,
    pub(crate) gate: Gate,
    /// The host's, and then one for each link.
    greetings: Vec<Option<String>>,
    address: String,
    spare_codes: u32,
    is_open: bool,
    players: Players,
    /// The player has asked to start.
    starts: bool,
    seed: u64,
    offer: Offer,
}

impl Host {
    pub(crate) fn open(
        transport: Arc<dyn Transport>,
        address: &str,
        players: Players,
        seed: u64,
        offer: Offer,
    ) -> Result<Self, Error> {
        let Invitation { address, code } = Invitation::parse(address)?;
        let spare_codes = if code.is_some() { 0 } else { SPARE_CODES };
        let code = code.map_or_else(Code::random, Ok)?;
        let socket = transport.listen(&address, code.room()).map_err(|cause| refusal(&address, &cause))?;
        Ok(Self {
            links: Links::new(Endpoint { socket, transport }),
            gate: Gate::new(code, offer.terms.clone()),
            greetings: vec![offer.greeting.clone()],
            address,
            spare_codes,
            is_open: false,
            players,
            starts: false,
            seed,
            offer,
        })
    }

    pub(crate) fn view(&self) -> LobbyView {
        let (taken, Players { least, most }) = (self.greetings.len(), self.players);
        LobbyView {
            status: if self.is_open { format!("{taken} of {most} players are here") } else { "Opening a room".into() },
            invitation: self.is_open.then(|| self.links.endpoint.socket.invitation(self.gate.code().secret())),
            greetings: self.greetings.clone(),
            seats: most,
            can_start: taken >= least,
        }
    }

    pub(crate) fn start(&mut self) {
        self.starts = true;
    }

    pub(crate) fn poll(&mut self) -> Result<Option<Agreement>, Error> {
        self.follow_socket()?;
        self.gate.receive(&mut self.links);
        let has_changed = self.free_seats() | self.fill_seats();
        if has_changed {
            self.links.tell_all(&Message::Seated { greetings: self.greetings.clone(), seats: self.players.most });
        }
        let starts = std::mem::take(&mut self.starts) || self.players.least == self.players.most;
        let agreement = (starts && self.greetings.len() >= self.players.least).then(|| self.agree());
        self.links.send();
        Ok(agreement)
    }

    fn follow_socket(&mut self) -> Result<(), Error> {
        let Endpoint { socket, transport } = &mut self.links.endpoint;
        match socket.is_open() {
            Ok(is_open) => self.is_open = is_open,
            Err(cause) if cause.kind() == ErrorKind::AlreadyExists && self.spare_codes > 0 => {
                self.spare_codes -= 1;
                let code = Code::random()?;
                *socket =
                    transport.listen(&self.address, code.room()).map_err(|cause| refusal(&self.address, &cause))?;
                self.gate = Gate::new(code, self.offer.terms.clone());
            }
            Err(cause) => return Err(refusal(&self.address, &cause)),
        }
        Ok(())
    }

    /// Tells whether any guest has gone. Until the match begins, all that a seated guest can say is goodbye.
    fn free_seats(&mut self) -> bool {
        let (now, before) = (self.links.now(), self.greetings.len());
        for index in (0..self.links.all.len()).rev() {
            let link = &mut self.links.all[index];
            if link.next_message().is_some() || link.silence(now) > PATIENCE {
                self.links.all.remove(index).close(&mut self.links.endpoint);
                self.greetings.remove(index + 1);
            }
        }
        self.greetings.len() != before
    }

    /// Tells whether any guest has come. Spectators wait at the gate until the match begins.
    fn fill_seats(&mut self) -> bool {
        let before = self.greetings.len();
        while let Some((link, greeting)) = self.gate.admit(|hello: &Hello| match hello.is_spectator {
            true => Verdict::Wait,
            false if self.greetings.len() == self.players.most => Verdict::Refuse(FULL),
            false => Verdict::Admit(hello.offer.greeting.clone()),
        }) {
            self.links.all.push(link);
            self.greetings.push(greeting);
        }
        self.greetings.len() != before
    }

    fn agree(&mut self) -> Agreement {
        let agreement = |player| Agreement {
            player: Some(player),
            seed: self.seed,
            options: self.offer.terms.options.clone(),
            greetings: self.greetings.clone(),
        };
        for (link, player) in self.links.all.iter_mut().zip(1..) {
            link.tell(&Message::Start(Start { agreement: agreement(player), missed_ticks: None }));
        }
        agreement(0)
    }
}

fn refusal(address: &str, cause: &io::Error) -> Error {
    Error::network(format!("cannot host{}: {cause}", invitation::at(address)))
}
