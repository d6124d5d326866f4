//! Watching a game's state from tick to tick, for the inspector and for `--break`.

use super::app::Game;
use super::tree;
use crate::anim::Json;
use crate::error::Error;

#[derive(Default)]
pub(super) struct Watch {
    pub(super) is_inspected: bool,
    /// The path that `--break` names.
    breakpoint: Option<String>,
    /// The state before a tick, with that tick's number.
    before: Option<(u64, Json)>,
}

impl Watch {
    pub(super) fn new(breakpoint: Option<String>) -> Self {
        Self { breakpoint, ..Self::default() }
    }

    #[inline]
    pub(super) fn is_on(&self) -> bool {
        self.is_inspected || self.breakpoint.is_some()
    }

    /// `app` is about to run that `tick`.
    pub(super) fn begin_tick(&mut self, tick: u64, app: &(impl Game + ?Sized)) -> Result<(), Error> {
        self.before = app.tree()?.map(|state| (tick, state));
        Ok(())
    }

    /// The state before the newest of that many `ticks`, if it was watched.
    pub(super) fn before(&self, ticks: u64) -> Option<&Json> {
        self.before.as_ref().filter(|(tick, _)| tick + 1 == ticks).map(|(_, state)| state)
    }

    /// Tells how the tick that has just run has changed the breakpoint's field, if it has.
    pub(super) fn end_tick(&self, app: &(impl Game + ?Sized)) -> Result<Option<String>, Error> {
        let Some(path) = &self.breakpoint else { return Ok(None) };
        let (Some((tick, before)), Some(now)) = (&self.before, app.tree()?) else {
            return Err(Error::invalid("to run with --break, the game needs App::state"));
        };
        // What lies deeper, such as an item of a list, may come later.
        if let (Some(fields), Some(first)) = (now.as_object(), tree::steps(path).next())
            && !fields.contains_key(first)
        {
            return Err(Error::unknown_name("field of the state", first, fields.keys()));
        }
        let [old, new] = [before, &now].map(|state| tree::find(state, path));
        Ok((old != new)
            .then(|| format!("tick {tick} changed {path} from {} to {}", tree::shown(old), tree::shown(new))))
    }
}
