//! The side of the lobby that joins.

use std::fmt::Display;
use std::sync::Arc;
use std::time::Duration;

use truetick_core::host::network::{Agreement, PLAYERS};
use truetick_core::host::platform;
use truetick_core::{Error, LobbyView};

use crate::handshake::Guesser;
use crate::invitation::{self, Code, Invitation};
use crate::link::{Endpoint, Link, Links, PATIENCE};
use crate::message::{Hello, Message, Start};
use crate::packet::{PROTOCOL, Packet};
use crate::transport::{Peer, Transport};

const ASK_EVERY: Duration = Duration::from_millis(100);
/// The host may not have started yet, or be in its `init`.
const PATIENCE_WITH_HOST: Duration = Duration::from_secs(30);

/// All that it takes to call a host, as often as that is needed.
#[derive(Clone)]
pub(crate) struct Dial {
    transport: Arc<dyn Transport>,
    address: String,
    code: Code,
    hello: Hello,
}

pub(crate) struct Guest {
    pub(crate) dial: Dial,
    /// It has one link, once the host has shown that it has the code.
    pub(crate) links: Links,
    /// As the host has told it with the agreement.
    pub(crate) missed_ticks: Option<u64>,
    nonce: u64,
    /// The step of the handshake that is sent until the host answers it.
    question: Packet,
    guesser: Option<Guesser>,
    opened: Duration,
    /// When the question was first sent, and when it is next.
    asked_at: Duration,
    next_question: Duration,
    view: LobbyView,
}

impl Dial {
    pub(crate) fn new(transport: Arc<dyn Transport>, invitation: &str, hello: Hello) -> Result<Self, Error> {
        let Invitation { address, code } = Invitation::parse(invitation)?;
        let code = code.ok_or_else(|| {
            Error::network(
                "cannot join: the invitation has no code; ask the host for all of it, as its window shows it",
            )
        })?;
        Ok(Self { transport, address, code, hello })
    }

    pub(crate) fn call(&self) -> Result<Guest, Error> {
        let socket = self.transport.connect(&self.address, self.code.room()).map_err(|cause| self.refusal(cause))?;
        let links = Links::new(Endpoint { socket, transport: Arc::clone(&self.transport) });
        let (nonce, now) = (platform::random_seed(), links.now());
        Ok(Guest {
            dial: self.clone(),
            links,
            missed_ticks: None,
            nonce,
            question: Packet::Knock { protocol: PROTOCOL, nonce },
            guesser: None,
            opened: now,
            asked_at: now,
            next_question: now,
            view: LobbyView {
                status: format!("Looking for the host{}", invitation::at(&self.address)),
                ..LobbyView::default()
            },
        })
    }

    fn refusal(&self, cause: impl Display) -> Error {
        Error::network(format!("cannot join{}: {cause}", invitation::at(&self.address)))
    }
}

impl Guest {
    pub(crate) fn view(&self) -> LobbyView {
        self.view.clone()
    }

    pub(crate) fn poll(&mut self) -> Result<Option<Agreement>, Error> {
        let is_open = self.links.endpoint.socket.is_open().map_err(|cause| self.dial.refusal(cause))?;
        for (datagram, _) in self.links.receive() {
            if let Some(packet) = Packet::from_datagram(&datagram) {
                self.take(packet)?;
            }
        }
        let now = self.links.now();
        let Some(link) = self.links.all.first().filter(|link| link.has_heard()) else {
            return self.ask(is_open, now).map(|()| None);
        };
        // The host has given this seat away by now, if it is still there.
        if link.silence(now) > PATIENCE {
            *self = self.dial.call()?;
            return Ok(None);
        }
        self.links.send();
        self.hear()
    }

    fn ask(&mut self, is_open: bool, now: Duration) -> Result<(), Error> {
        if now > self.opened + PATIENCE_WITH_HOST {
            return Err(self.dial.refusal(match self.links.all.is_empty() {
                true => "it does not answer. Is it hosting, and can this machine reach it?",
                false => "the code is right, but no way to the host was found. Its server may need a TURN relay",
            }));
        }
        // A host that has started again since the knock does not know its cookie.
        if self.guesser.is_some() && now > self.asked_at + PATIENCE {
            self.nonce = platform::random_seed();
            self.guesser = None;
            self.ask_next(Packet::Knock { protocol: PROTOCOL, nonce: self.nonce });
        }
        if is_open && now >= self.next_question {
            self.next_question = now + ASK_EVERY;
            self.links.endpoint.send(&self.question, Peer::Host);
        }
        Ok(())
    }

    fn take(&mut self, packet: Packet) -> Result<(), Error> {
        let is_knocking = matches!(self.question, Packet::Knock { .. });
        match packet {
            Packet::Refused { nonce, host_protocol } if nonce == self.nonce && is_knocking => {
                let cause =
                    format!("it has another version of truetick, with protocol {host_protocol} and not {PROTOCOL}");
                return Err(self.dial.refusal(cause));
            }
            Packet::Answered { nonce, cookie } if nonce == self.nonce && is_knocking => {
                let (guesser, guess) = Guesser::new(&self.dial.code);
                self.guesser = Some(guesser);
                self.ask_next(Packet::Guess { nonce, cookie, guess });
            }
            // Only one challenge is taken, since each is a try at the code for whoever made it.
            Packet::Challenge { nonce, challenge }
                if nonce == self.nonce
                    && let Some(guesser) = self.guesser.take() =>
            {
                let (cipher, proof) =
                    guesser.answer(&challenge).ok_or_else(|| self.dial.refusal("the code is wrong"))?;
                self.ask_next(Packet::Proof { nonce, proof });
                self.links.endpoint.socket.trust(Peer::Host);
                self.links.all.push(Link::new(Peer::Host, cipher, self.links.now()));
                self.links.tell_all(&Message::Hello(self.dial.hello.clone()));
                self.view.status = "Waiting for the host".into();
            }
            _ => {}
        }
        Ok(())
    }

    fn ask_next(&mut self, question: Packet) {
        self.links.endpoint.send(&question, Peer::Host);
        self.question = question;
        self.asked_at = self.links.now();
        self.next_question = self.asked_at + ASK_EVERY;
    }

    /// The messages after `Start` are left for the match.
    fn hear(&mut self) -> Result<Option<Agreement>, Error> {
        while let Some(message) = self.links.all.first_mut().and_then(Link::next_message) {
            match message {
                Message::Seated { greetings, seats } if greetings.len() <= seats && seats <= PLAYERS => {
                    let status = format!("{} of {seats} players are here, and wait for the host", greetings.len());
                    self.view = LobbyView { status, greetings, seats, ..LobbyView::default() };
                }
                Message::Start(Start { agreement, missed_ticks }) if is_sound(&agreement) => {
                    self.missed_ticks = missed_ticks;
                    self.dial.hello.seat = agreement.player;
                    return Ok(Some(agreement));
                }
                Message::Bye(Some(failure)) => return Err(failure.into()),
                _ => return Err(self.dial.refusal("it has stopped hosting")),
            }
        }
        Ok(None)
    }
}

fn is_sound(agreement: &Agreement) -> bool {
    let players = agreement.greetings.len();
    (2..=PLAYERS).contains(&players) && agreement.player.is_none_or(|player| (1..players).contains(&player))
}
