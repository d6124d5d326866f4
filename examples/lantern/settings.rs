//! What the player has chosen, kept from one run to the next.

use serde::{Deserialize, Serialize};
use truetick::prelude::*;

use super::controls::{self, Action};

pub const SAVE: &str = "settings";
pub const LOUDEST: u8 = 10;

/// A field that an older save lacks takes its default.
#[derive(Clone, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub volume: u8,
    pub fullscreen: bool,
    pub actions: Actions<Action>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { volume: LOUDEST, fullscreen: false, actions: controls::defaults() }
    }
}

impl Settings {
    /// Puts saved settings into effect.
    pub fn restore(saved: Self, ctx: &mut Context) -> Self {
        let mut settings = Self { fullscreen: saved.fullscreen, ..Self::default() };
        settings.actions.restore(&saved.actions);
        settings.set_volume(ctx, saved.volume);
        ctx.set_fullscreen(settings.fullscreen);
        settings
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
        if before == self.fullscreen { Ok(()) } else { ctx.save(SAVE, self) }
    }

    /// The name of an action's first binding, for a hint.
    pub fn key(&self, action: Action) -> String {
        self.actions.bindings(action).first().map_or("Nothing".into(), ToString::to_string)
    }
}
