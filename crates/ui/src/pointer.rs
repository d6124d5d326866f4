//! The mouse, or the newest finger.

use serde::{Deserialize, Serialize};
use truetick_core::{Input, MouseButton, Vec2};

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Pointer {
    pub(crate) at: Option<Vec2>,
    /// Where it went down, until the tick after it has come up.
    pub(crate) origin: Option<Vec2>,
    pub(crate) finger: Option<usize>,
    #[serde(skip)]
    pub(crate) motion: Vec2,
    #[serde(skip)]
    pub(crate) is_pressed: bool,
    pub(crate) is_released: bool,
}

impl Pointer {
    pub(crate) fn update(&mut self, input: &Input) {
        let before = self.at;
        if self.is_released {
            (self.origin, self.finger) = (None, None);
        }
        if let Some(touch) = input.touches().find(|touch| touch.is_new) {
            (self.at, self.finger, self.is_pressed, self.is_released) =
                (Some(touch.position), Some(touch.id), true, false);
        } else if let Some(finger) = self.finger {
            let touch = input.touches().find(|touch| touch.id == finger);
            (self.at, self.is_pressed, self.is_released) =
                (touch.map(|touch| touch.position).or(before), false, touch.is_none());
        } else if input.touches().next().is_none() {
            self.at = input.cursor();
            self.is_pressed = input.pressed(MouseButton::Left);
            self.is_released = self.origin.is_some() && !input.held(MouseButton::Left);
        } else {
            // The mouse stands for a finger that is about something else.
            (self.is_pressed, self.is_released) = (false, false);
        }
        if self.is_pressed {
            self.origin = self.at;
        }
        self.motion =
            self.at.zip(before).map_or(Vec2::from([f32::from(self.at.is_some()); 2]), |(at, before)| at - before);
    }

    /// How far it has gone since it went down.
    pub(crate) fn travel(&self) -> Vec2 {
        self.at.zip(self.origin).map_or(Vec2::ZERO, |(at, origin)| at - origin)
    }
}
