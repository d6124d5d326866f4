//! The bar along the bottom of a replay: where it is, what the players hold, and a knob to drag.

use std::time::Duration;

use glam::{Vec2, vec2};
use truetick_core::host::Driver;
use truetick_core::host::platform::Instant;
use truetick_core::{Button, Color, Error, Frame, Input, Rect, Shape};

use super::label::Label;
use super::overlay::PANEL;
use super::shell::State;
use crate::system::System;

const HEIGHT: f32 = 46.0;
const MARGIN: f32 = 16.0;
const TRACK: Color = Color::hex(0x454b60);
const PLAYED: Color = Color::hex(0xffc857);
/// A drag into ticks that have never run takes this long in each frame, so that the window stays alive.
const SEEK_EACH_FRAME: Duration = Duration::from_millis(30);

/// Places are in window pixels, before the HiDPI factor.
#[derive(Default)]
pub(super) struct ReplayBar {
    /// `None` while there is no bar.
    shown: Option<Shown>,
    is_held: bool,
    /// The tick that it was dragged to, until the game is there.
    goal: Option<u64>,
}

struct Shown {
    window: Vec2,
    ticks: u64,
    length: u64,
    clock: String,
    inputs: String,
    /// The recorded mouse.
    cursor: Option<Vec2>,
}

impl Shown {
    fn panel(&self) -> Rect {
        Rect::new(vec2(0.0, self.window.y - HEIGHT), vec2(self.window.x, HEIGHT))
    }

    fn track(&self) -> Rect {
        Rect::new(vec2(MARGIN, self.window.y - 14.0), vec2((self.window.x - 2.0 * MARGIN).max(1.0), 4.0))
    }

    /// Never the last, which may end the game.
    fn tick_at(&self, x: f32) -> u64 {
        let share = f64::from((x - self.track().position.x) / self.track().size.x);
        ((share * self.length as f64).round() as u64).min(self.length.saturating_sub(1)).max(1)
    }
}

impl ReplayBar {
    /// The left button has gone down at `cursor`. True if that is on the bar.
    pub(super) fn press(&mut self, cursor: Vec2) -> bool {
        self.is_held = self.shown.as_ref().is_some_and(|shown| shown.panel().contains(cursor));
        self.drag(cursor);
        self.is_held
    }

    pub(super) fn drag(&mut self, cursor: Vec2) {
        if let Some(shown) = self.shown.as_ref().filter(|_| self.is_held) {
            self.goal = Some(shown.tick_at(cursor.x));
        }
    }

    pub(super) fn release(&mut self) {
        self.is_held = false;
    }

    pub(super) fn follow_drag(&mut self, driver: &mut Driver<System>) -> Result<(), Error> {
        if let Some(goal) = self.goal {
            let deadline = Instant::now() + SEEK_EACH_FRAME;
            driver.seek(goal, || Instant::now() > deadline)?;
            driver.time_controls().stop_at(1.0);
            self.goal.take_if(|&mut goal| driver.ticks() == goal);
        }
        driver.time_controls().set_dragged(self.is_held || self.goal.is_some());
        Ok(())
    }

    /// It is zero while there is no bar.
    pub(super) fn height(&self) -> f32 {
        if self.shown.is_some() { HEIGHT } else { 0.0 }
    }

    /// Before `draw`.
    pub(super) fn update(&mut self, driver: &Driver<System>, window: State) {
        let ctx = driver.context();
        let secs = ctx.time().as_secs_f64() as u64;
        self.shown = driver.replay_length().filter(|_| driver.can_go_back()).map(|length| Shown {
            window: window.size.as_vec2() / window.scale_factor,
            ticks: driver.ticks(),
            length,
            clock: format!("{}:{:02}  tick {} of {length}", secs / 60, secs % 60, driver.ticks()),
            inputs: driver.inputs().map(describe).collect::<Vec<_>>().join("  |  "),
            cursor: ctx.input().cursor().map(|at| driver.viewport(window.size).to_window(at) / window.scale_factor),
        });
    }

    pub(super) fn draw(&self, frame: &mut Frame, scale_factor: f32) {
        let Some(shown) = &self.shown else { return };
        let (panel, track) = (shown.panel(), shown.track());
        let played = |ticks: u64| track.size.x * (ticks as f64 / shown.length.max(1) as f64) as f32;
        let knob = vec2(track.position.x + played(self.goal.unwrap_or(shown.ticks)), track.center().y);
        let line = panel.position.y + 7.0;
        if let Some(cursor) = shown.cursor {
            frame.draw(Shape::circle(cursor, 6.0).outline(2.0).color(PLAYED));
        }
        frame.draw(Shape::rect(panel.position, panel.size).color(PANEL));
        frame.draw(Shape::rect(track.position, track.size).rounded(2.0).color(TRACK));
        frame.draw(Shape::rect(track.position, vec2(played(shown.ticks), track.size.y)).rounded(2.0).color(PLAYED));
        frame.draw(Shape::circle(knob, 7.0).color(PLAYED));
        let [inputs, clock] = [&shown.inputs, &shown.clock].map(|text| Label::new(text, 1.0, f32::MAX, scale_factor));
        inputs.draw(frame, vec2(MARGIN, line), PLAYED);
        clock.draw(frame, vec2(track.end().x - clock.size().x, line), Color::WHITE);
    }
}

/// The buttons that are held, and the sticks that are tilted.
fn describe((input, held): (&Input, impl Iterator<Item = Button>)) -> String {
    let buttons = held.map(|button| format!("[{button}]"));
    let sticks = input.pads().flat_map(|pad| [("Left", pad.left_stick()), ("Right", pad.right_stick())]);
    let tilted = sticks.filter(|&(_, tilt)| tilt != Vec2::ZERO);
    let sticks = tilted.map(|(side, tilt)| format!("[{side} stick {:.1}, {:.1}]", tilt.x, tilt.y));
    buttons.chain(sticks).collect::<Vec<_>>().join(" ")
}
