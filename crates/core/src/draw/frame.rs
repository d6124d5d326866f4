mod bars;
mod caches;
mod network;
mod passes;
mod player;
mod scopes;

use std::time::Duration;

use glam::{Affine2, Mat2, UVec2, Vec2, vec2};
use rustc_hash::FxHashSet;

use self::caches::Caches;
pub use self::network::{Connection, LobbyView};
use self::player::Senses;
use super::batch::ReloadedBatches;
use super::list::{DrawList, Output};
use super::polygon::Tessellator;
use super::quad::{Kind, Quad};
use super::state::DrawState;
use super::surface::Surface;
use super::view::{Scales, View};
use super::{FrameStats, Scaling, Viewport};
use crate::picture::{Area, Color, Rect, Region};
use crate::time::{Alpha, Tick, Time};

/// Something that a [`Frame`] can draw. A game's own type implements it by drawing other things.
///
/// ```
/// # use truetick_core as truetick;
/// use truetick::prelude::*;
///
/// struct Ball(Smooth<Vec2>);
///
/// impl Draw for &Ball {
///     fn draw(self, frame: &mut Frame) {
///         frame.draw(Shape::circle(self.0.at(frame.alpha()), 8.0));
///     }
/// }
/// ```
pub trait Draw {
    /// Adds it to `frame`. Call it as [`Frame::draw`].
    fn draw(self, frame: &mut Frame);
}

/// One picture, as `render` draws it.
///
/// Coordinates are canvas pixels from the top left, with y down. Things are drawn by layer, then by z, then in the
/// order of the calls.
///
/// ```
/// # use truetick_core::*;
/// fn render(frame: &mut Frame, camera: Camera, hero: Sprite) {
///     frame.clear(Color::hex(0x101830));
///     frame.layer(0, Some(camera), |frame| frame.draw(hero));
///     // With no camera, a health bar stays where it is.
///     frame.layer(1, None, |frame| frame.draw(Shape::rect(vec2(8.0, 8.0), vec2(100.0, 6.0))));
/// }
/// ```
pub struct Frame {
    pub(super) list: DrawList,
    pub(super) alpha: Alpha,
    pub(super) caches: Caches,
    pub(super) tessellator: Tessellator,
    pub(super) reloaded_batches: ReloadedBatches,
    /// The moment of the game that it shows.
    pub(crate) game_time: Time,
    pub(crate) local_player: Option<usize>,
    pub(crate) composing: String,
    pub(crate) senses: Senses,
    pub(super) pixel_art: bool,
    pub(super) scope: Scope,
    window: Viewport,
    /// The revisions of the targets that have been drawn to.
    filled_targets: FxHashSet<u64>,
    real_time: Duration,
    frame_time: Option<Duration>,
    previous: FrameStats,
}

/// Where and how things are drawn now. Each of `Frame`'s scopes changes a part of it, and then puts it back.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    /// An index into `DrawList::passes`.
    pass: u32,
    pub(super) surface: Surface,
    layer: i64,
    /// The layer's view, without the transforms since.
    layer_view: View,
    pub(super) state: DrawState,
}

impl Scope {
    /// At the start of the window's pass or a target's.
    fn outermost(pass: u32, surface: Surface) -> Self {
        let view = surface.view(None);
        Self { pass, surface, layer: 0, layer_view: view, state: DrawState::new(view, surface.shown) }
    }
}

impl Frame {
    /// Fills the canvas with `color`, over all that this frame has drawn so far. A frame starts black.
    ///
    /// In a group or a target it fills just that. No scope changes what it does.
    pub fn clear(&mut self, color: Color) {
        self.list.clear_pass(color);
    }

    /// Draws a sprite, a batch, text, a shape or anything else that implements [`Draw`].
    #[inline]
    pub fn draw(&mut self, thing: impl Draw) {
        thing.draw(self);
    }

    /// Draws `region` on any parallelogram: `place` takes the unit square to where the whole picture goes.
    pub fn draw_picture(&mut self, region: &Region, place: Affine2, tint: Color, z: i32) {
        let size = self.list.sources.find(region).size;
        let axes = Mat2::from_cols(place.matrix2.x_axis / size.x, place.matrix2.y_axis / size.y);
        self.draw_texels(region, Affine2::from_mat2_translation(axes, place.translation), tint, z);
    }

    /// The same, where `place` takes the picture's own texels, from its top left corner. It is the quickest way to
    /// draw many small pictures, such as glyphs.
    #[inline(always)]
    pub fn draw_texels(&mut self, region: &Region, place: Affine2, tint: Color, z: i32) {
        let source = self.list.sources.find(region).index;
        let (right, down) = (place.matrix2.x_axis, place.matrix2.y_axis);
        if right.y == 0.0 && down.x == 0.0 {
            self.list.note_sprite(source, vec2(right.x, down.y), false);
        } else {
            self.list.note_sprite(source, Vec2::splat(Scales::of(Mat2::from_cols(right, down)).least), true);
        }
        let paint = Kind::Sprite as u32 | source;
        self.list.push(z, Quad { points: [place.translation, right, down], color: tint, paint });
    }

