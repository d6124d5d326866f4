//! Along the bottom of the window: what has gone wrong with a save, a reload or a build, or in the run that is replayed.

use std::time::Duration;

use glam::{Vec2, vec2};
use truetick_core::host::Driver;
use truetick_core::{Color, Frame, Shape};

use super::label::Label;
use crate::system::System;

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
    pub(super) fn update(&mut self, driver: &Driver<System>, of_compiler: Option<&str>, now: Duration) {
        self.passing.extend(driver.take_messages().into_iter().map(|message| (message, now + SHOWN_FOR)));
        self.passing.retain(|(_, until)| now < *until);
        let passing = self.passing.iter().map(|(message, _)| message.clone());
        let reloads =
            driver.context().assets().reload_errors().into_iter().map(|error| format!("cannot reload: {error}"));
        let saves = driver.save_failure().map(|cause| format!("The game cannot be saved: {cause}"));
        let crash = driver.replayed_crash().map(|(tick, message)| format!("At tick {tick}: {message}"));
        let lines: Vec<String> =
            of_compiler.map(String::from).into_iter().chain(crash).chain(saves).chain(passing).chain(reloads).collect();
        self.text = lines.join("\n").chars().take(MOST_LETTERS).collect();
    }

    /// It leaves that much `room` below it.
    pub(super) fn draw(&self, frame: &mut Frame, scale_factor: f32, room: f32) {
        if self.text.is_empty() {
            return;
        }
        let window = frame.window_size() / scale_factor - vec2(0.0, room);
        let text = Label::new(&self.text, 1.0, window.x - 2.0 * MARGIN.x, scale_factor);
        let corner = vec2(0.0, (window.y - text.size().y - 2.0 * MARGIN.y).floor().max(0.0));
        frame.draw(Shape::rect(corner, window - corner).color(PANEL));
        text.draw(frame, corner + MARGIN, Color::WHITE);
    }
}
