//! One line of text that the player edits.

use std::ops::Range;

use truetick_core::{Input, InputDevice, Key, Role, Vec2, vec2};
use truetick_text::{Align, Text};

use super::keyboard::MOST_BYTES;
use crate::builder::{Response, Widgets};
use crate::layout::Layout;
use crate::memory::Edit;
use crate::node::{FieldView, Lettering, Look, Sense};
use crate::seat::{Seat, is_shifted};

/// In ems.
const WIDTH: f32 = 11.0;
const BACKSPACE: char = '\u{8}';

impl Widgets<'_> {
    /// One line of text, which the player edits while it has the focus. Enter [clicks](Response::clicked) it.
    ///
    /// A phone shows its own keyboard. A press with a pad opens letters on the screen, and so does a click on the dots at its end.
    pub fn text_field(&mut self, label: &str, text: &mut String) -> Response {
        let (mut is_changed, mut asks_for_letters) = (false, false);
        let response = self.labelled(label, Sense::Text, |ui, response| {
            ui.role(Role::TextField);
            let well = Layout::column().width(ui.ems(WIDTH)).padding(vec2(ui.ems(0.3), ui.ems(0.15)));
            ui.group(well, Look::Well, |ui| {
                let mut view = FieldView::default();
                if let Some(input) = ui.typing_for(response) {
                    let at_end = Edit { id: response.id, caret: text.len(), anchor: text.len(), shift: 0.0 };
                    let mut edit = ui.memory.edit.filter(|edit| edit.id == response.id).unwrap_or(at_end);
                    is_changed = ui.edit(text, &mut edit, response, &input);
                    view = FieldView { selection: Some((edit.caret, edit.anchor)), shift: edit.shift };
                    ui.memory.edit = Some(edit);
                }
                ui.lettered(
                    text,
                    Lettering { size: ui.em(), align: Align::Left, is_accent: false, field: Some(view) },
                    Layout::column(),
                );
            });
            ui.group(Layout::column(), Look::None, |ui| {
                asks_for_letters = response.drag().is_some_and(|(from, _)| from.x > ui.rect().position.x - ui.ems(0.4));
                ui.label("…");
            });
        });
        let has_no_keys = |player: usize| matches!(self.seats[player].now.input.last_device(), InputDevice::Pad(_));
        if response.clicked_by().is_some_and(|player| asks_for_letters || has_no_keys(player)) {
            (self.memory.keyboard, self.memory.edit) = (Some((response.id, !text.is_empty())), None);
            self.keyboard(response.id, label, text);
            return Response::default();
        }
        is_changed |= self.keyboard(response.id, label, text);
        response.with_changed(is_changed)
    }

    fn typing_for(&self, field: &Response) -> Option<Input> {
        let is_typist = |(player, seat): &(usize, &Seat)| {
            seat.now.typed_in.map_or(field.player == Some(*player), |id| id == field.id)
        };
        self.seats.iter().enumerate().find(is_typist).map(|(_, seat)| seat.now.input)
    }

    /// It is called inside the field's well, and tells whether `text` has changed.
    fn edit(&mut self, text: &mut String, edit: &mut Edit, response: &Response, input: &Input) -> bool {
        // The game may have changed the text since.
        let mut editor = Editor {
            caret: text.floor_char_boundary(edit.caret),
            anchor: text.floor_char_boundary(edit.anchor),
            text,
            is_changed: false,
        };
        let (style, em) = (self.style, self.em());
        let letters = |text: &str| Vec::from_iter(style.text(text, em).letters().iter().map(|letter| letter.range()));
        let (room, start) =
            (self.rect().size.x - 2.0 * self.ems(0.3), self.rect().position + Vec2::X * (self.ems(0.3) - edit.shift));
        if let Some((from, at)) = response.drag() {
            let line = style.text(editor.text, em).at(start);
            (editor.anchor, editor.caret) = (line.offset_at(from), line.offset_at(at));
        }
        if response.step() != 0 {
            let is_onward = (response.step() > 0) != runs_leftward(&style.text(editor.text, em), editor.text.len());
            editor.step(is_onward, is_shifted(input), &letters(editor.text));
        }
        editor.follow_keys(input, |copied| self.ctx.copy_text(response.player.unwrap_or(0), copied));
        // A press of Backspace usually types its character too, and only that repeats.
        let untyped = (input.pressed(Key::Backspace) && !input.text().contains(BACKSPACE)).then_some(BACKSPACE);
        for letter in input.text().chars().chain(untyped) {
            match letter {
                BACKSPACE => editor.erase(false, &letters(editor.text)),
                _ => editor.replace_selection(letter.encode_utf8(&mut [0; 4])),
            }
        }
        if input.pressed(Key::Delete) {
            editor.erase(true, &letters(editor.text));
        }
        let line = style.text(editor.text, em);
        let (caret, overflow) = (line.caret(editor.caret).position.x, line.measure().x + self.ems(0.2) - room);
        let shift = edit.shift.max(caret + self.ems(0.2) - room).min(caret).min(overflow).max(0.0).round();
        (edit.caret, edit.anchor, edit.shift) = (editor.caret, editor.anchor, shift);
        editor.is_changed
    }
}

