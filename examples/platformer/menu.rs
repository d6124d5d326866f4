//! The pause menu: the choice of level, the options and the keys.

use serde::{Deserialize, Serialize};
use truetick::prelude::*;

use super::controls::Action;
use super::saves::{LOUDEST, SETTINGS, Settings};

pub enum Outcome {
    Stay,
    GoOn,
    Start { level: usize },
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Menu {
    pub ui: Ui,
    open_levels: usize,
}

impl Menu {
    pub fn new(ctx: &Context, open_levels: usize) -> Result<Self, Error> {
        Ok(Self { ui: Ui::new().with_theme(ctx.load("platformer/theme.toml")?), open_levels })
    }

    pub fn update(&mut self, ctx: &Context, settings: &mut Settings) -> AppResult<Outcome> {
        let (mut outcome, mut is_changed) = (Outcome::Stay, false);
        self.ui.show(ctx, |ui| {
            ui.dialog("Paused", |ui| {
                if ui.button("Go on").clicked() || ui.back() {
                    outcome = Outcome::GoOn;
                }
                ui.row(|ui| {
                    for level in 0..self.open_levels {
                        if ui.button(&format!("Level {}", level + 1)).clicked() {
                            outcome = Outcome::Start { level };
                        }
                    }
                });
                is_changed = show_options(ui, ctx, settings);
                if ui.button("Quit").clicked() {
                    ctx.quit();
                }
            });
        });
        if is_changed {
            ctx.save(SETTINGS, settings)?;
        }
        let is_unpaused = ctx.input().pressed(PadButton::Start) && !self.ui.takes(ctx, PadButton::Start);
        Ok(if is_unpaused { Outcome::GoOn } else { outcome })
    }
}

/// It tells whether `settings` have changed.
fn show_options(ui: &mut Widgets, ctx: &Context, settings: &mut Settings) -> bool {
    let (mut volume, mut is_fullscreen) = (settings.volume, settings.fullscreen);
    let mut is_changed = ui.int_slider("Volume", &mut volume, 0..=LOUDEST).changed();
    if is_changed {
        settings.set_volume(ctx, volume);
    }
    if ui.checkbox("Fullscreen", &mut is_fullscreen).changed() {
        ctx.set_fullscreen(is_fullscreen);
    }
    let mut rebind = |ui: &mut Widgets, action: Action| {
        is_changed |= ui.rebind(&format!("{action:?}"), &mut settings.actions, action).changed();
    };
    ui.grid(2, |ui| [Action::Left, Action::Right].map(|action| rebind(ui, action)));
    rebind(ui, Action::Down);
    rebind(ui, Action::Jump);
    is_changed
}
