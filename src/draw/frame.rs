use std::time::Duration;

use glam::{UVec2, Vec2, vec2};

use super::list::{DrawList, View};
use super::polygon::Tessellator;
use super::text::GlyphCache;
use super::{Camera, FrameStats, Scaling, Shape, Viewport};
use crate::picture::{Color, Rect};
use crate::time::{Alpha, Tick};

/// Something that a [`Frame`] can draw. Sealed.
pub trait Draw: Emit {}

impl<T: Emit> Draw for T {}

/// Adds a thing to a frame's draw list. It cannot be named outside the crate, which seals `Draw`.
pub trait Emit {
    fn emit(self, frame: &mut Frame);
}

/// One picture, as `render` draws it.
///
/// Coordinates are canvas pixels from the top left, with y down. Things are drawn by layer, then by z, then in the
/// order of the calls.
pub struct Frame {
    pub(super) list: DrawList,
    pub(super) alpha: Alpha,
    pub(super) glyphs: GlyphCache,
    pub(super) tessellator: Tessellator,
    pub(super) viewport: Viewport,
    real_time: Duration,
    frame_time: Option<Duration>,
    previous: FrameStats,
}

impl Frame {
    /// Fills the canvas with `color`, over all that this frame has drawn so far. A frame starts black.
    pub fn clear(&mut self, color: Color) {
        self.list.discard();
        self.list.clear = color;
    }

    /// Draws a sprite, a batch, text, a shape or anything else that implements [`Draw`].
    #[inline]
    pub fn draw(&mut self, thing: impl Draw) {
        thing.emit(self);
    }

    /// Runs `draw` on the layer `order`, seen through `camera`, or in canvas pixels if there is none.
    ///
    /// Higher layers cover lower ones. Outside any call the layer is 0, with no camera.
    pub fn layer(&mut self, order: i32, camera: Option<Camera>, draw: impl FnOnce(&mut Frame)) {
        self.within((i64::from(order), self.view(camera)), draw);
    }

    /// The canvas's size: the same as `Context::size`.
    pub fn size(&self) -> Vec2 {
        self.viewport.canvas
    }

    /// A box around all that the current layer shows, in its coordinates.
    /// With a camera or [`Scaling::Expand`] it is not the canvas.
    pub fn visible(&self) -> Rect {
        let (low, high) = self.shown_pixels();
        let view = self.list.layer().1;
        let corners = [low, vec2(high.x, low.y), vec2(low.x, high.y), high].map(|pixel| view.to_layer(pixel));
        Rect::from_corners(
            corners.into_iter().fold(corners[0], Vec2::min),
            corners.into_iter().fold(corners[0], Vec2::max),
        )
    }

    /// The window's size, in the display's own pixels.
    pub fn window_size(&self) -> Vec2 {
        self.viewport.target.as_vec2()
    }

    /// The display's pixels to one unit of the current layer.
    pub fn pixels_per_unit(&self) -> f32 {
        self.list.layer().1.axis.length()
    }

    /// Wall-clock time since the first frame. Without a window it is the game time that the frame shows.
    pub fn real_time(&self) -> Duration {
        self.real_time
    }

    /// Frames a second, averaged over the last few. `None` in the first frame, and in a picture that no window shows.
    pub fn fps(&self) -> Option<f32> {
        self.frame_time.map(|time| time.as_secs_f32().recip())
    }

    /// What the frame before this one took.
    pub fn stats(&self) -> FrameStats {
        self.previous
    }

    pub(crate) fn new() -> Self {
        Self {
            list: DrawList::new(),
            alpha: Alpha::new(Tick::new(0, 1), 1.0),
            glyphs: GlyphCache::default(),
            tessellator: Tessellator::default(),
            viewport: Viewport::new(UVec2::ONE, UVec2::ONE, Scaling::Fit),
            real_time: Duration::ZERO,
            frame_time: None,
            previous: FrameStats::default(),
        }
    }

    /// Counts a window's frame, at `real_time`, toward the frame rate. It comes before `begin`.
    pub(crate) fn count(&mut self, real_time: Duration) {
        let since = real_time.saturating_sub(self.real_time).max(Duration::from_micros(1));
        let average = self.frame_time.map_or(since, |average| (average * 15 + since) / 16);
        self.frame_time = (!self.real_time.is_zero()).then_some(average);
    }

    pub(crate) fn begin(&mut self, viewport: Viewport, alpha: Alpha, real_time: Duration) {
        (self.viewport, self.alpha, self.real_time) = (viewport, alpha, real_time);
        self.clear(Color::BLACK);
        self.list.views.clear();
        self.list.set_layer((0, self.view(None)));
    }

    /// Runs `draw` over all of the game's layers, in units of `scale` pixels from the target's top left corner.
    pub(crate) fn overlay(&mut self, scale: f32, draw: impl FnOnce(&mut Frame)) {
        self.within((i64::MAX, View { axis: Vec2::X * scale, ..View::PIXELS }), draw);
    }

    pub(crate) fn finish(&mut self) -> &DrawList {
        let ((low, high), size) = (self.shown_pixels(), self.window_size());
        let bars = [
            (Vec2::ZERO, vec2(size.x, low.y)),
            (Vec2::ZERO, vec2(low.x, size.y)),
            (vec2(0.0, high.y), size),
            (vec2(high.x, 0.0), size),
        ];
        for (from, to) in bars.into_iter().filter(|(from, to)| to.cmpgt(*from).all()) {
            self.overlay(1.0, |frame| frame.draw(Shape::rect(from, to - from).color(Color::BLACK).z(i32::MIN)));
        }
        self.list.finish();
        &self.list
    }

    /// Lets go of the game's batches, so that logic can change them in place.
    pub(crate) fn end(&mut self, stats: FrameStats) {
        self.previous = stats;
        self.list.discard();
    }

    fn within(&mut self, layer: (i64, View), draw: impl FnOnce(&mut Frame)) {
        let outer = self.list.layer();
        self.list.set_layer(layer);
        draw(self);
        self.list.set_layer(outer);
    }

    fn view(&self, camera: Option<Camera>) -> View {
        let Viewport { canvas, scale, corner, .. } = self.viewport;
        match camera {
            None => View { focus: Vec2::ZERO, pixel: corner, axis: Vec2::X * scale },
            Some(Camera { position, zoom, rotation }) => View {
                focus: position,
                pixel: corner + canvas * scale / 2.0,
                axis: Vec2::from_angle(-rotation) * scale * zoom,
            },
        }
    }

    fn shown_pixels(&self) -> (Vec2, Vec2) {
        let Viewport { canvas, scale, corner, has_bars, .. } = self.viewport;
        if has_bars { (corner, corner + (canvas * scale).round()) } else { (Vec2::ZERO, self.window_size()) }
    }
}

impl std::fmt::Debug for Frame {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Frame").field("size", &self.size()).field("alpha", &self.alpha).finish_non_exhaustive()
    }
}
