use std::collections::VecDeque;
use std::ops::Range;
use std::time::Duration;

use glam::Vec2;

use super::button::{AXES, Buttons, CODES, PADS, mouse_codes, pad_codes};
use super::touch::FINGERS;
use super::{Binding, Button, Change, Controls, Input, Offset, PadAxis, PadKind};
use crate::time::Time;

/// Changes that have waited longer than this are a backlog, which others may overtake.
const PATIENCE: Time = Time::from_millis(250);
/// How far into a backlog a tick looks.
const LOOKAHEAD: usize = 1024;
const PASTED_BYTES: usize = 1000;

/// Holds events until ticks can show them, in the order in which they came.
#[derive(Clone, Debug, Default)]
pub struct Latch {
    queue: VecDeque<Queued>,
    /// The presses and releases that a test has given a time, latest first.
    scheduled: Vec<(Time, Button, bool)>,
    /// That of the events which come now.
    stamp: Stamp,
    /// How many ticks this frame has left, the next one included.
    ticks_left: u32,
    /// Game time, which runs only while something is queued.
    now: Time,
    /// The host's id of each finger that is down, and that of the one which is the mouse.
    finger_ids: [Option<u64>; FINGERS],
    mouse_finger: Option<u64>,
    /// What is held and connected once the whole queue has been shown.
    eventual: Input,
}

#[derive(Clone, Copy, Debug)]
struct Queued {
    change: Change,
    since: Time,
    stamp: Stamp,
}

/// When an event took place.
#[derive(Clone, Copy, Debug, Default)]
enum Stamp {
    #[default]
    Unknown,
    /// By the host's clock, until a frame tells which game time was shown then.
    Real(Duration),
    Game(Time),
}

impl Latch {
    /// An empty one, for a player who holds what `input` shows.
    pub(crate) fn holding(input: &Input) -> Self {
        Self { eventual: Input { origin: None, ..*input }, ..Self::default() }
    }

    /// The events from now on took place at that `time`, by the clock that the host gives the driver. Each then goes to
    /// the tick that holds the game time which was being shown. Without this they go to the next tick.
    pub fn set_time(&mut self, time: Duration) {
        self.stamp = Stamp::Real(time);
    }

    /// The button changes in the tick that holds that game `time`, or in the next if that is past.
    pub(crate) fn schedule(&mut self, button: Button, down: bool, time: Time) {
        let place = self.scheduled.partition_point(|&(other, ..)| other > time);
        self.scheduled.insert(place, (time, button, down));
    }

    /// A frame is about to run that many `ticks`. `shown_at` gives the game time that was shown at a real time.
    pub(crate) fn begin_frame(&mut self, ticks: u32, shown_at: impl Fn(Duration) -> Time) {
        self.ticks_left = ticks;
        for queued in &mut self.queue {
            if let Stamp::Real(time) = queued.stamp {
                queued.stamp = Stamp::Game(shown_at(time));
            }
        }
    }

    /// `pad` matters only to a gamepad's button.
    pub fn set_button(&mut self, button: Button, pad: usize, down: bool) {
        if down && matches!(button, Button::Pad(_)) {
            self.set_connected(pad, true);
        }
        if down {
            self.turn_to(matches!(button, Button::Pad(_)).then_some(pad));
        }
        self.set_code(button.code(pad), down);
    }

    /// Moves the mouse to a point of the canvas, or out of the window.
    pub fn move_cursor(&mut self, cursor: Option<Vec2>) {
        let last = self.last_moves().find(|(_, change)| matches!(change, Change::Cursor(_)));
        if let Some((index, _)) = last {
            self.queue.remove(index);
        }
        self.push(Change::Cursor(cursor.filter(|at| at.is_finite())));
    }

