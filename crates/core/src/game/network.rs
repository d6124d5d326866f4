//! What the loop needs of a network, to play a match over it.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::error::Error;
pub use crate::input::packed::PackedInput;
pub use crate::input::seats::PLAYERS;

/// Opens lobbies. [`Config::network`](crate::Config::network) gives a game one.
pub trait Network: Debug + Send + Sync + 'static {
    /// Waits at `address` for that many `players`, this machine included. The match will have that `seed`.
    fn host(&self, address: &str, players: usize, seed: u64, offer: Offer) -> Result<Box<dyn Lobby>, Error>;

    /// Asks the host at `address` for a seat.
    fn join(&self, address: &str, offer: Offer) -> Result<Box<dyn Lobby>, Error>;

    /// Lets that much `time` pass. Only a game with no window calls it.
    fn wait(&self, time: Duration);
}

/// The machines before their match. No call blocks.
pub trait Lobby {
    /// Sends and receives, and gives the agreement once there is one.
    fn poll(&mut self) -> Result<Option<Agreement>, Error>;

    /// What it is waiting for, in words for the player.
    fn status(&self) -> String;

    /// Begins the match, with the `agreement` that `poll` gave.
    fn into_match(self: Box<Self>, agreement: &Agreement, tick_rate: u32) -> Result<Box<dyn Peers>, Error>;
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

    /// The steps that lead to one more tick. There are none, or only those that mend the past, if it has to wait.
    /// `sample` gives this machine's next input.
    fn advance(&mut self, sample: &mut dyn FnMut() -> PackedInput) -> Result<Vec<Step>, Error>;

    /// How many ticks will never be taken back.
    fn confirmed_ticks(&self) -> u64;

    /// How many ticks are known to have had the same checksums on the other machines.
    fn compared_ticks(&self) -> u64;

    /// The speed at which the game should run, to stay level with the others.
    fn pace(&self) -> f64;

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
#[derive(Debug, Serialize, Deserialize)]
pub struct Agreement {
    /// The seat of the machine that is told.
    pub player: usize,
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
