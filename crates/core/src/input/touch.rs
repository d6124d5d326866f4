//! Fingers on a screen.

use glam::Vec2;

/// How many fingers count at once.
pub(crate) const FINGERS: usize = 5;

/// One finger during one tick, from [`Input::touches`](super::Input::touches).
///
/// ```
/// # use truetick_core::*;
/// fn is_tapped(input: Input, button: Rect) -> bool {
///     input.touches().any(|touch| touch.is_new && button.contains(touch.position))
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// Its number, from 0 to 4, which it keeps until it is lifted.
    pub id: usize,
    /// Where it is, in canvas pixels.
    pub position: Vec2,
    /// Whether it came down in this tick. It is then where it landed.
    pub is_new: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Fingers {
    /// Where each is, or was when it was lifted.
    places: [Vec2; FINGERS],
    /// Each has a bit for each finger.
    down: u8,
    changed: u8,
}

impl Fingers {
    pub(super) fn of(places: [Option<Vec2>; FINGERS]) -> Self {
        let mut fingers = Self::default();
        (0..).zip(places).for_each(|(finger, place)| fingers.set(finger, place));
        fingers
    }

    /// Where each is, if it is down.
    pub(super) fn places(&self) -> [Option<Vec2>; FINGERS] {
        std::array::from_fn(|finger| (self.down >> finger & 1 == 1).then_some(self.places[finger]))
    }

    pub(super) fn begin_tick(&mut self) {
        self.changed = 0;
    }

    /// Whether `finger` has come down or been lifted in this tick.
    pub(super) fn has_changed(&self, finger: u8) -> bool {
        usize::from(finger) < FINGERS && self.changed >> finger & 1 == 1
    }

    /// A finger that does not exist changes nothing.
    pub(super) fn set(&mut self, finger: u8, place: Option<Vec2>) {
        let Some(known) = self.places.get_mut(usize::from(finger)) else { return };
        let down = self.down & !(1 << finger) | u8::from(place.is_some()) << finger;
        self.changed |= self.down ^ down;
        (self.down, *known) = (down, place.unwrap_or(*known));
    }

    pub(super) fn down(self) -> impl Iterator<Item = Touch> {
        self.among(self.down)
    }

    pub(super) fn lifted(self) -> impl Iterator<Item = Touch> {
        self.among(self.changed & !self.down)
    }

    fn among(self, bits: u8) -> impl Iterator<Item = Touch> {
        let touch =
            move |id| Touch { id, position: self.places[id], is_new: (self.down & self.changed) >> id & 1 == 1 };
        (0..FINGERS).filter(move |id| bits >> id & 1 == 1).map(touch)
    }
}
