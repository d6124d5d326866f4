//! New Game: the title, the options and the save. The play itself is in `scene.rs`.

// On Windows, a release build opens no console beside its window.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod scene;
#[cfg(test)]
mod tests;

use scene::Scene;
use serde::{Deserialize, Serialize};
use truetick::prelude::*;

const TITLE: &str = "New Game";

/// What is kept from one run to the next.
#[derive(Clone, Serialize, Deserialize)]
struct Save {
    best: u32,
    volume: f32,
}

#[derive(Clone, Serialize)]
struct Game {
    scene: Scene,
    is_playing: bool,
    shows_options: bool,
    menu: Ui,
    save: Save,
}

impl App for Game {
    fn init(ctx: &mut Context) -> AppResult<Self> {
        let save = ctx.saved("save")?.unwrap_or(Save { best: 0, volume: 0.8 });
        ctx.set_master_volume(save.volume, Time::ZERO);
        ctx.set_icon(&ctx.load("icon.png")?);
        Ok(Self { scene: Scene::new(ctx)?, is_playing: false, shows_options: false, menu: Ui::new(), save })
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        if self.is_playing {
            self.scene.update(ctx);
            self.is_playing = self.scene.lives > 0 && !ctx.input().pressed(Key::Escape);
        } else if self.show_menu(ctx)? {
            (self.scene, self.is_playing) = (Scene::new(ctx)?, true);
        }
        if self.scene.score > self.save.best {
            self.save.best = self.scene.score;
            ctx.save("save", &self.save)?;
        }
        Ok(())
    }

    fn render(&self, frame: &mut Frame, _: Alpha) {
        frame.draw(&self.scene);
        frame.draw(&self.menu);
    }

    // With these two, the game rewinds, its replays are checked, and the play-tester can play it.
    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn state(&self) -> impl Serialize {
        self
    }
}

impl Game {
    /// It tells whether the player wants to play.
    fn show_menu(&mut self, ctx: &Context) -> AppResult<bool> {
        self.menu.show(ctx, |ui| {
            ui.heading(TITLE);
            ui.label(&format!("Catch the stars. Your best is {}.", self.save.best));
            let plays = ui.button("Play").clicked();
            self.shows_options |= ui.button("Options").clicked();
            if ui.button("Quit").clicked() {
                ctx.quit();
            }
            if self.shows_options {
                self.shows_options = ui.dialog("Options", |ui| show_options(ui, ctx, &mut self.save))?;
            }
            Ok(plays)
        })
    }
}

/// It tells whether they stay open.
fn show_options(ui: &mut Widgets, ctx: &Context, save: &mut Save) -> AppResult<bool> {
    if ui.slider("Volume", &mut save.volume, 0.0..=1.0).changed() {
        ctx.set_master_volume(save.volume, Time::ZERO);
        ctx.save("save", save)?;
    }
    let mut is_fullscreen = ctx.input().is_fullscreen();
    if ui.checkbox("Fullscreen", &mut is_fullscreen).changed() {
        ctx.set_fullscreen(is_fullscreen);
    }
    Ok(!(ui.button("Back").clicked() || ui.back()))
}

fn config() -> Config {
    // Players' saves are found by the id, so keep it when the title changes.
    Config::new(TITLE).id("new-game").version(env!("CARGO_PKG_VERSION")).size(960, 540)
}

fn main() -> Result<(), Error> {
    run::<Game>(config().with_args())
}
