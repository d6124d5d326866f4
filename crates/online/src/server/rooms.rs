//! Who is in which room, and how to reach each.

use std::collections::{BTreeMap, HashMap};
use std::time::SystemTime;

use tokio::sync::mpsc::Sender;

use crate::signal::{FromServer, HOST};

/// The most guests that are on their way into one room. The oldest makes way.
const MOST_GUESTS: usize = 16;

/// A machine's session ends when its outbox is dropped.
type Outbox = Sender<FromServer>;

pub(super) struct Rooms {
    /// Each has its machines by their numbers, with the host first.
    by_name: HashMap<String, BTreeMap<u64, Outbox>>,
    most: usize,
    newest_guest: u64,
}

pub(super) fn refusal(cause: impl Into<String>) -> FromServer {
    FromServer::Refused { cause: cause.into(), is_taken: false }
}

impl Rooms {
    pub(super) fn new(most: usize) -> Self {
        // A host may still know guests of the server's last run, whose numbers must not come again.
        let newest_guest = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64 * 1000;
        Self { by_name: HashMap::new(), most, newest_guest }
    }

    /// Gives the machine's number, or what to tell it.
    pub(super) fn host(&mut self, name: &str, outbox: Outbox) -> Result<u64, FromServer> {
        if self.by_name.contains_key(name) {
            let cause = "another match has a code that begins with the same four letters".into();
            return Err(FromServer::Refused { cause, is_taken: true });
        }
        if self.by_name.len() >= self.most {
            return Err(refusal(format!("the server is full, with {} rooms; try again later", self.most)));
        }
        self.by_name.insert(name.into(), BTreeMap::from([(HOST, outbox)]));
        Ok(HOST)
    }

    /// Gives the machine's number, or what to tell it.
    pub(super) fn join(&mut self, name: &str, outbox: Outbox) -> Result<u64, FromServer> {
        let room = self.by_name.get_mut(name).ok_or_else(|| refusal("the code is wrong, or its match is over"))?;
        if room.len() > MOST_GUESTS
            && let Some(&oldest) = room.keys().nth(1)
        {
            room.remove(&oldest);
        }
        self.newest_guest += 1;
        room.insert(self.newest_guest, outbox);
        Ok(self.newest_guest)
    }

    pub(super) fn leave(&mut self, name: &str, number: u64) {
        if number == HOST {
            for guest in self.by_name.remove(name).unwrap_or_default().values() {
                _ = guest.try_send(refusal("the host has stopped hosting"));
            }
        } else if let Some(room) = self.by_name.get_mut(name) {
            room.remove(&number);
        }
    }

    /// Both must be in the room. A message to a machine that does not read its others is dropped.
    pub(super) fn send(&self, name: &str, from: u64, to: u64, message: FromServer) {
        if let Some(outbox) =
            self.by_name.get(name).filter(|room| room.contains_key(&from)).and_then(|room| room.get(&to))
        {
            _ = outbox.try_send(message);
        }
    }
}
