//! The pause menu, where the settings are changed.

use truetick::prelude::*;

use super::controls::Action;
use super::settings::{self, LOUDEST, Settings};

/// It tells whether the player wants to go on.
pub fn show(ui: &mut Ui, ctx: &Context, settings: &mut Settings) -> AppResult<bool> {
    let (mut volume, mut is_fullscreen, mut is_changed) = (settings.volume, settings.fullscreen, false);
    let goes_on = ui.show(ctx, |ui| {
        ui.dialog("Paused", |ui| {
            let goes_on = ui.button("Go on").clicked() || ui.back();
            if ui.int_slider("Volume", &mut volume, 0..=LOUDEST).changed() {
                settings.set_volume(ctx, volume);
                is_changed = true;
            }
            if ui.checkbox("Fullscreen", &mut is_fullscreen).changed() {
                ctx.set_fullscreen(is_fullscreen);
            }
            for (label, action) in [("Dash", Action::Dash), ("Flare", Action::Flare)] {
                is_changed |= ui.rebind(label, &mut settings.actions, action).changed();
            }
            goes_on
        })
    });
    if is_changed {
        ctx.save(settings::SAVE, settings)?;
    }
    Ok(goes_on || (ctx.input().pressed(PadButton::Start) && !ui.takes(ctx, PadButton::Start)))
}
