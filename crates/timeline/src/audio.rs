//! Playing a timeline's audio keys.

use std::path::Path;
use std::sync::PoisonError;

use truetick_core::{Context, Error, Playback, Sound, SoundId};

use crate::Timeline;

/// The methods that timelines add to [`Context`].
pub trait TimelineContext {
    /// Plays the audio keys that `playback` crossed in this tick, and returns their ids. Call it after `advance`.
    ///
    /// Keys that were skipped stay silent. A file that is missing or damaged gives one warning.
    fn play_audio_keys(&self, playback: &Playback<Timeline>) -> Vec<SoundId>;
}

impl TimelineContext for Context {
    fn play_audio_keys(&self, playback: &Playback<Timeline>) -> Vec<SoundId> {
        if !playback.advanced_in(self.tick()) {
            return Vec::new();
        }
        let timeline = playback.animation();
        let events = playback.events().filter(|event| !event.is_skipped());
        let files = events.filter_map(|event| timeline.audio_file(&event));
        let sounds = files.filter_map(|file| load_or_report(self, timeline, file));
        sounds.map(|sound| self.play(&sound)).collect()
    }
}

fn load_or_report(ctx: &Context, timeline: &Timeline, file: Result<&Path, Error>) -> Option<Sound> {
    let subject = file.as_ref().map_or_else(Error::to_string, |path| path.display().to_string());
    let mut silent_keys = timeline.0.silent_keys.lock().unwrap_or_else(PoisonError::into_inner);
    if silent_keys.contains(&subject) {
        return None;
    }
    let sound = file.and_then(|path| ctx.load(path));
    if let Err(cause) = &sound {
        log::warn!("an audio key stays silent: {cause}");
        silent_keys.insert(subject);
    }
    sound.ok()
}
