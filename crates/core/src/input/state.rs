use std::fmt;

use glam::Vec2;

use super::button::{ANY_KEY, AXES, Button, Buttons, CODES, PADS};
use super::controls::{CURSOR, TEXT, number_of};
use super::stamps::Stamps;
use super::touch::{Fingers, Touch};
use super::{Binding, Change, Key, Origin, PadKind, Scroll};
use crate::time::Time;

/// The most text that one tick sees, in bytes of UTF-8. The rest waits for the next tick.
pub(super) const TEXT_BYTES: usize = 31;

/// The player's input during one tick.
///
/// A button changes at most once a tick, so no tap is lost: a press and a release that fall between two ticks are
/// seen by two ticks, in order.
///
/// A recording keeps only the keys and the text that the game asks about.
///
/// ```
/// # use truetick_core::*;
/// fn walk(input: Input) -> Vec2 {
///     let keys = vec2(input.axis(Key::A, Key::D), input.axis(Key::W, Key::S));
///     let speed = if input.held(MouseButton::Right) { 200.0 } else { 100.0 };
///     keys.normalize_or_zero() * speed
/// }
/// ```
#[derive(Clone, Copy, Default)]
pub struct Input {
    pub(super) held: Buttons,
    pub(super) cursor: Option<Vec2>,
    pub(super) fingers: Fingers,
    pub(super) axes: [[i16; AXES]; PADS],
    pub(super) connected: [bool; PADS],
    pub(super) kinds: [Option<PadKind>; PADS],
    pub(super) last_pad: Option<u8>,
    /// The corners of what the window shows, if that is more than the canvas.
    pub(crate) visible: Option<[Vec2; 2]>,
    /// The corners of the part of it that nothing hides, if something does.
    pub(crate) safe: Option<[Vec2; 2]>,
    pub(super) is_unfocused: bool,
    pub(super) is_fullscreen: bool,
    pub(super) fresh: Fresh,
    pub(super) stamps: Stamps,
    /// Only in a run that is recorded, or a match.
    pub(crate) origin: Option<Origin>,
}

/// What a player plays with.
///
/// ```
/// # use truetick_core::*;
/// fn jump_symbol(input: Input) -> &'static str {
///     match input.last_device() {
///         InputDevice::Pad(index) if input.pad(index).kind() == PadKind::PlayStation => "Cross",
///         InputDevice::Pad(_) => "A",
///         _ => "Space",
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum InputDevice {
    /// The keyboard and the mouse.
    Keyboard,
    /// The gamepad with that index.
    Pad(usize),
}

/// What lasts for one tick only.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Fresh {
    pub(super) pressed: Buttons,
    pub(super) released: Buttons,
    pub(super) plugged: [bool; PADS],
    pub(super) wheel: Vec2,
    pub(super) text: [u8; TEXT_BYTES],
    pub(super) text_len: u8,
    pub(super) close_requested: bool,
    pub(super) lost_focus: bool,
}

impl Input {
    /// Whether it is down.
    #[inline]
    pub fn held(&self, button: impl Into<Button>) -> bool {
        self.answer(self.held, button.into())
    }

    /// Whether it went down in this tick. A held key's repeats do not count.
    #[inline]
    pub fn pressed(&self, button: impl Into<Button>) -> bool {
        self.answer(self.fresh.pressed, button.into())
    }

    /// Whether it came up in this tick. Losing the focus releases every key.
    #[inline]
    pub fn released(&self, button: impl Into<Button>) -> bool {
        self.answer(self.fresh.released, button.into())
    }

    /// The game time at which it went down, in the tick in which it is [`pressed`](Self::pressed).
    ///
    /// That is the time which was being shown. It can lie before this tick, and never after its end. A press that has no
    /// time, as in an older recording, has the tick's start.
    pub fn pressed_at(&self, button: impl Into<Button>) -> Option<Time> {
        let button = button.into();
        self.pressed(button).then(|| self.times_among(self.fresh.pressed, button).min())?
    }

