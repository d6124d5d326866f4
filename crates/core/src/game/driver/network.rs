//! A match: waiting for the other machines, playing, and what comes after it.

use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

use super::Driver;
use crate::draw::LobbyView;
use crate::error::{AppResult, Error};
use crate::game::app::{AppFactory, Game, Init};
use crate::game::config::{MatchRequest, Role};
use crate::game::devices::Devices;
use crate::game::effects::WindowRequest;
use crate::game::network::{Agreement, Lobby, LobbyAction, Network, Offer, Peers, Terms, Timing};
use crate::game::rollback::{Ending, Rollback, gives_up};
use crate::game::setup::RunSetup;
use crate::game::{Config, Context};
use crate::input::{Input, Key, PadButton};
use crate::platform::IS_BROWSER;

/// With no window, how long to wait before asking the network again.
const POLL_INTERVAL: Duration = Duration::from_millis(1);

pub(super) struct Matches<A: ?Sized> {
    stage: Option<Stage<A>>,
    /// As it was when it was last polled.
    lobby: Option<LobbyView>,
    matches_played: u32,
}

enum Stage<A: ?Sized> {
    Waiting {
        lobby: Box<dyn Lobby>,
        /// With `--host` or `--join`, the game has not begun: this begins it.
        first_init: Option<Init<A>>,
    },
    Playing {
        rollback: Box<Rollback<A>>,
        /// A failure goes back to the game's menu. One that came from a flag ends the process.
        has_menu: bool,
    },
}

impl<A: ?Sized> Default for Matches<A> {
    fn default() -> Self {
        Self { stage: None, lobby: None, matches_played: 0 }
    }
}

impl<D: Devices, A: Game + ?Sized> Driver<D, A> {
    /// Blocks until the machines have agreed, and then runs `init`.
    pub(super) fn start_match(
        config: Config,
        request: MatchRequest,
        factory: AppFactory<A>,
        init: impl FnOnce(&mut Context) -> AppResult<Box<A>>,
        gives_up: impl Fn() -> bool,
    ) -> Result<Self, Error> {
        if IS_BROWSER {
            return Err(Error::network("a headless page cannot play a match, since nothing arrives while it waits"));
        }
        let network = network_of::<D>(&config)?;
        let mut lobby = new_lobby(&*network, &config, request, 0)?;
        let mut has_invited = false;
        let agreement = loop {
            // With no window, only the terminal can show it. A log may be kept, so it does not go there.
            if !has_invited && let Some(invitation) = lobby.view().invitation {
                _ = writeln!(std::io::stderr(), "The invitation is {invitation}");
                has_invited = true;
            }
            match lobby.poll()? {
                Some(agreement) => break agreement,
                None if gives_up() => return Err(Error::network("interrupted while waiting for the match")),
                None => network.wait(POLL_INTERVAL),
            }
        };
        let peers = lobby.into_match(&agreement, timing_of(&config));
        let mut driver = Self::begin(RunSetup::of_match(&config, &agreement, 0), config, factory, init)?;
        driver.enter_match(peers, false)?;
        Ok(driver)
    }

    /// No tick runs until the machines have agreed.
    pub(super) fn open_lobby(&mut self, request: MatchRequest, first_init: Option<Init<A>>) -> Result<(), Error> {
        let network = network_of::<D>(&self.session.config)?;
        let lobby = new_lobby(&*network, &self.session.config, request, self.matches.matches_played)?;
        self.matches.stage = Some(Stage::Waiting { lobby, first_init });
        self.matches.lobby = None;
        self.session.live_input.detach(&self.run.ctx().state);
        self.session.time_controls.reset();
        Ok(())
    }

    /// Whether it is in a match, or waits for one.
    #[inline]
    pub fn is_online(&self) -> bool {
        self.matches.stage.is_some()
    }

    /// The lobby, while the game waits for a match.
    pub fn lobby(&self) -> Option<&LobbyView> {
        self.matches.lobby.as_ref()
    }

