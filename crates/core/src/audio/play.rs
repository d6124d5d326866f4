use std::ops::Range;

use super::sound::time_of;
use super::{Bus, Level, Music, Sound};
use crate::time::Time;

/// Names one playing of a sound. Ids count up in the order of the calls, so a replay gets the same ones.
///
/// Once its sound has ended, an id does nothing. So does the default, which names no sound.
///
/// ```
/// # use truetick_core::*;
/// fn run_engine(ctx: &Context, hum: &Sound) {
///     let engine: SoundId = ctx.play(Play::new(hum).looping(true));
///     ctx.set_sound_pitch(engine, 2.0, Time::from_secs(3));
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SoundId(pub(super) u64);

impl SoundId {
    pub(crate) fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

/// A sound or a piece of music, and how to play it, for [`Context::play`](crate::Context::play).
///
/// A value outside its range becomes the nearest one inside, and a NaN is ignored.
///
/// ```
/// # use truetick_core as truetick;
/// # use truetick::prelude::*;
/// # fn start(ctx: &Context, rain: &Sound) {
/// let id = ctx.play(Play::new(rain).volume(0.5).looping(true).fade_in(Time::from_secs(2)));
/// ctx.stop_sound(id, Time::from_millis(500));
/// # }
/// ```
#[derive(Clone, Debug)]
#[must_use = "it is heard only when it is given to `Context::play`"]
pub struct Play {
    pub(super) audio: Audio,
    pub(super) bus: Bus,
    pub(super) volume: f32,
    pub(super) pitch: f32,
    pub(super) pan: f32,
    pub(super) nearness: f32,
    pub(crate) looping: bool,
    pub(super) fade_in: Time,
    pub(super) when: Option<Time>,
    pub(super) skip: Time,
    /// The game keeps time by it.
    pub(super) is_timed: bool,
    pub(super) max_voices: usize,
}

impl Play {
    /// Once, as it was recorded, on [`Bus::SOUNDS`].
    pub fn new(sound: &Sound) -> Self {
        Self::of(Audio::Sound(sound.clone()), Bus::SOUNDS)
    }

    /// From its start and then round its [loop](Music::loop_range), on [`Bus::MUSIC`].
    pub fn music(music: &Music) -> Self {
        Self::of(Audio::Music(music.clone()), Bus::MUSIC).looping(true)
    }

    fn of(audio: Audio, bus: Bus) -> Self {
        Self {
            audio,
            bus,
            volume: 1.0,
            pitch: 1.0,
            pan: 0.0,
            nearness: 1.0,
            looping: false,
            fade_in: Time::ZERO,
            when: None,
            skip: Time::ZERO,
            is_timed: false,
            max_voices: usize::MAX,
        }
    }

    /// The bus that it plays on.
    pub fn bus(self, bus: Bus) -> Self {
        Self { bus, ..self }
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

    /// Starts it at that game time, to the sample. If that is past, it starts that much further in.
    ///
    /// The game then keeps time by it: after a hitch, it goes back to its place.
    pub fn when(self, game_time: Time) -> Self {
        Self { when: Some(game_time), is_timed: true, ..self }
    }

    /// Starts that far into the sound. Past the end of a loop, it counts on round the loop.
    pub fn skip(self, skip: Time) -> Self {
        Self { skip: skip.max(Time::ZERO), ..self }
    }

    /// Lets no more than that many playings of this sound be heard at once: the oldest are stopped to make room for this one.
    pub fn max_voices(self, max_voices: usize) -> Self {
        Self { max_voices: max_voices.max(1), ..self }
    }

    /// `nearness` is what its distance leaves of its volume.
    pub(crate) fn placed(self, pan: f32, nearness: f32) -> Self {
        let nearness = Level::Nearness.admit(nearness).unwrap_or(self.nearness);
        Self { nearness, ..self.pan(pan) }
    }

    pub(super) fn level(&self, level: Level) -> f32 {
        match level {
            Level::Volume => self.volume,
            Level::Pitch => self.pitch,
            Level::Pan => self.pan,
            Level::Nearness => self.nearness,
        }
    }

    pub(super) fn set_level(&mut self, level: Level, value: f32) {
        match level {
            Level::Volume => self.volume = value,
            Level::Pitch => self.pitch = value,
            Level::Pan => self.pan = value,
            Level::Nearness => self.nearness = value,
        }
    }

    /// Whether both play the same samples on the same bus, and both loop or neither does.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.bus == other.bus && self.looping == other.looping && self.audio.is_like(&other.audio)
    }

    /// The position at which it ends, unless it loops.
    pub(super) fn end(&self) -> Option<Time> {
        (!self.looping || self.audio.length() == 0).then(|| time_of(self.audio.length(), self.audio.sample_rate()))
    }

    /// Where in its samples it is at a `position` that has counted on through its loop.
    pub(super) fn wrapped(&self, position: Time) -> Time {
        if self.end().is_some() {
            return position;
        }
        // A sample need not be a whole number of units, so this counts in their product.
        let (looped, rate) = (self.audio.looped_samples(), i128::from(self.audio.sample_rate()));
        let [start, end] = [looped.start, looped.end].map(|sample| sample as i128 * i128::from(Time::UNITS_PER_SEC));
        let scaled = i128::from(position.as_units()) * rate;
        if scaled < end {
            position
        } else {
            Time::from_units(((start + (scaled - start) % (end - start)) / rate) as i64)
        }
    }
}

impl From<&Sound> for Play {
    fn from(sound: &Sound) -> Self {
        Self::new(sound)
    }
}

impl From<&Music> for Play {
    fn from(music: &Music) -> Self {
        Self::music(music)
    }
}

/// What is played. Lengths are in samples.
#[derive(Clone, Debug)]
pub(super) enum Audio {
    Sound(Sound),
    Music(Music),
}

impl Audio {
    pub(super) fn is_music(&self) -> bool {
        matches!(self, Self::Music(_))
    }

    pub(super) fn name(&self) -> &str {
        match self {
            Self::Sound(sound) => sound.name(),
            Self::Music(music) => music.name(),
        }
    }

    pub(super) fn sample_rate(&self) -> u32 {
        match self {
            Self::Sound(sound) => sound.sample_rate(),
            Self::Music(music) => music.sample_rate(),
        }
    }

    pub(super) fn length(&self) -> usize {
        match self {
            Self::Sound(sound) => sound.frames().len(),
            Self::Music(music) => music.file().length(),
        }
    }

    pub(super) fn looped_samples(&self) -> Range<usize> {
        match self {
            Self::Sound(sound) => sound.looped_samples(),
            Self::Music(music) => music.looped_samples(),
        }
    }

    pub(super) fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Sound(sound), Self::Sound(other)) => sound.is_like(other),
            (Self::Music(music), Self::Music(other)) => music.is_like(other),
            _ => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hum(level: f32) -> Play {
        Play::new(&Sound::from_mono(1000, [level; 500]).unwrap())
    }

    #[test]
    fn plays_are_alike_by_their_samples_bus_and_looping() {
        let tones = || Play::music(&Music::from_bytes(test_support::sounds::OGG).unwrap());
        assert!(hum(0.5).is_like(&hum(0.5).volume(0.1).pitch(2.0)) && tones().is_like(&tones()));
        for other in [hum(0.25), hum(0.5).bus(Bus::MUSIC), hum(0.5).looping(true), tones()] {
            assert!(!hum(0.5).is_like(&other), "{other:?}");
        }
    }
}
