//! The title screen: play here, host or join.

use truetick::prelude::*;

use super::SCREEN;
use super::scene::{COLORS, INK, label};

const PORT: u16 = 7000;
const ROWS: usize = 3;
const JOIN_ROW: usize = 2;
const SAVE: &str = "address";
const HELP: &str = "Red: WASD, and Space to dash      Blue: arrows, and Enter      or a pad each";

pub enum Choice {
    Here,
    Host { address: String },
    Join { address: String },
}

#[derive(Clone)]
pub struct Menu {
    row: usize,
    address: String,
    /// Why the last match failed.
    error: String,
}

impl Menu {
    pub fn new(ctx: &Context) -> Self {
        let address = ctx.saved(SAVE).ok().flatten().unwrap_or_else(|| format!("127.0.0.1:{PORT}"));
        Self { row: 0, address, error: ctx.match_error().unwrap_or_default().into() }
    }

    pub fn update(&mut self, ctx: &Context) -> AppResult<Option<Choice>> {
        let input = ctx.input();
        let pressed = |key, button| input.pressed(Button::Key(key)) || input.pressed(Button::Pad(button));
        if pressed(Key::Up, PadButton::Up) {
            self.row = (self.row + ROWS - 1) % ROWS;
        }
        if pressed(Key::Down, PadButton::Down) {
            self.row = (self.row + 1) % ROWS;
        }
        let typed = if self.row == JOIN_ROW { input.text() } else { "" };
        for letter in typed.chars() {
            match letter {
                '\u{8}' => _ = self.address.pop(),
                _ if letter.is_ascii_graphic() && self.address.len() < 28 => self.address.push(letter),
                _ => {}
            }
        }
        if input.pressed(Key::Escape) {
            ctx.quit();
        }
        if !pressed(Key::Enter, PadButton::South) {
            return Ok(None);
        }
        Ok(Some(match self.row {
            0 => Choice::Here,
            JOIN_ROW => {
                ctx.save(SAVE, &self.address)?;
                Choice::Join { address: self.address.clone() }
            }
            _ => Choice::Host { address: format!("0.0.0.0:{PORT}") },
        }))
    }

    pub fn draw(&self, frame: &mut Frame) {
        let middle = |y: f32| vec2(SCREEN.x / 2.0, y);
        frame.draw(label("SUMO", 96.0).at(middle(130.0)).color(COLORS[2]));
        let caret = if self.row == JOIN_ROW { "_" } else { "" };
        let rows = ["Play here".into(), format!("Host on port {PORT}"), format!("Join {}{caret}", self.address)];
        for (row, words) in rows.iter().enumerate() {
            let (centre, size) = (middle(336.0 + 44.0 * row as f32), vec2(440.0, 38.0));
            let (back, front) = if row == self.row { (COLORS[2], INK) } else { (INK.faded(0.85), Color::WHITE) };
            frame.draw(Shape::rect(centre - size / 2.0, size).rounded(19.0).color(back));
            frame.draw(Text::new(words).size(20.0).pivot(Vec2::splat(0.5)).at(centre).color(front));
        }
        let (note, color) = if self.error.is_empty() { (HELP, Color::WHITE) } else { (&*self.error, COLORS[2]) };
        frame.draw(label(note, 16.0).wrap(SCREEN.x - 60.0).at(middle(514.0)).color(color));
    }
}