    /// Puts the finger that the host calls `id` on a point of the canvas, moves it there, or lifts it.
    ///
    /// It returns true for the first finger, with which the host also moves the mouse and works its left button.
    pub fn touch(&mut self, id: u64, place: Option<Vec2>) -> bool {
        let place = place.filter(|at| at.is_finite());
        let known = self.finger_ids.iter().position(|&other| other == Some(id));
        let Some(finger) = known.or_else(|| place.and(self.finger_ids.iter().position(Option::is_none))) else {
            return false;
        };
        if known.is_none() {
            self.turn_to(None);
            self.mouse_finger = self.mouse_finger.or(self.finger_ids.iter().all(Option::is_none).then_some(id));
        }
        let is_mouse = self.mouse_finger == Some(id);
        self.finger_ids[finger] = place.map(|_| id);
        self.mouse_finger.take_if(|_| is_mouse && place.is_none());
        if known.is_some() && place.is_some() {
            self.forget_last_move(finger as u8);
        }
        self.push(Change::Touch { finger: finger as u8, place });
        is_mouse
    }

    /// A screen reports a finger more often than ticks run. Of the moves at the end of the queue, only the first can be its
    /// landing, so a later one can make way for a newer.
    fn forget_last_move(&mut self, finger: u8) {
        let is_own =
            |(_, change): &(usize, Change)| matches!(change, Change::Touch { finger: it, .. } if *it == finger);
        let [last, earlier] = [0, 1].map(|back| self.last_moves().filter(is_own).nth(back));
        if let Some((index, _)) = earlier.and(last) {
            self.queue.remove(index);
        }
    }

    /// The moves of the mouse and the fingers at the end of the queue, newest first, with their places in it.
    fn last_moves(&self) -> impl Iterator<Item = (usize, Change)> {
        let changes = self.queue.iter().map(|queued| queued.change).enumerate().rev();
        changes.take_while(|(_, change)| matches!(change, Change::Cursor(_) | Change::Touch { place: Some(_), .. }))
    }

    /// Lifts every finger.
    pub(crate) fn lift_fingers(&mut self) {
        (self.finger_ids, self.mouse_finger) = Default::default();
        for touch in self.eventual.touches() {
            self.push(Change::Touch { finger: touch.id as u8, place: None });
        }
    }

    pub(crate) fn newest_cursor(&self) -> Option<Vec2> {
        self.eventual.cursor
    }

    /// Whether a button of the mouse is down.
    pub fn is_dragging(&self) -> bool {
        mouse_codes().any(|code| self.eventual.held.has(code))
    }

    /// Turns the mouse's wheel.
    pub fn turn_wheel(&mut self, notches: Vec2) {
        self.turn_to(None);
        match self.queue.back_mut().map(|last| &mut last.change) {
            _ if !notches.is_finite() => {}
            // A recording holds only finite numbers.
            Some(Change::Wheel(sum)) => *sum = (*sum + notches).clamp(Vec2::MIN, Vec2::MAX),
            _ => self.push(Change::Wheel(notches)),
        }
    }

    /// Has the player hold `held`, who held `before`. The wheel turns a notch for each press.
    pub(crate) fn hold(&mut self, before: Controls, held: Controls) {
        for (binding, pad) in (held ^ before).bindings() {
            let is_held = |binding: Binding| held.meets(Controls::of(binding, pad));
            match binding {
                Binding::Button(button) => self.set_button(button, pad, is_held(binding)),
                Binding::Wheel(scroll) if is_held(binding) => self.turn_wheel(scroll.direction()),
                Binding::Stick(_) | Binding::Wheel(_) => {}
            }
            let is_moved = |axis: &PadAxis| binding.is_on_pad() && axis.ways().iter().any(|&(way, _)| way == binding);
            for axis in PadAxis::ALL.into_iter().filter(is_moved) {
                let values = axis.ways().iter().filter(|&&(way, _)| is_held(way)).map(|(_, value)| value);
                self.tilt(pad, axis, values.sum());
            }
        }
    }

    /// Types text. It presses no keys.
    pub fn type_text(&mut self, text: &str) {
        let letters = Change::typing(text);
        letters.for_each(|letter| self.push(letter));
    }

    /// Types the start of what a clipboard holds, as one line. More would keep the keys behind it waiting for seconds.
    pub fn paste(&mut self, text: &str) {
        let start = text[..text.floor_char_boundary(PASTED_BYTES)].lines().collect::<Vec<_>>().join(" ");
        self.type_text(&start.replace(char::is_control, " "));
    }

    /// Whether Ctrl or Cmd is down, so that a letter is a shortcut.
    pub fn holds_shortcut(&self) -> bool {
        self.eventual.ends_in_shortcut()
    }

