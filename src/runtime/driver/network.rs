//! A match: waiting for the other machines, playing, and what comes after it.

mod rollback;

use self::rollback::{Ending, Rollback};
use super::Driver;
use super::hosting::NAP;
use crate::error::{AppResult, Error};
use crate::net::{Agreement, Lobby, Offer, Session, Terms};
use crate::platform;
use crate::runtime::app::{Game, Init, Maker};
use crate::runtime::capture::Capture;
use crate::runtime::config::{MatchRequest, Role};
use crate::runtime::{Config, Context};

pub(super) enum Network<A: ?Sized> {
    Waiting {
        lobby: Box<Lobby>,
        /// With `--host` or `--join`, the game has not begun: this begins it.
        first_init: Option<Init<A>>,
    },
    Playing {
        rollback: Box<Rollback<A>>,
        /// A failure goes back to the game's menu. One that came from a flag ends the process.
        has_menu: bool,
    },
}

impl<A: Game + ?Sized> Driver<A> {
    /// Blocks until the machines have agreed, and then runs `init`.
    pub(super) fn start_match(
        config: Config,
        request: MatchRequest,
        maker: Maker<A>,
        init: impl FnOnce(&mut Context) -> AppResult<Box<A>>,
        gives_up: impl Fn() -> bool,
    ) -> Result<Self, Error> {
        let mut lobby = open(&config, request, 0)?;
        let agreement = loop {
            match lobby.poll()? {
                Some(agreement) => break agreement,
                None if gives_up() => return Err(Error::network("interrupted while waiting for the match")),
                None => platform::sleep(NAP),
            }
        };
        let mut driver = Self::begin(config.for_match(&agreement, 0), maker, init, None)?;
        driver.capture = Capture::start(&config)?;
        driver.first_config = config;
        driver.enter_match(lobby, &agreement, false)?;
        Ok(driver)
    }

    /// No tick runs until the machines have agreed.
    pub(super) fn open_lobby(&mut self, request: MatchRequest, first_init: Option<Init<A>>) -> Result<(), Error> {
        let lobby = open(&self.first_config, request, self.matches_played)?;
        self.network = Some(Box::new(Network::Waiting { lobby: Box::new(lobby), first_init }));
        self.time_controls.reset();
        Ok(())
    }

    /// Stops waiting for a match, and tells whether it was.
    pub(in crate::runtime) fn cancel_lobby(&mut self) -> Result<bool, Error> {
        let waiting = self.network.take_if(|network| matches!(**network, Network::Waiting { .. }));
        match waiting.as_deref() {
            Some(Network::Waiting { first_init: None, .. }) => self.restart_alone(None)?,
            Some(_) => self.quit(),
            None => return Ok(false),
        }
        Ok(true)
    }

    /// Sends and receives, and runs no tick.
    pub(super) fn poll_network(&mut self) -> Result<(), Error> {
        self.attend(false).map(drop).inspect_err(|_| self.quit())
    }

    /// Runs a tick too, and returns true, if the other machines are near enough.
    pub(super) fn step_network(&mut self) -> Result<bool, Error> {
        self.attend(true)
    }

    /// Tells the others, and goes back to the newest state that all agree on.
    pub(super) fn leave_network(&mut self) {
        if let Some(Network::Playing { rollback, .. }) = self.network.take().map(|network| *network) {
            rollback.abandon(self);
        }
    }

    /// What the game is waiting for, if it is.
    pub(in crate::runtime) fn network_status(&self) -> Option<String> {
        match self.network.as_deref()? {
            Network::Waiting { lobby, .. } => Some(format!("{}\nEscape cancels", lobby.status())),
            Network::Playing { .. } if self.ticks() == 0 => Some("Waiting for the other players to load".into()),
            Network::Playing { rollback, .. } => rollback.is_stalled().then(|| "Waiting for the network".into()),
        }
    }

    fn attend(&mut self, wants_tick: bool) -> Result<bool, Error> {
        let Some(mut network) = self.network.take() else { return Ok(false) };
        let has_ticked = match &mut *network {
            Network::Waiting { lobby, .. } => match lobby.poll().transpose() {
                Some(agreement) => return self.end_wait(*network, agreement).map(|()| false),
                None => false,
            },
            Network::Playing { rollback, .. } => match rollback.attend(self, wants_tick) {
                Ok(has_ticked) => has_ticked,
                Err(ending) => return self.end_match(*network, ending).map(|()| false),
            },
        };
        self.network = Some(network);
        Ok(has_ticked)
    }

    fn end_wait(&mut self, network: Network<A>, agreement: Result<Agreement, Error>) -> Result<(), Error> {
        let Network::Waiting { lobby, first_init } = network else { return Ok(()) };
        let has_menu = first_init.is_none();
        let agreement = match agreement {
            Err(error) if has_menu => return self.restart_alone(Some(error.to_string())),
            other => other?,
        };
        let config = self.first_config.for_match(&agreement, self.matches_played);
        self.restart(config, first_init.unwrap_or(Box::new(self.maker.init)))?;
        self.enter_match(*lobby, &agreement, has_menu)
    }

    fn enter_match(&mut self, lobby: Lobby, agreement: &Agreement, has_menu: bool) -> Result<(), Error> {
        self.maker.copy(&self.app, "play over a network")?;
        if self.app.checksum().is_none() {
            return Err(Error::invalid(
                "to play over a network, the game needs App::checksum, which tells builds apart",
            ));
        }
        self.matches_played += 1;
        self.outputs.restart = None;
        let rollback = Rollback::new(Session::new(lobby, agreement, self.config.tick_rate)?, self);
        self.network = Some(Box::new(Network::Playing { rollback: Box::new(rollback), has_menu }));
        Ok(())
    }

    fn end_match(&mut self, network: Network<A>, ending: Ending) -> Result<(), Error> {
        let Network::Playing { rollback, has_menu } = network else { return Ok(()) };
        rollback.abandon(self);
        match ending {
            Ending::Agreed { quits: true } => self.quit(),
            Ending::Agreed { quits: false } => self.follow_restart()?,
            Ending::Failed(error @ (Error::Network { .. } | Error::Desync { .. })) if has_menu => {
                self.restart_alone(Some(error.to_string()))?;
            }
            Ending::Failed(error) => return Err(error),
        }
        Ok(())
    }
}

/// Each match after the `earlier` ones gets another seed.
fn open(config: &Config, request: MatchRequest, earlier: u32) -> Result<Lobby, Error> {
    let options = config.options.iter().map(|option| (option.name.clone(), option.value.clone())).collect();
    let (id, version) = (config.game.id(), config.game.version().to_owned());
    let terms = Terms { id, version, size: config.size.into(), tick_rate: config.tick_rate, options };
    let offer = Offer { terms, greeting: request.greeting };
    match request.role {
        Role::Host { address, players } => {
            Lobby::host(&address, players, config.seed.unwrap_or(0).wrapping_add(earlier.into()), offer)
        }
        Role::Join { address } => Lobby::join(&address, offer),
    }
}
