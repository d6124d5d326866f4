//! Carries commands out, and makes the samples that are heard. It knows no clock and no device.
//!
//! A `Voice` plays into its bus's `Strip`, which is a low-pass filter, reverb and a `Fader`. The strips add up into one
//! more fader. Whoever takes the samples puts them through a `Limiter`.

mod effects;
mod fader;
mod glide;
mod limiter;
mod source;
mod voice;

use std::collections::BTreeMap;

use kira::Frame;

use super::{Bus, Command, Control, Play, Setting, SoundId};
use crate::time::Time;
use effects::{LowPass, Reverb};
use fader::Fader;
pub(super) use limiter::Limiter;
use voice::Voice;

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
    strips: BTreeMap<Bus, Strip>,
    master: Fader,
}

#[derive(Default)]
struct Strip {
    low_pass: LowPass,
    reverb: Reverb,
    fader: Fader,
}

impl Mixer {
    pub(super) fn new(sample_rate: u32) -> Self {
        Self { sample_rate, voices: Vec::new(), strips: BTreeMap::new(), master: Fader::default() }
    }

    /// A command that repeats the last one changes nothing, so a game can give it in every tick.
    pub(super) fn apply(&mut self, command: &Command) {
        match *command {
            Command::Play(id, ref play) => self.play(id, play),
            Command::Control(id, control, fade) => {
                if let Some(voice) = self.voices.iter_mut().rfind(|voice| voice.id == id) {
                    voice.control(control, fade);
                }
            }
            Command::StopAll(fade) => self.voices.iter_mut().for_each(|voice| voice.control(Control::Stop, fade)),
            Command::Set(setting, value, fade) => self.set(setting, value, fade),
            Command::Rename(ref renamings) => {
                for voice in &mut self.voices {
                    let renaming = renamings.iter().find(|renaming| renaming.from == voice.id);
                    voice.id = renaming.map_or(voice.id, |renaming| renaming.to);
                }
            }
        }
    }

    /// Replaces `out` with the samples that come next.
    pub(super) fn render(&mut self, out: &mut [Frame]) {
        for block in out.chunks_mut(BLOCK) {
            block.fill(Frame::ZERO);
            if self.master.is_held() {
                let seconds = seconds_of(block, self.sample_rate);
                for voice in &mut self.voices {
                    voice.wait(seconds);
                }
                self.strips.values_mut().for_each(|strip| strip.wait(seconds));
                self.master.wait(seconds);
            } else {
                self.render_block(block);
            }
            self.voices.retain(|voice| !voice.has_ended());
        }
    }

    fn render_block(&mut self, out: &mut [Frame]) {
        let rate = self.sample_rate;
        for (bus, strip) in &mut self.strips {
            let voices = self.voices.iter_mut().filter(|voice| voice.bus == *bus);
            strip.add_to(out, voices, rate);
        }
        self.master.apply(out, rate);
    }

    fn play(&mut self, id: SoundId, play: &Play) {
        if play.audio.length() == 0 {
            return;
        }
        let new = Voice::new(id, play);
        self.strips.entry(play.bus).or_default();
        let is_alike = |voice: &Voice| voice.is_looping == new.is_looping && !voice.is_stopping;
        if self.voices.iter().filter(|voice| is_alike(voice)).count() >= MOST {
            // An effect never takes the place of music.
            let Some(index) = self.quietest(&new, |voice| is_alike(voice) && !voice.is_music) else { return };
            if self.voices[index].has_sounded {
                self.voices[index].control(Control::Stop, Time::ZERO);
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

    fn set(&mut self, setting: Setting, value: f32, fade: Time) {
        match setting {
            Setting::MasterVolume => self.master.set_volume(value, fade),
            Setting::Volume(bus) => self.strip(bus).fader.set_volume(value, fade),
            Setting::Pause(bus) => self.strip(bus).fader.set_paused(value > 0.0, fade),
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
        self.master.set_paused(frozen, Time::ZERO);
    }

    /// Every sound goes on from where it is.
    pub(super) fn set_sample_rate(&mut self, sample_rate: u32) {
        self.sample_rate = sample_rate;
        self.strips.values_mut().for_each(|strip| strip.reverb.forget());
    }
}

impl Strip {
    fn add_to<'a>(&mut self, out: &mut [Frame], voices: impl Iterator<Item = &'a mut Voice>, rate: u32) {
        if self.fader.is_held() {
            let seconds = seconds_of(out, rate);
            voices.for_each(|voice| voice.wait(seconds));
            return self.wait(seconds);
        }
        let block = &mut [Frame::ZERO; BLOCK][..out.len()];
        voices.for_each(|voice| voice.add_to(block, rate));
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

fn seconds_of(block: &[Frame], rate: u32) -> f64 {
    block.len() as f64 / f64::from(rate)
}

/// Whether all of it is below −120 dB.
fn is_silent(block: &[Frame]) -> bool {
    block.iter().all(|frame| frame.left.abs().max(frame.right.abs()) < 1e-6)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::audio::Sound;

    /// Its sample at `t` seconds is `t`, for one second.
    fn ramp() -> Play {
        Play::new(&Sound::from_mono(1000, (0..1000).map(|index| index as f32 / 1000.0)).unwrap())
    }

    fn playing(play: Play) -> Mixer {
        let mut mixer = Mixer::new(48_000);
        mixer.apply(&Command::Play(SoundId::default(), play));
        mixer
    }

    /// Mixes 200 ms, and checks the last sample.
    #[track_caller]
    fn assert_next(mixer: &mut Mixer, expected: f32) {
        let mut frames = vec![Frame::ZERO; mixer.sample_rate as usize / 5];
        mixer.render(&mut frames);
        let found = frames[frames.len() - 1].left;
        assert!((found - expected).abs() < 0.006, "{found}");
    }

    #[test]
    fn the_developers_pause_holds_a_sound_where_it_is() {
        let mut mixer = playing(ramp());
        assert_next(&mut mixer, 0.2);
        mixer.set_frozen(true);
        assert_next(&mut mixer, 0.0);
        mixer.set_frozen(false);
        assert_next(&mut mixer, 0.4);
    }

    #[test]
    fn a_sound_goes_on_at_its_speed_when_the_sample_rate_changes() {
        let mut mixer = playing(ramp());
        assert_next(&mut mixer, 0.2);
        mixer.set_sample_rate(22_050);
        assert_next(&mut mixer, 0.4);
    }

    #[test]
    fn a_head_start_counts_at_the_pitch_and_wraps_into_the_loop() {
        let late = |play: Play| playing(play.starting_at(Time::from_millis(3100)));
        assert_next(&mut late(ramp().looping(true).fade_in(Time::from_secs(3))), 0.3);
        assert_next(&mut late(ramp().looping(true).pitch(2.0)), 0.6);
        assert_next(&mut late(ramp()), 0.0);
    }
}
