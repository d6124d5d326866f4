//! The sound calls of `Context` and `Headless`.

use std::cell::{Cell, Ref, RefCell};
use std::collections::HashSet;

use super::{App, Config, Context, Headless};
use crate::anim::Playback;
use crate::audio::{Command, Control, Journal, Level, Play, PlayedSound, Sound, SoundId, Speakers};
use crate::error::Error;
use crate::time::Time;
use crate::timeline::Timeline;

pub(super) struct Audio {
    output: RefCell<Output>,
    newest: Cell<SoundId>,
    /// The files of audio keys that did not load. Each was reported, and is not tried again.
    failed: RefCell<HashSet<String>>,
}

enum Output {
    Speakers(Speakers),
    Journal(Journal),
    Nowhere,
}

impl Audio {
    pub(super) fn new(config: &Config) -> Self {
        let output =
            if config.headless { Output::Journal(Journal::default()) } else { Output::Speakers(Speakers::default()) };
        Self { output: output.into(), newest: Cell::default(), failed: RefCell::default() }
    }

    /// For a run that nobody will ask about its sounds.
    pub(super) fn discard(&mut self) {
        *self.output.get_mut() = Output::Nowhere;
    }

    pub(super) fn set_frozen(&mut self, frozen: bool) {
        if let Output::Speakers(speakers) = self.output.get_mut() {
            speakers.set_frozen(frozen);
        }
    }

    fn journal(&self) -> Option<Ref<'_, Journal>> {
        Ref::filter_map(
            self.output.borrow(),
            |output| if let Output::Journal(journal) = output { Some(journal) } else { None },
        )
        .ok()
    }
}

/// Sound. These calls tell logic nothing, so a game runs the same with and without a sound device.
///
/// A `fade` is how long the change takes; `Time::ZERO` is at once. Values have the ranges that [`Play`] gives.
impl Context {
    /// Plays a `&Sound` once as it is, or a [`Play`] with its settings.
    pub fn play(&self, sound: impl Into<Play>) -> SoundId {
        let id = self.audio.newest.get().next();
        self.audio.newest.set(id);
        self.send(Command::Play(id, sound.into()));
        id
    }

    /// Plays the audio keys that `playback` crossed in this tick, and returns their ids. Call it after `advance`.
    ///
    /// Keys that were skipped stay silent. A file that is missing or damaged gives one warning.
    pub fn play_audio_keys(&self, playback: &Playback<Timeline>) -> Vec<SoundId> {
        if !playback.advanced_in(self.tick) {
            return Vec::new();
        }
        let events = playback.events().filter(|event| !event.is_skipped());
        let files = events.filter_map(|event| playback.animation().audio_file(&event));
        let sounds = files.filter_map(|file| {
            let subject = file.as_ref().map_or_else(Error::to_string, |path| path.display().to_string());
            if self.audio.failed.borrow().contains(&subject) {
                return None;
            }
            let report = |cause: &Error| {
                log::warn!("an audio key stays silent: {cause}");
                self.audio.failed.borrow_mut().insert(subject);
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
        match &mut *self.audio.output.borrow_mut() {
            Output::Speakers(speakers) => speakers.send(command),
            Output::Journal(journal) => journal.note(self.tick.index(), self.time, command),
            Output::Nowhere => {}
        }
    }
}

/// Sound. `Headless` opens no device; it keeps the game's newest 262,144 sound calls.
impl<A: App> Headless<A> {
    /// The sounds that the game has played, oldest first.
    pub fn sounds(&self) -> Vec<PlayedSound> {
        self.driver.ctx.audio.journal().map(|journal| journal.played().collect()).unwrap_or_default()
    }

    /// What a player would have heard from the start until now, in stereo. Each call to a sound takes effect at the
    /// start of its tick. It fails if that is longer than a [`Sound`] can be, or if calls have been forgotten.
    pub fn mix(&self, sample_rate: u32) -> Result<Sound, Error> {
        let journal = self.driver.ctx.audio.journal();
        journal.as_deref().unwrap_or(&Journal::default()).mix(sample_rate, self.time())
    }
}
