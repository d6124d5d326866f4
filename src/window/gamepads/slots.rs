//! Which device is which player.

use std::collections::BTreeMap;

use truetick_core::host::{Latch, PADS};
use truetick_core::{PadAxis, PadButton, PadKind};

/// How far a trigger is pulled when its button goes down, and when it comes up. These are gilrs's values.
const TRIGGER_DOWN: f32 = 0.75;
const TRIGGER_UP: f32 = 0.65;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum PadEvent {
    Connected(PadKind),
    Disconnected,
    Button(PadButton, bool),
    Axis(PadAxis, f32),
    /// A trigger that reports only its axis.
    BareTrigger(PadButton, PadAxis, f32),
}

#[derive(Default)]
pub(super) struct Slots {
    slots: [Slot; PADS],
    /// The system reports pads to every program, but they are meant for the one in front.
    is_unfocused: bool,
    /// By device.
    kinds: BTreeMap<usize, PadKind>,
    /// By device. They are followed without the focus too, since a stick that is held still reports nothing.
    axes: BTreeMap<(usize, PadAxis), f32>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Slot {
    #[default]
    Unused,
    /// By that device.
    Held(usize),
    Left(usize),
}

impl Slots {
    /// Tells whether the event is a player's doing, and meant for this game.
    ///
    /// A device takes the slot that it left, or else the first free one once it is used. So pedals, or a flight stick
    /// that is only plugged in, are no player. With no slot free, it is ignored.
    pub(super) fn take(&mut self, device: usize, event: PadEvent, latch: &mut Latch) -> bool {
        let is_used = self.note(device, event) && !self.is_unfocused;
        let find = |wanted| self.slots.iter().position(|&slot| slot == wanted);
        let free = || self.slots.iter().position(|slot| !matches!(slot, Slot::Held(_))).filter(|_| is_used);
        let is_present = event != PadEvent::Disconnected;
        let new = || find(Slot::Left(device)).or_else(free).filter(|_| is_present);
        let Some(pad) = find(Slot::Held(device)).or_else(new) else { return false };
        let slot = if is_present { Slot::Held(device) } else { Slot::Left(device) };
        if std::mem::replace(&mut self.slots[pad], slot) != slot {
            latch.set_pad_kind(pad, self.kinds.get(&device).copied().unwrap_or(PadKind::Generic));
            latch.set_connected(pad, is_present);
            self.report_axes(latch);
        }
        match event {
            PadEvent::Button(button, down) => self.set_button(pad, button, down, latch),
            PadEvent::Axis(axis, value) => self.tilt(pad, axis, value, latch),
            PadEvent::BareTrigger(button, axis, pull) => {
                self.tilt(pad, axis, pull, latch);
                if pull >= TRIGGER_DOWN || pull <= TRIGGER_UP {
                    self.set_button(pad, button, pull >= TRIGGER_DOWN, latch);
                }
            }
            PadEvent::Connected(_) | PadEvent::Disconnected => {}
        }
        is_used
    }

    /// Tells whether it is a press, or a stick that leaves its centre. A pedal rests at one end of its axis.
    fn note(&mut self, device: usize, event: PadEvent) -> bool {
        match event {
            PadEvent::Connected(kind) => _ = self.kinds.insert(device, kind),
            PadEvent::Disconnected => self.axes.retain(|&(owner, _), _| owner != device),
            PadEvent::Button(_, down) => return down,
            PadEvent::Axis(axis, value) | PadEvent::BareTrigger(_, axis, value) => {
                let before = self.axes.insert((device, axis), value);
                return value.abs() >= 0.5 && before.is_some_and(|before| before.abs() < 0.5);
            }
        }
        false
    }

    /// The device that has that slot, while the game has the focus.
    pub(super) fn device_in_use(&self, pad: usize) -> Option<usize> {
        match self.slots.get(pad) {
            Some(&Slot::Held(device)) if !self.is_unfocused => Some(device),
            _ => None,
        }
    }

    fn report_axes(&self, latch: &mut Latch) {
        for (&(device, axis), &value) in &self.axes {
            if let Some(pad) = self.slots.iter().position(|&slot| slot == Slot::Held(device)) {
                self.tilt(pad, axis, value, latch);
            }
        }
    }

    /// Without the focus, every pad is at rest.
    pub(super) fn set_focus(&mut self, has_focus: bool, latch: &mut Latch) {
        self.is_unfocused = !has_focus;
        if has_focus {
            self.report_axes(latch);
        } else {
            (0..PADS).for_each(|pad| latch.rest_pad(pad));
        }
    }

    fn set_button(&self, pad: usize, button: PadButton, down: bool, latch: &mut Latch) {
        if !self.is_unfocused {
            latch.set_button(button.into(), pad, down);
        }
    }

