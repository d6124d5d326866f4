//! Which of a device's codes is which control, by the kernel's conventions for gamepads.

use std::collections::HashMap;

use evdev::{AbsoluteAxisCode as Axis, Device, EventSummary, InputEvent, KeyCode};
use truetick_core::{PadAxis, PadButton};

use crate::window::gamepads::slots::PadEvent;

/// Their drivers name the top and the left button by position. All others go by the letters on an Xbox pad.
const POSITIONAL_VENDORS: [u16; 2] = [0x054c, 0x057e];
/// The usual order of a plain joystick's buttons, which have only numbers.
const NUMBERED: [PadButton; 12] = {
    use PadButton::*;
    [North, East, South, West, LeftBumper, RightBumper, LeftTrigger, RightTrigger, Select, Start, LeftStick, RightStick]
};

pub(super) struct Layout {
    is_positional: bool,
    /// Where there is no other D-pad, X and Y are that. Pads in the shape of old consoles' report it so.
    has_dpad: bool,
    /// The least and the most value of each axis that it has.
    ranges: HashMap<Axis, (i32, i32)>,
}

impl Layout {
    /// `None` for a device that is no pad, such as a keyboard or a pad's motion sensor.
    pub(super) fn of(device: &Device) -> Option<Self> {
        let keys = device.supported_keys()?;
        let axes = device.get_absinfo().ok()?;
        let ranges: HashMap<_, _> = axes.map(|(axis, info)| (axis, (info.minimum(), info.maximum()))).collect();
        let is_joystick = keys.contains(KeyCode::BTN_TRIGGER) && ranges.contains_key(&Axis::ABS_X);
        let is_positional = POSITIONAL_VENDORS.contains(&device.input_id().vendor());
        let has_dpad = ranges.contains_key(&Axis::ABS_HAT0X) || keys.contains(KeyCode::BTN_DPAD_UP);
        (keys.contains(KeyCode::BTN_SOUTH) || is_joystick).then_some(Self { is_positional, has_dpad, ranges })
    }

    pub(super) fn translate(&self, event: InputEvent) -> Vec<PadEvent> {
        match event.destructure() {
            EventSummary::Key(_, code, value) => {
                Vec::from_iter(self.button(code).map(|button| PadEvent::Button(button, value != 0)))
            }
            EventSummary::AbsoluteAxis(_, Axis::ABS_HAT0X, value) => hat(PadButton::Left, PadButton::Right, value),
            EventSummary::AbsoluteAxis(_, Axis::ABS_HAT0Y, value) => hat(PadButton::Up, PadButton::Down, value),
            EventSummary::AbsoluteAxis(_, axis, value) => match self.tilt(axis, value) {
                Some(tilt) => [vec![tilt], self.dpad_of(tilt)].concat(),
                None => Vec::new(),
            },
            _ => Vec::new(),
        }
    }

    fn dpad_of(&self, tilt: PadEvent) -> Vec<PadEvent> {
        match tilt {
            _ if self.has_dpad => Vec::new(),
            PadEvent::Axis(PadAxis::LeftX, value) => hat(PadButton::Left, PadButton::Right, value.round() as i32),
            PadEvent::Axis(PadAxis::LeftY, value) => hat(PadButton::Up, PadButton::Down, value.round() as i32),
            _ => Vec::new(),
        }
    }

    fn button(&self, code: KeyCode) -> Option<PadButton> {
        Some(match code {
            KeyCode::BTN_SOUTH => PadButton::South,
            KeyCode::BTN_EAST => PadButton::East,
            KeyCode::BTN_NORTH if self.is_positional => PadButton::North,
            KeyCode::BTN_WEST if self.is_positional => PadButton::West,
            KeyCode::BTN_NORTH => PadButton::West,
            KeyCode::BTN_WEST => PadButton::North,
            KeyCode::BTN_DPAD_UP => PadButton::Up,
            KeyCode::BTN_DPAD_DOWN => PadButton::Down,
            KeyCode::BTN_DPAD_LEFT => PadButton::Left,
            KeyCode::BTN_DPAD_RIGHT => PadButton::Right,
            KeyCode::BTN_TL => PadButton::LeftBumper,
            KeyCode::BTN_TR => PadButton::RightBumper,
            // A trigger that has an axis is pressed by that.
            KeyCode::BTN_TL2 if !self.has_trigger_axes() => PadButton::LeftTrigger,
            KeyCode::BTN_TR2 if !self.has_trigger_axes() => PadButton::RightTrigger,
            KeyCode::BTN_THUMBL => PadButton::LeftStick,
            KeyCode::BTN_THUMBR => PadButton::RightStick,
            KeyCode::BTN_SELECT => PadButton::Select,
            KeyCode::BTN_START => PadButton::Start,
            KeyCode::BTN_MODE => PadButton::Guide,
            KeyCode(code) => *NUMBERED.get(usize::from(code.checked_sub(KeyCode::BTN_TRIGGER.0)?))?,
        })
    }

