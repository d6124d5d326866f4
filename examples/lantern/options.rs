//! The pause menu, where the settings are changed.

use serde::{Deserialize, Serialize};
use truetick::prelude::*;

use super::controls::{self, Action, Controls};
use super::settings::{self, Settings};

#[derive(Clone, Copy, PartialEq)]
pub enum Row {
    GoOn,
    Volume,
    Fullscreen,
    Bind(Action),
}

pub const ROWS: [Row; 5] = [Row::GoOn, Row::Volume, Row::Fullscreen, Row::Bind(Action::Dash), Row::Bind(Action::Flare)];

#[derive(Clone, Serialize, Deserialize)]
pub struct Options {
    chosen: usize,
    /// The next button is for the chosen row's action.
    pub is_listening: bool,
    /// Its own, so that a direction that was held before the pause does not repeat in it.
    directions: Actions<Action>,
}

#[derive(PartialEq)]
pub enum Outcome {
    Stay,
    GoOn,
}

impl Default for Options {
    fn default() -> Self {
        Self { chosen: 0, is_listening: false, directions: controls::directions() }
    }
}

impl Options {
    pub fn row(&self) -> Row {
        ROWS[self.chosen]
    }

    pub fn update(
        &mut self,
        ctx: &mut Context,
        controls: Controls,
        settings: &mut Settings,
        click: &Sound,
    ) -> AppResult<Outcome> {
        self.directions.update(ctx.tick(), ctx.input());
        let step = |back, on| i8::from(self.directions.repeated(on)) - i8::from(self.directions.repeated(back));
        let (across, down) = (step(Action::Left, Action::Right), step(Action::Up, Action::Down));
        match self.row() {
            _ if self.is_listening && controls.pause => self.is_listening = false,
            Row::Bind(action) if self.is_listening => {
                let Some(binding) = self.directions.pressed_binding() else { return Ok(Outcome::Stay) };
                settings.actions.rebind(action, binding);
                ctx.save(settings::SAVE, settings)?;
                *self = Self { chosen: self.chosen, ..Self::default() };
            }
            _ if controls.pause => return Ok(Outcome::GoOn),
            Row::GoOn if controls.confirm => return Ok(Outcome::GoOn),
            Row::Volume if across != 0 => {
                settings.set_volume(ctx, settings.volume.saturating_add_signed(across));
                ctx.save(settings::SAVE, settings)?;
            }
            Row::Fullscreen if controls.confirm => ctx.set_fullscreen(!settings.fullscreen),
            Row::Bind(_) if controls.confirm => self.is_listening = true,
            _ if down != 0 => self.chosen = (self.chosen + ROWS.len()).wrapping_add_signed(down.into()) % ROWS.len(),
            _ => return Ok(Outcome::Stay),
        }
        ctx.play(click);
        Ok(Outcome::Stay)
    }
}
