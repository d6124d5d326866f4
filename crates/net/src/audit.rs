//! Holds one other machine's assets and checksums to ours.

use std::collections::{HashMap, VecDeque};

use truetick_core::host::ELSEWHERE;
use truetick_core::limits;

use super::message::Failure;

/// No honest machine confirms this many ticks more than another.
const MOST_AHEAD: usize = 1 << 16;
const LONGEST_PATH: usize = 4096;

pub(super) struct Audit {
    /// The two players, as an error names them.
    pair: String,
    /// The CRC of each file that either has read.
    assets: HashMap<String, u32>,
    /// From `tick` on. One of them is empty.
    ours: VecDeque<Option<u64>>,
    theirs: VecDeque<Option<u64>>,
    tick: u64,
    /// No more of theirs will come.
    is_closed: bool,
}

impl Audit {
    /// Between the host and that `guest`.
    pub(super) fn new(guest: usize) -> Self {
        let (assets, ours, theirs) = Default::default();
        Self { pair: format!("the host and player {guest}"), assets, ours, theirs, tick: 0, is_closed: false }
    }

    /// Either machine has read that file.
    pub(super) fn add_asset(&mut self, path: &str, crc: u32) -> Result<(), Failure> {
        // Files from outside the game are known only by their names, which two of them may share.
        if path.starts_with(ELSEWHERE)
            || path.len() > LONGEST_PATH
            || limits::RECORDED_ASSETS.check(self.assets.len() as u64).is_err()
        {
            return Ok(());
        }
        if *self.assets.entry(path.to_owned()).or_insert(crc) == crc {
            return Ok(());
        }
        Err(Failure::new(format!("{} have different versions of {path}", self.pair)))
    }

    pub(super) fn add_ours(&mut self, checksum: Option<u64>) -> Result<(), Failure> {
        if self.is_closed && self.theirs.is_empty() {
            return Ok(());
        }
        self.ours.push_back(checksum);
        self.compare()
    }

    pub(super) fn add_theirs(&mut self, checksum: Option<u64>) -> Result<(), Failure> {
        self.theirs.push_back(checksum);
        self.compare()
    }

    /// The other machine is lost. The checksums that have come are still compared, since their inputs came before them.
    pub(super) fn close(&mut self) {
        self.is_closed = true;
    }

    /// The first tick that is not known to be alike, while more checksums may come.
    pub(super) fn next_tick(&self) -> Option<u64> {
        (!self.is_closed).then_some(self.tick)
    }

    fn compare(&mut self) -> Result<(), Failure> {
        if self.ours.len().max(self.theirs.len()) > MOST_AHEAD {
            return Err(Failure::new(format!("{} are too far apart", self.pair)));
        }
        let (Some(&ours), Some(&theirs)) = (self.ours.front(), self.theirs.front()) else { return Ok(()) };
        if ours != theirs {
            return Err(Failure { tick: Some(self.tick), cause: format!("{} have different checksums", self.pair) });
        }
        self.ours.pop_front();
        self.theirs.pop_front();
        self.tick += 1;
        Ok(())
    }
}
