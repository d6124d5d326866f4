//! What logic can tell the output.

use super::{Play, SoundId};
use crate::time::Time;

/// Each `Time` is a fade.
#[derive(Clone)]
pub(crate) enum Command {
    Play(SoundId, Play),
    Control(SoundId, Control, Time),
    StopAll(Time),
    MasterVolume(f32, Time),
}

#[derive(Clone, Copy)]
pub(crate) enum Control {
    Stop,
    Pause,
    Resume,
    Set(Level, f32),
}

#[derive(Clone, Copy)]
pub(crate) enum Level {
    Volume,
    Pitch,
    Pan,
}

impl Level {
    /// The nearest value that this level can have. A NaN has none.
    pub(crate) fn admit(self, value: f32) -> Option<f32> {
        let (least, most) = match self {
            Self::Volume => (0.0, 16.0),
            Self::Pitch => (1.0 / 16.0, 16.0),
            Self::Pan => (-1.0, 1.0),
        };
        (!value.is_nan()).then(|| value.clamp(least, most))
    }
}
