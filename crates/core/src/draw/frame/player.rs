//! What a frame knows of the player that logic may not: the newest cursor, and what is being heard.

use std::cell::RefCell;
use std::sync::Arc;

use glam::Vec2;

use super::Frame;
use crate::audio::{ActiveSounds, SoundId};
use crate::time::Time;

#[derive(Clone, Default)]
pub(crate) struct Senses {
    pub(crate) cursor: Option<Vec2>,
    /// It is `None` between frames, so that logic can change them in place.
    pub(crate) sounds: Option<Arc<ActiveSounds>>,
    pub(crate) latency: Time,
    /// The game time that passes in the latency.
    pub(crate) lag: Time,
    /// The sounds whose time `render` has asked for, and that the game did not keep time by.
    pub(crate) asked: RefCell<Vec<SoundId>>,
}

impl Frame {
    /// How far into its sound a playing is, as it is being heard: [`Context::sound_time`](crate::Context::sound_time) at
    /// the frame's [`time`](Self::time) less the [latency](Self::audio_latency). It is `None` once it has ended.
    ///
    /// From this call on the game keeps time by the sound.
    pub fn sound_time(&self, id: SoundId) -> Option<Time> {
        let Senses { sounds, lag, asked, .. } = &self.senses;
        let position = sounds.as_ref()?.position(id, self.game_time - *lag)?;
        if !sounds.as_ref()?.is_timed(id) && !asked.borrow().contains(&id) {
            asked.borrow_mut().push(id);
        }
        Some(position)
    }

    /// How long after a frame begins its game time is heard. It is zero while no device plays, and in a picture that no
    /// window shows.
    pub fn audio_latency(&self) -> Time {
        self.senses.latency
    }

    /// Where the mouse is on the canvas now, which can be newer than any tick has seen. In a replay it is the recorded one.
    pub fn cursor(&self) -> Option<Vec2> {
        self.senses.cursor
    }
}
