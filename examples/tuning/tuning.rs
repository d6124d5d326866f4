//! Panels made with egui tune a scene while it runs. They are logic like any other, so a session with them replays:
//!
//! ```sh
//! cargo run --example tuning -- --record session.replay
//! cargo run --example tuning -- --replay session.replay
//! ```
//!
//! Hold the mouse's button among the lanterns to push them. Backquote hides the panels. `gui.rs` is all that joins egui
//! to truetick, and can be copied as it is.

mod garland;
mod gui;
mod lights;
mod panels;
#[cfg(test)]
mod tests;

use truetick::prelude::*;

use self::garland::Garland;
use self::gui::Gui;
use self::lights::Lights;
use self::panels::Tuning;

/// It has no `snapshot`: clones of an egui context share one state, so a rewind would not take the panels back.
struct Festival {
    gui: Gui,
    shows_panels: bool,
    tuning: Tuning,
    garlands: [Garland; 2],
    lights: Lights,
    backdrop: Image,
}

impl App for Festival {
    fn init(ctx: &mut Context) -> AppResult<Self> {
        let (gui, tuning) = (Gui::new(), Tuning::default());
        gui.context().set_visuals(panels::visuals());
        let ends = [(vec2(380.0, -10.0), vec2(1290.0, 130.0)), (vec2(28.0, 306.0), vec2(1262.0, 330.0))];
        Ok(Self {
            gui,
            shows_panels: true,
            garlands: ends.map(|(from, to)| Garland::new(from, to, &tuning)),
            tuning,
            lights: Lights::new()?,
            backdrop: ctx.load("dusk.jpg")?,
        })
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        let Self { gui, tuning, shows_panels, .. } = self;
        gui.run(ctx, |ui| {
            if *shows_panels {
                panels::show(ui, tuning);
            }
        })?;

        // The game gets what the panels have no use for.
        let input = ctx.input();
        *shows_panels ^= input.pressed(Key::Backquote) && !gui.wants_keys();
        let hand = input.cursor().filter(|_| input.held(MouseButton::Left) && !gui.wants_mouse());
        for garland in &mut self.garlands {
            garland.advance(ctx.tick(), ctx.time(), tuning, hand);
        }
        self.lights.advance(ctx.tick(), ctx.time());
        Ok(())
    }

    fn render(&self, frame: &mut Frame, alpha: Alpha) {
        let dusk = Color::WHITE.interpolate(&Color::hex(0x2c3468), self.tuning.night);
        frame.draw(Sprite::new(&self.backdrop).pivot(Vec2::ZERO).tint(dusk));
        for garland in &self.garlands {
            garland.draw_cords(frame, alpha);
            for (index, lantern) in garland.lanterns(alpha).enumerate() {
                self.lights.draw(frame, alpha, lantern, index, &self.tuning);
            }
        }
        frame.layer(1, None, |frame| self.gui.draw(frame));
    }

    fn state(&self) -> impl serde::Serialize {
        (&self.tuning, &self.garlands)
    }
}

fn config() -> Config {
    Config::new("Tuning").size(1280, 720)
}

fn main() -> Result<(), Error> {
    run::<Festival>(config().with_args())
}
