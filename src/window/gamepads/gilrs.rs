//! The system's gamepads, through gilrs.

mod dpad;

use std::collections::HashMap;
use std::time::SystemTime;

use gilrs::ev::AxisOrBtn;
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Ticks};
use gilrs::{Axis, Button, EventType, Gamepad, Gilrs, GilrsBuilder};
use truetick_core::{PadAxis, PadButton, Rumble};

use self::dpad::Dpad;
use super::models;
use super::slots::PadEvent;

pub(super) struct Pads {
    gilrs: Option<Gilrs>,
    /// The devices that were there from the start, of which gilrs sends no event.
    unannounced: Vec<(usize, PadEvent)>,
    /// By device. An effect ends when it is dropped.
    effects: HashMap<usize, Effect>,
}

impl Pads {
    pub(super) fn open() -> Self {
        // The default filters have a dead zone, which would come on top of `Pad`'s.
        let builder = GilrsBuilder::new().with_default_filters(false);
        let gilrs = builder.build().map_err(|cause| log::warn!("the game runs without gamepads: {cause}")).ok();
        let unannounced =
            gilrs.iter().flat_map(Gilrs::gamepads).map(|(id, pad)| (id.into(), connection(&pad))).collect();
        Self { gilrs, unannounced, effects: HashMap::new() }
    }

    pub(super) fn poll(&mut self, mut report: impl FnMut(usize, PadEvent, Option<SystemTime>)) {
        self.unannounced.drain(..).for_each(|(device, event)| report(device, event, None));
        let Some(gilrs) = &mut self.gilrs else { return };
        while let Some(event) = gilrs.next_event() {
            let pad = gilrs.gamepad(event.id);
            let [vendor, product] = ids(&pad);
            if !models::is_ignored(vendor, product) {
                translate(&pad, event.event).into_iter().for_each(|it| report(event.id.into(), it, Some(event.time)));
            }
        }
    }

    /// A pad with no motors does nothing, and so does any in a browser or on macOS.
    pub(super) fn rumble(&mut self, device: usize, Rumble { strong, weak, length, .. }: Rumble) {
        self.effects.remove(&device);
        let Some(gilrs) = &mut self.gilrs else { return };
        let Some(id) = gilrs.gamepads().map(|(id, _)| id).find(|&id| usize::from(id) == device) else { return };
        let motor = |kind| BaseEffect { kind, ..BaseEffect::default() };
        let effect = EffectBuilder::new()
            .add_effect(motor(BaseEffectType::Strong { magnitude: models::magnitude(strong) }))
            .add_effect(motor(BaseEffectType::Weak { magnitude: models::magnitude(weak) }))
            .repeat(Repeat::For(Ticks::from_ms((length.as_secs_f64() * 1e3) as u32)))
            .gamepads(&[id])
            .finish(gilrs);
        if let Ok(effect) = effect
            && effect.play().is_ok()
        {
            self.effects.insert(device, effect);
        }
    }
}

/// Its vendor and its product.
fn ids(pad: &Gamepad<'_>) -> [u16; 2] {
    [pad.vendor_id(), pad.product_id()].map(Option::unwrap_or_default)
}

fn connection(pad: &Gamepad<'_>) -> PadEvent {
    PadEvent::Connected(models::kind(pad.vendor_id().unwrap_or(0)))
}

fn translate(pad: &Gamepad<'_>, event: EventType) -> Vec<PadEvent> {
    let of_hat = |raw: Button| match pad.axis_or_btn_name(raw.to_nec()?)? {
        AxisOrBtn::Btn(mapped) => Some(mapped),
        AxisOrBtn::Axis(_) => None,
    };
    let dpad = || Dpad::new(ids(pad), |button| pad.button_code(button).is_some(), of_hat);
    match event {
        EventType::Connected => vec![connection(pad)],
        EventType::Disconnected => vec![PadEvent::Disconnected],
        EventType::ButtonChanged(which, value, _) if which.is_dpad() => dpad().button(which, value),
        EventType::ButtonChanged(which, value, _) => Vec::from_iter(pull(which, value)),
        EventType::ButtonPressed(which, _) | EventType::ButtonReleased(which, _) if !which.is_dpad() => {
            Vec::from_iter(button(which).map(|it| PadEvent::Button(it, matches!(event, EventType::ButtonPressed(..)))))
        }
        EventType::AxisChanged(which @ (Axis::DPadX | Axis::DPadY), value, _) => dpad().hat(which, value),
        EventType::AxisChanged(which, value, _) => {
            Vec::from_iter(tilt(which, value, pad.axis_code(Axis::RightStickX).is_some()))
        }
        _ => Vec::new(),
    }
}

/// In gilrs y is up.
fn tilt(axis: Axis, value: f32, has_right_stick: bool) -> Option<PadEvent> {
    Some(match axis {
        Axis::LeftStickX => PadEvent::Axis(PadAxis::LeftX, value),
        Axis::LeftStickY => PadEvent::Axis(PadAxis::LeftY, -value),
        Axis::RightStickX => PadEvent::Axis(PadAxis::RightX, value),
        Axis::RightStickY => PadEvent::Axis(PadAxis::RightY, -value),
        // On a pad that SDL's list lacks, these are the right stick, or else the triggers, which rest at −1.
        Axis::LeftZ if !has_right_stick => PadEvent::Axis(PadAxis::RightX, value),
        Axis::RightZ if !has_right_stick => PadEvent::Axis(PadAxis::RightY, value),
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
        assert_eq!(tilt(Axis::LeftStickY, 0.5, true), Some(PadEvent::Axis(PadAxis::LeftY, -0.5)));
        assert_eq!(tilt(Axis::RightStickY, 1.0, true), Some(PadEvent::Axis(PadAxis::RightY, -1.0)));
        assert_eq!(tilt(Axis::RightStickX, 0.5, true), Some(PadEvent::Axis(PadAxis::RightX, 0.5)));
    }

    #[test]
    fn the_z_axes_of_an_unknown_pad_are_its_triggers_if_it_has_a_right_stick() {
        let left = |pull| Some(PadEvent::BareTrigger(PadButton::LeftTrigger, PadAxis::LeftTrigger, pull));
        assert_eq!([tilt(Axis::LeftZ, -1.0, true), tilt(Axis::LeftZ, 0.5, true)], [left(0.0), left(0.75)]);
        assert_eq!(tilt(Axis::LeftZ, 0.0, false), Some(PadEvent::Axis(PadAxis::RightX, 0.0)));
    }

    #[test]
    fn a_trigger_is_an_axis_and_a_button_and_a_bumper_only_a_button() {
        assert_eq!(pull(Button::RightTrigger2, 0.25), Some(PadEvent::Axis(PadAxis::RightTrigger, 0.25)));
        assert_eq!(button(Button::RightTrigger2), Some(PadButton::RightTrigger));
        assert_eq!((pull(Button::LeftTrigger, 1.0), button(Button::LeftTrigger)), (None, Some(PadButton::LeftBumper)));
    }
}
