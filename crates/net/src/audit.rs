//! Holds one other machine's assets and checksums to ours.

use std::collections::{HashMap, VecDeque};

use truetick_core::host::ELSEWHERE;
use truetick_core::limits;

use super::message::Failure;

/// The most checksums that wait for the other machine's. The oldest makes way.
const MOST_WAITING: usize = 1 << 16;
const LONGEST_PATH: usize = 4096;

pub(super) struct Audit {
    /// The two players, as an error names them.
    pair: String,
    /// The CRC of each file that either has read.
    assets: HashMap<String, u32>,
    /// Each is with its tick. One of the two is empty.
    ours: VecDeque<(u64, Option<u64>)>,
    theirs: VecDeque<(u64, Option<u64>)>,
    /// The tick after the last that was compared.
    tick: u64,
    /// No more of theirs will come.
    is_closed: bool,
}

impl Audit {
    /// Between the host and that `guest`, or a spectator.
    pub(super) fn new(guest: Option<usize>) -> Self {
        let pair = guest.map_or("the host and a spectator".into(), |guest| format!("the host and player {guest}"));
        let (assets, ours, theirs) = Default::default();
        Self { pair, assets, ours, theirs, tick: 0, is_closed: false }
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

    pub(super) fn add_ours(&mut self, tick: u64, checksum: Option<u64>) -> Result<(), Failure> {
        if self.is_spent() {
            return Ok(());
        }
        self.ours.push_back((tick, checksum));
        self.compare()
    }

    pub(super) fn add_theirs(&mut self, tick: u64, checksum: Option<u64>) -> Result<(), Failure> {
        self.theirs.push_back((tick, checksum));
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

    /// Whether nothing is left to compare.
    pub(super) fn is_spent(&self) -> bool {
        self.is_closed && self.theirs.is_empty()
    }

    /// A machine that has come late has no checksums of the other's for the ticks that it missed.
    fn compare(&mut self) -> Result<(), Failure> {
        while let (Some(&ours), Some(&theirs)) = (self.ours.front(), self.theirs.front()) {
            let tick = ours.0.min(theirs.0);
            if ours.0 == theirs.0 && ours != theirs {
                return Err(Failure { tick: Some(tick), cause: format!("{} have different checksums", self.pair) });
            }
            self.ours.pop_front_if(|ours| ours.0 == tick);
            self.theirs.pop_front_if(|theirs| theirs.0 == tick);
            self.tick = tick + 1;
        }
        for waiting in [&mut self.ours, &mut self.theirs] {
            waiting.drain(..waiting.len().saturating_sub(MOST_WAITING));
        }
        Ok(())
    }
}