    /// The game time at which it came up, as [`pressed_at`](Self::pressed_at) tells when it went down.
    pub fn released_at(&self, button: impl Into<Button>) -> Option<Time> {
        let button = button.into();
        self.released(button).then(|| self.times_among(self.fresh.released, button).max())?
    }

    /// Whether anything went down in this tick: "press any key".
    pub fn any_pressed(&self) -> bool {
        self.note_interest(Key::Space, 0);
        let is_any = self.fresh.pressed != Buttons::default();
        if let Some(origin) = self.origin.filter(|_| is_any) {
            origin.note(|seen| seen.any_key = true);
        }
        is_any
    }

    /// The buttons that went down in this tick: keys first, then the mouse's, then those of any gamepad.
    ///
    /// It asks about every key, so call it only while any key counts: a recording then keeps them all.
    pub fn pressed_buttons(&self) -> impl Iterator<Item = Button> + use<> {
        self.note_interest(Key::Space, 0);
        let pressed = self.fresh.pressed;
        if let Some(origin) = &self.origin {
            origin.note_listing(pressed);
        }
        (pressed != Buttons::default())
            .then(Button::all)
            .into_iter()
            .flatten()
            .filter(move |&button| pressed.has_any(button))
    }

    /// −1 while only `negative` is held, 1 while only `positive` is, and otherwise 0.
    pub fn axis(&self, negative: impl Into<Button>, positive: impl Into<Button>) -> f32 {
        f32::from(self.held(positive)) - f32::from(self.held(negative))
    }

    /// Whether Ctrl or Cmd is down in any part of this tick, so that a letter is a shortcut. AltGr, which Windows reports with Ctrl, does not count.
    pub fn holds_shortcut(&self) -> bool {
        is_shortcut(|key| self.held(key) || self.released(key))
    }

    /// The same for the end of the tick, and with no word to the witness.
    pub(super) fn ends_in_shortcut(&self) -> bool {
        is_shortcut(|key| self.held.has_any(key.into()))
    }

    /// The mouse, in canvas pixels, or `None` when it is not over the window. It can lie outside the canvas.
    pub fn cursor(&self) -> Option<Vec2> {
        self.note_number(CURSOR);
        self.cursor
    }

    /// The fingers that are down, up to five. The first to come down is also the mouse, with its left button.
    ///
    /// A finger comes down or is lifted at most once a tick, so no tap is lost.
    pub fn touches(&self) -> impl Iterator<Item = Touch> + use<> {
        self.fingers.down()
    }

    /// The fingers that were lifted in this tick, each where it was last. Losing the focus lifts them all.
    pub fn lifted_touches(&self) -> impl Iterator<Item = Touch> + use<> {
        self.fingers.lifted()
    }

    /// Notches that the wheel turned in this tick. `y` is positive away from the player.
    pub fn wheel(&self) -> Vec2 {
        Scroll::all().for_each(|scroll| self.note_interest(scroll, 0));
        self.fresh.wheel
    }

    /// What was typed in this tick, under the player's layout, with key repeats. Backspace is `'\u{8}'`, so that it
    /// repeats too; there are no other control characters.
    pub fn text(&self) -> &str {
        self.note_number(TEXT);
        if let Some(origin) = self.origin.filter(|_| self.fresh.text_len > 0) {
            origin.note(|seen| seen.text = true);
        }
        str::from_utf8(&self.fresh.text[..usize::from(self.fresh.text_len)]).unwrap_or_default()
    }

    /// The device on which the player last pressed, scrolled or tilted something: the one whose symbols to show.
    pub fn last_device(&self) -> InputDevice {
        self.last_pad.map_or(InputDevice::Keyboard, |pad| InputDevice::Pad(pad.into()))
    }

    /// Whether the player tried to close the window in this tick. See `Context::set_ask_before_close`.
    pub fn close_requested(&self) -> bool {
        self.fresh.close_requested
    }

    /// Whether the window has the keyboard's focus. A game starts with it.
    pub fn has_focus(&self) -> bool {
        !self.is_unfocused
    }