    /// Does what the player asks of the lobby, if there is one. An error ends the game.
    pub fn act_in_lobby(&mut self, action: LobbyAction) -> Result<(), Error> {
        let Some(Stage::Waiting { lobby, first_init }) = &mut self.matches.stage else { return Ok(()) };
        match action {
            LobbyAction::Copy => {
                if let Some(invitation) = lobby.view().invitation {
                    self.session.ask_window(WindowRequest::Copy(invitation));
                }
            }
            LobbyAction::Start => lobby.start(),
            LobbyAction::Cancel => {
                let has_menu = first_init.is_none();
                self.matches.stage = None;
                self.show_network()?;
                self.give_up(has_menu)?;
            }
        }
        Ok(())
    }

    /// Sends and receives. If it `wants_tick`, and the other machines are near enough, it also runs one and returns
    /// true. An error ends the game.
    pub(super) fn update_network(&mut self, wants_tick: bool) -> Result<bool, Error> {
        self.update_stage(wants_tick).inspect_err(|_| self.quit())
    }

    fn update_stage(&mut self, wants_tick: bool) -> Result<bool, Error> {
        if wants_tick && self.matches.lobby.is_some() {
            let input = self.session.live_input.poll_detached(&self.run.ctx().state, &mut Vec::new());
            if let Some(action) = lobby_action(input) {
                self.act_in_lobby(action)?;
            }
        }
        let has_ticked = match self.matches.stage.take() {
            None => return Ok(false),
            Some(Stage::Waiting { lobby, first_init }) => self.update_lobby(lobby, first_init).map(|()| false)?,
            Some(Stage::Playing { rollback, has_menu }) => self.update_match(rollback, has_menu, wants_tick)?,
        };
        self.show_network()?;
        Ok(has_ticked)
    }

    /// Tells `render` of the lobby or the line, and copies an invitation that is new.
    fn show_network(&mut self) -> Result<(), Error> {
        let (lobby, connection) = match &self.matches.stage {
            Some(Stage::Waiting { lobby, .. }) => (Some(lobby.view()), None),
            Some(Stage::Playing { rollback, .. }) => (None, Some(rollback.peers.connection())),
            None => (None, None),
        };
        self.session.painter.set_network(lobby.as_ref(), connection);
        let before = std::mem::replace(&mut self.matches.lobby, lobby).and_then(|view| view.invitation);
        if before.is_none() { self.act_in_lobby(LobbyAction::Copy) } else { Ok(()) }
    }

    fn give_up(&mut self, has_menu: bool) -> Result<(), Error> {
        if has_menu {
            return self.restart_alone(None);
        }
        self.quit();
        Ok(())
    }

    pub(super) fn wait_for_network(&self) {
        if let Ok(network) = network_of::<D>(&self.session.config) {
            network.wait(POLL_INTERVAL);
        }
    }

    /// Tells the others, and goes back to the newest state that all agree on.
    pub(super) fn leave_network(&mut self) {
        if let Some(Stage::Playing { rollback, .. }) = self.matches.stage.take() {
            rollback.abandon(&mut self.run, &mut self.session);
        }
    }

    /// What the game is waiting for, if it is.
    pub(super) fn network_status(&self) -> Option<String> {
        match self.matches.stage.as_ref()? {
            Stage::Waiting { .. } => self.lobby().map(|view| match &view.invitation {
                Some(invitation) => format!("Send your friends this invitation:\n\n{invitation}\n\n{}", view.status),
                None => view.status.clone(),
            }),
            Stage::Playing { rollback, .. } if let Some(status) = rollback.peers.status() => Some(status),
            Stage::Playing { .. } if self.run.ticks() == 0 => Some("Waiting for the other players to load".into()),
            Stage::Playing { rollback, .. } => rollback.is_stalled().then(|| "Waiting for the network".into()),
        }
    }

    fn update_lobby(&mut self, mut lobby: Box<dyn Lobby>, first_init: Option<Init<A>>) -> Result<(), Error> {
        let has_menu = first_init.is_none();
        let agreement = match lobby.poll() {
            Ok(Some(agreement)) => agreement,
            Ok(None) => {
                self.matches.stage = Some(Stage::Waiting { lobby, first_init });
                return Ok(());
            }
            Err(error) if has_menu => return self.restart_alone(Some(error.to_string())),
            Err(error) => return Err(error),
        };
        let peers = lobby.into_match(&agreement, timing_of(&self.session.config));
        self.restart_in_match(&agreement, first_init)?;
        self.enter_match(peers, has_menu)
    }