    /// Tilts a stick or pulls a trigger.
    pub fn tilt(&mut self, pad: usize, axis: PadAxis, value: f32) {
        self.set_connected(pad, true);
        // A stick that drifts, or that rests off its centre, is not being used.
        if value.abs() >= 0.5 && self.eventual.pad(pad).axis(axis).abs() < 0.5 {
            self.turn_to(Some(pad));
        }
        self.set_axis(pad, axis as usize, (value.clamp(-1.0, 1.0) * f32::from(i16::MAX)).round() as i16);
    }

    /// Unplugging a pad releases its buttons and centres its sticks.
    pub fn set_connected(&mut self, pad: usize, connected: bool) {
        if self.eventual.connected.get(pad) != Some(&!connected) {
            return;
        }
        if !connected {
            self.rest_pad(pad);
        }
        self.push(Change::Pad { pad: pad as u8, connected });
        if self.eventual.kinds[pad].is_none() {
            self.set_pad_kind(pad, PadKind::Generic);
        }
    }

    /// Tells whose symbols a pad's buttons bear.
    pub fn set_pad_kind(&mut self, pad: usize, kind: PadKind) {
        if self.eventual.kinds.get(pad).is_some_and(|&known| known != Some(kind)) {
            self.push(Change::PadKind { pad: pad as u8, kind });
        }
    }

    /// Each is the corners of an area, or `None` while that is the whole of the one around it.
    pub(crate) fn set_areas(&mut self, visible: Option<[Vec2; 2]>, safe: Option<[Vec2; 2]>) {
        if visible != self.eventual.visible {
            self.push(Change::Visible(visible));
        }
        if safe != self.eventual.safe {
            self.push(Change::Safe(safe));
        }
    }

    /// The player uses that `pad`, or else the keyboard or the mouse.
    fn turn_to(&mut self, pad: Option<usize>) {
        if pad.is_none_or(|pad| pad < PADS) && pad != self.eventual.last_pad.map(usize::from) {
            self.push(Change::LastPad(pad.map(|pad| pad as u8)));
        }
    }

    /// Releases its buttons and centres its sticks.
    pub fn rest_pad(&mut self, pad: usize) {
        pad_codes(pad).for_each(|code| self.set_code(code, false));
        (0..AXES).for_each(|axis| self.set_axis(pad, axis, 0));
    }

    /// Tells logic that the player wants to close the window.
    pub fn request_close(&mut self) {
        self.push(Change::CloseRequest);
    }

    /// Losing it releases the keys, the fingers and the mouse's buttons, whose own releases will go to another window.
    pub fn set_focus(&mut self, has_focus: bool) {
        if !has_focus {
            (0..pad_codes(0).start).for_each(|code| self.set_code(code, false));
            self.lift_fingers();
        }
        if has_focus != self.eventual.has_focus() {
            self.push(Change::Focus(has_focus));
        }
    }

    /// Tells logic whether the window is in fullscreen.
    pub fn set_fullscreen(&mut self, is_fullscreen: bool) {
        if is_fullscreen != self.eventual.is_fullscreen() {
            self.push(Change::Fullscreen(is_fullscreen));
        }
    }

    /// Puts into `changes` what the tick after `input` sees. `span` gives that tick's game time.
    #[inline]
    pub(crate) fn take(&mut self, input: &Input, span: impl FnOnce() -> Range<Time>, changes: &mut Vec<Change>) {
        changes.clear();
        if !self.queue.is_empty() || !self.scheduled.is_empty() {
            self.take_queued(*input, span(), changes);
        }
    }

    fn take_queued(&mut self, mut next: Input, span: Range<Time>, changes: &mut Vec<Change>) {
        let own_stamp = self.stamp;
        while let Some((time, button, down)) = self.scheduled.pop_if(|&mut (time, ..)| time < span.end) {
            self.stamp = Stamp::Game(time);
            self.set_button(button, 0, down);
        }
        self.stamp = own_stamp;
        self.ticks_left = self.ticks_left.saturating_sub(1);

        next.step(span.start, &[]);
        while self.queue.front().is_some_and(|first| next.admits(first.change) && !self.can_wait(&span, &next))
            && let Some(queued) = self.queue.pop_front()
        {
            changes.push(queued.show(&mut next, &span));
        }
        if self.queue.front().is_some_and(|first| self.now - first.since > PATIENCE && !next.admits(first.change)) {
            self.overtake(next, &span, changes);
        }
        self.now += span.end - span.start;
    }

