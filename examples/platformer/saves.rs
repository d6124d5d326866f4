//! What is kept from one run to the next.

use serde::{Deserialize, Serialize};
use truetick::prelude::*;

use super::controls::{self, Action};
use super::level::Level;

pub const SETTINGS: &str = "settings";
pub const PROGRESS: &str = "progress";
pub const UNFINISHED: &str = "unfinished";
pub const LOUDEST: u8 = 10;

#[derive(Clone, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub volume: u8,
    pub fullscreen: bool,
    pub actions: Actions<Action>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { volume: LOUDEST, fullscreen: false, actions: controls::for_play() }
    }
}

impl Settings {
    /// Puts the saved settings into effect.
    pub fn restore(ctx: &mut Context) -> Result<Self, Error> {
        let saved: Self = ctx.saved_or_default(SETTINGS)?;
        let mut settings = Self { fullscreen: saved.fullscreen, ..Self::default() };
        settings.actions.restore(&saved.actions);
        settings.set_volume(ctx, saved.volume);
        ctx.set_fullscreen(settings.fullscreen);
        Ok(settings)
    }

    pub fn set_volume(&mut self, ctx: &Context, volume: u8) {
        self.volume = volume.min(LOUDEST);
        // The square makes the steps sound even.
        let share = f32::from(self.volume) / f32::from(LOUDEST);
        ctx.set_master_volume(share * share, Time::ZERO);
    }

    /// F11 counts as much as the menu does.
    pub fn follow_fullscreen(&mut self, ctx: &Context) -> Result<(), Error> {
        let before = std::mem::replace(&mut self.fullscreen, ctx.input().is_fullscreen());
        if before == self.fullscreen { Ok(()) } else { ctx.save(SETTINGS, self) }
    }

    /// The name of an action's first binding.
    pub fn key(&self, action: Action) -> String {
        self.actions.bindings(action).first().map_or("Nothing".into(), ToString::to_string)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Best {
    pub berries: usize,
    pub time: Time,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// The level to go on with.
    pub level: usize,
    /// For each level that has been cleared. The one after those is open too.
    pub bests: Vec<Best>,
}

impl Progress {
    pub fn note(&mut self, level: usize, result: Best) {
        match self.bests.get_mut(level) {
            Some(best) => *best = Best { berries: best.berries.max(result.berries), time: best.time.min(result.time) },
            None => self.bests.push(result),
        }
    }
}

/// The level in which the player left, whole: its map, its bodies and its lifts.
#[derive(Serialize, Deserialize)]
pub struct Unfinished {
    pub number: usize,
    pub level: Level,
}
