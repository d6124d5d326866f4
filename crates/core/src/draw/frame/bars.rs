//! The black bars beside a canvas that does not fill its window.

use glam::uvec2;

use super::Frame;
use crate::draw::Shape;
use crate::picture::{Area, Color};

impl Frame {
    /// A scissor keeps the game's calls off the bars, but a pass can only be cleared as a whole.
    pub(super) fn draw_bars(&mut self) {
        if self.list.passes[0].clear == Some(Color::BLACK) {
            return;
        }
        let (shown, window) = (self.window.shown(), self.window.target);
        let bars = [
            Area::whole(uvec2(window.x, shown.corner.y)),
            Area::whole(uvec2(shown.corner.x, window.y)),
            Area::between(uvec2(0, shown.end().y), window),
            Area::between(uvec2(shown.end().x, 0), window),
        ];
        for bar in bars.into_iter().filter(|bar| !bar.is_empty()) {
            let black = Shape::rect(bar.corner.as_vec2(), bar.size.as_vec2()).color(Color::BLACK).z(i32::MIN);
            self.overlay(1.0, |frame| frame.draw(black));
        }
    }
}
