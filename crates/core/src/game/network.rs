//! What the loop needs of a network, to play a match over it.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::ops::RangeInclusive;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::draw::{Connection, LobbyView};
use crate::error::Error;
pub use crate::input::packed::PackedInput;
pub use crate::input::seats::PLAYERS;
use crate::time::Time;

/// Opens lobbies. [`Config::network`](crate::Config::network) gives a game one.
pub trait Network: Debug + Send + Sync + 'static {
    /// Waits at `address` for that many `players`, this machine included. The match will have that `seed`.
    fn host(&self, address: &str, players: Players, seed: u64, offer: Offer) -> Result<Box<dyn Lobby>, Error>;

    /// Asks the host that gave the `invitation` for a seat, or to let a spectator in.
    fn join(&self, invitation: &str, is_spectator: bool, offer: Offer) -> Result<Box<dyn Lobby>, Error>;

    /// Lets that much `time` pass. Only a game with no window calls it.
    fn wait(&self, time: Duration);
}

/// The machines before their match. No call blocks.
pub trait Lobby {
    /// Sends and receives, and gives the agreement once there is one.
    fn poll(&mut self) -> Result<Option<Agreement>, Error>;

    /// Who has come, and what it is waiting for.
    fn view(&self) -> LobbyView;

    /// The player asks to start with those who have come. It does nothing unless the view says that it can.
    fn start(&mut self);

    /// Begins the match, with the `agreement` that `poll` gave.
    fn into_match(self: Box<Self>, agreement: &Agreement, timing: Timing) -> Box<dyn Peers>;
}

/// What the player can ask of a lobby.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LobbyAction {
    /// To put the invitation on the clipboard.
    Copy,
    /// To start with those who have come.
    Start,
    /// To stop waiting.
    Cancel,
}

/// How many players a host waits for. It is made from a number, or from a range such as `2..=4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Players {
    /// With that many, the host's player can start the match.
    pub least: usize,
    /// The number of seats. If it is also the least, the match starts by itself once they are taken.
    pub most: usize,
}

impl From<usize> for Players {
    fn from(count: usize) -> Self {
        Self { least: count, most: count }
    }
}

impl From<RangeInclusive<usize>> for Players {
    fn from(range: RangeInclusive<usize>) -> Self {
        Self { least: *range.start(), most: *range.end() }
    }
}

/// How the game's ticks lie in time.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// Ticks a second.
    pub tick_rate: u32,
    /// The input delay, if the game has set it.
    pub input_delay: Option<Time>,
}

/// The other machines of a match. No call blocks, and dropping it tells them that this one has left.
pub trait Peers {
    /// The time since any fixed moment.
    fn now(&self) -> Duration;

    /// Takes in all that has arrived. It fails if the machines disagree.
    ///
    /// `state_after` gives the game's `state` after a confirmed tick that is not yet compared, as JSON, if it has one.
    fn receive(&mut self, state_after: &dyn Fn(u64) -> Option<String>) -> Result<(), Error>;

    /// Sends all that is waiting.
    fn send(&mut self);

    /// The steps that lead to one more tick. There are none, or only those that mend the past, if it has to wait. A
    /// machine that is catching up gets those of many ticks.
    /// `sample` gives this machine's next input.
    fn advance(&mut self, sample: &mut dyn FnMut() -> PackedInput) -> Result<Vec<Step>, Error>;

    /// How many ticks will never be taken back.
    fn confirmed_ticks(&self) -> u64;

    /// How many ticks are known to have had the same checksums on the other machines.
    fn compared_ticks(&self) -> u64;

    /// The speed at which the game should run, to stay level with the others.
    fn pace(&self) -> f64;

    /// The ping and the rollback's depth.
    fn connection(&self) -> Connection;

    /// What it is busy with beside playing, in words for the player.
    fn status(&self) -> Option<String>;

    /// Whether this machine's input counts. A spectator's does not, nor that of a player who is catching up.
    fn is_playing(&self) -> bool;

    /// A host that was lost has let this machine in again: the match is to begin anew, with those peers.
    fn take_comeback(&mut self) -> Option<(Box<dyn Peers>, Agreement)>;

    /// This machine has read the file at `path`, which all must have alike.
    fn share_asset(&mut self, path: String, crc: u32);

    /// Takes the checksum of the next confirmed tick.
    fn share_checksum(&mut self, checksum: Option<u64>);

    /// `init` has run, and its assets are shared.
    fn announce_ready(&mut self);

    /// The last tick is confirmed. Only the first call does anything.
    fn announce_done(&mut self);

    /// Whether this machine is done, and no other needs it.
    fn is_over(&self) -> bool;
}

/// What the loop has to do in a match.
#[derive(Debug)]
pub enum Step {
    /// Go back to an earlier state.
    Back {
        /// The first tick that is taken back.
        tick: u64,
    },
    /// Run the next tick.
    Run {
        /// One for each player.
        inputs: Vec<PackedInput>,
        /// Whether the others ran it before this machine came. It is then neither heard nor felt.
        is_missed: bool,
    },
}

/// What a machine comes with.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Offer {
    /// Its game.
    pub terms: Terms,
    /// Its greeting, as JSON.
    pub greeting: Option<String>,
}

/// All machines must have the same, apart from the values of the options.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Terms {
    /// The game's id.
    pub id: String,
    /// The game's version.
    pub version: String,
    /// The canvas's size.
    pub size: (u32, u32),
    /// Ticks a second.
    pub tick_rate: u32,
    /// The game's own flags, by name.
    pub options: BTreeMap<String, String>,
}

/// How the host has set the match up.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Agreement {
    /// The seat of the machine that is told. A spectator has none.
    pub player: Option<usize>,
    /// The seed of the random numbers.
    pub seed: u64,
    /// The host's values of the options.
    pub options: BTreeMap<String, String>,
    /// Each player's greeting, as JSON.
    pub greetings: Vec<Option<String>>,
}

/// The first field in which two states differ, with both values, in words. Each is JSON.
pub fn field_that_differs(one: &str, other: &str) -> Option<String> {
    super::tree::difference(&serde_json::from_str(one).ok()?, &serde_json::from_str(other).ok()?)
}
