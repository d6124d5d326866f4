//! The doors between logic and the world: mail comes in, and effects go out.

use serde::de::DeserializeOwned;

use super::Context;
use crate::error::Error;
use crate::game::effects::Effect;

impl Context {
    /// What a [`Mailbox`](crate::Mailbox) has brought under that `topic` for this tick, in the order of its sending.
    /// It fails if one of them is not a `T`.
    ///
    /// In a match every machine gets the mail of all, in the same tick.
    pub fn received<T: DeserializeOwned>(&self, topic: &str) -> Result<Vec<T>, Error> {
        let mail = self.state.mail.arrived.iter().filter(|(own, _)| own == topic);
        let values = mail.map(|(_, json)| serde_json::from_str(json.get())).collect::<Result<_, _>>();
        values.map_err(|cause| Error::invalid(format!("cannot read the mail \"{topic}\": {cause}")))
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
