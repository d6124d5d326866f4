use super::{Level, Sound};
use crate::time::Time;

/// Names one playing of a sound. Ids count up in the order of the calls, so a replay gets the same ones.
///
/// Once its sound has ended, an id does nothing. So does the default, which names no sound.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SoundId(u64);

impl SoundId {
    pub(crate) fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

/// A sound and how to play it, for [`Context::play`](crate::Context::play).
///
/// A value outside its range becomes the nearest one inside, and a NaN is ignored.
///
/// ```
/// # use truetick::prelude::*;
/// # fn start(ctx: &Context, theme: &Sound) {
/// let music = ctx.play(Play::new(theme).volume(0.5).looping(true).fade_in(Time::from_secs(2)));
/// ctx.stop_sound(music, Time::from_millis(500));
/// # }
/// ```
#[derive(Clone, Debug)]
#[must_use = "it is heard only when it is given to `Context::play`"]
pub struct Play {
    pub(super) sound: Sound,
    pub(super) volume: f32,
    pub(super) pitch: f32,
    pub(super) pan: f32,
    pub(super) looping: bool,
    pub(super) fade_in: Time,
}

impl Play {
    /// Once, as it was recorded.
    pub fn new(sound: &Sound) -> Self {
        Self { sound: sound.clone(), volume: 1.0, pitch: 1.0, pan: 0.0, looping: false, fade_in: Time::ZERO }
    }

    /// Multiplies its samples: from 0 to 16. Up to 0.001, which is −60 dB, it is silent.
    pub fn volume(self, volume: f32) -> Self {
        Self { volume: Level::Volume.admit(volume).unwrap_or(self.volume), ..self }
    }

    /// Its speed, from 1/16 to 16: at 2 it is an octave higher and half as long.
    pub fn pitch(self, pitch: f32) -> Self {
        Self { pitch: Level::Pitch.admit(pitch).unwrap_or(self.pitch), ..self }
    }

    /// From −1, the left speaker alone, to 1, the right one. Its power stays the same.
    pub fn pan(self, pan: f32) -> Self {
        Self { pan: Level::Pan.admit(pan).unwrap_or(self.pan), ..self }
    }

    /// Whether it repeats, with no gap, until it is stopped.
    pub fn looping(self, looping: bool) -> Self {
        Self { looping, ..self }
    }

    /// How long it takes to rise from silence.
    pub fn fade_in(self, fade_in: Time) -> Self {
        Self { fade_in: fade_in.max(Time::ZERO), ..self }
    }
}

impl From<&Sound> for Play {
    fn from(sound: &Sound) -> Self {
        Self::new(sound)
    }
}
