//! Playing a whole route from the start, to see whether it still shows what it should, or to record it.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use truetick_core::Error;
use truetick_core::host::sandbox::{Purpose, RecordingBytes, Sandbox};

use crate::player::{Player, look_for_nan};
use crate::route::{Move, first_ticks, ticks};
use crate::rules::{Cause, Fault, FindingKind, Stop};
use crate::worker::Worker;

/// What a route should end in.
#[derive(Clone)]
pub(crate) enum Target {
    Goal,
    Fault(Cause),
    /// A NaN, wherever it is.
    AnyNan,
    /// One of these cells.
    Cells(Arc<FxHashSet<u64>>),
}

/// A route has reached its target.
pub(crate) struct Hit {
    pub(crate) ticks: u64,
    pub(crate) fault: Option<Fault>,
}

impl Target {
    pub(crate) fn kind(&self) -> Option<FindingKind> {
        match self {
            Self::Goal => None,
            Self::Fault(cause) => Some(cause.kind),
            Self::AnyNan => Some(FindingKind::Nan),
            Self::Cells(_) => Some(FindingKind::Stuck),
        }
    }
}

impl Worker {
    pub(crate) fn try_route(&mut self, target: &Target, route: &[Move]) -> Result<Option<Hit>, Error> {
        let mut checked = match target.kind() {
            Some(FindingKind::Desync) => Some(self.new_player(Purpose::Check)?),
            _ => self.player.sandbox.restore(&self.start).map(|()| None)?,
        };
        let player = checked.as_mut().unwrap_or(&mut self.player);
        let (cell, mut has_arrived) = (player.rules.cell.clone(), false);
        let mut watch = |sandbox: &mut Sandbox| match (target, &cell) {
            (Target::Cells(cells), Some(cell)) => {
                has_arrived = cells.contains(&cell(sandbox.game()).id);
                has_arrived.then_some(Stop::Goal)
            }
            _ if target.kind() == Some(FindingKind::Nan) => look_for_nan(sandbox),
            _ => None,
        };
        let Some(mut stop) = route.iter().find_map(|next| player.play(next, &mut watch)) else { return Ok(None) };
        if target.kind() == Some(FindingKind::Nan) && !matches!(stop, Stop::Fault(_)) {
            stop = look_for_nan(&player.sandbox).unwrap_or(stop);
        }
        let fault = match (target, stop) {
            (Target::Goal, Stop::Goal) => None,
            (Target::Cells(_), _) if has_arrived => None,
            (Target::Fault(cause), Stop::Fault(fault)) if fault.cause == *cause => Some(*fault),
            (Target::AnyNan, Stop::Fault(fault)) if fault.cause.kind == FindingKind::Nan => Some(*fault),
            _ => return Ok(None),
        };
        Ok(Some(Hit { ticks: player.ticks_since(self.start_ticks), fault }))
    }

    /// The cells that `route` comes into, in order, each with the cost of the way there.
    pub(crate) fn trace(&mut self, route: &[Move]) -> Result<Vec<(u64, u64)>, Error> {
        self.player.sandbox.restore(&self.start)?;
        let (cell, mut cells, mut cost) = (self.player.rules.cell.clone(), Vec::new(), 0);
        for next in route {
            cost += next.effort(self.player.sandbox.held());
            let note = |sandbox: &mut Sandbox| {
                cost += 1;
                cells.extend(cell.as_ref().map(|cell| (cell(sandbox.game()).id, cost)));
                None
            };
            if self.player.play(next, note).is_some() {
                break;
            }
        }
        let mut seen = FxHashSet::default();
        cells.retain(|(id, _)| seen.insert(*id));
        Ok(cells)
    }

    /// Whether the game still runs after `route`.
    pub(crate) fn survives(&mut self, route: &[Move]) -> Result<bool, Error> {
        self.player.sandbox.restore(&self.start)?;
        Ok(route.iter().all(|next| self.player.play(next, |_| None).is_none()))
    }

    /// A recording of `route`, whose last tick has that `fault`, and how many ticks that holds.
    pub(crate) fn record(&self, route: &[Move], fault: Option<&Fault>) -> Result<(RecordingBytes, u64), Error> {
        let mut player = self.new_player(Purpose::Record)?;
        let (kind, length) = (fault.map(|fault| fault.cause.kind), ticks(route));
        let hangs = kind == Some(FindingKind::Hang);
        first_ticks(route, length - u64::from(hangs)).find_map(|next| player.play(&next, |_| None));
        if let Some(last) = route.last().filter(|_| hangs) {
            if last.ticks == 1 {
                player.begin(last);
            }
            player.sandbox.record_unrun_tick();
        }
        let crashes = hangs || matches!(kind, Some(FindingKind::Panic | FindingKind::Error));
        let recording = player.sandbox.recording(fault.filter(|_| crashes).map(|fault| &*fault.message))?;
        Ok((recording, self.start_ticks + length))
    }

    fn new_player(&self, purpose: Purpose) -> Result<Player, Error> {
        let Player { rules, pulse, .. } = &self.player;
        Ok(Player { sandbox: self.blueprint.start(purpose)?, rules: Arc::clone(rules), pulse: Arc::clone(pulse) })
    }
}