fn runs_leftward(line: &Text, length: usize) -> bool {
    line.caret(0).position.x > line.caret(length).position.x
}

/// Its offsets are always at the edges of characters.
struct Editor<'a> {
    text: &'a mut String,
    caret: usize,
    anchor: usize,
    is_changed: bool,
}

impl Editor<'_> {
    fn selection(&self) -> Range<usize> {
        self.caret.min(self.anchor)..self.caret.max(self.anchor)
    }

    fn go_to(&mut self, offset: usize, selects: bool) {
        self.caret = offset;
        if !selects {
            self.anchor = offset;
        }
    }

    /// The far end of the letter beside the caret. A letter can be several characters.
    fn neighbour(&self, is_onward: bool, letters: &[Range<usize>]) -> usize {
        match is_onward {
            true => letters.iter().map(|letter| letter.end).find(|&end| end > self.caret).unwrap_or(self.caret),
            false => letters.iter().map(|letter| letter.start).rfind(|&start| start < self.caret).unwrap_or(0),
        }
    }

    fn step(&mut self, is_onward: bool, selects: bool, letters: &[Range<usize>]) {
        let selection = self.selection();
        let edge = if is_onward { selection.end } else { selection.start };
        self.go_to(if selects || selection.is_empty() { self.neighbour(is_onward, letters) } else { edge }, selects);
    }

    fn erase(&mut self, is_onward: bool, letters: &[Range<usize>]) {
        if self.caret == self.anchor {
            self.anchor = self.neighbour(is_onward, letters);
        }
        self.replace_selection("");
    }

    fn replace_selection(&mut self, new: &str) {
        let selection = self.selection();
        if new.is_empty() || self.text.len() - selection.len() + new.len() <= MOST_BYTES {
            self.is_changed |= self.text[selection.clone()] != *new;
            self.text.replace_range(selection.clone(), new);
            self.go_to(selection.start + new.len(), false);
        }
    }

    /// What is pasted arrives as typed text.
    fn follow_keys(&mut self, input: &Input, copy: impl FnOnce(&str)) {
        for (key, offset) in [(Key::Home, 0), (Key::End, self.text.len())] {
            if input.pressed(key) {
                self.go_to(offset, is_shifted(input));
            }
        }
        if !input.holds_shortcut() {
            return;
        }
        if input.pressed(Key::A) {
            (self.anchor, self.caret) = (0, self.text.len());
        }
        if self.caret != self.anchor && (input.pressed(Key::C) || input.pressed(Key::X)) {
            copy(&self.text[self.selection()]);
        }
        if input.pressed(Key::X) {
            self.replace_selection("");
        }
    }
}
