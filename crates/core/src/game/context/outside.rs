//! The doors between logic and the world: mail comes in, and effects go out.

use serde::de::DeserializeOwned;

use super::Context;
use crate::draw::ReaderRequest;
use crate::error::Error;
use crate::game::effects::Effect;
use crate::game::mailbox::READER;

impl Context {
    /// What a [`Mailbox`](crate::Mailbox) has brought under that `topic` for this tick, in the order of its sending.
    /// It fails if one of them is not a `T`.
    ///
    /// In a match every machine gets the mail of all, in the same tick.
    pub fn received<T: DeserializeOwned>(&self, topic: &str) -> Result<Vec<T>, Error> {
        let mail = self.state.mail.arrived.iter().filter(|(_, own, _)| own == topic);
        let values = mail.map(|(.., json)| serde_json::from_str(json.get())).collect::<Result<_, _>>();
        values.map_err(|cause| Error::invalid(format!("cannot read the mail \"{topic}\": {cause}")))
    }

    /// What screen readers ask in this tick: each has the player of the machine, and the id of an [`Element`](crate::Element).
    pub fn reader_requests(&self) -> impl Iterator<Item = (usize, u64, ReaderRequest)> {
        self.state.mail.arrived.iter().filter(|(_, topic, _)| topic == READER).filter_map(|(player, _, json)| {
            let (element, request) = serde_json::from_str(json.get()).ok()?;
            Some((*player, element, request))
        })
    }

    /// Runs `effect` once after this tick, if the tick is live and confirmed: for what must reach the world, such as an
    /// achievement.
    ///
    /// It never runs in a replay, a seek or a fork, nor for a tick that `--check` or a match only tries. It runs on the
    /// game's thread, so hand slow work to another. Its answer can come back as mail.
    pub fn effect(&self, effect: impl FnOnce() + 'static) {
        self.post(Effect::Call(Box::new(effect)));
    }
}
