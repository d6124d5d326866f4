//! Events from outside the game. Each is a line of JSON, `[topic, value]`, which reaches logic as recorded input.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use serde::Serialize;
use serde_json::value::RawValue;

use crate::error::Error;
use crate::input::PLAYERS;
use crate::limits;
use crate::platform::lock;

/// The topic under which a screen reader's requests are recorded.
pub(super) const READER: &str = "truetick:reader";

/// Brings events from outside into a game: what a store, a server or a thread has to say.
///
/// Give it to [`Config::mailbox`](crate::Config::mailbox), and send from anywhere with a clone. Logic reads them with
/// [`Context::received`](crate::Context::received). They are input, so a recording holds them and a match shares them.
///
/// ```
/// # use truetick_core::*;
/// let mailbox = Mailbox::new();
/// let config = Config::new("Fox").mailbox(&mailbox);
/// mailbox.send("coins bought", &100)?;
///
/// fn update(ctx: &Context, coins: &mut u32) -> AppResult {
///     *coins += ctx.received::<u32>("coins bought")?.iter().sum::<u32>();
///     Ok(())
/// }
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Mailbox(Arc<Mutex<VecDeque<u8>>>);

impl Mailbox {
    /// An empty one.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sends `value` to the next tick. It fails for a value that JSON cannot hold, for one of over 64 KiB, and while
    /// 16 MiB are waiting.
    pub fn send(&self, topic: &str, value: &impl Serialize) -> Result<(), Error> {
        let refuse = |cause: String| Error::invalid(format!("cannot send \"{topic}\": {cause}"));
        super::checksum::check_json(value).map_err(refuse)?;
        let mut line = serde_json::to_vec(&(topic, value)).map_err(|cause| refuse(cause.to_string()))?;
        // Only a `RawValue` can bring a line break, and there it is white space.
        line.retain(|&byte| byte != b'\n');
        line.push(b'\n');
        limits::MAIL_BYTES.check(line.len() as u64).map_err(refuse)?;
        let mut waiting = lock(&self.0);
        limits::WAITING_MAIL.check((waiting.len() + line.len()) as u64).map_err(refuse)?;
        waiting.extend(line);
        Ok(())
    }

    /// Moves all that waits to the end of `lines`.
    pub(super) fn take(&self, lines: &mut VecDeque<u8>) {
        lines.append(&mut lock(&self.0));
    }
}

/// The part of the state that is about mail.
#[derive(Clone, Default)]
pub(super) struct Mail {
    /// That of this tick: each has the player who sent it, a topic, and a value as JSON.
    pub(super) arrived: Vec<(usize, String, Box<RawValue>)>,
    /// By player, the start of a line. A match carries a few bytes in each tick.
    partial: [Vec<u8>; PLAYERS],
}

impl Mail {
    /// The rest of that player's line will never come.
    pub(super) fn forget_partial(&mut self, player: usize) {
        self.partial[player].clear();
    }

    /// A line that is too long or makes no sense is left out. No honest machine sends one.
    pub(super) fn take(&mut self, player: usize, bytes: &[u8]) {
        let partial = &mut self.partial[player];
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            if limits::MAIL_BYTES.check((partial.len() + piece.len()) as u64).is_ok() {
                partial.extend(piece);
            }
            if piece.ends_with(b"\n") {
                let line = serde_json::from_slice(&std::mem::take(partial));
                self.arrived.extend(line.map(|(topic, value)| (player, topic, value)));
            }
        }
    }
}
