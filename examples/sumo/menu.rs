//! The title screen: play here, host or join.

use truetick::prelude::*;

use super::SCREEN;
use super::scene::{COLORS, label};

const PORT: u16 = 7000;
const SAVE: &str = "address";
const HELP: &str = "Red: WASD, and Space to dash      Blue: arrows, and Enter      or a pad each";

pub enum Choice {
    Here,
    Host { address: String },
    Join { address: String },
}

#[derive(Clone)]
pub struct Menu {
    ui: Ui,
    address: String,
    /// Why the last match failed.
    error: String,
}

impl Menu {
    pub fn new(ctx: &Context) -> Self {
        let address = ctx.saved(SAVE).ok().flatten().unwrap_or_else(|| format!("127.0.0.1:{PORT}"));
        Self { ui: Ui::new(), address, error: ctx.match_error().unwrap_or_default().into() }
    }

    pub fn update(&mut self, ctx: &Context) -> AppResult<Option<Choice>> {
        let (plays, hosts, joins) = self.ui.show(ctx, |ui| {
            if ui.back() {
                ctx.quit();
            }
            ui.anchored(vec2(0.5, 1.0), |ui| {
                ui.group(Layout::column().gap(6.0).padding(vec2(0.0, 34.0)), Look::None, |ui| {
                    let plays = ui.button("Play here").clicked();
                    let hosts = ui.button(&format!("Host on port {PORT}")).clicked();
                    let joins = ui
                        .row(|ui| ui.text_field("Address", &mut self.address).clicked() | ui.button("Join").clicked());
                    (plays, hosts, joins)
                })
            })
        });
        if joins {
            ctx.save(SAVE, &self.address)?;
            return Ok(Some(Choice::Join { address: self.address.trim().into() }));
        }
        Ok(if hosts {
            Some(Choice::Host { address: format!("0.0.0.0:{PORT}") })
        } else {
            plays.then_some(Choice::Here)
        })
    }

    pub fn draw(&self, frame: &mut Frame) {
        let middle = |y: f32| vec2(SCREEN.x / 2.0, y);
        frame.draw(label("SUMO", 96.0).at(middle(130.0)).color(COLORS[2]));
        let (note, color) = if self.error.is_empty() { (HELP, Color::WHITE) } else { (&*self.error, COLORS[2]) };
        frame.draw(label(note, 16.0).wrap(SCREEN.x - 60.0).at(middle(514.0)).color(color));
        frame.draw(&self.ui);
    }
}