    /// A pad with no RX has its right stick on Z and RZ, and its triggers, if any, on the pedals.
    fn tilt(&self, axis: Axis, value: i32) -> Option<PadEvent> {
        let &(least, most) = self.ranges.get(&axis).filter(|(least, most)| least < most)?;
        let share = (value as f32 - least as f32) / (most as f32 - least as f32);
        let stick = |axis| PadEvent::Axis(axis, 2.0 * share - 1.0);
        let has_rx = self.ranges.contains_key(&Axis::ABS_RX);
        Some(match axis {
            Axis::ABS_X => stick(PadAxis::LeftX),
            Axis::ABS_Y => stick(PadAxis::LeftY),
            Axis::ABS_RX => stick(PadAxis::RightX),
            Axis::ABS_RY => stick(PadAxis::RightY),
            Axis::ABS_Z if !has_rx => stick(PadAxis::RightX),
            Axis::ABS_RZ if !has_rx => stick(PadAxis::RightY),
            Axis::ABS_Z | Axis::ABS_BRAKE => PadEvent::BareTrigger(PadButton::LeftTrigger, PadAxis::LeftTrigger, share),
            Axis::ABS_RZ | Axis::ABS_GAS => {
                PadEvent::BareTrigger(PadButton::RightTrigger, PadAxis::RightTrigger, share)
            }
            _ => return None,
        })
    }

    fn has_trigger_axes(&self) -> bool {
        let has = |axis| self.ranges.contains_key(&axis);
        has(Axis::ABS_BRAKE) || (has(Axis::ABS_RX) && has(Axis::ABS_Z))
    }
}

fn hat(negative: PadButton, positive: PadButton, value: i32) -> Vec<PadEvent> {
    vec![PadEvent::Button(negative, value < 0), PadEvent::Button(positive, value > 0)]
}

#[cfg(test)]
mod tests {
    use evdev::EventType;

    use super::*;

    fn layout(is_positional: bool, axes: &[Axis]) -> Layout {
        Layout { is_positional, has_dpad: true, ranges: axes.iter().map(|&axis| (axis, (0, 200))).collect() }
    }

    fn press(layout: &Layout, code: KeyCode) -> Vec<PadEvent> {
        layout.translate(InputEvent::new(EventType::KEY.0, code.0, 1))
    }

    fn tilt(layout: &Layout, axis: Axis, value: i32) -> Vec<PadEvent> {
        layout.translate(InputEvent::new(EventType::ABSOLUTE.0, axis.0, value))
    }

    #[test]
    fn the_top_button_is_north_on_every_kind_of_pad() {
        let north = [PadEvent::Button(PadButton::North, true)];
        assert_eq!(press(&layout(true, &[]), KeyCode::BTN_NORTH), north);
        assert_eq!(press(&layout(false, &[]), KeyCode::BTN_WEST), north);
        assert_eq!(press(&layout(false, &[]), KeyCode::BTN_TRIGGER), north);
        assert_eq!(press(&layout(false, &[]), KeyCode::KEY_A), []);
    }

    #[test]
    fn z_is_a_trigger_beside_a_right_stick_and_otherwise_that_stick() {
        let (wired, wireless) = (layout(false, &[Axis::ABS_RX, Axis::ABS_Z]), layout(false, &[Axis::ABS_Z]));
        let pull = PadEvent::BareTrigger(PadButton::LeftTrigger, PadAxis::LeftTrigger, 0.25);
        assert_eq!(tilt(&wired, Axis::ABS_Z, 50), [pull]);
        assert_eq!(tilt(&wireless, Axis::ABS_Z, 50), [PadEvent::Axis(PadAxis::RightX, -0.5)]);
        assert_eq!(press(&wired, KeyCode::BTN_TL2), []);
        assert_eq!(press(&wireless, KeyCode::BTN_TL2), [PadEvent::Button(PadButton::LeftTrigger, true)]);
    }

    #[test]
    fn on_a_pad_with_no_other_dpad_the_two_axes_are_that_too() {
        let old_console = Layout { has_dpad: false, ..layout(false, &[Axis::ABS_Y]) };
        for (value, up, down) in [(0, true, false), (100, false, false), (200, false, true)] {
            let buttons = [PadEvent::Button(PadButton::Up, up), PadEvent::Button(PadButton::Down, down)];
            assert_eq!(tilt(&old_console, Axis::ABS_Y, value)[1..], buttons);
        }
    }

    #[test]
    fn a_hat_is_two_buttons() {
        let events = [PadEvent::Button(PadButton::Up, true), PadEvent::Button(PadButton::Down, false)];
        assert_eq!(tilt(&layout(false, &[]), Axis::ABS_HAT0Y, -1), events);
    }
}