    /// Whether the first event belongs to a later tick of this frame, and those ticks have room for all that waits. No event
    /// comes a frame later for having a time.
    fn can_wait(&self, span: &Range<Time>, next: &Input) -> bool {
        let is_later = matches!(self.queue.front(), Some(Queued { stamp: Stamp::Game(time), .. }) if *time >= span.end);
        if !is_later || self.queue.len() > LOOKAHEAD {
            return false;
        }
        let (mut input, mut ticks_needed) = (*next, 1);
        input.step(span.start, &[]);
        for &Queued { change, .. } in &self.queue {
            if !input.admits(change) {
                input.step(span.start, &[]);
                ticks_needed += 1;
            }
            input.apply(change);
        }
        ticks_needed <= self.ticks_left
    }

    /// Takes the changes that do not depend on those that must wait before them.
    fn overtake(&mut self, mut next: Input, span: &Range<Time>, changes: &mut Vec<Change>) {
        let (mut waiting_buttons, mut is_cursor_waiting, mut index) = (Buttons::default(), false, 0);
        while let Some(&queued @ Queued { change, .. }) = self.queue.get(index).filter(|_| index < LOOKAHEAD) {
            // A click is seen where it was made.
            let is_behind = match change {
                Change::Button { code, .. } => {
                    waiting_buttons.has(code) || (is_cursor_waiting && mouse_codes().contains(&code))
                }
                Change::Cursor(_) => is_cursor_waiting || mouse_codes().any(|code| waiting_buttons.has(code)),
                Change::Wheel(_) => is_cursor_waiting,
                Change::Pad { connected, .. } => !connected,
                _ => false,
            };
            if !is_behind && next.admits(change) {
                changes.push(queued.show(&mut next, span));
                self.queue.remove(index);
                continue;
            }
            match change {
                Change::Button { code, .. } => waiting_buttons.set(code, true),
                Change::Cursor(_) => is_cursor_waiting = true,
                Change::Wheel(_) => {}
                // Enter must not pass the text that it submits, nor a pad's button the pad.
                _ => return,
            }
            index += 1;
        }
    }

    fn set_code(&mut self, code: u16, down: bool) {
        if code < CODES && self.eventual.held.has(code) != down {
            self.push(Change::button(code, down));
        }
    }

    fn set_axis(&mut self, index: usize, axis: usize, value: i16) {
        if index >= PADS || self.eventual.axes[index][axis] == value {
            return;
        }
        // A stick reports far more often than logic ticks: only its newest position in a run of tilts counts.
        let (pad, axis) = (index as u8, axis as u8);
        let mut run = self
            .queue
            .iter()
            .rev()
            .map(|queued| &queued.change)
            .take_while(|change| matches!(change, Change::Axis { .. }));
        let same = run.position(|old| matches!(*old, Change::Axis { pad: p, axis: a, .. } if (p, a) == (pad, axis)));
        if let Some(from_back) = same {
            self.queue.remove(self.queue.len() - 1 - from_back);
        }
        self.push(Change::Axis { pad, axis, value });
    }

    fn push(&mut self, change: Change) {
        self.eventual.apply(change);
        self.queue.push_back(Queued { change, since: self.now, stamp: self.stamp });
    }
}

impl Queued {
    /// Applies it to the input of the tick that has that `span`, and gives it as a recording holds it.
    fn show(self, input: &mut Input, span: &Range<Time>) -> Change {
        let change = match (self.change, self.stamp) {
            // A recording leaves keys out, so one that finds no room here must not find any in a replay.
            (Change::Button { code, down, .. }, Stamp::Game(time)) if !input.stamps.is_full() => {
                Change::Button { code, down, offset: Offset::of(time, span.start, span.end) }
            }
            (change, _) => change,
        };
        input.apply(change);
        change
    }
}
