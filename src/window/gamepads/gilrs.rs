//! The system's gamepads, through gilrs.

use std::time::SystemTime;

use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::{Axis, Button, EventType, Gilrs, GilrsBuilder};
use truetick_core::{PadAxis, PadButton};

use super::slots::PadEvent;

pub(super) struct Pads {
    gilrs: Option<Gilrs>,
    /// The devices that were there from the start, of which gilrs sends no event.
    unannounced: Vec<usize>,
}

impl Pads {
    pub(super) fn open() -> Self {
        // The default filters have a dead zone, which would come on top of `Pad`'s.
        let builder =
            GilrsBuilder::new().with_default_filters(false).set_update_state(false).with_force_feedback(false);
        let gilrs = builder.build().map_err(|cause| log::warn!("the game runs without gamepads: {cause}")).ok();
        let unannounced = gilrs.iter().flat_map(Gilrs::gamepads).map(|(id, _)| id.into()).collect();
        Self { gilrs, unannounced }
    }

    pub(super) fn poll(&mut self, mut report: impl FnMut(usize, PadEvent, Option<SystemTime>)) {
        self.unannounced.drain(..).for_each(|device| report(device, PadEvent::Connected, None));
        let Some(gilrs) = &mut self.gilrs else { return };
        while let Some(event) = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs) {
            gilrs.update(&event);
            if let Some(change) = translate(event.event) {
                report(event.id.into(), change, Some(event.time));
            }
        }
    }
}

fn translate(event: EventType) -> Option<PadEvent> {
    match event {
        EventType::Connected => Some(PadEvent::Connected),
        EventType::Disconnected => Some(PadEvent::Disconnected),
        EventType::ButtonPressed(which, _) => Some(PadEvent::Button(button(which)?, true)),
        EventType::ButtonReleased(which, _) => Some(PadEvent::Button(button(which)?, false)),
        EventType::ButtonChanged(which, value, _) => pull(which, value),
        EventType::AxisChanged(which, value, _) => tilt(which, value),
        _ => None,
    }
}

/// In gilrs y is up.
fn tilt(axis: Axis, value: f32) -> Option<PadEvent> {
    Some(match axis {
        Axis::LeftStickX => PadEvent::Axis(PadAxis::LeftX, value),
        Axis::LeftStickY => PadEvent::Axis(PadAxis::LeftY, -value),
        Axis::RightStickX => PadEvent::Axis(PadAxis::RightX, value),
        Axis::RightStickY => PadEvent::Axis(PadAxis::RightY, -value),
        // On Linux, these are the triggers of a pad that SDL's list lacks. They rest at −1.
        Axis::LeftZ => PadEvent::BareTrigger(PadButton::LeftTrigger, PadAxis::LeftTrigger, (value + 1.0) / 2.0),
        Axis::RightZ => PadEvent::BareTrigger(PadButton::RightTrigger, PadAxis::RightTrigger, (value + 1.0) / 2.0),
        _ => return None,
    })
}

fn pull(which: Button, value: f32) -> Option<PadEvent> {
    match button(which)? {
        PadButton::LeftTrigger => Some(PadEvent::Axis(PadAxis::LeftTrigger, value)),
        PadButton::RightTrigger => Some(PadEvent::Axis(PadAxis::RightTrigger, value)),
        _ => None,
    }
}

fn button(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        Button::LeftTrigger => PadButton::LeftBumper,
        Button::RightTrigger => PadButton::RightBumper,
        Button::LeftTrigger2 => PadButton::LeftTrigger,
        Button::RightTrigger2 => PadButton::RightTrigger,
        Button::LeftThumb => PadButton::LeftStick,
        Button::RightThumb => PadButton::RightStick,
        Button::Select => PadButton::Select,
        Button::Start => PadButton::Start,
        Button::Mode => PadButton::Guide,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stick_that_is_pushed_up_has_a_negative_y() {
        assert_eq!(tilt(Axis::LeftStickY, 0.5), Some(PadEvent::Axis(PadAxis::LeftY, -0.5)));
        assert_eq!(tilt(Axis::RightStickY, 1.0), Some(PadEvent::Axis(PadAxis::RightY, -1.0)));
        assert_eq!(tilt(Axis::RightStickX, 0.5), Some(PadEvent::Axis(PadAxis::RightX, 0.5)));
    }

    #[test]
    fn the_z_axes_of_an_unknown_pad_are_its_triggers() {
        let left = |pull| Some(PadEvent::BareTrigger(PadButton::LeftTrigger, PadAxis::LeftTrigger, pull));
        assert_eq!([tilt(Axis::LeftZ, -1.0), tilt(Axis::LeftZ, 0.5)], [left(0.0), left(0.75)]);
    }

    #[test]
    fn a_trigger_is_an_axis_and_a_button_and_a_bumper_only_a_button() {
        assert_eq!(pull(Button::RightTrigger2, 0.25), Some(PadEvent::Axis(PadAxis::RightTrigger, 0.25)));
        assert_eq!(button(Button::RightTrigger2), Some(PadButton::RightTrigger));
        assert_eq!((pull(Button::LeftTrigger, 1.0), button(Button::LeftTrigger)), (None, Some(PadButton::LeftBumper)));
    }
}
