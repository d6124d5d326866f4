//! Carries commands out, and makes the samples that are heard. It is told the game time of both, and knows no device.
//!
//! A `Voice` plays into its bus's `Strip`, which is a low-pass filter, reverb and a `Fader`. The strips add up into one
//! more fader. Whoever takes the samples puts them through a `Limiter`.

mod effects;
mod fader;
mod glide;
mod limiter;
mod source;
mod strands;
mod voice;

use std::collections::BTreeMap;

use effects::{LowPass, Reverb};
use fader::Fader;
use kira::Frame;
use voice::Voice;

use super::scene::MOST_CUES;
use super::{Bus, Command, Control, Course, Play, Setting, SoundId};
use crate::time::Time;

pub(super) use limiter::Limiter;

/// How many sounds can play once at the same time. As many again can loop, so effects never keep music out.
const MOST: usize = 128;
/// Leaves room for those that are fading out.
const CAPACITY: usize = 4 * MOST;
/// How many pieces of music can play, with those that are fading out. Each has a decoder of up to 2 MB.
const MOST_MUSIC: usize = 32;
/// The most samples that are mixed in one step. Within it, every fade is a straight line.
const BLOCK: usize = 128;

pub(super) struct Mixer {
    sample_rate: u32,
    /// Oldest first. An id can come again, if the tick that gave it is run again; then the newest has it.
    voices: Vec<Voice>,
    /// Those that the game keeps time by, until they start. They count toward no limit.
    scheduled: Vec<Voice>,
    strips: BTreeMap<Bus, Strip>,
    master: Fader,
    is_frozen: bool,
}

/// How fast game time goes by, against the samples.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    /// Game time to a second of real time. Only the voices that the game keeps time by follow it.
    pub(super) speed: f64,
    /// Real time to a second of the device's. All voices follow it.
    pub(super) trim: f64,
    /// The game has come to this time, and a hitch cannot lead back before it.
    pub(super) settled: f64,
}

impl Pace {
    pub(super) const OFFLINE: Self = Self { speed: 1.0, trim: 1.0, settled: f64::INFINITY };
}

/// The time that one block takes. Game times are in `Time`'s units.
struct Span {
    start: f64,
    end: f64,
    samples: usize,
    sample_rate: u32,
    seconds: f64,
    /// The units of real time in one sample.
    real_step: f64,
}

#[derive(Default)]
struct Strip {
    low_pass: LowPass,
    reverb: Reverb,
    fader: Fader,
    is_paused: bool,
}

impl Mixer {
    pub(super) fn new(sample_rate: u32) -> Self {
        let (voices, scheduled, strips, master) = Default::default();
        Self { sample_rate, voices, scheduled, strips, master, is_frozen: false }
    }

    /// A command that repeats the last one changes nothing, so a game can give it in every tick.
    pub(super) fn apply(&mut self, command: &Command, time: Time) {
        match *command {
            Command::Play(id, ref play) => self.play(id, play, time),
            Command::Control(id, ref control, fade) => {
                if let Some(voice) = self.all_voices().rfind(|voice| voice.id == id) {
                    voice.control(control, fade, time);
                }
            }
            Command::StopAll(fade) => self.all_voices().for_each(|voice| voice.control(&Control::Stop, fade, time)),
            Command::Set(setting, value, fade) => self.set(setting, value, fade, time),
            Command::Rename(ref renamings) => {
                for voice in self.all_voices() {
                    let renaming = renamings.iter().find(|renaming| renaming.from == voice.id);
                    voice.id = renaming.map_or(voice.id, |renaming| renaming.to);
                }
            }
        }
    }

    /// The units of game time in one sample.
    pub(super) fn step(&self, pace: Pace) -> f64 {
        Time::UNITS_PER_SEC as f64 / f64::from(self.sample_rate) * pace.trim * pace.speed
    }

    /// Replaces the start of `out` with the samples from the game time `now` on, and tells how many that was.
    pub(super) fn render(&mut self, out: &mut [Frame], now: f64, pace: Pace) -> usize {
        let step = self.step(pace);
        let samples = self.start_scheduled(now, step).min(out.len()).min(BLOCK);
        let (block, sample_rate) = (&mut out[..samples], self.sample_rate);
        let (end, seconds) = (now + step * samples as f64, seconds_of(block, sample_rate));
        let span =
            Span { start: now, end, samples, sample_rate, seconds, real_step: self.step(Pace { speed: 1.0, ..pace }) };
        block.fill(Frame::ZERO);
        if self.master.is_held() {
            self.voices.iter_mut().for_each(|voice| voice.wait(seconds));
            self.strips.values_mut().for_each(|strip| strip.wait(seconds));
            self.master.wait(seconds);
        } else {
            for (bus, strip) in &mut self.strips {
                strip.add_to(block, self.voices.iter_mut().filter(|voice| voice.bus == *bus), &span);
            }
            self.master.apply(block, sample_rate);
        }
        self.scheduled.iter_mut().for_each(|voice| voice.wait(seconds));
        let settled = pace.settled.min(end);
        self.voices.retain(|voice| !voice.has_ended(settled));
        self.scheduled.retain(|voice| !voice.has_ended(settled));
        samples
    }

    fn all_voices(&mut self) -> impl DoubleEndedIterator<Item = &mut Voice> {
        self.voices.iter_mut().chain(&mut self.scheduled)
    }

    /// Starts those whose time falls in the next sample, and tells how many samples there are until another's does.
    fn start_scheduled(&mut self, now: f64, step: f64) -> usize {
        let wait = |voice: &Voice| samples_in(voice.wait_after(now), step);
        let due: Vec<Voice> = self.scheduled.extract_if(.., |voice| wait(voice) == 0).collect();
        for voice in due {
            self.admit(voice);
        }
        self.scheduled.iter().map(wait).min().unwrap_or(usize::MAX)
    }