    fn tilt(&self, pad: usize, axis: PadAxis, value: f32, latch: &mut Latch) {
        if !self.is_unfocused {
            latch.tilt(pad, axis, value);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::PadEvent::{Axis, Button, Connected, Disconnected};
    use super::*;
    use test_support::Scene;
    use truetick_core::host::{Driver, Launch, NoDevices};
    use truetick_core::{Config, Input};

    const JUMP: PadEvent = Button(PadButton::South, true);
    const START: PadEvent = Button(PadButton::Start, true);

    fn idle_game() -> Driver<NoDevices> {
        Launch::new(Config::new("Pads"), |_| Ok(Scene::idle())).start().unwrap()
    }

    /// The input once every event has been shown.
    fn after(events: &[(usize, PadEvent)]) -> Input {
        let (mut slots, mut game) = (Slots::default(), idle_game());
        for &(device, event) in events {
            slots.take(device, event, game.latch());
            game.step().unwrap();
        }
        game.context().input()
    }

    fn jumpers(events: &[(usize, PadEvent)]) -> Vec<usize> {
        after(events).pads().filter(|pad| pad.held(PadButton::South)).map(|pad| pad.index()).collect()
    }

    #[test]
    fn pedals_that_are_only_plugged_in_leave_the_first_slot_to_the_pad_that_is_used() {
        let pedals =
            [(1, Connected(PadKind::Generic)), (1, Axis(PadAxis::LeftX, -1.0)), (1, Axis(PadAxis::LeftX, -0.98))];
        for first_use in [JUMP, Axis(PadAxis::LeftY, 0.9)] {
            let pad = [(2, Connected(PadKind::Nintendo)), (2, Axis(PadAxis::LeftY, 0.1)), (2, first_use)];
            let input = after(&[pedals, pad].concat());
            assert_eq!(Vec::from_iter(input.pads().map(|pad| (pad.index(), pad.kind()))), [(0, PadKind::Nintendo)]);
        }
    }

    #[test]
    fn a_pad_keeps_its_slot_when_another_leaves() {
        let input = after(&[(7, START), (3, START), (7, Disconnected), (3, Axis(PadAxis::LeftX, 1.0))]);
        assert_eq!(input.pads().map(|pad| (pad.index(), pad.left_stick().x)).collect::<Vec<_>>(), [(1, 1.0)]);
    }

    #[test]
    fn a_pad_that_comes_back_gets_its_old_slot_and_a_new_one_the_first_free() {
        let both_left = [(7, START), (3, START), (7, Disconnected), (3, Disconnected)];
        assert_eq!(jumpers(&[&both_left[..], &[(3, START), (3, JUMP)]].concat()), [1]);
        assert_eq!(jumpers(&[&both_left[..], &[(9, START), (9, JUMP)]].concat()), [0]);
    }

    #[test]
    fn a_trigger_that_is_only_an_axis_goes_down_at_three_quarters_and_up_a_little_lower() {
        let is_held = |pulls: &[f32]| {
            let event = |&pull| (0, PadEvent::BareTrigger(PadButton::LeftTrigger, PadAxis::LeftTrigger, pull));
            after(&Vec::from_iter([(0, START)].into_iter().chain(pulls.iter().map(event)))).held(PadButton::LeftTrigger)
        };
        assert_eq!([&[0.7][..], &[0.8], &[0.8, 0.7], &[0.8, 0.6]].map(is_held), [false, true, true, false]);
    }

    #[test]
    fn without_the_focus_a_pad_rests_and_its_stick_counts_again_when_the_focus_is_back() {
        let (mut slots, mut game) = (Slots::default(), idle_game());
        let tick = |game: &mut Driver<NoDevices>| {
            game.step().unwrap();
            let input = game.context().input();
            (input.held(PadButton::South), input.pad(0).axis(PadAxis::LeftX))
        };
        for event in [JUMP, Axis(PadAxis::LeftX, 1.0)] {
            slots.take(0, event, game.latch());
        }
        assert_eq!(tick(&mut game), (true, 1.0));
        slots.set_focus(false, game.latch());
        assert_eq!(tick(&mut game), (false, 0.0));
        for event in [JUMP, Axis(PadAxis::LeftX, -1.0)] {
            slots.take(0, event, game.latch());
        }
        assert_eq!(tick(&mut game), (false, 0.0));
        slots.set_focus(true, game.latch());
        assert_eq!(tick(&mut game), (false, -1.0));
    }

    #[test]
    fn a_fifth_pad_counts_only_once_a_slot_is_free() {
        let five: Vec<_> = (0..5).map(|device| (device, START)).collect();
        assert_eq!(jumpers(&[&five[..], &[(4, JUMP)]].concat()), [0; 0]);
        assert_eq!(after(&[&five[..], &[(4, Disconnected)]].concat()).pads().count(), 4);
        assert_eq!(jumpers(&[&five[..], &[(2, Disconnected), (4, JUMP)]].concat()), [2]);
    }
}
