use std::collections::VecDeque;

use glam::Vec2;

use super::button::{CODES, PADS, pad_codes};
use super::pad::AXES;
use super::{Button, Change, Input, PadAxis};

/// Holds events until ticks can show them, in the order in which they came.
#[derive(Debug, Default)]
pub(crate) struct Latch {
    queue: VecDeque<Change>,
    /// What is held and connected once the whole queue has been shown.
    eventual: Input,
}

impl Latch {
    /// `pad` matters only to a gamepad's button.
    pub(crate) fn set_button(&mut self, button: Button, pad: usize, down: bool) {
        if down && matches!(button, Button::Pad(_)) {
            self.set_connected(pad, true);
        }
        self.set_code(button.code(pad), down);
    }

    pub(crate) fn move_cursor(&mut self, cursor: Option<Vec2>) {
        if matches!(self.queue.back(), Some(Change::Cursor(_))) {
            self.queue.pop_back();
        }
        self.push(Change::Cursor(cursor.filter(|at| at.is_finite())));
    }

    pub(crate) fn turn_wheel(&mut self, notches: Vec2) {
        match self.queue.back_mut() {
            _ if !notches.is_finite() => {}
            // A recording holds only finite numbers.
            Some(Change::Wheel(sum)) => *sum = (*sum + notches).clamp(Vec2::MIN, Vec2::MAX),
            _ => self.push(Change::Wheel(notches)),
        }
    }

    pub(crate) fn type_text(&mut self, text: &str) {
        let letters = text.chars().filter(|&letter| !letter.is_control() || letter == '\u{8}');
        letters.for_each(|letter| self.push(Change::Text(letter)));
    }

    pub(crate) fn tilt(&mut self, pad: usize, axis: PadAxis, value: f32) {
        self.set_connected(pad, true);
        self.set_axis(pad, axis as usize, (value.clamp(-1.0, 1.0) * f32::from(i16::MAX)).round() as i16);
    }

    /// Unplugging a pad releases its buttons and centres its sticks.
    pub(crate) fn set_connected(&mut self, pad: usize, connected: bool) {
        if self.eventual.connected.get(pad) != Some(&!connected) {
            return;
        }
        if !connected {
            pad_codes(pad).for_each(|code| self.set_code(code, false));
            (0..AXES).for_each(|axis| self.set_axis(pad, axis, 0));
        }
        self.push(Change::Pad { pad: pad as u8, connected });
    }

    pub(crate) fn request_close(&mut self) {
        self.push(Change::CloseRequest);
    }

    /// Losing it releases the keys and the mouse's buttons, whose own releases will go to another window.
    pub(crate) fn set_focus(&mut self, has_focus: bool) {
        if !has_focus {
            (0..pad_codes(0).start).for_each(|code| self.set_code(code, false));
        }
        if has_focus != self.eventual.has_focus() {
            self.push(Change::Focus(has_focus));
        }
    }

    pub(crate) fn set_fullscreen(&mut self, is_fullscreen: bool) {
        if is_fullscreen != self.eventual.is_fullscreen() {
            self.push(Change::Fullscreen(is_fullscreen));
        }
    }

    /// Puts into `changes` what the tick after `input` sees.
    #[inline]
    pub(crate) fn take(&mut self, input: &Input, changes: &mut Vec<Change>) {
        changes.clear();
        if self.queue.is_empty() {
            return;
        }
        let mut next = *input;
        next.step(&[]);
        while let Some(change) = self.queue.pop_front_if(|change| next.admits(*change)) {
            next.apply(change);
            changes.push(change);
        }
    }

    fn set_code(&mut self, code: u16, down: bool) {
        if code < CODES && self.eventual.held.has(code) != down {
            self.push(Change::Button { code, down });
        }
    }

    fn set_axis(&mut self, index: usize, axis: usize, value: i16) {
        if index >= PADS || self.eventual.axes[index][axis] == value {
            return;
        }
        // A stick reports far more often than logic ticks: only its newest position in a run of tilts counts.
        let (pad, axis) = (index as u8, axis as u8);
        let mut run = self.queue.iter().rev().take_while(|change| matches!(change, Change::Axis { .. }));
        let same = run.position(|old| matches!(*old, Change::Axis { pad: p, axis: a, .. } if (p, a) == (pad, axis)));
        if let Some(from_back) = same {
            self.queue.remove(self.queue.len() - 1 - from_back);
        }
        self.push(Change::Axis { pad, axis, value });
    }

    fn push(&mut self, change: Change) {
        self.eventual.apply(change);
        self.queue.push_back(change);
    }
}
