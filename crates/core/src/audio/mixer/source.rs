//! A voice's way through its samples: round the loop, and at any speed.

use std::ops::Range;

use kira::{Frame, interpolate_frame};

use crate::audio::Music;
use crate::audio::encoded::Decoder;
use crate::audio::play::Audio;
use crate::time::Time;

/// How many samples of music are decoded at a time, at least. A loop that is shorter is not decoded again and again.
const READ_AHEAD: usize = 4096;

pub(super) struct Source {
    pub(super) units_per_sample: f64,
    /// How many samples lie before the one that is heard, counting on through the loop.
    played: u64,
    audio: Audio,
    decoded: Decoded,
    /// Of the next sample to enter the window.
    position: usize,
    /// Where it ends, or goes back to `loop_start`.
    end: usize,
    loop_start: Option<usize>,
    /// What is heard lies `fraction` of the way from the second of these to the third.
    window: [Frame; 4],
    fraction: f64,
    /// How many of the window's samples lie past the end.
    overrun: usize,
}

impl Source {
    /// `start` is how far into the sound it is, in `Time`'s units.
    pub(super) fn new(audio: &Audio, is_looping: bool, start: f64) -> Self {
        let span = if is_looping { audio.looped_samples() } else { 0..audio.length() };
        let units_per_sample = Time::UNITS_PER_SEC as f64 / f64::from(audio.sample_rate());
        // What is meant to be a whole sample can come out a hair below it.
        let samples = start / units_per_sample + 1e-6;
        let played = samples as u64;
        let position = if is_looping { wrapped(played, &span) } else { played.min(span.end as u64) as usize };
        let mut source = Self {
            units_per_sample,
            played,
            audio: audio.clone(),
            decoded: Decoded::default(),
            position,
            end: span.end,
            loop_start: is_looping.then_some(span.start),
            window: [Frame::ZERO; 4],
            fraction: (samples.fract() - 1e-6).max(0.0),
            overrun: 0,
        };
        (0..3).for_each(|_| source.slide());
        source
    }

    /// How far into the sound it is, as `start` was.
    pub(super) fn place(&self) -> f64 {
        (self.played as f64 + self.fraction) * self.units_per_sample
    }

    pub(super) fn has_ended(&self) -> bool {
        self.overrun >= self.window.len()
    }

    /// Gives what is heard now, and moves on by `step` samples.
    #[inline]
    pub(super) fn take(&mut self, step: f64) -> Frame {
        let [before, from, to, after] = self.window;
        let frame = interpolate_frame(before, from, to, after, self.fraction as f32);
        self.fraction += step;
        while self.fraction >= 1.0 {
            self.fraction -= 1.0;
            self.played += 1;
            self.slide();
        }
        frame
    }

    #[inline]
    fn slide(&mut self) {
        let [_, before, from, to] = self.window;
        self.window = [before, from, to, self.next_sample()];
    }

    #[inline]
    fn next_sample(&mut self) -> Frame {
        if self.position == self.end {
            let Some(loop_start) = self.loop_start else {
                self.overrun = self.overrun.saturating_add(1);
                return Frame::ZERO;
            };
            self.position = loop_start;
        }
        let frame = match &self.audio {
            Audio::Sound(sound) => sound.frames()[self.position],
            Audio::Music(music) => self.decoded.sample(music, self.position),
        };
        self.position += 1;
        frame
    }
}

/// Where it is after that many samples, if it goes round `looped`.
fn wrapped(played: u64, looped: &Range<usize>) -> usize {
    match played.checked_sub(looped.start as u64) {
        Some(in_loop) => looped.start + (in_loop % looped.len() as u64) as usize,
        None => played as usize,
    }
}

/// The samples of music around the place where it plays.
#[derive(Default)]
struct Decoded {
    decoder: Decoder,
    start: usize,
    frames: Vec<Frame>,
    has_warned: bool,
}

impl Decoded {
    #[inline]
    fn sample(&mut self, music: &Music, position: usize) -> Frame {
        if position < self.start || position >= self.start + self.frames.len() {
            self.refill(music, position);
        }
        self.frames[position - self.start]
    }

    #[cold]
    fn refill(&mut self, music: &Music, position: usize) {
        let file = music.file();
        let first = file.packet_at(position);
        let last = file.packet_at((position + READ_AHEAD).min(file.length() - 1));
        self.start = file.samples_of(first).start;
        self.frames.clear();
        for packet in first..=last {
            if let Err(fault) = self.decoder.append(file, packet, &mut self.frames)
                && !std::mem::replace(&mut self.has_warned, true)
            {
                log::warn!("{music:?} has a gap at {}: {}", fault.place, fault.cause);
            }
        }
    }
}
