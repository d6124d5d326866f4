//! The menus: the title's, the gifts, the pause and the end.

use truetick::prelude::*;

use super::controls::Action;
use super::gifts::{Gift, Gifts};
use super::media::Media;
use super::night::Night;
use super::settings::{self, LOUDEST, Settings};

const CENTER: Vec2 = Vec2::splat(0.5);

/// It tells whether the player wants to play.
pub fn title(ui: &mut Widgets, ctx: &Context) -> bool {
    ui.anchored(vec2(0.5, 0.52), |ui| play_or_quit(ui, ctx, "Play"))
}

/// It gives the one that is picked.
pub fn gifts(ui: &mut Widgets, media: &Media, owned: &Gifts, offer: [Gift; 3]) -> Option<Gift> {
    let layout = Layout::column().size(vec2(104.0, 100.0)).padding(vec2(5.0, 10.0)).gap(7.0);
    let card = |ui: &mut Widgets, gift: Gift| {
        let (card, level, icon) = (gift.card(), owned.level(gift) + 1.0, &media.icons[gift as usize]);
        let name = if level > 1.0 && gift != Gift::Heart { format!("{} {level}", card.name) } else { card.name.into() };
        let response = ui.widget(card.name, Sense::Press, layout, Look::Panel, |ui, _| {
            ui.picture(icon, 3.0 * icon.size().y);
            ui.text(&name, 1.0, Align::Center, Layout::column());
            ui.text(card.effect, 1.0, Align::Center, Layout::column());
        });
        response.clicked().then_some(gift)
    };
    ui.anchored(CENTER, |ui| {
        ui.heading("Choose a gift");
        let picked =
            ui.group(Layout::row().gap(8.0).padding(Vec2::Y * 6.0), Look::None, |ui| offer.map(|gift| card(ui, gift)));
        ui.label("Every gift gives back a heart");
        picked.into_iter().flatten().next()
    })
}

/// It tells whether the player wants to go on.
pub fn pause(ui: &mut Ui, ctx: &Context, settings: &mut Settings) -> AppResult<bool> {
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

/// It tells whether the player wants another night. It stands low, so that the bearer stays in view.
pub fn over(ui: &mut Widgets, ctx: &Context, night: &Night, best: u32, is_enabled: bool) -> bool {
    let (score, seconds) = (&night.score, night.clock.as_secs_f32() as u32);
    let record = if score.points < best { format!("Best {best}") } else { "Your best!".into() };
    let (minutes, seconds) = (seconds / 60, seconds % 60);
    let tally = format!("{minutes}:{seconds:02}   {} banished   Combo {}\n{record}", score.banished, score.best_combo);
    ui.anchored(vec2(0.5, 1.0), |ui| {
        ui.group(Layout::column().width(248.0).padding(Vec2::splat(8.0)).gap(3.0), Look::Panel, |ui| {
            ui.heading(&score.points.to_string());
            ui.text(&tally, 1.0, Align::Center, Layout::column());
            ui.enabled(is_enabled, |ui| play_or_quit(ui, ctx, "Again"))
        })
    })
}

fn play_or_quit(ui: &mut Widgets, ctx: &Context, play: &str) -> bool {
    let (plays, quits) = ui.row(|ui| (ui.button(play).clicked(), ui.button("Quit").clicked()));
    if quits || ui.back() {
        ctx.quit();
    }
    plays
}
