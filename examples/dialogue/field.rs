//! One line of text that the player edits. A click, the arrows, Home and End move its caret.

use truetick::prelude::*;

use crate::{CREAM, GOLD, LILAC};

const SIZE: f32 = 30.0;
const PADDING: f32 = 18.0;
const BACKSPACE: char = '\u{8}';

pub struct Field {
    area: Rect,
    font: Font,
    text: String,
    /// A byte offset in `text`.
    caret: usize,
    /// Seconds since the caret moved. It blinks only while it rests.
    rested: f32,
}

impl Field {
    pub fn new(area: Rect, font: &Font) -> Self {
        Self { area, font: font.clone(), text: String::new(), caret: 0, rested: 0.0 }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn update(&mut self, ctx: &mut Context) {
        let (input, before) = (ctx.input(), self.caret);
        for typed in input.text().chars() {
            if typed == BACKSPACE { self.erase(self.previous(), self.caret) } else { self.insert(typed) }
        }
        for button in input.pressed_buttons() {
            match button {
                Button::Key(Key::Left) => self.caret = self.previous(),
                Button::Key(Key::Right) => self.caret = self.next(),
                Button::Key(Key::Home) => self.caret = 0,
                Button::Key(Key::End) => self.caret = self.text.len(),
                Button::Key(Key::Delete) => self.erase(self.caret, self.next()),
                _ => {}
            }
        }
        if let Some(cursor) = input.cursor().filter(|&at| input.held(MouseButton::Left) && self.area.contains(at)) {
            self.caret = self.line(&self.text).offset_at(cursor);
        }
        self.rested = if self.caret == before { self.rested + ctx.tick().secs() } else { 0.0 };
    }

    pub fn draw(&self, frame: &mut Frame) {
        frame.draw(Shape::from(self.area).rounded(14.0).color(Color::hex(0x0f0c29)));
        frame.draw(Shape::from(self.area).rounded(14.0).outline(2.0).color(LILAC));
        let composing = frame.composing().to_owned();
        if self.text.is_empty() && composing.is_empty() {
            frame.draw(self.line("Type a name").color(LILAC.faded(0.45)));
        }
        // What an input method is composing stands at the caret, but is no part of the text yet.
        let (before, after) = self.text.split_at(self.caret);
        let line = self.line(before).span(Span::new(&composing).color(GOLD)).span(after);
        let caret = line.caret(self.caret + composing.len());
        frame.draw(line);
        if self.rested.fract() < 0.6 {
            frame.draw(Shape::from(Rect::from_center(caret.center(), vec2(3.0, caret.size.y))).color(GOLD));
        }
    }

    /// `words` as they stand in the field.
    fn line<'a>(&'a self, words: &'a str) -> Text<'a> {
        let start = vec2(self.area.position.x + PADDING, self.area.center().y);
        Text::new(words).font(&self.font).size(SIZE).color(CREAM).pivot(vec2(0.0, 0.5)).at(start)
    }

    /// What does not fit is left out.
    fn insert(&mut self, typed: char) {
        let mut longer = self.text.clone();
        longer.insert(self.caret, typed);
        if self.line(&longer).measure().x <= self.area.size.x - 2.0 * PADDING {
            self.text = longer;
            self.caret += typed.len_utf8();
        }
    }

    fn erase(&mut self, start: usize, end: usize) {
        self.text.replace_range(start..end, "");
        self.caret = start;
    }

    /// The start of the letter before the caret. A letter can be several `char`s.
    fn previous(&self) -> usize {
        let starts = self.line(&self.text).letters().into_iter().map(|letter| letter.range().start);
        starts.rev().find(|&start| start < self.caret).unwrap_or(0)
    }

    /// The end of the letter after it.
    fn next(&self) -> usize {
        let mut ends = self.line(&self.text).letters().into_iter().map(|letter| letter.range().end);
        ends.find(|&end| end > self.caret).unwrap_or(self.caret)
    }
}
