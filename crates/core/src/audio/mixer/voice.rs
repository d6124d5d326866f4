//! One playing of a sound.

use kira::{Frame, Panning};

use super::glide::{Fade, Gain, Glide};
use super::seconds_of;
use super::source::Source;
use crate::audio::{Bus, Control, Level, Play, SoundId};
use crate::time::Time;

pub(super) struct Voice {
    pub(super) id: SoundId,
    pub(super) bus: Bus,
    pub(super) is_music: bool,
    pub(super) is_looping: bool,
    pub(super) is_stopping: bool,
    pub(super) has_sounded: bool,
    is_paused: bool,
    source: Source,
    /// Opened by the fade in, and shut by a pause or a stop.
    gate: Gain,
    volume: Gain,
    nearness: Gain,
    pitch: Glide,
    pan: Glide,
}

impl Voice {
    pub(super) fn new(id: SoundId, play: &Play) -> Self {
        let mut gate = Gain::at(1.0);
        // A start in the middle would click without a fade.
        if play.fade_in > Time::ZERO || play.head_start > Time::ZERO {
            gate = Gain::at(0.0);
            gate.set(1.0, Fade::Over(play.fade_in - play.head_start));
        }
        Self {
            id,
            bus: play.bus,
            is_music: play.audio.is_music(),
            is_looping: play.looping,
            is_stopping: false,
            has_sounded: false,
            is_paused: false,
            source: Source::new(play),
            gate,
            volume: Gain::at(play.volume),
            nearness: Gain::at(play.nearness),
            pitch: Glide::at(play.pitch),
            pan: Glide::at(play.pan),
        }
    }

    pub(super) fn control(&mut self, control: Control, fade: Time) {
        let fade = Fade::Over(fade);
        match control {
            Control::Stop => {
                self.is_stopping = true;
                self.gate.set(0.0, fade);
            }
            Control::Pause if !self.is_stopping => {
                self.is_paused = true;
                self.gate.set(0.0, fade);
            }
            Control::Resume if !self.is_stopping && self.is_paused => {
                self.is_paused = false;
                self.gate.set(1.0, fade);
            }
            Control::Pause | Control::Resume => {}
            Control::Set(Level::Volume, volume) => self.volume.set(volume, fade),
            Control::Set(Level::Nearness, nearness) => self.nearness.set(nearness, fade),
            Control::Set(Level::Pitch, pitch) => self.pitch.set(pitch, fade),
            Control::Set(Level::Pan, pan) => self.pan.set(pan, fade),
        }
    }

    /// The gain that it has once its fades are over.
    pub(super) fn loudness(&self) -> f32 {
        self.volume.target() * self.nearness.target()
    }

    pub(super) fn has_ended(&self) -> bool {
        self.source.has_ended() || self.is_stopping && self.gate.is_shut()
    }

    /// Lets time pass while it or its bus is paused. Only its fade in waits with it.
    pub(super) fn wait(&mut self, seconds: f64) {
        if self.is_stopping || self.is_paused {
            self.gate.advance(seconds);
        }
        self.volume.advance(seconds);
        self.nearness.advance(seconds);
        self.pitch.advance(seconds);
        self.pan.advance(seconds);
    }

    pub(super) fn add_to(&mut self, block: &mut [Frame], rate: u32) {
        let (seconds, length) = (seconds_of(block, rate), block.len());
        if self.gate.is_shut() {
            return self.wait(seconds);
        }
        self.has_sounded = true;
        let gain = self.gate.advance(seconds).times(self.volume.advance(seconds)).times(self.nearness.advance(seconds));
        let pitch = self.pitch.advance(seconds);
        let pan = self.pan.advance(seconds);
        let step = f64::from(self.source.sample_rate) / f64::from(rate);
        for (index, sum) in block.iter_mut().enumerate() {
            let frame = self.source.take(step * f64::from(pitch.at(index, length)));
            *sum += (frame * gain.at(index, length)).panned(Panning(pan.at(index, length)));
        }
    }
}
