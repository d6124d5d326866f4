//! The sound of an audio key. It is loaded with its timeline, so that no tick waits for it.

use std::sync::Once;

use truetick_core::{AppResult, AssetFile, Bus, Load, Music, Play, Sound, Time};

/// A longer sound is streamed, and not decoded as it loads.
const LONGEST_DECODED: Time = Time::from_secs(10);

#[derive(Clone)]
pub(crate) struct Audio {
    pub(crate) play: Play,
    pub(crate) length: Time,
}

impl Load for Audio {
    const READS_ITSELF: bool = true;

    fn load(file: &AssetFile) -> AppResult<Self> {
        let music: Music = file.reader().load(file.path())?;
        let play = if music.length() > LONGEST_DECODED {
            Play::music(&music).looping(false).bus(Bus::SOUNDS)
        } else {
            Play::new(&file.reader().load::<Sound>(file.path())?)
        };
        Ok(Self { play, length: music.length() })
    }
}

/// One for each file, however many keys name it.
pub(crate) struct AudioFile {
    audio: Result<Audio, String>,
    warning: Once,
}

impl AudioFile {
    pub(crate) fn new(audio: Result<Audio, String>) -> Self {
        Self { audio, warning: Once::new() }
    }

    /// It gives no warning, since nothing asks to hear the file yet.
    pub(crate) fn length(&self) -> Time {
        self.audio.as_ref().map_or(Time::ZERO, |audio| audio.length)
    }

    /// A file that is missing or damaged is reported once.
    pub(crate) fn play(&self) -> Option<Play> {
        let warn = |cause: &&String| self.warning.call_once(|| log::warn!("an audio key stays silent: {cause}"));
        self.audio.as_ref().inspect_err(warn).ok().map(|audio| audio.play.clone())
    }
}
