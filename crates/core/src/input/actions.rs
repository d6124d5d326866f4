//! What the player means, whichever button says it.

mod bindings;
mod devices;

use glam::{Vec2, vec2};

use self::devices::{Devices, Reading};
use super::controls::number_of;
use super::{Binding, Input, Origin};
use crate::time::{Tick, Time};

/// A game's actions, each with any number of keys, buttons and stick directions. `A` is usually an enum.
///
/// Call [`update`](Self::update) at the start of each tick. Serde writes how it is set up, and nothing of what is held.
///
/// ```
/// # use truetick_core as truetick;
/// use truetick::prelude::*;
///
/// #[derive(Clone, Copy, PartialEq)]
/// enum Move {
///     Left,
///     Right,
///     Jump,
/// }
///
/// let mut actions = Actions::new()
///     .with(Move::Left, Key::A)
///     .with(Move::Left, Tilt::LeftStickLeft)
///     .with(Move::Right, Key::D)
///     .with(Move::Right, Tilt::LeftStickRight)
///     .with(Move::Jump, Key::Space)
///     .with(Move::Jump, PadButton::South);
/// # let (tick, input) = (Tick::new(0, 60), Input::default());
/// actions.update(tick, input);
/// let (run, jump) = (actions.axis(Move::Left, Move::Right), actions.pressed(Move::Jump));
/// ```
#[derive(Clone, Debug)]
pub struct Actions<A> {
    entries: Vec<Entry<A>>,
    devices: Devices,
    repeat_delay: Time,
    repeat_interval: Time,
}

#[derive(Clone, Debug)]
struct Entry<A> {
    action: A,
    bindings: Vec<Binding>,
    /// Of all its bindings together.
    reading: Reading,
    /// Of the source that `update_with` adds.
    pushed: Reading,
    /// From a press until the release.
    next_repeat: Option<Time>,
    repeated: bool,
}

impl<A> Default for Actions<A> {
    fn default() -> Self {
        let (repeat_delay, repeat_interval) = (Time::from_millis(400), Time::from_millis(100));
        Self { entries: Vec::new(), devices: Devices::default(), repeat_delay, repeat_interval }
    }
}

impl<A: Copy + PartialEq> Actions<A> {
    /// No actions. It hears every gamepad.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same actions, deaf to every gamepad but that one.
    #[must_use]
    pub fn with_pad(mut self, pad: usize) -> Self {
        self.devices.only_pad = Some(pad);
        self
    }

    /// The same actions, with other times for [`repeated`](Self::repeated) than 400 ms and 100 ms.
    #[must_use]
    pub fn with_repeat(self, delay: Time, interval: Time) -> Self {
        Self { repeat_delay: delay, repeat_interval: interval, ..self }
    }

    /// Reads this tick's input.
    pub fn update(&mut self, tick: Tick, input: Input) {
        self.update_with(tick, input, |_| 0.0);
    }

    /// As [`update`](Self::update), with one more source, such as buttons on the screen. `pushed` tells how far that pushes
    /// each action, from 0 to 1. It counts as down from half-way on.
    pub fn update_with(&mut self, tick: Tick, mut input: Input, pushed: impl Fn(A) -> f32) {
        if let Some(origin) = input.origin.take_if(|origin| origin.notes_interests()) {
            self.note_interests(origin);
        }
        self.devices.update(input);
        for entry in &mut self.entries {
            let readings = entry.bindings.iter().map(|&binding| self.devices.read(binding));
            entry.pushed = entry.pushed.tilted(pushed(entry.action), input.stamps.start());
            entry.reading = readings.fold(entry.pushed, Reading::or);
            (entry.repeated, entry.next_repeat) = match entry.next_repeat.filter(|_| entry.reading.held) {
                _ if entry.reading.pressed.is_some() => (true, Some(self.repeat_delay)),
                Some(wait) if wait <= tick.dt() => {
                    (true, Some((wait - tick.dt() + self.repeat_interval).max(Time::ZERO)))
                }
                wait => (false, wait.map(|wait| wait - tick.dt())),
            };
        }
    }

    /// Whether any of its bindings is down.
    pub fn held(&self, action: A) -> bool {
        self.reading(action).held
    }

    /// Whether one of its bindings went down in this tick.
    pub fn pressed(&self, action: A) -> bool {
        self.pressed_at(action).is_some()
    }

    /// When the first of them did: see [`Input::pressed_at`]. A stick has the tick's start.
    pub fn pressed_at(&self, action: A) -> Option<Time> {
        self.reading(action).pressed
    }

    /// Whether the last of its bindings that were down came up in this tick.
    pub fn released(&self, action: A) -> bool {
        self.released_at(action).is_some()
    }

    /// When it did.
    pub fn released_at(&self, action: A) -> Option<Time> {
        let reading = self.reading(action);
        reading.released.filter(|_| !reading.held)
    }

    /// For a menu: true when it is pressed, and then again and again while it is held. It counts game time, so it is
    /// the same on every machine, and for a stick as for a key.
    pub fn repeated(&self, action: A) -> bool {
        self.entry(action).is_some_and(|entry| entry.repeated)
    }

    /// How far it is pushed, from 0 to 1. Only sticks and triggers give values in between.
    pub fn value(&self, action: A) -> f32 {
        self.reading(action).value
    }

    /// From −1 to 1: the value of `positive` less that of `negative`.
    pub fn axis(&self, negative: A, positive: A) -> f32 {
        self.value(positive) - self.value(negative)
    }

    /// A direction with y down, at most 1 long.
    pub fn vector(&self, left: A, right: A, up: A, down: A) -> Vec2 {
        vec2(self.axis(left, right), self.axis(up, down)).clamp_length_max(1.0)
    }

    /// A button, a stick or the wheel that went down in this tick, bound or not: the answer to "press a key for Jump".
    ///
    /// It asks about every key, so call it only while the game waits for one: a recording then keeps them all.
    pub fn pressed_binding(&self) -> Option<Binding> {
        self.devices.first_pressed()
    }

    /// One binding for each action is enough for a program that plays the game. A second player may have no keys, so
    /// that one also gets a binding on its pad.
    fn note_interests(&self, origin: Origin) {
        let pad = self.devices.only_pad.unwrap_or(0);
        for Entry { bindings, .. } in &self.entries {
            let on_pad = (origin.player > 0).then(|| bindings.iter().find(|binding| binding.is_on_pad()));
            for &binding in bindings.first().into_iter().chain(on_pad.flatten()) {
                origin.note_interest(number_of(binding, pad));
            }
        }
    }

    fn entry(&self, action: A) -> Option<&Entry<A>> {
        self.entries.iter().find(|entry| entry.action == action)
    }

    fn reading(&self, action: A) -> Reading {
        self.entry(action).map(|entry| entry.reading).unwrap_or_default()
    }
}
