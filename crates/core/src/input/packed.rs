//! One tick of one machine's input, as a value of a fixed size that can be sent.

use std::collections::VecDeque;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::button::{ANY_KEY, AXES, Buttons, PADS};
use super::stamps::MOST_STAMPS;
use super::state::TEXT_BYTES;
use super::touch::{FINGERS, Fingers};
use super::{Button, Change, Input, Key, Offset, Origin, PadKind};
use crate::time::Time;

/// It holds only integers, so that any bytes of its length are a value. Zeros are a player at rest.
///
/// A button changes at most once a tick, so what is held in each tick tells of every tap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PackedInput {
    held: Buttons,
    axes: [[i16; AXES]; PADS],
    /// Each is one more than a connected pad's kind.
    pads: [u8; PADS],
    /// One more than its index.
    last_pad: u8,
    visible_bits: [[u32; 2]; 2],
    safe_bits: [[u32; 2]; 2],
    has_cursor: u8,
    cursor_bits: [u32; 2],
    /// Each is 1 if the finger is down, and then the bits of its place.
    fingers: [(u8, [u32; 2]); FINGERS],
    is_unfocused: u8,
    is_fullscreen: u8,
    is_lost: u8,
    moment: Moment,
}

/// What lasts for one tick only.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Moment {
    wheel_bits: [u32; 2],
    /// UTF-8, and then zeros.
    text: [u8; TEXT_BYTES],
    lost_focus: u8,
    /// The next bytes of mail, and then zeros.
    mail: [u8; 32],
    /// Each is one more than a button's code, with the low bits of the game time at which that changed.
    stamps: [(u16, i32); MOST_STAMPS],
}

/// Packs one machine's input, and leaves out what could spell a password.
#[derive(Default)]
pub(crate) struct Sender {
    /// What the last tick was sent as holding.
    held: Buttons,
}

impl Sender {
    /// Text goes only while text input is on. A key that types goes once logic has asked about it, or has listed all
    /// keys in the last second. `newest` is the origin of logic's newest input.
    pub(crate) fn pack(
        &mut self,
        input: &Input,
        has_text_input: bool,
        newest: Option<Origin>,
        rate: u32,
    ) -> PackedInput {
        let mut packed = PackedInput::new(input);
        if !has_text_input {
            packed.moment.text = [0; TEXT_BYTES];
        }
        if let Some(wanted) = newest.and_then(|origin| origin.witness.wanted(origin.tick, rate.into())) {
            let unwanted = input.held.without(wanted).without(self.held);
            for code in Key::all().filter(|&key| types(key)).map(|key| Button::Key(key).code(0)) {
                if unwanted.has(code) {
                    packed.held.set(code, false);
                    packed.held.set(ANY_KEY, packed.held.has(ANY_KEY) || input.fresh.pressed.has(code));
                }
            }
        }
        // The time of a key that is left out would tell of it.
        let sent = input.stamps.iter().filter(|&(code, _)| packed.held.has(code) != self.held.has(code));
        for (place, (code, offset)) in packed.moment.stamps.iter_mut().zip(sent) {
            *place = (code + 1, offset.low_bits(input.stamps.start()));
        }
        self.held = packed.held;
        packed
    }
}

fn types(key: Key) -> bool {
    let ranges = [Key::A..=Key::Digit9, Key::Minus..=Key::IntlBackslash, Key::Numpad0..=Key::NumpadDecimal];
    ranges.iter().any(|range| range.contains(&key)) || matches!(key, Key::IntlRo | Key::IntlYen)
}

impl PackedInput {
    pub(crate) fn new(input: &Input) -> Self {
        let bits = |point: Vec2| point.to_array().map(f32::to_bits);
        Self {
            held: input.held,
            axes: input.axes,
            pads: std::array::from_fn(|pad| if input.connected[pad] { 1 + input.pad(pad).kind() as u8 } else { 0 }),
            last_pad: input.last_pad.map_or(0, |pad| pad + 1),
            visible_bits: input.visible.unwrap_or_default().map(bits),
            safe_bits: input.safe.unwrap_or_default().map(bits),
            has_cursor: input.cursor.is_some().into(),
            cursor_bits: bits(input.cursor.unwrap_or_default()),
            fingers: input.fingers.places().map(|place| (place.is_some().into(), bits(place.unwrap_or_default()))),
            is_unfocused: input.is_unfocused.into(),
            is_fullscreen: input.is_fullscreen.into(),
            is_lost: 0,
            moment: Moment {
                wheel_bits: bits(input.fresh.wheel),
                text: input.fresh.text,
                lost_focus: input.fresh.lost_focus.into(),
                mail: Default::default(),
                stamps: Default::default(),
            },
        }
    }

    /// The same, with as much of `mail` as it has room for. That has no zeros.
    pub(crate) fn with_mail(mut self, mail: &mut VecDeque<u8>) -> Self {
        self.moment.mail.fill_with(|| mail.pop_front().unwrap_or(0));
        self
    }

    pub(crate) fn mail(&self) -> Vec<u8> {
        self.moment.mail.into_iter().take_while(|&byte| byte != 0).collect()
    }

    /// Of a player who has left.
    pub fn lost() -> Self {
        Self { is_lost: 1, ..Self::default() }
    }

    /// Whether it says that the player has left.
    pub fn is_lost(&self) -> bool {
        self.is_lost != 0
    }

    /// The best guess at the next tick: the same is held, and nothing is typed again.
    pub fn continued(self) -> Self {
        Self { moment: Moment::default(), ..self }
    }

    /// The changes that lead here from the tick `before`. They are such as a recording can hold, whatever was sent.
    /// They are for the tick from `start` to `end`.
    pub(crate) fn changes_from(&self, before: &Input, start: Time, end: Time) -> Vec<Change> {
        let point = |bits: [u32; 2]| Some(Vec2::from(bits.map(f32::from_bits))).filter(|point| point.is_finite());
        let area = |[low, high]: [[u32; 2]; 2]| Some([point(low)?, point(high)?]).filter(|[low, high]| low != high);
        let after = Input {
            held: self.held,
            axes: self.axes,
            connected: self.pads.map(|pad| pad != 0),
            kinds: self.pads.map(|pad| pad.checked_sub(1).map(PadKind::from_number)),
            last_pad: self.last_pad.checked_sub(1).filter(|&pad| usize::from(pad) < PADS),
            visible: area(self.visible_bits),
            safe: area(self.safe_bits),
            cursor: point(self.cursor_bits).filter(|_| self.has_cursor != 0),
            fingers: Fingers::of(self.fingers.map(|(is_down, bits)| point(bits).filter(|_| is_down != 0))),
            is_unfocused: self.is_unfocused != 0,
            is_fullscreen: self.is_fullscreen != 0,
            ..Input::default()
        };
        let mut changes = before.changes_to(&after);
        for change in &mut changes {
            if let Change::Button { code, offset, .. } = change
                && let Some(&(_, bits)) = self.moment.stamps.iter().find(|&&(stamped, _)| stamped == *code + 1)
            {
                *offset = Offset::from_low_bits(bits, start, end);
            }
        }
        changes.extend(point(self.moment.wheel_bits).filter(|&notches| notches != Vec2::ZERO).map(Change::Wheel));
        changes.extend(Change::typing(str::from_utf8(&self.moment.text).unwrap_or_default()));
        if self.moment.lost_focus != 0 {
            changes.extend([Change::Focus(false), Change::Focus(after.has_focus())]);
        }
        changes
    }
}
