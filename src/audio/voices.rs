//! Carries commands out on kira's mixer, whichever backend takes its samples.

use kira::backend::Backend;
use kira::sound::PlaybackState;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle, StaticSoundSettings};
use kira::track::{TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Panning, PlaybackRate, Tween};

use super::fade::{Aim, between, decibels, even, falling, rising};
use super::{Command, Control, Level, Play, SoundId};
use crate::time::Time;

/// How many sounds can play once at the same time. As many again can loop, so effects never keep music out.
const MOST: usize = 128;
/// Leaves room for those that are fading out.
const CAPACITY: usize = 4 * MOST;

pub(super) struct Voices<B: Backend> {
    pub(super) manager: AudioManager<B>,
    track: TrackHandle,
    master_volume: Aim,
    is_frozen: bool,
    /// Oldest first. An id can come again, if the tick that gave it is run again; then the newest has it.
    voices: Vec<Voice>,
}

struct Voice {
    id: SoundId,
    handle: StaticSoundHandle,
    /// For each `Level`.
    aims: [Aim; 3],
    is_looping: bool,
    /// The fade of the pause that was asked for.
    pause: Option<Tween>,
    /// Likewise.
    stop: Option<Time>,
}

impl<B: Backend<Settings: Default, Error: std::fmt::Display>> Voices<B> {
    pub(super) fn open(backend_settings: B::Settings) -> Result<Self, String> {
        let settings = AudioManagerSettings { backend_settings, ..Default::default() };
        let mut manager = AudioManager::<B>::new(settings).map_err(|cause| cause.to_string())?;
        let track = manager.add_sub_track(track(1.0));
        Ok(Self {
            manager,
            track: track.map_err(|cause| cause.to_string())?,
            master_volume: Aim::at(1.0),
            is_frozen: false,
            voices: Vec::new(),
        })
    }

    pub(super) fn obey(&mut self, command: &Command) {
        match *command {
            Command::Play(id, ref play) => self.play(id, play),
            Command::Control(id, control, fade) => {
                if let Some(voice) = self.voices.iter_mut().rfind(|voice| voice.id == id) {
                    voice.control(control, fade);
                }
            }
            Command::StopAll(fade) => self.voices.iter_mut().for_each(|voice| voice.control(Control::Stop, fade)),
            Command::MasterVolume(volume, fade) => self.set_master_volume(volume, fade),
        }
    }

    /// Holds every sound where it is, apart from the game's own pauses.
    #[cfg(any(feature = "audio", test))]
    pub(super) fn set_frozen(&mut self, frozen: bool) {
        self.is_frozen = frozen;
        if frozen { self.track.pause(falling(Time::ZERO)) } else { self.track.resume(rising(Time::ZERO)) }
    }

    /// Forgets the sounds that have ended. Call it often.
    pub(super) fn tidy(&mut self) {
        self.voices.retain(|voice| voice.handle.state() != PlaybackState::Stopped);
        // Of a pause and a resume that reach it together, kira keeps the resume, whichever came last.
        for voice in self.voices.iter_mut().filter(|voice| voice.stop.is_none()) {
            if let (Some(fade), PlaybackState::Playing | PlaybackState::Resuming) = (voice.pause, voice.handle.state())
            {
                voice.handle.pause(fade);
            }
        }
    }

    fn set_master_volume(&mut self, volume: f32, fade: Time) {
        let Some(from) = self.master_volume.change(volume, fade) else { return };
        // A track always glides to a new volume, which would let the start of a muted game's first sound out.
        let can_jump = self.voices.is_empty() && fade <= Time::ZERO && !self.is_frozen;
        match can_jump.then(|| self.manager.add_sub_track(track(volume))) {
            Some(Ok(fresh)) => self.track = fresh,
            _ => self.track.set_volume(decibels(volume), between(from, volume, fade)),
        }
    }

