//! One tick's input, read binding by binding. It makes buttons of the sticks and the wheel, for which it must know the tick before.

use crate::input::{Binding, Button, Input, Pad, PadAxis, PadButton, Scroll, Tilt};
use crate::time::Time;

/// A stick goes down further out than it comes up, so that a trembling thumb presses once.
const TILT_DOWN: f32 = 0.5;
const TILT_UP: f32 = 0.4;

#[derive(Clone, Debug, Default)]
pub(super) struct Devices {
    pub(super) only_pad: Option<usize>,
    input: Input,
    /// For each `Tilt`.
    tilts: [Reading; Tilt::ALL.len()],
    /// For each `Scroll`, with the part of a notch that it has turned since the last whole one.
    scrolls: [(Reading, f32); Scroll::ALL.len()],
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Reading {
    pub(super) held: bool,
    pub(super) pressed: Option<Time>,
    pub(super) released: Option<Time>,
    pub(super) value: f32,
}

impl Reading {
    fn of_button(held: bool, pressed: Option<Time>, released: Option<Time>) -> Self {
        Self { held, pressed, released, value: held.into() }
    }

    /// The reading of something like a stick that has gone on to `value`, in the tick that has that `start`.
    #[inline]
    pub(super) fn tilted(self, value: f32, start: Time) -> Self {
        let held = value >= if self.held { TILT_UP } else { TILT_DOWN };
        let [pressed, released] = [held && !self.held, self.held && !held].map(|it| it.then_some(start));
        Self { held, pressed, released, value }
    }

    #[inline]
    pub(super) fn or(self, other: Self) -> Self {
        Self {
            held: self.held || other.held,
            pressed: self.pressed.into_iter().chain(other.pressed).min(),
            released: self.released.max(other.released),
            value: self.value.max(other.value),
        }
    }
}

impl Devices {
    pub(super) fn update(&mut self, input: Input) {
        self.input = input;
        for tilt in Tilt::all() {
            let value = self.pads().map(|pad| tilt.amount(&pad)).fold(0.0, f32::max);
            self.tilts[tilt as usize] = self.tilts[tilt as usize].tilted(value, input.stamps.start());
        }
        for (scroll, (reading, part)) in Scroll::all().zip(&mut self.scrolls) {
            let turned = (*part + input.wheel().dot(scroll.direction())).max(0.0);
            let held = turned >= 1.0;
            let [pressed, released] = [held, reading.held && !held].map(|it| it.then(|| input.stamps.start()));
            (*reading, *part) = (Reading::of_button(held, pressed, released), turned.min(1e6).fract());
        }
    }

    pub(super) fn read(&self, binding: Binding) -> Reading {
        match binding {
            Binding::Stick(tilt) => self.tilts[tilt as usize],
            Binding::Wheel(scroll) => self.scrolls[scroll as usize].0,
            Binding::Button(Button::Pad(button)) => {
                self.pads().map(|pad| read_pad(&pad, button)).fold(Reading::default(), Reading::or)
            }
            Binding::Button(button) => Reading::of_button(
                self.input.held(button),
                self.input.pressed_at(button),
                self.input.released_at(button),
            ),
        }
    }

    pub(super) fn first_pressed(&self) -> Option<Binding> {
        let buttons = self.input.pressed_buttons().map(Binding::from);
        // A stick is never pushed quite straight, so only the way in which it leans most counts.
        let leanings = Tilt::ALL.chunks(4).filter_map(|stick| {
            stick.iter().copied().max_by(|&one, &other| self.value(one).total_cmp(&self.value(other)))
        });
        let mut all = buttons.chain(leanings.map(Binding::from)).chain(Scroll::all().map(Binding::from));
        all.find(|&binding| self.read(binding).pressed.is_some())
    }

    fn value(&self, tilt: Tilt) -> f32 {
        self.tilts[tilt as usize].value
    }

    /// One that was unplugged in this tick is among them, since its buttons came up.
    fn pads(&self) -> impl Iterator<Item = Pad> {
        let heard = (0..crate::input::PADS).filter(|&index| self.only_pad.is_none_or(|only| only == index));
        // A `Pad` is a copy of the whole input, so none is made for a pad that is absent.
        heard
            .filter(|&index| self.input.connected[index] || self.input.fresh.plugged[index])
            .map(|index| self.input.pad(index))
    }
}

fn read_pad(pad: &Pad, button: PadButton) -> Reading {
    let reading = Reading::of_button(pad.held(button), pad.pressed_at(button), pad.released_at(button));
    let pull = match button {
        PadButton::LeftTrigger => pad.axis(PadAxis::LeftTrigger),
        PadButton::RightTrigger => pad.axis(PadAxis::RightTrigger),
        _ => 0.0,
    };
    if pull > 0.0 { Reading { value: pull, ..reading } } else { reading }
}
