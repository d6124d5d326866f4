use super::Config;
use super::state::Moment;
use crate::audio::{Command, History, OpenDevice, Speakers};

/// Where committed sound commands go.
pub(super) enum SoundOutput {
    Speakers(Speakers),
    History(History),
    Nowhere,
}

impl SoundOutput {
    pub(super) fn new(config: &Config, open: OpenDevice) -> Self {
        if config.launch.headless { Self::History(History::default()) } else { Self::Speakers(Speakers::new(open)) }
    }

    pub(super) fn send(&mut self, command: Command, at: Moment) {
        match self {
            Self::Speakers(speakers) => speakers.send(command),
            Self::History(history) => history.note(at.tick, at.time, command),
            Self::Nowhere => {}
        }
    }

    pub(super) fn set_frozen(&mut self, frozen: bool) {
        if let Self::Speakers(speakers) = self {
            speakers.set_frozen(frozen);
        }
    }

    pub(super) fn history(&self) -> Option<&History> {
        if let Self::History(history) = self { Some(history) } else { None }
    }
}
