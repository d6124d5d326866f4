//! The calls that change how the things inside them are drawn.

use glam::{Affine2, Mat2, Vec2, vec2};

use super::{Frame, Scope};
use crate::draw::state::{DrawState, Scissor, TurnedScissor};
use crate::draw::{BlendMode, Camera, bounds};
use crate::picture::{Area, Rect};
use crate::shader::Material;

/// Scopes. They nest, and apply to all that is drawn inside. Only `layer` changes the order of drawing.
impl Frame {
    /// Runs `draw` on the layer `order`, seen through `camera`, or in canvas pixels if there is none.
    ///
    /// Higher layers cover lower ones. Outside any call the layer is 0, with no camera. It drops the transforms around
    /// it, and keeps the scissor, the blend mode and the shader.
    pub fn layer(&mut self, order: i32, camera: Option<Camera>, draw: impl FnOnce(&mut Frame)) {
        let view = self.scope.surface.view(camera);
        let state = DrawState { view, ..self.scope.state };
        self.within(Scope { layer: order.into(), layer_view: view, state, ..self.scope }, draw);
    }

    /// Moves, turns, scales or shears all that `draw` draws. `Affine2` is in `truetick::glam`.
    pub fn transform(&mut self, transform: Affine2, draw: impl FnOnce(&mut Frame)) {
        let mark = self.list.mark();
        self.with_state(DrawState { view: self.scope.state.view.after(transform), ..self.scope.state }, |frame| {
            draw(frame);
            frame.list.bake(&mark, transform);
        });
    }

    /// Clips all that `draw` draws to `rect`, in the current coordinates: it keeps the pixels whose centres are inside.
    pub fn scissor(&mut self, rect: Rect, draw: impl FnOnce(&mut Frame)) {
        let scissor = self.narrowed_to(rect);
        self.with_state(DrawState { scissor, ..self.scope.state }, draw);
    }

    /// Combines all that `draw` draws with what is behind it by `mode`, one thing after another.
    pub fn blend(&mut self, mode: BlendMode, draw: impl FnOnce(&mut Frame)) {
        self.with_state(DrawState { blend: mode, ..self.scope.state }, draw);
    }

    /// Colours each thing that `draw` draws with `material`. To run it over them all as one picture, use a group.
    pub fn shade(&mut self, material: &Material, draw: impl FnOnce(&mut Frame)) {
        let material = Some(self.list.materials.add(material, &mut self.list.sources));
        self.with_state(DrawState { material, ..self.scope.state }, draw);
    }

    fn with_state(&mut self, state: DrawState, draw: impl FnOnce(&mut Frame)) {
        self.within(Scope { state, ..self.scope }, draw);
    }

    fn narrowed_to(&mut self, rect: Rect) -> Scissor {
        let DrawState { view, scissor, .. } = self.scope.state;
        // An endless side would give NaN where an axis is zero.
        let size = rect.size.min(Vec2::splat(1e15));
        let corners = [Vec2::ZERO, vec2(size.x, 0.0), vec2(0.0, size.y), size];
        let corners = corners.map(|corner| view.to_pixels(rect.position + corner));
        if !(rect.size.cmpgt(Vec2::ZERO).all() && corners.iter().all(|corner| corner.is_finite())) {
            return Scissor { area: Area::between(scissor.area.corner, scissor.area.corner), ..scissor };
        }
        let (low, high) = bounds(&corners);
        let first_after = |edge: Vec2| (edge - 0.5).ceil().as_uvec2();
        let area = scissor.area.intersection(Area::between(first_after(low), first_after(high)));
        if view.is_upright() {
            return Scissor { area, ..scissor };
        }
        let axes = Mat2::from_diagonal(size.recip()) * view.axes.inverse();
        self.list.turned_scissors.push(TurnedScissor { origin: corners[0], axes, outer: scissor.turned });
        Scissor { area, turned: Some(self.list.turned_scissors.len() as u32 - 1) }
    }
}
