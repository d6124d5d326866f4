use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use kira::Frame;

use super::encoded::{Decoder, Encoded, Fault};
use super::sample::frame;
use crate::error::Error;
use crate::limits::SOUND_SAMPLES;
use crate::saved::AssetPath;
use crate::time::Time;

/// An effect, decoded in memory: load a WAV, OGG Vorbis, FLAC or MP3 file, or compute its samples.
///
/// It is cheap to clone. It holds at most 2²⁶ samples a channel, which is 23 minutes at 48 kHz. A long piece takes far
/// less memory as [`Music`](crate::Music).
///
/// ```
/// # use truetick_core::*;
/// let wave = (0..4800).map(|index| (index as f32 * 0.06).sin() * 0.3);
/// let beep = Sound::from_mono(48_000, wave)?;
/// assert_eq!(beep.length(), Time::from_millis(100));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Sound {
    name: Arc<str>,
    pub(super) path: AssetPath,
    sample_rate: u32,
    /// A weak handle on an `Arc<[Frame]>` would keep the memory of the samples.
    frames: Arc<Vec<Frame>>,
    /// What the file's loop points say, or else all of it.
    looped: Range<usize>,
}

impl Sound {
    /// From one channel of samples between −1 and 1, `sample_rate` of them a second (1 to 384,000). It fails for another
    /// rate, or for more samples than a sound holds.
    pub fn from_mono(sample_rate: u32, samples: impl IntoIterator<Item = f32>) -> Result<Self, Error> {
        Self::from_stereo(sample_rate, samples.into_iter().map(|sample| [sample; 2]))
    }

    /// From `[left, right]` samples. A NaN is silence. It fails as [`from_mono`](Self::from_mono) does.
    pub fn from_stereo(sample_rate: u32, samples: impl IntoIterator<Item = [f32; 2]>) -> Result<Self, Error> {
        check_rate(sample_rate).map_err(Error::invalid)?;
        let samples = samples.into_iter();
        SOUND_SAMPLES.check(samples.size_hint().0 as u64).map_err(Error::invalid)?;
        let frames: Vec<Frame> = samples.take(SOUND_SAMPLES.most as usize + 1).map(frame).collect();
        SOUND_SAMPLES.check(frames.len() as u64).map_err(Error::invalid)?;
        Ok(Self::new(sample_rate, frames))
    }

    /// From the bytes of a WAV, OGG Vorbis, FLAC or MP3 file. It fails if they are none of those, or past a limit.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_file(bytes.to_vec(), &"a sound").map_err(|fault| Error::invalid(fault.cause))
    }

    /// `subject` names the file in warnings.
    pub(crate) fn from_file(bytes: Vec<u8>, subject: &dyn fmt::Display) -> Result<Self, Fault> {
        let file = Encoded::read(bytes, subject)?;
        let too_long = |cause| Fault::in_header(format!("it has {cause}; load it as `Music`"));
        SOUND_SAMPLES.check(file.length() as u64).map_err(too_long)?;
        let mut decoder = Decoder::default();
        let mut frames = Vec::with_capacity(file.length());
        for packet in 0..file.packet_count() {
            decoder.append(&file, packet, &mut frames)?;
        }
        let looped = file.looped_samples(subject);
        let sound = Self::new(file.sample_rate(), frames);
        Ok(if looped.end <= sound.frames.len() { Self { looped, ..sound } } else { sound })
    }

    pub(super) fn new(sample_rate: u32, mut frames: Vec<Frame>) -> Self {
        frames.shrink_to_fit();
        Self {
            name: "".into(),
            path: AssetPath::default(),
            sample_rate,
            looped: 0..frames.len(),
            frames: Arc::new(frames),
        }
    }

    pub(super) fn frames(&self) -> &[Frame] {
        &self.frames
    }

    pub(super) fn looped_samples(&self) -> Range<usize> {
        self.looped.clone()
    }

    pub(super) fn is_like(&self, other: &Self) -> bool {
        (self.sample_rate, &self.looped) == (other.sample_rate, &other.looped)
            && (Arc::ptr_eq(&self.frames, &other.frames) || self.frames == other.frames)
    }

    /// The same sound, which has just been read from that file.
    pub(crate) fn with_path(self, path: AssetPath) -> Self {
        Self { path, ..self }
    }

    /// A function that gives it back for as long as something holds it.
    pub(crate) fn weak(&self) -> impl Fn() -> Option<Self> + Send + use<> {
        let (name, sample_rate, frames) = (Arc::clone(&self.name), self.sample_rate, Arc::downgrade(&self.frames));
        let looped = self.looped.clone();
        let path = self.path.clone();
        move || {
            Some(Self {
                name: Arc::clone(&name),
                path: path.clone(),
                sample_rate,
                frames: frames.upgrade()?,
                looped: looped.clone(),
            })
        }
    }

    /// The same sound, under the name that [`Headless::sounds`](crate::HeadlessOn::sounds) lists.
    #[must_use]
    pub fn with_name(self, name: impl AsRef<str>) -> Self {
        Self { name: name.as_ref().into(), ..self }
    }

    /// Its file's name without the folder, such as `jump.wav`. Empty for a sound that has no file and was given none.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Samples in a second.
    pub fn sample_rate(&self) -> u32 {
        self.sample_rate
    }

    /// How long it plays at a pitch of 1.
    pub fn length(&self) -> Time {
        time_of(self.frames.len(), self.sample_rate)
    }

    /// The part that repeats when it loops: what the file's loop points say, or else all of it.
    pub fn loop_range(&self) -> Range<Time> {
        time_of(self.looped.start, self.sample_rate)..time_of(self.looped.end, self.sample_rate)
    }

    /// Its `[left, right]` samples. A mono sound has the same on both sides.
    pub fn samples(&self) -> impl ExactSizeIterator<Item = [f32; 2]> + DoubleEndedIterator + Clone {
        self.frames.iter().map(|frame| [frame.left, frame.right])
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Sound({:?}, {} samples at {} Hz)", self.name, self.frames.len(), self.sample_rate)
    }
}

pub(super) fn check_rate(rate: u32) -> Result<(), String> {
    match rate {
        1..=384_000 => Ok(()),
        _ => Err(format!("a sample rate of {rate} Hz; it must be from 1 to 384000")),
    }
}

/// How long that many samples last.
pub(super) fn time_of(samples: usize, sample_rate: u32) -> Time {
    Time::from_units(samples as i64 * Time::UNITS_PER_SEC / i64::from(sample_rate))
}

/// The index of the sample that is nearest to `time`, or 0 if that is negative.
pub(super) fn sample_at(time: Time, sample_rate: u32) -> u64 {
    (time.as_secs_f64() * f64::from(sample_rate)).round() as u64
}
