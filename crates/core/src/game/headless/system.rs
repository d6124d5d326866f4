//! Acting as the system around a game: its clipboard, its notch and its screen reader.

use glam::Vec2;

use super::HeadlessOn;
use crate::draw::{Element, ReaderRequest};
use crate::game::App;
use crate::game::devices::Devices;

impl<A: App, D: Devices> HeadlessOn<A, D> {
    /// A clipboard of this game's own. It holds what the game has copied, and what Ctrl+V pastes.
    pub fn clipboard(&mut self) -> &mut String {
        &mut self.driver.session.clipboard
    }

    /// Hides that many pixels at the edges of the [window](Self::resize_window), for
    /// [`Context::safe_area`](crate::Context::safe_area).
    pub fn set_insets(&mut self, top_left: Vec2, bottom_right: Vec2) {
        self.driver.set_insets(top_left, bottom_right);
    }

    /// What a screen reader is told now, in canvas pixels.
    pub fn describe(&mut self) -> Vec<Element> {
        self.driver.describe(self.driver.run.ctx().setup.size)
    }

    /// Acts as a screen reader, which asks something of the element with that id.
    pub fn request_as_reader(&mut self, element: u64, request: ReaderRequest) {
        self.driver.request_as_reader(element, request);
    }
}
