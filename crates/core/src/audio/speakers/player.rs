//! The mixer with its inbox. Whoever needs samples delivers the commands, so the game never waits for the device.

use std::sync::mpsc::Receiver;
use std::time::Duration;

use kira::Frame;

use crate::audio::Command;
use crate::audio::mixer::{Limiter, Mixer};
use crate::platform::Instant;

/// Until a device tells its own.
const FIRST_SAMPLE_RATE: u32 = 48_000;
/// After a longer gap the machine has slept, and the game with it.
const LONGEST_GAP: Duration = Duration::from_secs(5);

pub(super) enum Message {
    Command(Command),
    Freeze(bool),
}

/// Mixes a game's sounds for a device, which asks it for samples from any thread.
pub struct Player {
    inbox: Receiver<Message>,
    mixer: Mixer,
    limiter: Limiter,
    sample_rate: u32,
    frames: Vec<Frame>,
    last_mixed: Instant,
    has_played: bool,
}

impl Player {
    pub(super) fn new(inbox: Receiver<Message>) -> Self {
        Self {
            inbox,
            mixer: Mixer::new(FIRST_SAMPLE_RATE),
            limiter: Limiter::new(FIRST_SAMPLE_RATE),
            sample_rate: FIRST_SAMPLE_RATE,
            frames: Vec::new(),
            last_mixed: Instant::now(),
            has_played: false,
        }
    }

    /// Mixes at the device's rate from now on.
    pub fn set_sample_rate(&mut self, sample_rate: u32) {
        self.sample_rate = sample_rate;
        self.mixer.set_sample_rate(sample_rate);
        self.limiter = Limiter::new(sample_rate);
    }

    /// Whether the game has asked for a sound.
    pub fn has_played(&self) -> bool {
        self.has_played
    }

    /// Fills a device's buffer. Speakers past the first two stay silent.
    pub fn play(&mut self, interleaved: &mut [f32], channels: usize) {
        self.deliver();
        self.mix(interleaved.len() / channels);
        self.limiter.apply(&mut self.frames);
        interleaved.fill(0.0);
        for (moment, frame) in interleaved.chunks_exact_mut(channels).zip(&self.frames) {
            match moment {
                [left, right, ..] => (*left, *right) = (frame.left, frame.right),
                mono => mono.fill(frame.as_mono().left),
            }
        }
    }

    /// Mixes the time that has passed since it last mixed, and drops the samples.
    pub fn play_to_nobody(&mut self) {
        let seconds = self.last_mixed.elapsed().min(LONGEST_GAP).as_secs_f64();
        self.mix((seconds * f64::from(self.sample_rate)).round() as usize);
        self.deliver();
    }

    fn deliver(&mut self) {
        for message in self.inbox.try_iter() {
            match message {
                Message::Command(command) => {
                    self.has_played |= matches!(command, Command::Play(..));
                    self.mixer.apply(&command);
                }
                Message::Freeze(frozen) => self.mixer.set_frozen(frozen),
            }
        }
    }

    fn mix(&mut self, samples: usize) {
        self.last_mixed = Instant::now();
        self.frames.resize(samples, Frame::ZERO);
        self.mixer.render(&mut self.frames);
    }
}

impl std::fmt::Debug for Player {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Player").field("sample_rate", &self.sample_rate).finish_non_exhaustive()
    }
}
