//! The volume and the pause of a bus, or of everything.

use kira::Frame;

use super::glide::{Fade, Gain};
use super::{is_silent, seconds_of};
use crate::time::Time;

pub(super) struct Fader {
    volume: Gain,
    /// Shut by a pause.
    gate: Gain,
    /// Whether the last block that it was given was silent.
    is_idle: bool,
}

impl Default for Fader {
    fn default() -> Self {
        Self { volume: Gain::at(1.0), gate: Gain::at(1.0), is_idle: true }
    }
}

impl Fader {
    /// While nothing sounds, "at once" is a jump. Even a short glide would let out the start of a muted game's first sound.
    pub(super) fn fade(&self, length: Time) -> Fade {
        if self.is_idle && length <= Time::ZERO { Fade::Jump } else { Fade::Over(length) }
    }

    pub(super) fn set_volume(&mut self, volume: f32, fade: Time) {
        self.volume.set(volume, self.fade(fade));
    }

    /// As it is once its fade is over.
    pub(super) fn volume(&self) -> f32 {
        self.volume.target()
    }

    pub(super) fn set_paused(&mut self, is_paused: bool, fade: Time) {
        self.gate.set(if is_paused { 0.0 } else { 1.0 }, self.fade(fade));
    }

    /// Whether it is paused, and has faded out.
    pub(super) fn is_held(&self) -> bool {
        self.gate.is_shut()
    }

    /// Lets time pass while it is held.
    pub(super) fn wait(&mut self, seconds: f64) {
        self.volume.advance(seconds);
        self.gate.advance(seconds);
    }

    pub(super) fn apply(&mut self, block: &mut [Frame], rate: u32) {
        let (seconds, length) = (seconds_of(block, rate), block.len());
        let gain = self.volume.advance(seconds).times(self.gate.advance(seconds));
        self.is_idle = is_silent(block);
        block.iter_mut().enumerate().for_each(|(index, frame)| *frame *= gain.at(index, length));
    }
}