    /// Whether another window took the focus in this tick, if only for a moment: the time to pause.
    pub fn lost_focus(&self) -> bool {
        self.fresh.lost_focus
    }

    /// Whether the window covers the display, be it by the game's request or by F11. In `init` it is not known yet.
    pub fn is_fullscreen(&self) -> bool {
        self.is_fullscreen
    }

    pub(crate) fn holds(&self, code: u16) -> bool {
        self.held.has(code)
    }

    pub(crate) fn held_buttons(&self) -> impl Iterator<Item = Button> {
        Button::all().filter(|&button| self.held.has_any(button))
    }

    /// Tells a program that plays the game, if there is one, that logic has asked about that control.
    #[inline]
    pub(super) fn note_interest(&self, binding: impl Into<Binding>, pad: usize) {
        self.note_number(number_of(binding.into(), pad));
    }

    #[inline]
    fn note_number(&self, number: u16) {
        if let Some(origin) = self.origin {
            origin.note_interest(number);
        }
    }

    #[inline]
    fn answer(&self, among: Buttons, button: Button) -> bool {
        self.note_interest(button, 0);
        let is_among = among.has_any(button);
        if let (Some(origin), Button::Key(_)) = (self.origin.filter(|origin| !origin.notes_interests()), button) {
            origin.note_key(button.code(0), is_among);
        }
        is_among
    }

    /// A gamepad's button can change on several pads.
    fn times_among(&self, among: Buttons, button: Button) -> impl Iterator<Item = Time> {
        let codes = (0..PADS).map(move |pad| button.code(pad)).filter(move |&code| among.has(code));
        codes.map(|code| self.stamps.time_of(code))
    }

    /// All that it tells, but for its times. To compare or print that is to ask about all of it.
    fn in_full(&self) -> impl PartialEq + fmt::Debug + use<> {
        let Self { mut held, cursor, axes, connected, is_unfocused, is_fullscreen, mut fresh, origin, .. } = *self;
        if let Some(origin) = &origin {
            origin.note_listing(held.with(fresh.pressed).with(fresh.released));
        }
        self.text();
        for keys in [&mut held, &mut fresh.pressed, &mut fresh.released] {
            keys.set(ANY_KEY, false);
        }
        (
            held,
            cursor,
            self.fingers,
            axes,
            connected,
            self.kinds,
            self.last_pad,
            [self.visible, self.safe],
            is_unfocused,
            is_fullscreen,
            fresh,
        )
    }

    /// Forgets what lasts for one tick, then applies the `changes` of the tick that has that `start`.
    #[inline]
    pub(crate) fn step(&mut self, start: Time, changes: &[Change]) {
        self.stamps.begin_tick(start);
        self.fresh = Fresh::default();
        self.fingers.begin_tick();
        for &change in changes {
            self.apply(change);
        }
    }

    /// The changes that leave the buttons, the cursor, the pads and the window as `other` has them.
    pub(crate) fn changes_to(&self, other: &Self) -> Vec<Change> {
        let mut changes = Vec::from_iter((self.cursor != other.cursor).then_some(Change::Cursor(other.cursor)));
        let codes = (0..CODES).filter(|&code| self.held.has(code) != other.held.has(code));
        changes.extend(codes.map(|code| Change::button(code, other.held.has(code))));
        let fingers = (0..).zip(other.fingers.places()).zip(self.fingers.places());
        changes.extend(
            fingers
                .filter(|((_, place), own)| place != own)
                .map(|((finger, place), _)| Change::Touch { finger, place }),
        );
        for index in 0..PADS {
            let (pad, connected, axes) = (index as u8, other.connected[index], other.axes[index]);
            changes.extend((self.connected[index] != connected).then_some(Change::Pad { pad, connected }));
            let kind = other.kinds[index].filter(|&kind| self.kinds[index] != Some(kind));
            changes.extend(kind.map(|kind| Change::PadKind { pad, kind }));
            let moved = (0..AXES).filter(|&axis| self.axes[index][axis] != axes[axis]);
            changes.extend(moved.map(|axis| Change::Axis { pad, axis: axis as u8, value: axes[axis] }));
        }
        changes.extend((self.last_pad != other.last_pad).then_some(Change::LastPad(other.last_pad)));
        changes.extend((self.visible != other.visible).then_some(Change::Visible(other.visible)));
        changes.extend((self.safe != other.safe).then_some(Change::Safe(other.safe)));
        changes.extend((self.has_focus() != other.has_focus()).then_some(Change::Focus(other.has_focus())));
        changes.extend((self.is_fullscreen != other.is_fullscreen).then_some(Change::Fullscreen(other.is_fullscreen)));
        changes
    }

