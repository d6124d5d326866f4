//! Which device is which player.

use crate::input::{Latch, PADS, PadAxis, PadButton};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum PadEvent {
    Connected,
    Disconnected,
    Button(PadButton, bool),
    Axis(PadAxis, f32),
}

#[derive(Default)]
pub(super) struct Slots([Slot; PADS]);

#[derive(Clone, Copy, Default, PartialEq)]
enum Slot {
    #[default]
    Unused,
    /// By that device.
    Held(usize),
    Left(usize),
}

impl Slots {
    /// A device takes the slot that it left, or else the first free one. With none free, it is ignored.
    pub(super) fn take(&mut self, device: usize, event: PadEvent, latch: &mut Latch) {
        let find = |wanted| self.0.iter().position(|&slot| slot == wanted);
        let free = || self.0.iter().position(|slot| !matches!(slot, Slot::Held(_)));
        let is_present = event != PadEvent::Disconnected;
        let new = || find(Slot::Left(device)).or_else(free).filter(|_| is_present);
        let Some(pad) = find(Slot::Held(device)).or_else(new) else { return };
        self.0[pad] = if is_present { Slot::Held(device) } else { Slot::Left(device) };
        latch.set_connected(pad, is_present);
        match event {
            PadEvent::Button(button, down) => latch.set_button(button.into(), pad, down),
            PadEvent::Axis(axis, value) => latch.tilt(pad, axis, value),
            PadEvent::Connected | PadEvent::Disconnected => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::PadEvent::{Axis, Button, Connected, Disconnected};
    use super::*;
    use crate::input::Input;

    const JUMP: PadEvent = Button(PadButton::South, true);

    /// The input once every event has been shown.
    fn after(events: &[(usize, PadEvent)]) -> Input {
        let (mut slots, mut latch, mut input, mut changes): (Slots, Latch, Input, Vec<_>) = Default::default();
        for &(device, event) in events {
            slots.take(device, event, &mut latch);
            latch.take(&input, &mut changes);
            input.step(&changes);
        }
        input
    }

    fn jumpers(events: &[(usize, PadEvent)]) -> Vec<usize> {
        after(events).pads().filter(|pad| pad.held(PadButton::South)).map(|pad| pad.index()).collect()
    }

    #[test]
    fn a_pad_keeps_its_slot_when_another_leaves() {
        let input = after(&[(7, Connected), (3, Connected), (7, Disconnected), (3, Axis(PadAxis::LeftX, 1.0))]);
        assert_eq!(input.pads().map(|pad| (pad.index(), pad.left_stick().x)).collect::<Vec<_>>(), [(1, 1.0)]);
    }

    #[test]
    fn a_pad_that_comes_back_gets_its_old_slot_and_a_new_one_the_first_free() {
        let both_left = [(7, Connected), (3, Connected), (7, Disconnected), (3, Disconnected)];
        assert_eq!(jumpers(&[&both_left[..], &[(3, Connected), (3, JUMP)]].concat()), [1]);
        assert_eq!(jumpers(&[&both_left[..], &[(9, Connected), (9, JUMP)]].concat()), [0]);
    }

    #[test]
    fn a_fifth_pad_counts_only_once_a_slot_is_free() {
        let five: Vec<_> = (0..5).map(|device| (device, Connected)).collect();
        assert_eq!(jumpers(&[&five[..], &[(4, JUMP)]].concat()), [0; 0]);
        assert_eq!(after(&[&five[..], &[(4, Disconnected)]].concat()).pads().count(), 4);
        assert_eq!(jumpers(&[&five[..], &[(2, Disconnected), (4, JUMP)]].concat()), [2]);
    }
}
