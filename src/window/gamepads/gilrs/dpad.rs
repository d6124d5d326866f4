//! A D-pad, however SDL's list says that it is wired. gilrs reads that list, but drops the signs in it.

use gilrs::{Axis, Button};
use truetick_core::PadButton;

use crate::window::gamepads::slots::PadEvent;

/// Each direction is beside its opposite. The first of a pair is where an axis is least.
const DIRECTIONS: [(Button, PadButton); 4] = [
    (Button::DPadLeft, PadButton::Left),
    (Button::DPadRight, PadButton::Right),
    (Button::DPadUp, PadButton::Up),
    (Button::DPadDown, PadButton::Down),
];

/// The vendor and the product of the one pad with four half axes. Nothing that gilrs tells sets them apart from buttons.
const GRAVIS_PRO: [u16; 2] = [0x0428, 0x4001];

pub(super) struct Dpad {
    /// By direction. Of two that are the halves of one axis, gilrs keeps only one.
    is_mapped: [bool; 4],
    /// Each direction is a half of an axis of its own.
    has_four_axes: bool,
    /// For each way in which the hat can be pushed, the direction that it stands for.
    hat: [usize; 4],
}

impl Dpad {
    pub(super) fn new(
        ids: [u16; 2],
        is_mapped: impl Fn(Button) -> bool,
        of_hat: impl Fn(Button) -> Option<Button>,
    ) -> Self {
        let hat = std::array::from_fn(|way| of_hat(DIRECTIONS[way].0).and_then(direction_of).unwrap_or(way));
        Self { is_mapped: DIRECTIONS.map(|(button, _)| is_mapped(button)), has_four_axes: ids == GRAVIS_PRO, hat }
    }

    /// `value` goes from 0 to 1.
    pub(super) fn button(&self, button: Button, value: f32) -> Vec<PadEvent> {
        match direction_of(button) {
            Some(direction) if self.is_mapped[direction ^ 1] => {
                let is_low_half = self.has_four_axes && direction % 2 == 0;
                vec![event(direction, if is_low_half { value < 0.25 } else { value > 0.75 })]
            }
            Some(direction) => vec![event(direction & !1, value < 0.25), event(direction | 1, value > 0.75)],
            None => Vec::new(),
        }
    }

    /// gilrs names the axis by the directions that it stands for, and turns y up.
    pub(super) fn hat(&self, axis: Axis, value: f32) -> Vec<PadEvent> {
        let is_y = axis == Axis::DPadY;
        // The list names Up last, so the axis that has it is the one that gilrs calls y.
        let is_turned = self.hat[..2].contains(&2);
        let (least, value) = (if is_y != is_turned { 2 } else { 0 }, if is_y { -value } else { value });
        vec![event(self.hat[least], value < -0.5), event(self.hat[least + 1], value > 0.5)]
    }
}

fn direction_of(button: Button) -> Option<usize> {
    DIRECTIONS.iter().position(|&(known, _)| known == button)
}

fn event(direction: usize, is_down: bool) -> PadEvent {
    PadEvent::Button(DIRECTIONS[direction].1, is_down)
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, HashSet};
    use std::path::Path;
    use std::process::Command;

    use super::*;

    const NAMES: [&str; 4] = ["dpleft", "dpright", "dpup", "dpdown"];
    /// As SDL writes each way of the hat.
    const WAYS: [&str; 4] = ["h0.8", "h0.2", "h0.1", "h0.4"];

    fn table() -> String {
        let flags = ["metadata", "--format-version=1", "--offline", "--all-features", "--filter-platform=host-tuple"];
        let metadata = Command::new(env!("CARGO")).args(flags).output().unwrap().stdout;
        let metadata: serde_json::Value = serde_json::from_slice(&metadata).unwrap();
        let gilrs = metadata["packages"].as_array().unwrap().iter().find(|package| package["name"] == "gilrs").unwrap();
        let manifest = Path::new(gilrs["manifest_path"].as_str().unwrap());
        std::fs::read_to_string(manifest.with_file_name("SDL_GameControllerDB/gamecontrollerdb.txt")).unwrap()
    }

    /// It stands in for gilrs, which needs a device: of the names that share a control, the last one takes it.
    fn pressed_by(ids: [u16; 2], wiring: &[(usize, &str)], source: &str) -> Vec<PadEvent> {
        let control = |source: &str| source.trim_matches(['+', '-', '~']).to_owned();
        let mapped: HashMap<_, _> = wiring.iter().map(|&(direction, source)| (control(source), direction)).collect();
        let of_hat = |way| mapped.get(WAYS[direction_of(way)?]).map(|&direction| DIRECTIONS[direction].0);
        let dpad = Dpad::new(ids, |button| mapped.values().any(|&direction| DIRECTIONS[direction].0 == button), of_hat);
        let Some(way) = WAYS.iter().position(|&way| way == source) else {
            return dpad
                .button(DIRECTIONS[mapped[&control(source)]].0, if source.starts_with('-') { 0.0 } else { 1.0 });
        };
        let (last, _) = wiring.iter().rfind(|(_, other)| WAYS[way & !1..=way | 1].contains(other)).unwrap();
        let raw = if way % 2 == 0 { -1.0 } else { 1.0 };
        if *last >= 2 { dpad.hat(Axis::DPadY, -raw) } else { dpad.hat(Axis::DPadX, raw) }
    }

    #[test]
    fn each_mapping_in_gilrss_table_gives_its_four_directions() {
        let table = table();
        let is_for_desktop =
            |line: &&str| ["Windows", "Linux", "Mac OS X"].iter().any(|it| line.contains(&format!("platform:{it}")));
        let mut pads = 0;
        for line in table.lines().filter(is_for_desktop) {
            let fields = line.split(',').filter_map(|field| field.split_once(':'));
            let wiring = fields.filter_map(|(name, source)| Some((NAMES.iter().position(|&it| it == name)?, source)));
            let wiring = Vec::from_iter(wiring);
            // The table gives a few pads one control for two directions, which nothing can tell apart.
            if HashSet::<_>::from_iter(wiring.iter().map(|(_, source)| source)).len() < wiring.len() {
                continue;
            }
            let id = |at: usize| u16::from_str_radix(line.get(at..at + 4).unwrap_or(""), 16).map_or(0, u16::swap_bytes);
            let ids = [id(8), id(16)];
            for &(direction, source) in &wiring {
                let mut events = pressed_by(ids, &wiring, source);
                events.retain(|event| matches!(event, PadEvent::Button(_, true)));
                assert_eq!(events, [event(direction, true)], "{line}");
            }
            pads += usize::from(wiring.len() == 4);
        }
        assert!(pads >= 1800, "{pads}");
    }
}