    fn play(&mut self, id: SoundId, play: &Play, time: Time) {
        if play.audio.length() == 0 {
            return;
        }
        let mut new = Voice::new(id, play, Course::new(play, time, self.strip(play.bus).is_paused));
        new.set_frozen(self.is_frozen);
        if !play.is_timed {
            self.admit(new);
        } else if self.scheduled.len() < MOST_CUES {
            self.scheduled.push(new);
        }
    }

    /// Makes room for a voice, unless it is the one to give way.
    fn admit(&mut self, new: Voice) {
        let is_alike = |voice: &Voice| voice.is_looping == new.is_looping && !voice.is_stopping && !voice.is_spent();
        if self.voices.iter().filter(|voice| is_alike(voice)).count() >= MOST {
            // An effect never takes the place of music.
            let Some(index) = self.quietest(&new, |voice| is_alike(voice) && !voice.is_music) else { return };
            if self.voices[index].has_sounded {
                self.voices[index].control(&Control::Stop, Time::ZERO, Time::ZERO);
            } else {
                self.voices.remove(index);
            }
        }
        if new.is_music && self.voices.iter().filter(|voice| voice.is_music).count() >= MOST_MUSIC {
            // One that is fading out makes room, or else quick cross-fades would end in silence.
            let fading = self.voices.iter().position(|voice| voice.is_music && voice.is_stopping);
            let Some(index) = fading.or_else(|| self.quietest(&new, |voice| voice.is_music)) else { return };
            self.voices.remove(index);
        }
        if self.voices.len() >= CAPACITY
            && let Some(oldest) = self.voices.iter().position(|voice| voice.is_stopping)
        {
            self.voices.remove(oldest);
        }
        self.voices.push(new);
    }

    /// The index of the quietest rival, or of the oldest such. It is `None` if `new` is quieter than all.
    fn quietest(&self, new: &Voice, is_rival: impl Fn(&Voice) -> bool) -> Option<usize> {
        let loudness = |voice: &Voice| voice.loudness() * self.strips[&voice.bus].fader.volume();
        let rivals = self.voices.iter().enumerate().filter(|(_, voice)| is_rival(voice));
        let (index, quietest) = rivals.min_by(|(_, one), (_, other)| loudness(one).total_cmp(&loudness(other)))?;
        let has_priority = new.is_music && !quietest.is_music;
        (has_priority || loudness(quietest) <= loudness(new)).then_some(index)
    }

    fn set(&mut self, setting: Setting, value: f32, fade: Time, time: Time) {
        match setting {
            Setting::MasterVolume => self.master.set_volume(value, fade),
            Setting::Volume(bus) => self.strip(bus).fader.set_volume(value, fade),
            Setting::Pause(bus) => {
                let is_paused = value > 0.0;
                let strip = self.strip(bus);
                strip.is_paused = is_paused;
                strip.fader.set_paused(is_paused, fade);
                for voice in self.all_voices().filter(|voice| voice.bus == bus) {
                    voice.set_bus_paused(is_paused, time);
                }
            }
            Setting::Cutoff(bus) => {
                let strip = self.strip(bus);
                strip.low_pass.set_cutoff(value, strip.fader.fade(fade));
            }
            Setting::Reverb(bus) => {
                let strip = self.strip(bus);
                strip.reverb.set_amount(value, strip.fader.fade(fade));
            }
        }
    }

    fn strip(&mut self, bus: Bus) -> &mut Strip {
        self.strips.entry(bus).or_default()
    }
}

/// What only the speakers ask for.
impl Mixer {
    /// Holds every sound where it is, apart from the game's own pauses.
    pub(super) fn set_frozen(&mut self, frozen: bool) {
        if std::mem::replace(&mut self.is_frozen, frozen) != frozen {
            self.master.set_paused(frozen, Time::ZERO);
            self.all_voices().for_each(|voice| voice.set_frozen(frozen));
        }
    }

    /// Every sound goes on from where it is.
    pub(super) fn set_sample_rate(&mut self, sample_rate: u32) {
        self.sample_rate = sample_rate;
        self.strips.values_mut().for_each(|strip| strip.reverb.forget());
    }
}

impl Strip {
    fn add_to<'a>(&mut self, out: &mut [Frame], voices: impl Iterator<Item = &'a mut Voice>, span: &Span) {
        let (rate, seconds) = (span.sample_rate, span.seconds);
        if self.fader.is_held() {
            voices.for_each(|voice| voice.wait(seconds));
            return self.wait(seconds);
        }
        let block = &mut [Frame::ZERO; BLOCK][..out.len()];
        voices.for_each(|voice| voice.add_to(block, span));
        self.low_pass.apply(block, rate);
        self.reverb.apply(block, rate);
        self.fader.apply(block, rate);
        out.iter_mut().zip(block).for_each(|(sum, frame)| *sum += *frame);
    }

    /// Lets time pass while it is held.
    fn wait(&mut self, seconds: f64) {
        self.low_pass.wait(seconds);
        self.reverb.wait(seconds);
        self.fader.wait(seconds);
    }
}

/// How many whole samples of `step` units pass before a moment that is `wait` units away.
pub(super) fn samples_in(wait: f64, step: f64) -> usize {
    // A sum of many steps can come out a hair above the time that it stands for.
    if wait <= 0.0 { 0 } else { (wait / step + 1e-3) as usize }
}

fn seconds_of(block: &[Frame], rate: u32) -> f64 {
    block.len() as f64 / f64::from(rate)
}

/// Whether all of it is below −120 dB.
fn is_silent(block: &[Frame]) -> bool {
    block.iter().all(|frame| frame.left.abs().max(frame.right.abs()) < 1e-6)
}