    /// Whether this tick has room to show `change`.
    pub(super) fn admits(&self, change: Change) -> bool {
        let changed = |code| self.fresh.pressed.has(code) || self.fresh.released.has(code);
        match change {
            // What is pasted has its ticks to itself, since logic cannot tell whether a key came before it or after.
            Change::Button { .. } if self.fresh.text_len > 0 && self.ends_in_shortcut() => false,
            Change::Button { code, .. } => !changed(code),
            // A click is seen where it was made.
            Change::Cursor(_) => !super::button::mouse_codes().any(changed),
            Change::Touch { finger, .. } => !self.fingers.has_changed(finger),
            Change::Text(letter) => usize::from(self.fresh.text_len) + letter.len_utf8() <= TEXT_BYTES,
            Change::Pad { pad, .. } => self.fresh.plugged.get(usize::from(pad)) != Some(&true),
            Change::Wheel(_) | Change::Axis { .. } | Change::CloseRequest => true,
            Change::PadKind { .. } | Change::LastPad(_) => true,
            Change::Focus(_) | Change::Fullscreen(_) | Change::Visible(_) | Change::Safe(_) => true,
        }
    }

    pub(super) fn apply(&mut self, change: Change) {
        match change {
            Change::Button { code, down, offset } if self.held.has(code) != down => {
                self.stamps.add(code, offset);
                self.held.set(code, down);
                if down { &mut self.fresh.pressed } else { &mut self.fresh.released }.set(code, true);
            }
            Change::Cursor(cursor) => self.cursor = cursor,
            Change::Touch { finger, place } => self.fingers.set(finger, place),
            Change::Wheel(turn) => self.fresh.wheel += turn,
            Change::Text(letter) if self.admits(change) => {
                let written = letter.encode_utf8(&mut self.fresh.text[usize::from(self.fresh.text_len)..]);
                self.fresh.text_len += written.len() as u8;
            }
            Change::Axis { pad, axis, value } if usize::from(pad) < PADS && usize::from(axis) < AXES => {
                self.axes[usize::from(pad)][usize::from(axis)] = value;
            }
            Change::Pad { pad, connected } if self.connected.get(usize::from(pad)) == Some(&!connected) => {
                self.connected[usize::from(pad)] = connected;
                self.fresh.plugged[usize::from(pad)] = true;
            }
            Change::PadKind { pad, kind } if usize::from(pad) < PADS => self.kinds[usize::from(pad)] = Some(kind),
            Change::LastPad(pad) => self.last_pad = pad.filter(|&pad| usize::from(pad) < PADS),
            Change::Visible(corners) => self.visible = corners,
            Change::Safe(corners) => self.safe = corners,
            Change::CloseRequest => self.fresh.close_requested = true,
            Change::Focus(has_focus) => {
                self.is_unfocused = !has_focus;
                self.fresh.lost_focus |= !has_focus;
            }
            Change::Fullscreen(is_fullscreen) => self.is_fullscreen = is_fullscreen,
            _ => {}
        }
    }
}

fn is_shortcut(is_held: impl Fn(Key) -> bool) -> bool {
    [Key::ControlLeft, Key::ControlRight, Key::SuperLeft, Key::SuperRight].into_iter().any(&is_held)
        && !is_held(Key::AltRight)
}

impl PartialEq for Input {
    fn eq(&self, other: &Self) -> bool {
        self.in_full() == other.in_full()
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Input{:?}", self.in_full())
    }
}
