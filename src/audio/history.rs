//! The commands of a game that has no speakers, and the samples that they would have made.

use std::collections::VecDeque;
use std::convert::Infallible;

use kira::Frame;
use kira::backend::{Backend, Renderer};

use super::sound::check_rate;
use super::voices::Voices;
use super::{Command, Play, Sound, SoundId};
use crate::error::Error;
use crate::limits::SOUND_SAMPLES;
use crate::time::Time;

/// A history keeps this many of the newest commands.
const MOST_COMMANDS: usize = 1 << 18;

/// A call to [`Context::play`](crate::Context::play), as [`Headless::sounds`](crate::Headless::sounds) lists it.
#[derive(Clone, Debug)]
pub struct PlayedSound {
    tick: u64,
    id: SoundId,
    play: Play,
}

impl PlayedSound {
    /// The index of the tick that played it; 0 for `init`.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// What `play` returned.
    pub fn id(&self) -> SoundId {
        self.id
    }

    /// The sound's [`name`](Sound::name).
    pub fn name(&self) -> &str {
        self.play.sound.name()
    }

    /// The volume that it started with.
    pub fn volume(&self) -> f32 {
        self.play.volume
    }

    /// The pitch that it started with.
    pub fn pitch(&self) -> f32 {
        self.play.pitch
    }

    /// The pan that it started with.
    pub fn pan(&self) -> f32 {
        self.play.pan
    }

    /// Whether it repeats.
    pub fn is_looping(&self) -> bool {
        self.play.looping
    }

    /// How long it took to rise from silence.
    pub fn fade_in(&self) -> Time {
        self.play.fade_in
    }
}

#[derive(Default)]
pub(crate) struct History {
    /// Each command, after its tick's index and start.
    entries: VecDeque<(u64, Time, Command)>,
    has_forgotten: bool,
}

impl History {
    pub(crate) fn note(&mut self, tick: u64, time: Time, command: Command) {
        if self.entries.len() == MOST_COMMANDS {
            self.has_forgotten = self.entries.pop_front().is_some();
        }
        self.entries.push_back((tick, time, command));
    }

    pub(crate) fn played(&self) -> impl Iterator<Item = PlayedSound> {
        self.entries.iter().filter_map(|&(tick, _, ref command)| match *command {
            Command::Play(id, ref play) => Some(PlayedSound { tick, id, play: play.clone() }),
            _ => None,
        })
    }

    /// What is heard from time zero to `end`.
    pub(crate) fn mix(&self, sample_rate: u32, end: Time) -> Result<Sound, Error> {
        let refuse = |cause| Error::invalid(format!("cannot mix the game's sound: {cause}"));
        let sample_at = |time: Time| {
            (i128::from(time.as_units()) * i128::from(sample_rate) / i128::from(Time::UNITS_PER_SEC)) as u64
        };
        check_rate(sample_rate).and_then(|()| SOUND_SAMPLES.check(sample_at(end))).map_err(refuse)?;
        if self.has_forgotten {
            return Err(refuse(format!("it gave more than the {MOST_COMMANDS} sound commands that are kept")));
        }
        let mut voices = Voices::<Offline>::open(sample_rate).map_err(refuse)?;
        let mut frames = Vec::with_capacity(sample_at(end) as usize);
        for (_, time, command) in &self.entries {
            voices.manager.backend_mut().render(&mut frames, sample_at(*time) as usize);
            voices.tidy();
            voices.obey(command);
        }
        voices.manager.backend_mut().render(&mut frames, sample_at(end) as usize);
        Ok(Sound::new(sample_rate, frames))
    }
}

/// A backend with no device. Unlike kira's mock, it hands its samples over.
pub(super) struct Offline(Option<Renderer>);

impl Offline {
    /// Takes up the commands so far, and mixes until `frames` has that length.
    pub(super) fn render(&mut self, frames: &mut Vec<Frame>, length: usize) {
        let Some(renderer) = &mut self.0 else { return };
        renderer.on_start_processing();
        while frames.len() < length {
            let block = &mut [[0.0; 2]; 1024][..(length - frames.len()).min(1024)];
            renderer.process(block.as_flattened_mut(), 2);
            frames.extend(block.iter().map(|&[left, right]| Frame::new(left, right)));
            renderer.on_start_processing();
        }
    }
}

impl Backend for Offline {
    /// The sample rate.
    type Settings = u32;
    type Error = Infallible;

    fn setup(sample_rate: u32, _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), sample_rate))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}
