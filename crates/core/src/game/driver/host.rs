//! What a host asks of the driver, beside ticks and frames.

use glam::{UVec2, Vec2};

use super::Driver;
use crate::anim::Json;
use crate::draw::{ReaderRequest, Viewport};
use crate::error::Error;
use crate::game::Context;
use crate::game::app::Game;
use crate::game::devices::Devices;
use crate::game::effects::{Rumble, WindowRequest};
use crate::game::mailbox::READER;
use crate::game::replay::Replay;
use crate::game::time_controls::TimeControls;
use crate::input::{Button, Input, Key, Latch};

impl<D: Devices, A: Game + ?Sized> Driver<D, A> {
    /// What logic saw in the newest tick.
    pub fn context(&self) -> &Context {
        self.run.ctx()
    }

    /// How many ticks have run.
    pub fn ticks(&self) -> u64 {
        self.run.ticks()
    }

    /// The input of each machine in the newest tick, with the buttons that it holds. Only a match has more than one.
    ///
    /// Unlike asking the input, listing these does not count as logic's interest in a key.
    pub fn inputs(&self) -> impl Iterator<Item = (&Input, impl Iterator<Item = Button>)> {
        self.run.ctx().state.inputs().map(|input| (input, input.held_buttons()))
    }

    /// How many ticks the replay has, while one is playing.
    pub fn replay_length(&self) -> Option<u64> {
        // What `truetick dev` replays is the player's own game.
        self.run.playing_replay().filter(|_| self.session.config.launch.replay.is_some()).map(Replay::ticks)
    }

    /// The tick and the message of the crash that the replay ends in, while that is playing.
    pub fn replayed_crash(&self) -> Option<(u64, &str)> {
        self.run.playing_replay()?.crash()
    }

    /// The game's `state` as JSON, or `None` if it has none.
    pub fn state(&self) -> Result<Option<Json>, Error> {
        self.run.simulation.app.tree()
    }

    /// Whether [`state_before`](Self::state_before) is kept from now on. That serializes the state in each tick.
    pub fn set_inspected(&mut self, is_inspected: bool) {
        self.session.watch.is_inspected = is_inspected;
    }

    /// The state before the newest tick, if it is known.
    pub fn state_before(&self) -> Option<&Json> {
        self.session.watch.before(self.ticks())
    }

    /// Where the player's events go.
    pub fn latch(&mut self) -> &mut Latch {
        &mut self.session.live_input.latch
    }

    /// Tells `render` what an input method is composing.
    pub fn set_composing(&mut self, text: &str) {
        self.session.painter.set_composing(text);
    }

    /// Tells `render` which `letter` a key types under the player's layout, with no modifier.
    pub fn set_key_letter(&mut self, key: Key, letter: char) {
        if key.varies() && !letter.is_control() && !letter.is_whitespace() {
            // The capital of ß is two letters, which no key bears.
            let name = if letter.to_uppercase().len() == 1 { letter.to_uppercase().to_string() } else { letter.into() };
            self.session.painter.set_key_name(key, &name);
        }
    }

    /// Tells logic what a window of that many pixels shows. A window with no pixels changes nothing.
    pub fn set_window_size(&mut self, size: UVec2) {
        if size.min_element() > 0 {
            self.session.window_size = Some(size);
            self.session.report_visible();
        }
    }

    /// Tells logic how many of the window's pixels are hidden at its `top_left` and at its `bottom_right`, as by a notch.
    pub fn set_insets(&mut self, top_left: Vec2, bottom_right: Vec2) {
        self.session.insets = [top_left, bottom_right];
        self.session.report_visible();
    }

    /// Whether logic takes typed text, and Ctrl or Cmd is down. A press of V should then [paste](Latch::paste).
    pub fn takes_text_shortcut(&self) -> bool {
        self.run.ctx().state.has_text_input.get() && self.session.live_input.latch.holds_shortcut()
    }

    /// Gives the next tick what a screen reader asks of that `element`. While a replay plays it is dropped.
    pub fn request_as_reader(&mut self, element: u64, request: ReaderRequest) {
        if self.run.playing_replay().is_none() {
            self.session.mail().extend(format!("{}\n", serde_json::json!([READER, [element, request]])).bytes());
        }
    }

    /// What logic has asked of the gamepads since the last call.
    pub fn take_rumbles(&mut self) -> impl Iterator<Item = Rumble> {
        self.session.rumbles.drain(..)
    }

    /// The pause, the speed and the clock.
    pub fn time_controls(&mut self) -> &mut TimeControls {
        &mut self.session.time_controls
    }

    /// What draws the frames.
    pub fn renderer(&mut self) -> &mut D::Renderer {
        &mut self.session.painter.renderer
    }

    /// Where the canvas lies in a window of that many pixels.
    pub fn viewport(&self, window: UVec2) -> Viewport {
        self.session.painter.viewport(window)
    }

    /// What logic has asked of the window since the last call: the newest request of each kind.
    pub fn take_window_requests(&mut self) -> impl Iterator<Item = WindowRequest> {
        self.session.window_requests.drain(..)
    }

    /// What the player should be told, and has not been yet.
    pub fn take_messages(&self) -> Vec<String> {
        self.run.ctx().messages.take_fresh()
    }

    /// Why progress is being lost, unless the game tells the player itself.
    pub fn save_failure(&self) -> Option<String> {
        let mut failures = self.run.saves.as_ref()?.failures().iter();
        let (_, cause) = failures.find(|(name, _)| !self.run.ctx().messages.is_left_to_game(name))?;
        Some(cause.to_string())
    }
}

impl<D: Devices, A: Game + ?Sized> std::fmt::Debug for Driver<D, A> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Driver").field("ticks", &self.ticks()).finish_non_exhaustive()
    }
}
