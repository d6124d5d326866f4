//! A run as it was between two ticks.

use super::feed::Bookmark;
use super::soundtrack::SoundMark;
use super::state::State;

/// From this, the same inputs give the same ticks again.
pub(super) struct Snapshot<A: ?Sized> {
    pub(super) app: Box<A>,
    pub(super) state: State,
    /// Of the replay, if there is one.
    pub(super) bookmark: Option<Bookmark>,
    pub(super) sound: SoundMark,
}