    fn play(&mut self, id: SoundId, play: &Play) {
        let alike = self.voices.iter().filter(|voice| voice.is_looping == play.looping && voice.stop.is_none());
        if play.sound.frames().is_empty() || alike.count() >= MOST {
            return;
        }
        let settings = StaticSoundSettings::new()
            .volume(decibels(play.volume))
            .playback_rate(PlaybackRate(play.pitch.into()))
            .panning(Panning(play.pan))
            .loop_region(play.looping.then(|| kira::sound::Region::from(..)))
            .fade_in_tween((play.fade_in > Time::ZERO).then(|| rising(play.fade_in)));
        let (sample_rate, frames) = (play.sound.sample_rate(), play.sound.frames().clone());
        if let Ok(handle) = self.track.play(StaticSoundData { sample_rate, frames, settings, slice: None }) {
            let (aims, is_looping) = ([play.volume, play.pitch, play.pan].map(Aim::at), play.looping);
            self.voices.push(Voice { id, handle, aims, is_looping, pause: None, stop: None });
        }
    }
}

impl Voice {
    /// A call that repeats the last one changes nothing, so a game can make it in every tick.
    fn control(&mut self, control: Control, fade: Time) {
        match control {
            Control::Stop if self.stop.is_none_or(|earlier| fade < earlier) => {
                self.handle.stop(falling(*self.stop.insert(fade)));
            }
            Control::Pause if self.stop.is_none() && self.pause.is_none() => {
                self.handle.pause(*self.pause.insert(falling(fade)));
            }
            Control::Resume if self.stop.is_none() && self.pause.take().is_some() => self.handle.resume(rising(fade)),
            Control::Stop | Control::Pause | Control::Resume => {}
            Control::Set(level, to) => {
                let Some(from) = self.aims[level as usize].change(to, fade) else { return };
                match level {
                    Level::Volume => self.handle.set_volume(decibels(to), between(from, to, fade)),
                    Level::Pitch => self.handle.set_playback_rate(PlaybackRate(to.into()), even(fade)),
                    Level::Pan => self.handle.set_panning(Panning(to), even(fade)),
                }
            }
        }
    }
}

fn track(volume: f32) -> TrackBuilder {
    TrackBuilder::new().sound_capacity(CAPACITY).volume(decibels(volume))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::audio::Sound;
    use crate::audio::history::Offline;

    /// Plays a ramp whose sample `n` is `n / 1000`, at 1,000 samples a second.
    fn ramp() -> (Voices<Offline>, SoundId) {
        let (mut voices, id) = (Voices::open(1000).unwrap(), SoundId::default().next());
        let sound = Sound::from_mono(1000, (0..1000).map(|index| index as f32 / 1000.0)).unwrap();
        voices.obey(&Command::Play(id, Play::new(&sound)));
        (voices, id)
    }

    /// The last of the next 200 samples.
    fn listen(voices: &mut Voices<Offline>) -> f32 {
        let mut frames = Vec::new();
        voices.manager.backend_mut().render(&mut frames, 200);
        voices.tidy();
        frames[199].left
    }

    #[test]
    fn the_developers_pause_holds_a_sound_where_it_is() {
        let (mut voices, _) = ramp();
        assert!((listen(&mut voices) - 0.199).abs() < 1e-4);
        voices.set_frozen(true);
        assert_eq!([listen(&mut voices), listen(&mut voices)], [0.0; 2]);
        voices.set_frozen(false);
        assert!((listen(&mut voices) - 0.399).abs() < 0.006);
    }

    #[test]
    fn a_resume_and_a_pause_that_reach_the_mixer_together_end_in_a_pause() {
        let (mut voices, id) = ramp();
        for control in [Control::Pause, Control::Resume, Control::Pause] {
            voices.obey(&Command::Control(id, control, Time::ZERO));
        }
        listen(&mut voices);
        assert_eq!(listen(&mut voices), 0.0);
    }
}
