//! Several players: at one machine, or each at their own.

use std::fmt::Display;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Context;
use crate::game::config::{MatchRequest, Role};
use crate::game::effects::{Effect, Restart, Rumble};
use crate::game::network::Players;
use crate::input::{Input, InputDevice, PADS, PLAYERS};
use crate::limits;
use crate::time::Time;

const LONGEST_RUMBLE: Time = Time::from_secs(10);

/// Players. A game that reads each through [`player`](Self::player) plays the same at one machine and in a *match*,
/// where each player has a machine. Matches need the feature `net`, [`App::snapshot`](crate::App::snapshot) and
/// [`App::checksum`](crate::App::checksum).
impl Context {
    /// How many players there are: [`Config::players`](crate::Config::players), or in a match the machines that began.
    pub fn players(&self) -> usize {
        self.setup.greetings.as_ref().map_or(self.seats.count, Vec::len)
    }

    /// One player's input during this tick. One that does not exist, or has left, is at rest.
    ///
    /// At one machine, player `n` has gamepad `n` as its pad 0, and its [keys](crate::Config::player_keys). Player 0
    /// also has the other keys, the text and the mouse. In a match, each has all the devices of its machine.
    pub fn player(&self, index: usize) -> Input {
        if self.is_networked() {
            self.state.inputs().nth(index).copied().unwrap_or_default()
        } else {
            self.seats.share(&self.state.input, index)
        }
    }

    /// Shakes gamepad `index` for up to ten seconds, in place of what it was doing. `strong` and `weak` drive its heavy
    /// and its light motor, from 0 to 1.
    ///
    /// In a match, `index` is a player, and it shakes the pad that this player is using, once the tick is confirmed.
    /// A replay, a seek and a fork shake nothing.
    pub fn rumble(&self, index: usize, strong: f32, weak: f32, length: Time) {
        let pad = match (self.setup.local_player, self.player(index).last_device()) {
            (None, _) if index < PADS && !self.setup.is_live_match => index,
            (Some(local), InputDevice::Pad(pad)) if local == index => pad,
            _ => return,
        };
        let [strong, weak] = [strong, weak].map(|strength| if strength > 0.0 { strength.min(1.0) } else { 0.0 });
        self.post(Effect::Rumble(Rumble { pad, strong, weak, length: length.clamp(Time::ZERO, LONGEST_RUMBLE) }));
    }

    /// Whether this is a match, or the replay of one.
    pub fn is_networked(&self) -> bool {
        self.setup.greetings.is_some()
    }

    /// In the `cleanup` of a match, the player of this machine: the one whose earnings to save. Anywhere else it is
    /// `None`, since logic must be the same on every machine.
    pub fn local_player(&self) -> Option<usize> {
        self.local_player
    }

    /// Whether that player exists and is in the match. Every machine sees it leave, or come back, in the same tick.
    pub fn is_connected(&self, player: usize) -> bool {
        player < self.players() && !self.state.is_lost[player]
    }

    /// What that player's machine gave to [`host`](Self::host) or [`join`](Self::join), if it is a `T`.
    pub fn greeting<T: DeserializeOwned>(&self, player: usize) -> Option<T> {
        serde_json::from_str(self.setup.greetings.as_ref()?.get(player)?.as_ref()?).ok()
    }

    /// Waits at `address`, such as `"0.0.0.0:7000"` or `"wss://example.com"`, for 2 to 4 `players`, and plays as player 0.
    /// With a range of them, such as `2..=4`, the player says when to start.
    ///
    /// No tick runs meanwhile, and the window shows the invitation. Then `cleanup` runs, and every machine begins from
    /// `App::init` with the host's seed and options. The `greeting` is what this player brings, in at most 4 KiB of JSON.
    /// If it fails, or Escape cancels it, the game begins again alone: see [`match_error`](Self::match_error).
    pub fn host(&self, address: impl Display, players: impl Into<Players>, greeting: &impl Serialize) {
        let players @ Players { least, most } = players.into();
        if 2 <= least && least <= most && most <= PLAYERS {
            return self.ask_for_match(Role::Host { address: address.to_string(), players }, greeting);
        }
        let asked = if least == most { least.to_string() } else { format!("{least} to {most}") };
        self.post(Effect::Restart(Restart::Failed(format!("a match has 2 to {PLAYERS} players, not {asked}"))));
    }

    /// Joins the match whose host gave the `invitation`, such as `"192.168.1.5:7000/K7QD2MXW9RTB"`. Otherwise it is as
    /// [`host`](Self::host). Once a match has begun, it takes the seat of a player who has left and had this `greeting`.
    pub fn join(&self, invitation: impl Display, greeting: &impl Serialize) {
        self.ask_for_match(Role::Join { invitation: invitation.to_string(), is_spectator: false }, greeting);
    }

    /// Watches the match whose host gave the `invitation`, until it ends or the player presses Escape.
    pub fn spectate(&self, invitation: impl Display) {
        self.ask_for_match(Role::Join { invitation: invitation.to_string(), is_spectator: true }, &());
    }

    /// Runs `cleanup` after this tick, and begins again from `App::init`, alone. Logic is the same on every machine, so
    /// this ends a match for all.
    pub fn leave(&self) {
        self.post(Effect::Restart(Restart::Alone));
    }

    /// Why the game has begun again, if a `host`, a `join` or its match failed. It is in words for the player.
    pub fn match_error(&self) -> Option<&str> {
        self.setup.match_error.as_deref()
    }

    fn ask_for_match(&self, role: Role, greeting: &impl Serialize) {
        if self.is_networked() {
            return log::warn!("`host`, `join` and `spectate` do nothing in a match; `leave` it first");
        }
        let json = serde_json::to_string(greeting).map_err(|cause| cause.to_string());
        let json = json.and_then(|json| limits::GREETING_BYTES.check(json.len() as u64).map(|()| json));
        self.post(Effect::Restart(match json {
            Ok(json) => Restart::Match(MatchRequest { role, greeting: Some(json) }),
            Err(cause) => Restart::Failed(format!("cannot send the greeting: {cause}")),
        }));
    }
}
