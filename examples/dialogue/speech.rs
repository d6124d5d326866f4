//! A page that is written out letter by letter.

use std::ops::Range;

use truetick::prelude::*;

use crate::script::Part;
use crate::{CREAM, GOLD, WORDS};

const SIZE: f32 = 28.0;
const SHOUT_SIZE: f32 = 40.0;
const LETTERS_A_SECOND: f32 = 36.0;
/// How many letters are fading in at a time.
const FADE: f32 = 4.0;

pub struct Speech {
    text: Text<'static>,
    /// The letters that move, by index.
    waving: Vec<Range<usize>>,
    shivering: Vec<Range<usize>>,
    /// In letters.
    written: Smooth<f32>,
    length: f32,
}

impl Speech {
    pub fn new(parts: &[Part], name: &str, glint: &Image) -> Self {
        let mut text = Text::new("").size(SIZE).color(CREAM).line_spacing(1.3).wrap(WORDS.size.x).at(WORDS.position);
        let (mut waving, mut shivering) = (Vec::new(), Vec::new());
        for &part in parts {
            let start = text.letters().len();
            text = text.span(match part {
                Part::Plain(words) => Span::new(words),
                Part::Colored(words, color) | Part::Shiver(words, color) => Span::new(words).color(color),
                Part::Shout(words, color) => Span::new(words).color(color).size(SHOUT_SIZE),
                Part::Name => Span::new(name.to_owned()).color(GOLD).size(SHOUT_SIZE),
                Part::Glint => Span::icon(glint),
            });
            match part {
                Part::Shout(..) | Part::Name => waving.push(start..text.letters().len()),
                Part::Shiver(..) => shivering.push(start..text.letters().len()),
                _ => {}
            }
        }
        Self { length: text.letters().len() as f32 + FADE, text, waving, shivering, written: Smooth::new(0.0) }
    }

    pub fn is_finished(&self) -> bool {
        self.written.get() >= self.length
    }

    pub fn update(&mut self, tick: Tick) {
        *self.written.edit(tick) += LETTERS_A_SECOND * tick.secs();
    }

    pub fn skip(&mut self, tick: Tick) {
        *self.written.edit(tick) = self.length;
    }

    pub fn draw(&self, frame: &mut Frame, alpha: Alpha, font: &Font, seconds: f32) {
        let written = self.written.at(alpha);
        // The lines are those of the whole page, so no word jumps as it grows.
        let text = self.text.clone().font(font).reveal(written.ceil() as usize);
        frame.draw(text.shadow(vec2(0.0, 2.0), Color::BLACK.faded(0.5)).map_letters(|letter| {
            let arrived = ((written - letter.index() as f32) / FADE).min(1.0);
            let offset = self.motion(&letter, seconds) + vec2(0.0, (1.0 - arrived) * 8.0);
            letter.moved(offset).faded(arrived)
        }));
    }

    #[allow(clippy::disallowed_methods, reason = "it only draws")]
    fn motion(&self, letter: &Letter, seconds: f32) -> Vec2 {
        let is_in = |ranges: &[Range<usize>]| ranges.iter().any(|range| range.contains(&letter.index()));
        let phase = letter.index() as f32;
        if is_in(&self.waving) {
            vec2(0.0, (seconds * 6.0 - phase * 0.8).sin() * 4.0)
        } else if is_in(&self.shivering) {
            vec2((seconds * 41.0 + phase * 5.0).sin(), (seconds * 33.0 + phase * 2.0).sin() * 2.0)
        } else {
            Vec2::ZERO
        }
    }
}
