//! The commands of a game that has no speakers, and the samples that they would have made.

use std::collections::VecDeque;

use super::sound::check_rate;
use super::{Bus, Command, Mixdown, Play, Sound, SoundId};
use crate::error::Error;
use crate::limits::SOUND_SAMPLES;
use crate::time::Time;

/// A history keeps this many of the newest commands.
const MOST_COMMANDS: usize = 1 << 18;

/// A call to [`Context::play`](crate::Context::play), as [`Headless::sounds`](crate::HeadlessOn::sounds) lists it.
///
/// ```
/// # use truetick_core::*;
/// fn has_jumped<A: App>(game: &Headless<A>) -> bool {
///     game.sounds().iter().any(|sound| sound.name() == "jump.wav")
/// }
/// ```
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

    /// The [`name`](Sound::name) of the sound or the music.
    pub fn name(&self) -> &str {
        self.play.audio.name()
    }

    /// The bus that it plays on.
    pub fn bus(&self) -> Bus {
        self.play.bus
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

    /// The game time at which it was to start, if it was [scheduled](Play::when).
    pub fn when(&self) -> Option<Time> {
        self.play.when
    }

    /// How far into the sound it started.
    pub fn skip(&self) -> Time {
        self.play.skip
    }

    /// How long it took to rise from silence.
    pub fn fade_in(&self) -> Time {
        self.play.fade_in
    }
}

#[derive(Default)]
pub(crate) struct History {
    /// Those from `count` on belong to ticks that were taken back, to which a replay can return.
    entries: VecDeque<Entry>,
    count: usize,
    /// How many came before the first.
    forgotten: u64,
}

struct Entry {
    tick: u64,
    /// The tick's start.
    time: Time,
    command: Command,
}

impl History {
    pub(crate) fn note(&mut self, tick: u64, time: Time, command: Command) {
        if self.count == MOST_COMMANDS {
            self.entries.pop_front();
            self.count -= 1;
            self.forgotten += 1;
        }
        let entry = Entry { tick, time, command };
        match self.entries.get_mut(self.count) {
            Some(undone) => *undone = entry,
            None => self.entries.push_back(entry),
        }
        self.count += 1;
    }

    /// How many commands the game has given.
    pub(crate) fn position(&self) -> u64 {
        self.forgotten + self.count as u64
    }

    pub(crate) fn go_to(&mut self, position: u64) {
        match position.checked_sub(self.forgotten).filter(|&count| count <= self.entries.len() as u64) {
            Some(count) => self.count = count as usize,
            None => *self = Self { forgotten: position, ..Self::default() },
        }
    }

    pub(crate) fn played(&self) -> impl Iterator<Item = PlayedSound> {
        self.entries.range(..self.count).filter_map(|entry| match entry.command {
            Command::Play(id, ref play) => Some(PlayedSound { tick: entry.tick, id, play: play.clone() }),
            _ => None,
        })
    }

    /// What is heard from time zero to `end`. A command whose time has stepped back follows the one before it at once.
    pub(crate) fn mix(&self, sample_rate: u32, end: Time) -> Result<Sound, Error> {
        let refuse = |cause| Error::invalid(format!("cannot mix the game's sound: {cause}"));
        let sample_at = |time: Time| {
            (i128::from(time.as_units()) * i128::from(sample_rate) / i128::from(Time::UNITS_PER_SEC)) as u64
        };
        check_rate(sample_rate).and_then(|()| SOUND_SAMPLES.check(sample_at(end))).map_err(refuse)?;
        if self.forgotten > 0 {
            return Err(refuse(format!("it gave more than the {MOST_COMMANDS} sound commands that are kept")));
        }
        let mut mixdown = Mixdown::new(sample_rate);
        for Entry { time, command, .. } in self.entries.range(..self.count) {
            mixdown.push(*time, command.clone());
        }
        let mut frames = Vec::with_capacity(sample_at(end) as usize + sample_rate as usize / 100 + 1);
        mixdown.render(sample_at(end) as usize, &mut frames);
        mixdown.finish(&mut frames);
        Ok(Sound::new(sample_rate, frames))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_whose_time_has_stepped_back_follows_the_one_before_it() {
        let hum = Play::new(&Sound::from_mono(1000, [0.25]).unwrap()).looping(true);
        let mut history = History::default();
        for millis in [20, 10, 500] {
            history.note(0, Time::from_millis(millis), Command::Play(SoundId::default(), hum.clone()));
        }
        let heard: Vec<f32> =
            history.mix(1000, Time::from_millis(30)).unwrap().samples().map(|[left, _]| left).collect();
        assert_eq!(heard, [&[0.0; 20][..], &[0.5; 10]].concat());
    }
}
