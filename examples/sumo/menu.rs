//! The title screen: play here, host, join or watch.

use truetick::prelude::*;

use super::SCREEN;
use super::scene::{COLORS, label};

/// With no server, a desktop hosts on this UDP port. A page always hosts through the server that it came from.
const PORT: &str = "0.0.0.0:7000";
const SAVE: &str = "server";
const HELP: &str = "Red: WASD, and Space to dash      Blue: arrows, and Enter      or a pad each";

#[derive(Clone)]
pub struct Menu {
    ui: Ui,
    server: String,
    invitation: String,
    /// Why the last match failed.
    error: String,
}

impl Menu {
    pub fn new(ctx: &Context) -> Self {
        let server = ctx.saved(SAVE).ok().flatten().unwrap_or_default();
        Self { ui: Ui::new(), server, invitation: String::new(), error: ctx.match_error().unwrap_or_default().into() }
    }

    /// True if the players want to play at this machine.
    pub fn update(&mut self, ctx: &Context) -> AppResult<bool> {
        let (mut plays, mut hosts) = (false, false);
        self.ui.show(ctx, |ui| {
            if ui.back() {
                ctx.quit();
            }
            ui.anchored(vec2(0.5, 1.0), |ui| {
                ui.group(Layout::column().gap(6.0).padding(vec2(0.0, 44.0)), Look::None, |ui| {
                    plays = ui.button("Play here").clicked();
                    ui.row(|ui| {
                        hosts =
                            ui.button("Host").clicked() | ui.text_field("Server, if any", &mut self.server).clicked()
                    });
                    ui.row(|ui| {
                        if ui.text_field("Invitation", &mut self.invitation).clicked() | ui.button("Join").clicked() {
                            ctx.join(&self.invitation, &());
                        }
                        if ui.button("Watch").clicked() {
                            ctx.spectate(&self.invitation);
                        }
                    });
                })
            })
        });
        if hosts {
            ctx.save(SAVE, &self.server)?;
            ctx.host(if self.server.is_empty() { PORT } else { &self.server }, 2..=4, &());
        }
        Ok(plays)
    }

    pub fn draw(&self, frame: &mut Frame) {
        let middle = |y: f32| vec2(SCREEN.x / 2.0, y);
        frame.draw(label("SUMO", 96.0).at(middle(130.0)).color(COLORS[2]));
        let (note, color) = if self.error.is_empty() { (HELP, Color::WHITE) } else { (&*self.error, COLORS[2]) };
        frame.draw(label(note, 16.0).wrap(SCREEN.x - 60.0).at(middle(514.0)).color(color));
        frame.draw(&self.ui);
    }
}