    /// The one value of type `T` that is kept from frame to frame, for what is dear to work out. It starts as the
    /// default, and is dropped once it has not been asked for in 120 frames.
    ///
    /// Logic cannot see it, and a seek does not take it back. So keep in it only what can be made again.
    pub fn cache<T: Default + 'static>(&mut self) -> &mut T {
        self.caches.get()
    }

    /// Lends the [`cache`](Self::cache) of type `T` to `draw`, which can draw meanwhile.
    pub fn with_cache<T: Default + 'static>(&mut self, draw: impl FnOnce(&mut T, &mut Frame)) {
        let mut value = self.caches.take();
        draw(&mut value, self);
        self.caches.put(value);
    }

    /// How many frames came before this one. It tells the age of what lies in a [`cache`](Self::cache).
    pub fn number(&self) -> u64 {
        self.caches.frame()
    }

    /// Where the frame lies in the newest tick: what `render` was given.
    pub fn alpha(&self) -> Alpha {
        self.alpha
    }

    /// The game time that the frame shows, which lies inside the newest tick.
    pub fn time(&self) -> Time {
        self.game_time
    }

    /// The point of the current layer that lies in the middle of the canvas or the target, whatever the scissor.
    pub fn view_center(&self) -> Vec2 {
        let shown = self.scope.surface.shown;
        self.scope.state.view.to_point(shown.corner.as_vec2() + shown.size.as_vec2() / 2.0)
    }

    /// The canvas's size: the same as `Context::size`. Inside [`draw_to`](Self::draw_to) it is the target's.
    pub fn size(&self) -> Vec2 {
        self.scope.surface.viewport.canvas
    }

    /// A box around all that the current layer shows, in its coordinates.
    /// With a camera, a transform, a scissor or [`Scaling::Expand`] it is not the canvas.
    pub fn visible(&self) -> Rect {
        let DrawState { view, scissor, .. } = self.scope.state;
        let (low, high) = (scissor.area.corner.as_vec2(), scissor.area.end().as_vec2());
        let corners = [low, vec2(high.x, low.y), vec2(low.x, high.y), high].map(|pixel| view.to_point(pixel));
        let (least, most) = super::bounds(&corners);
        Rect::from_corners(least, most)
    }

    /// The window's size, in the display's own pixels.
    pub fn window_size(&self) -> Vec2 {
        self.window.target.as_vec2()
    }

    /// The display's pixels to one unit of the current layer. In a group or a target, the pixels are its own.
    pub fn pixels_per_unit(&self) -> f32 {
        self.scope.state.view.scales().most
    }

    /// How the current layer lands on the pixels of the window, the group or the target: for what must line up with them.
    pub fn view(&self) -> View {
        self.scope.state.view
    }

    /// The size of that window, group or target, in its own pixels.
    pub fn size_in_pixels(&self) -> Vec2 {
        self.scope.surface.size.as_vec2()
    }

    /// Whether the game has asked for [sharp texels](crate::Config::pixel_art).
    pub fn is_pixel_art(&self) -> bool {
        self.pixel_art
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

    /// Which player sits at this machine, in a match over a network. A spectator has none. Logic may not know.
    pub fn local_player(&self) -> Option<usize> {
        self.local_player
    }

    /// What an input method is composing, to draw at the caret. Logic sees it as typed text once it is committed.
    pub fn composing(&self) -> &str {
        &self.composing
    }

    pub(crate) fn new(pixel_art: bool) -> Self {
        let window = Viewport::new(UVec2::ONE, UVec2::ONE, Scaling::Fit);
        Self {
            list: DrawList::new(),
            alpha: Alpha::new(Tick::new(0, 1), 1.0),
            caches: Caches::default(),
            tessellator: Tessellator::default(),
            reloaded_batches: ReloadedBatches::default(),
            game_time: Time::ZERO,
            local_player: None,
            composing: String::new(),
            senses: Senses::default(),
            pixel_art,
            scope: Scope::outermost(0, Surface::new(window)),
            window,
            filled_targets: FxHashSet::default(),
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

    pub(crate) fn begin(&mut self, window: Viewport, alpha: Alpha, real_time: Duration) {
        (self.window, self.alpha, self.real_time) = (window, alpha, real_time);
        self.filled_targets.clear();
        self.list.reset();
        let surface = Surface::new(window);
        let pass = self.list.begin_pass(surface.pass(Output::Canvas, Some(Color::BLACK)));
        self.enter(Scope::outermost(pass, surface));
    }

    /// The GPU has the pixels of the target with that `revision`. It comes after `begin`.
    pub(crate) fn note_filled_target(&mut self, revision: u64) {
        self.filled_targets.insert(revision);
    }

    /// Runs `draw` over all of the game's layers, in units of `scale` pixels from the window's top left corner.
    pub(crate) fn overlay(&mut self, scale: f32, draw: impl FnOnce(&mut Frame)) {
        let view = View::new(Vec2::ZERO, Vec2::ZERO, Vec2::X * scale);
        let state = DrawState::new(view, Area::whole(self.window.target));
        self.within(Scope { layer: i64::MAX, layer_view: view, state, ..self.scope }, draw);
    }

    pub(crate) fn finish(&mut self) -> &DrawList {
        self.draw_bars();
        self.list.finish();
        &self.list
    }

    /// Lets go of the game's batches, so that logic can change them in place.
    pub(crate) fn end(&mut self, stats: FrameStats) {
        self.previous = stats;
        self.senses.sounds = None;
        self.list.reset();
        self.reloaded_batches.sweep();
        self.caches.end_frame();
    }

    fn within(&mut self, scope: Scope, draw: impl FnOnce(&mut Frame)) {
        let outer = self.scope;
        self.enter(scope);
        draw(self);
        self.enter(outer);
    }

    fn enter(&mut self, scope: Scope) {
        self.scope = scope;
        self.list.select(scope.pass, scope.layer, scope.state);
    }
}

impl std::fmt::Debug for Frame {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Frame").field("size", &self.size()).field("alpha", &self.alpha).finish_non_exhaustive()
    }
}
