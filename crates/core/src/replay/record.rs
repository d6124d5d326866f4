//! What the records hold, and the byte that starts each. These numbers are frozen.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use crate::identity::Identity;
use crate::input::{Change, PLAYERS};

/// A run of ticks with no checksum; the count is added to it.
pub(super) const PLAIN_TICKS: u8 = 0x00;
/// The same, followed by a fingerprint for each tick.
pub(super) const CHECKED_TICKS: u8 = 0x20;
pub(super) const LONGEST_RUN: u8 = 0x1f;
pub(super) const BUTTON_UP: u8 = 0x40;
pub(super) const BUTTON_DOWN: u8 = 0x41;
pub(super) const CURSOR: u8 = 0x42;
pub(super) const CURSOR_LEFT: u8 = 0x43;
pub(super) const WHEEL: u8 = 0x44;
pub(super) const TEXT: u8 = 0x45;
pub(super) const AXIS: u8 = 0x46;
pub(super) const PAD_GONE: u8 = 0x47;
pub(super) const PAD_CONNECTED: u8 = 0x48;
pub(super) const CLOSE_REQUEST: u8 = 0x49;

// From version 2 on, each byte that is not named above or below starts a record with a length, as these do.
pub(super) const FOCUS: u8 = 0x50;
pub(super) const FULLSCREEN: u8 = 0x51;
pub(super) const LOADED: u8 = 0x52;
pub(super) const SAVE_WRITTEN: u8 = 0x53;
pub(super) const SAVE_READ: u8 = 0x54;
pub(super) const SAVE_NAMES: u8 = 0x55;
pub(super) const MATCH: u8 = 0x56;
pub(super) const PLAYER: u8 = 0x57;
pub(super) const PLAYER_LOST: u8 = 0x58;
pub(super) const IDENTITY: u8 = 0x59;
pub(super) const EARLIER: u8 = 0x5a;
/// The time of the button's change that comes before it.
pub(super) const STAMP: u8 = 0x5b;
pub(super) const PAD_KIND: u8 = 0x5c;
pub(super) const LAST_PAD: u8 = 0x5d;
pub(super) const VISIBLE: u8 = 0x5e;
pub(super) const MAIL: u8 = 0x5f;
pub(super) const CRASH: u8 = 0x60;
pub(super) const TOUCH: u8 = 0x61;
pub(super) const SAFE: u8 = 0x62;
pub(super) const PLAYER_BACK: u8 = 0x63;

pub(super) const ASSET: u8 = 0x70;
/// A tick has begun. It counts even if no run follows, as after a panic or a hang.
pub(super) const BEGUN: u8 = 0x7e;
pub(super) const END: u8 = 0x7f;
/// A typed ASCII character is added to it.
pub(super) const ASCII: u8 = 0x80;

// What a `SAVE_READ` found.
pub(super) const SAVE_ABSENT: u8 = 0;
pub(super) const SAVE_FOUND: u8 = 1;
pub(super) const SAVE_FALLBACK: u8 = 2;
pub(super) const SAVE_DAMAGED: u8 = 3;
pub(super) const SAVE_UNREADABLE: u8 = 4;

/// The configuration that logic sees.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Setup {
    pub(crate) game: Identity,
    pub(crate) seed: u64,
    pub(crate) size: (u32, u32),
    pub(crate) tick_rate: u32,
    pub(crate) options: Vec<(String, String)>,
}

/// The JSON that each player of a match has brought, if any. Its length is the number of players.
pub(crate) type Greetings = Vec<Option<String>>;

/// All that reaches one tick from outside, whether from the player or from a recording.
#[derive(Clone, Debug, Default)]
pub(crate) struct TickInput {
    /// Of this machine, or in a match of player 0.
    pub(crate) changes: Vec<Change>,
    /// Of a match's other players.
    pub(crate) guests: [Vec<Change>; PLAYERS - 1],
    pub(crate) events: Vec<TickEvent>,
}

impl TickInput {
    pub(crate) fn clear(&mut self) {
        self.changes.clear();
        self.guests.iter_mut().for_each(Vec::clear);
        self.events.clear();
    }

    /// `player` is less than `PLAYERS`.
    pub(crate) fn changes_of(&mut self, player: usize) -> &mut Vec<Change> {
        match player {
            0 => &mut self.changes,
            _ => &mut self.guests[player - 1],
        }
    }

    pub(super) fn len(&self) -> usize {
        self.changes.len() + self.guests.iter().map(Vec::len).sum::<usize>() + self.events.len()
    }
}

/// Something that has happened to a file, to a match, or outside the game.
#[derive(Clone, Debug)]
pub(crate) enum TickEvent {
    /// The background load with that id has finished.
    Loaded(u64),
    /// A write of that save has failed, or has succeeded after a failure.
    SaveWritten { name: String, error: Option<String> },
    /// The asset with that canonical path has a new version. Hot reload is off while a run is recorded.
    Reloaded(PathBuf),
    /// More of the lines that this player's mailboxes have sent.
    Mail { player: usize, bytes: Vec<u8> },
    /// That player has left the match.
    PlayerLost(usize),
    /// That player has come back to it.
    PlayerBack(usize),
}

/// A save, as a run found it.
#[derive(Clone, Debug)]
pub(crate) enum StoredSave {
    Absent,
    Found { json: Arc<str>, is_fallback: bool },
    Damaged { place: String, cause: String },
    Unreadable { cause: String },
}

/// The names in the folder for saves, or why it could not be listed.
pub(crate) type SaveNames = Result<Vec<String>, String>;

/// All that a run saw of the folder for saves.
#[derive(Debug, Default)]
pub(crate) struct RecordedSaves {
    pub(crate) read: BTreeMap<String, StoredSave>,
    pub(crate) names: Option<SaveNames>,
}

/// 24 bits of a checksum: short enough to keep for every tick. Two checksums share one once in 16 million.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fingerprint(pub(super) [u8; 3]);

impl Fingerprint {
    /// Every bit of `checksum` counts, since a game may return a plain counter or the bits of a float.
    pub(crate) fn of(checksum: u64) -> Self {
        let [low, middle, high, _] = crc32fast::hash(&checksum.to_le_bytes()).to_le_bytes();
        Self([low, middle, high])
    }
}
