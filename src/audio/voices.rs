//! Carries commands out on kira's mixer, whichever backend takes its samples.

use std::time::Duration;

use kira::backend::Backend;
use kira::sound::PlaybackState;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle, StaticSoundSettings};
use kira::track::{TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Easing, Panning, PlaybackRate, Tween};

use super::{Command, Control, Level, Play, SoundId};
use crate::time::Time;

/// How many sounds can play once at the same time. As many again can loop, so effects never keep music out.
const MOST: usize = 128;
/// Leaves room for those that are fading out.
const CAPACITY: usize = 4 * MOST;
/// A change that took no time would click.
const SHORTEST_FADE: Duration = Duration::from_millis(5);
/// kira fades through 60 dB. Bent by this power, a fade is 3 dB down at its middle, so a cross-fade has no hole.
const FADE_POWER: f64 = 4.317;

pub(super) struct Voices<B: Backend> {
    pub(super) manager: AudioManager<B>,
    track: TrackHandle,
    master_volume: f32,
    /// In the order of their ids.
    voices: Vec<Voice>,
}

struct Voice {
    id: SoundId,
    handle: StaticSoundHandle,
    volume: f32,
    is_looping: bool,
    /// The fade of the pause that was asked for.
    pause: Option<Tween>,
    is_stopping: bool,
}

impl<B: Backend<Settings: Default, Error: std::fmt::Display>> Voices<B> {
    pub(super) fn open(backend_settings: B::Settings) -> Result<Self, String> {
        let settings = AudioManagerSettings { backend_settings, ..Default::default() };
        let mut manager = AudioManager::<B>::new(settings).map_err(|cause| cause.to_string())?;
        let track = manager.add_sub_track(TrackBuilder::new().sound_capacity(CAPACITY));
        Ok(Self { manager, track: track.map_err(|cause| cause.to_string())?, master_volume: 1.0, voices: Vec::new() })
    }

    pub(super) fn obey(&mut self, command: &Command) {
        match *command {
            Command::Play(id, ref play) => self.play(id, play),
            Command::Control(id, control, fade) => {
                if let Ok(index) = self.voices.binary_search_by_key(&id, |voice| voice.id) {
                    self.voices[index].control(control, fade);
                }
            }
            Command::StopAll(fade) => self.voices.iter_mut().for_each(|voice| voice.control(Control::Stop, fade)),
            Command::MasterVolume(volume, fade) => {
                let from = std::mem::replace(&mut self.master_volume, volume);
                self.track.set_volume(decibels(volume), between(from, volume, fade));
            }
        }
    }

    /// Holds every sound where it is, apart from the game's own pauses.
    #[cfg(any(feature = "audio", test))]
    pub(super) fn set_frozen(&mut self, frozen: bool) {
        if frozen { self.track.pause(falling(Time::ZERO)) } else { self.track.resume(rising(Time::ZERO)) }
    }

    /// Forgets the sounds that have ended. Call it often.
    pub(super) fn tidy(&mut self) {
        self.voices.retain(|voice| voice.handle.state() != PlaybackState::Stopped);
        // Of a pause and a resume that reach it together, kira keeps the resume, whichever came last.
        for voice in self.voices.iter_mut().filter(|voice| !voice.is_stopping) {
            if let (Some(fade), PlaybackState::Playing | PlaybackState::Resuming) = (voice.pause, voice.handle.state())
            {
                voice.handle.pause(fade);
            }
        }
    }

    fn play(&mut self, id: SoundId, play: &Play) {
        let alike = self.voices.iter().filter(|voice| voice.is_looping == play.looping && !voice.is_stopping);
        if play.sound.frames.is_empty() || alike.count() >= MOST {
            return;
        }
        let settings = StaticSoundSettings::new()
            .volume(decibels(play.volume))
            .playback_rate(PlaybackRate(play.pitch.into()))
            .panning(Panning(play.pan))
            .loop_region(play.looping.then(|| kira::sound::Region::from(..)))
            .fade_in_tween((play.fade_in > Time::ZERO).then(|| rising(play.fade_in)));
        let (sample_rate, frames) = (play.sound.sample_rate(), play.sound.frames.clone());
        if let Ok(handle) = self.track.play(StaticSoundData { sample_rate, frames, settings, slice: None }) {
            let (volume, is_looping) = (play.volume, play.looping);
            self.voices.push(Voice { id, handle, volume, is_looping, pause: None, is_stopping: false });
        }
    }
}

impl Voice {
    fn control(&mut self, control: Control, fade: Time) {
        match control {
            Control::Stop => {
                self.is_stopping = true;
                self.handle.stop(falling(fade));
            }
            Control::Pause if !self.is_stopping && self.pause.is_none() => {
                self.handle.pause(*self.pause.insert(falling(fade)));
            }
            Control::Resume if !self.is_stopping && self.pause.take().is_some() => self.handle.resume(rising(fade)),
            Control::Pause | Control::Resume => {}
            Control::Set(Level::Volume, volume) => {
                let from = std::mem::replace(&mut self.volume, volume);
                self.handle.set_volume(decibels(volume), between(from, volume, fade));
            }
            Control::Set(Level::Pitch, pitch) => self.handle.set_playback_rate(PlaybackRate(pitch.into()), even(fade)),
            Control::Set(Level::Pan, pan) => self.handle.set_panning(Panning(pan), even(fade)),
        }
    }
}

fn decibels(volume: f32) -> Decibels {
    Decibels((20.0 * volume.log10()).max(Decibels::SILENCE.0))
}

fn even(fade: Time) -> Tween {
    let duration = Duration::from_secs_f64(fade.max(Time::ZERO).as_secs_f64());
    Tween { duration: duration.max(SHORTEST_FADE), ..Tween::default() }
}

fn rising(fade: Time) -> Tween {
    Tween { easing: Easing::OutPowf(FADE_POWER), ..even(fade) }
}

fn falling(fade: Time) -> Tween {
    Tween { easing: Easing::InPowf(FADE_POWER), ..even(fade) }
}

fn between(from: f32, to: f32, fade: Time) -> Tween {
    match (from, to) {
        (0.0, _) => rising(fade),
        (_, 0.0) => falling(fade),
        _ => even(fade),
    }
}
