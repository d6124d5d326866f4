//! What logic can tell the output.

use super::level::clamp;
use super::{Bus, Course, Level, Play, SoundId};
use crate::time::Time;

/// In hertz. At this cut-off the filter is off.
pub(super) const HIGHEST_CUTOFF: f32 = 20_000.0;

/// Each `Time` is a fade. The game time of a command goes beside it.
#[derive(Clone)]
pub(crate) enum Command {
    Play(SoundId, Play),
    Control(SoundId, Control, Time),
    StopAll(Time),
    Set(Setting, f32, Time),
    /// All at once, after a rollback.
    Rename(Vec<Renaming>),
}

#[derive(Clone, Copy)]
pub(crate) struct Renaming {
    pub(super) from: SoundId,
    pub(super) to: SoundId,
}

#[derive(Clone, Copy)]
pub(crate) enum Control {
    Stop,
    Pause,
    Resume,
    Set(Level, f32),
    /// To that far into the sound.
    Seek(Time),
    /// The game keeps time by it from now on.
    KeepTime,
    /// The game has jumped, and this is where the sound is in the ticks that it has come to.
    Follow(Course),
}

impl Control {
    pub(super) fn steer(&self, course: &mut Course, fade: Time, now: Time) {
        match *self {
            Self::Pause => course.set_paused(true, now),
            Self::Resume => course.set_paused(false, now),
            Self::Set(Level::Pitch, pitch) => course.set_pitch(pitch, fade, now),
            Self::Seek(position) => course.seek(position, now),
            Self::Follow(other) => *course = other,
            Self::Stop | Self::Set(..) | Self::KeepTime => {}
        }
    }
}

/// A value that outlasts every sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Setting {
    MasterVolume,
    Volume(Bus),
    /// 1 if it is paused, and else 0.
    Pause(Bus),
    Cutoff(Bus),
    Reverb(Bus),
}

impl Setting {
    /// Its value until it is set.
    pub(super) fn initial(self) -> f32 {
        match self {
            Self::MasterVolume | Self::Volume(_) => 1.0,
            Self::Pause(_) | Self::Reverb(_) => 0.0,
            Self::Cutoff(_) => HIGHEST_CUTOFF,
        }
    }

    /// The nearest value that this setting can have. A NaN has none.
    pub(crate) fn admit(self, value: f32) -> Option<f32> {
        match self {
            Self::MasterVolume | Self::Volume(_) => Level::Volume.admit(value),
            Self::Pause(_) | Self::Reverb(_) => clamp(value, 0.0, 1.0),
            Self::Cutoff(_) => clamp(value, 20.0, HIGHEST_CUTOFF),
        }
    }
}
