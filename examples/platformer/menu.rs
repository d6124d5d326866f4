//! The pause menu: the choice of level, the options and the keys.

use serde::{Deserialize, Serialize};
use truetick::prelude::*;

use super::SCREEN;
use super::controls::Action;
use super::hud::panel;
use super::media::{self, CREAM, GOLD, INK, LILAC, Media, ORANGE};
use super::saves::{LOUDEST, SETTINGS, Settings};

#[derive(Clone, Copy, PartialEq)]
enum Row {
    GoOn,
    Level,
    Volume,
    Fullscreen,
    Bind(Action),
    Quit,
}

const ROWS: [Row; 9] = [
    Row::GoOn,
    Row::Level,
    Row::Volume,
    Row::Fullscreen,
    Row::Bind(Action::Left),
    Row::Bind(Action::Right),
    Row::Bind(Action::Down),
    Row::Bind(Action::Jump),
    Row::Quit,
];

pub enum Outcome {
    Stay,
    GoOn,
    Start { level: usize },
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Menu {
    chosen: usize,
    /// The next button is for the chosen row's action.
    is_listening: bool,
    level: usize,
    open_levels: usize,
}

impl Menu {
    pub fn new(level: usize, open_levels: usize) -> Self {
        Self { chosen: 0, is_listening: false, level, open_levels }
    }

    pub fn update(&mut self, ctx: &mut Context, keys: &Actions<Action>, settings: &mut Settings) -> AppResult<Outcome> {
        let step = |back, on| i8::from(keys.repeated(on)) - i8::from(keys.repeated(back));
        let (across, down) = (step(Action::Left, Action::Right), step(Action::Up, Action::Down));
        let (confirm, pause) = (keys.pressed(Action::Confirm), keys.pressed(Action::Pause));
        match ROWS[self.chosen] {
            _ if self.is_listening && pause => self.is_listening = false,
            Row::Bind(action) if self.is_listening => {
                let Some(binding) = keys.pressed_binding() else { return Ok(Outcome::Stay) };
                settings.actions.rebind(action, binding);
                ctx.save(SETTINGS, settings)?;
                self.is_listening = false;
            }
            _ if pause => return Ok(Outcome::GoOn),
            Row::GoOn if confirm => return Ok(Outcome::GoOn),
            Row::Level if confirm => return Ok(Outcome::Start { level: self.level }),
            Row::Level if across != 0 => self.level = cycled(self.level, across, self.open_levels),
            Row::Volume if across != 0 => {
                settings.set_volume(ctx, settings.volume.saturating_add_signed(across));
                ctx.save(SETTINGS, settings)?;
            }
            Row::Fullscreen if confirm => ctx.set_fullscreen(!settings.fullscreen),
            Row::Bind(_) if confirm => self.is_listening = true,
            Row::Quit if confirm => ctx.quit(),
            _ if down != 0 => self.chosen = cycled(self.chosen, down, ROWS.len()),
            _ => return Ok(Outcome::Stay),
        }
        media::play(ctx, "click", 1.0)?;
        Ok(Outcome::Stay)
    }

    pub fn draw(&self, frame: &mut Frame, media: &Media, settings: &Settings) {
        frame.draw(Shape::rect(Vec2::ZERO, SCREEN).color(INK.faded(0.45)));
        let top = vec2(SCREEN.x / 2.0, 24.0);
        panel(frame, Rect::new(top - vec2(104.0, 0.0), vec2(208.0, 172.0)));
        media.write(frame, "Paused", top + vec2(0.0, 9.0), 16.0, Align::Center, GOLD);
        for (index, row) in ROWS.into_iter().enumerate() {
            let (middle, is_chosen) = (top + vec2(0.0, 35.0 + 13.0 * index as f32), index == self.chosen);
            if is_chosen {
                frame.draw(
                    Shape::rect(middle - vec2(96.0, 3.0), vec2(192.0, 13.0)).rounded(2.0).color(ORANGE.faded(0.3)),
                );
            }
            let (name, value) = match row {
                Row::GoOn => ("Go on".into(), String::new()),
                Row::Level => ("Start level".into(), format!("{} of {}", self.level + 1, self.open_levels)),
                Row::Volume => ("Volume".into(), format!("{}/{LOUDEST}", settings.volume)),
                Row::Fullscreen => ("Fullscreen".into(), if settings.fullscreen { "On" } else { "Off" }.into()),
                Row::Bind(action) if is_chosen && self.is_listening => (format!("{action:?}"), "Press a button".into()),
                Row::Bind(action) => (format!("{action:?}"), settings.key(action)),
                Row::Quit => ("Quit".into(), String::new()),
            };
            let color = if is_chosen { GOLD } else { CREAM };
            media.write(frame, &name, middle - vec2(90.0, 0.0), 8.0, Align::Left, color);
            media.write(frame, &value, middle + vec2(90.0, 0.0), 8.0, Align::Right, color);
        }
        let help = if self.is_listening { "Esc: keep it" } else { "Arrows: choose   Space: do it" };
        media.write(frame, help, top + vec2(0.0, 157.0), 8.0, Align::Center, LILAC);
    }
}

fn cycled(index: usize, step: i8, count: usize) -> usize {
    (index + count).wrapping_add_signed(step.into()) % count
}
