//! What a frame knows of the player that logic may not: the newest cursor, the keyboard's layout, what is being heard,
//! and whether a screen reader listens.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;

use super::{Connection, Frame, LobbyView};
use crate::audio::{ActiveSounds, SoundId};
use crate::draw::Element;
use crate::input::{Binding, Button, Key};
use crate::picture::Rect;
use crate::time::Time;

#[derive(Clone, Default)]
pub(crate) struct Senses {
    pub(crate) cursor: Option<Vec2>,
    /// As far as the layout is known.
    pub(crate) key_names: BTreeMap<Key, String>,
    /// It is `None` between frames, so that logic can change them in place.
    pub(crate) sounds: Option<Arc<ActiveSounds>>,
    pub(crate) latency: Time,
    /// The game time that passes in the latency.
    pub(crate) lag: Time,
    /// The sounds whose time `render` has asked for, and that the game did not keep time by.
    pub(crate) asked: RefCell<Vec<SoundId>>,
    /// Only in a frame that is made for a screen reader.
    pub(crate) description: Option<Vec<Element>>,
    pub(crate) lobby: Option<LobbyView>,
    /// Whether `render` has asked for the lobby in this frame.
    pub(crate) has_shown_lobby: Cell<bool>,
    pub(crate) connection: Option<Connection>,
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

    /// A binding's name for the player, with a key named by their layout: `Key::W` is `Z` on a French keyboard.
    ///
    /// X11 tells the whole layout. Elsewhere a key has its usual name until it has been pressed once.
    pub fn name_of(&self, binding: impl Into<Binding>) -> String {
        match binding.into() {
            Binding::Button(Button::Key(key)) if let Some(name) = self.senses.key_names.get(&key) => name.clone(),
            other => other.to_string(),
        }
    }

    /// Whether this frame is made for a screen reader, and not for the eye. Only then does [`describe`](Self::describe) count.
    pub fn is_for_reader(&self) -> bool {
        self.senses.description.is_some()
    }

    /// Tells a screen reader of one thing, whose box is in the current layer's coordinates. They are read in this order.
    pub fn describe(&mut self, element: Element) {
        let [start, end] = [element.rect.position, element.rect.end()].map(|corner| self.view().to_pixels(corner));
        if let Some(description) = &mut self.senses.description {
            description.push(Element { rect: Rect::from_corners(start, end), ..element });
        }
    }

    /// Where the mouse is on the canvas now, which can be newer than any tick has seen. In a replay it is the recorded one.
    pub fn cursor(&self) -> Option<Vec2> {
        self.senses.cursor
    }
}
