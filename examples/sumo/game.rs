//! The `App`: the menu, or a bout.

use truetick::prelude::*;

use super::bout::Bout;
use super::menu::Menu;
use super::scene;
use super::sounds::Sounds;

#[derive(Clone)]
pub struct Game {
    pub bout: Bout,
    /// While it shows, the bout stands still.
    menu: Option<Menu>,
    /// Game time, for the waves.
    clock: Smooth<f32>,
    sounds: Sounds,
}

impl App for Game {
    /// A match begins here too, on every machine, and goes straight to the floe.
    fn init(ctx: &mut Context) -> AppResult<Self> {
        let menu = (!ctx.is_networked()).then(|| Menu::new(ctx));
        Ok(Self { bout: Bout::new(ctx), menu, clock: Smooth::new(0.0), sounds: Sounds::new()? })
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        *self.clock.edit(ctx.tick()) += ctx.tick().secs();
        if let Some(menu) = &mut self.menu {
            if menu.update(ctx)? {
                self.menu = None;
            }
            return Ok(());
        }
        self.bout.update(ctx, &self.sounds);
        let gives_up = |input: Input| input.pressed(Key::Escape) || input.pressed(PadButton::Select);
        if (0..ctx.players()).any(|player| gives_up(ctx.player(player))) {
            ctx.leave();
        }
        Ok(())
    }

    fn render(&self, frame: &mut Frame, alpha: Alpha) {
        if let Some(lobby) = frame.lobby() {
            return scene::draw_lobby(frame, &lobby, alpha);
        }
        scene::draw(frame, &self.bout, self.clock.at(alpha), alpha);
        match &self.menu {
            Some(menu) => menu.draw(frame),
            None => scene::draw_score(frame, &self.bout),
        }
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn state(&self) -> impl serde::Serialize {
        &self.bout
    }
}