    fn restart_in_match(&mut self, agreement: &Agreement, first_init: Option<Init<A>>) -> Result<(), Error> {
        let setup = RunSetup::of_match(&self.session.config, agreement, self.matches.matches_played);
        self.restart(setup, first_init.unwrap_or(Box::new(self.run.simulation.factory.init)))
    }

    fn enter_match(&mut self, peers: Box<dyn Peers>, has_menu: bool) -> Result<(), Error> {
        self.run.simulation.save_to("play over a network")?;
        if self.run.simulation.app.checksum()?.is_none() {
            return Err(Error::invalid(
                "to play over a network, the game needs App::state or App::checksum, which tell builds apart",
            ));
        }
        self.matches.matches_played += 1;
        self.run.restart = None;
        let rollback = Rollback::new(peers, &mut self.run, &mut self.session);
        self.matches.stage = Some(Stage::Playing { rollback: Box::new(rollback), has_menu });
        Ok(())
    }

    fn update_match(
        &mut self,
        mut rollback: Box<Rollback<A>>,
        has_menu: bool,
        wants_tick: bool,
    ) -> Result<bool, Error> {
        if let Some((peers, agreement)) = rollback.peers.take_comeback() {
            rollback.abandon(&mut self.run, &mut self.session);
            // The match goes on, so what `cleanup` saves of it would count twice.
            self.run.is_interrupted = true;
            self.restart_in_match(&agreement, None)?;
            return self.enter_match(peers, has_menu).map(|()| false);
        }
        let ending = match rollback.update(&mut self.run, &mut self.session, wants_tick) {
            Ok(has_ticked) => {
                self.matches.stage = Some(Stage::Playing { rollback, has_menu });
                return Ok(has_ticked);
            }
            Err(ending) => ending,
        };
        rollback.abandon(&mut self.run, &mut self.session);
        match ending {
            Ending::Agreed { quits: true } => self.quit(),
            Ending::Agreed { quits: false } => self.follow_restart()?,
            Ending::Left => self.give_up(has_menu)?,
            Ending::Failed(error @ (Error::Network { .. } | Error::Desync { .. })) if has_menu => {
                self.restart_alone(Some(error.to_string()))?;
            }
            Ending::Failed(error) => return Err(error),
        }
        Ok(false)
    }
}

fn lobby_action(input: &Input) -> Option<LobbyAction> {
    if gives_up(input) {
        Some(LobbyAction::Cancel)
    } else if input.pressed(Key::Enter) || input.pressed(PadButton::Start) {
        Some(LobbyAction::Start)
    } else {
        input.pressed(Key::C).then_some(LobbyAction::Copy)
    }
}

fn timing_of(config: &Config) -> Timing {
    Timing { tick_rate: config.tick_rate, input_delay: config.input_delay }
}

fn network_of<D: Devices>(config: &Config) -> Result<Arc<dyn Network>, Error> {
    let network = config.network.clone().or_else(D::network);
    network.ok_or_else(|| {
        Error::network("cannot play over a network: the game was built without truetick's feature `net`")
    })
}

/// Each match after the `earlier` ones gets another seed.
fn new_lobby(
    network: &dyn Network,
    config: &Config,
    request: MatchRequest,
    earlier: u32,
) -> Result<Box<dyn Lobby>, Error> {
    let terms = Terms {
        id: config.game.id(),
        version: config.game.version().to_owned(),
        size: config.size.into(),
        tick_rate: config.tick_rate,
        options: config.options.iter().map(|option| (option.name.clone(), option.value.clone())).collect(),
    };
    let offer = Offer { terms, greeting: request.greeting };
    match request.role {
        Role::Host { address, players } => {
            let seed = config.seed.unwrap_or(0).wrapping_add(earlier.into());
            network.host(&address, players, seed, offer)
        }
        Role::Join { invitation, is_spectator } => network.join(&invitation, is_spectator, offer),
    }
}
