//! The sound calls of `Context` and `Headless`.

use super::effects::Effect;
use super::state::State;
use super::{App, Config, Context, Headless};
use crate::anim::Playback;
use crate::audio::{Command, Control, History, Level, Play, PlayedSound, Sound, SoundId, Speakers};
use crate::error::Error;
use crate::time::Time;
use crate::timeline::Timeline;

/// Where committed sound commands go.
pub(super) enum SoundOutput {
    Speakers(Speakers),
    History(History),
    Nowhere,
}

impl SoundOutput {
    pub(super) fn new(config: &Config) -> Self {
        if config.headless { Self::History(History::default()) } else { Self::Speakers(Speakers::default()) }
    }

    pub(super) fn send(&mut self, command: Command, state: &State) {
        match self {
            Self::Speakers(speakers) => speakers.send(command),
            Self::History(history) => history.note(state.tick.index(), state.time, command),
            Self::Nowhere => {}
        }
    }

    pub(super) fn set_frozen(&mut self, frozen: bool) {
        if let Self::Speakers(speakers) = self {
            speakers.set_frozen(frozen);
        }
    }

    fn history(&self) -> Option<&History> {
        if let Self::History(history) = self { Some(history) } else { None }
    }
}

/// Sound. These calls tell logic nothing, so a game runs the same with and without a sound device.
///
/// A `fade` is how long the change takes; `Time::ZERO` is at once. Values have the ranges that [`Play`] gives.
impl Context {
    /// Plays a `&Sound` once as it is, or a [`Play`] with its settings.
    pub fn play(&self, sound: impl Into<Play>) -> SoundId {
        let id = self.state.newest_sound.get().next();
        self.state.newest_sound.set(id);
        self.send(Command::Play(id, sound.into()));
        id
    }

    /// Plays the audio keys that `playback` crossed in this tick, and returns their ids. Call it after `advance`.
    ///
    /// Keys that were skipped stay silent. A file that is missing or damaged gives one warning.
    pub fn play_audio_keys(&self, playback: &Playback<Timeline>) -> Vec<SoundId> {
        if !playback.advanced_in(self.tick()) {
            return Vec::new();
        }
        let events = playback.events().filter(|event| !event.is_skipped());
        let files = events.filter_map(|event| playback.animation().audio_file(&event));
        let sounds = files.filter_map(|file| {
            let subject = file.as_ref().map_or_else(Error::to_string, |path| path.display().to_string());
            if self.silent_keys.borrow().contains(&subject) {
                return None;
            }
            let report = |cause: &Error| {
                log::warn!("an audio key stays silent: {cause}");
                self.silent_keys.borrow_mut().insert(subject);
            };
            file.and_then(|path| self.load::<Sound>(path)).inspect_err(report).ok()
        });
        sounds.map(|sound| self.play(&sound)).collect()
    }

    /// Fades a sound out and ends it.
    pub fn stop_sound(&self, id: SoundId, fade: Time) {
        self.send(Command::Control(id, Control::Stop, fade));
    }

    /// Fades out and ends every sound that has been played so far.
    pub fn stop_all_sounds(&self, fade: Time) {
        self.send(Command::StopAll(fade));
    }

    /// Fades a sound out and holds it there.
    pub fn pause_sound(&self, id: SoundId, fade: Time) {
        self.send(Command::Control(id, Control::Pause, fade));
    }

    /// Fades a paused sound in from where it was held.
    pub fn resume_sound(&self, id: SoundId, fade: Time) {
        self.send(Command::Control(id, Control::Resume, fade));
    }

    /// Changes a sound's [volume](Play::volume).
    pub fn set_sound_volume(&self, id: SoundId, volume: f32, fade: Time) {
        self.set_level(id, Level::Volume, volume, fade);
    }

    /// Changes a sound's [pitch](Play::pitch).
    pub fn set_sound_pitch(&self, id: SoundId, pitch: f32, fade: Time) {
        self.set_level(id, Level::Pitch, pitch, fade);
    }

    /// Changes a sound's [pan](Play::pan).
    pub fn set_sound_pan(&self, id: SoundId, pan: f32, fade: Time) {
        self.set_level(id, Level::Pan, pan, fade);
    }

    /// Multiplies the volume of all sounds, later ones too. It starts at 1.
    pub fn set_master_volume(&self, volume: f32, fade: Time) {
        if let Some(volume) = Level::Volume.admit(volume) {
            self.send(Command::MasterVolume(volume, fade));
        }
    }

    fn set_level(&self, id: SoundId, level: Level, value: f32, fade: Time) {
        if let Some(value) = level.admit(value) {
            self.send(Command::Control(id, Control::Set(level, value), fade));
        }
    }

    fn send(&self, command: Command) {
        self.post(Effect::Sound(command));
    }
}

/// Sound. `Headless` opens no device; it keeps the game's newest 262,144 sound calls.
impl<A: App> Headless<A> {
    /// The sounds that the game has played, oldest first.
    pub fn sounds(&self) -> Vec<PlayedSound> {
        self.driver.sound_output().history().map(|history| history.played().collect()).unwrap_or_default()
    }

    /// What a player would have heard from the start until now, in stereo. Each call to a sound takes effect at the
    /// start of its tick. It fails if that is longer than a [`Sound`] can be, or if calls have been forgotten.
    pub fn mix(&self, sample_rate: u32) -> Result<Sound, Error> {
        let history = self.driver.sound_output().history();
        history.unwrap_or(&History::default()).mix(sample_rate, self.time())
    }
}
