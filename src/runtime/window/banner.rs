//! Along the bottom of the window: what has gone wrong with a save, or with a file that was to be reloaded.

use std::time::Duration;

use glam::{Vec2, vec2};

use super::label::Label;
use crate::draw::{Frame, Shape};
use crate::picture::Color;
use crate::runtime::app::Game;
use crate::runtime::driver::Driver;
use crate::runtime::run::Run;

/// How long a message shows that is about something past.
const SHOWN_FOR: Duration = Duration::from_secs(8);
const MOST_LETTERS: usize = 800;
const MARGIN: Vec2 = Vec2::splat(8.0);
const PANEL: Color = Color::rgb(128, 24, 32);

#[derive(Default)]
pub(super) struct Banner {
    /// Each with the real time at which it goes.
    passing: Vec<(String, Duration)>,
    text: String,
}

impl Banner {
    pub(super) fn update(&mut self, driver: &Driver<dyn Game>, now: Duration) {
        let ctx = driver.run.ctx();
        self.passing.extend(ctx.messages.take_fresh().into_iter().map(|message| (message, now + SHOWN_FOR)));
        self.passing.retain(|(_, until)| now < *until);
        let passing = self.passing.iter().map(|(message, _)| message.clone());
        let reloads = ctx.assets().reload_errors().into_iter().map(|error| format!("cannot reload: {error}"));
        let lines: Vec<String> = save_trouble(&driver.run).into_iter().chain(passing).chain(reloads).collect();
        self.text = lines.join("\n").chars().take(MOST_LETTERS).collect();
    }

    pub(super) fn draw(&self, frame: &mut Frame, scale_factor: f32) {
        if self.text.is_empty() {
            return;
        }
        let window = frame.window_size() / scale_factor;
        let text = Label::new(&self.text, 1.0, window.x - 2.0 * MARGIN.x, scale_factor);
        let corner = vec2(0.0, (window.y - text.size().y - 2.0 * MARGIN.y).floor().max(0.0));
        frame.overlay(scale_factor, |frame| {
            frame.draw(Shape::rect(corner, window - corner).color(PANEL));
            text.draw(frame, corner + MARGIN, Color::WHITE);
        });
    }
}

/// Why progress is being lost, unless the game tells the player itself.
fn save_trouble(run: &Run<dyn Game>) -> Option<String> {
    let mut failures = run.saves.as_ref()?.failures().iter();
    let (_, cause) = failures.find(|(name, _)| !run.ctx().messages.is_left_to_game(name))?;
    Some(format!("The game cannot be saved: {cause}"))
}
