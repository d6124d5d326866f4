//! The calls that draw to another picture: a group's, or a target.

use glam::{Affine2, Mat2, UVec2, Vec2};

use super::{Frame, Scope};
use crate::draw::list::{GroupPicture, Output};
use crate::draw::state::DrawState;
use crate::draw::surface::Surface;
use crate::draw::view::View;
use crate::draw::{Group, Scaling, Viewport};
use crate::limits;
use crate::picture::{Area, Color, ImageUpload, Layout, Target};

/// Groups and targets.
impl Frame {
    /// Runs `draw` on a clear picture, and then draws that picture as one thing.
    ///
    /// The contents keep their coordinates, and are ordered among themselves. The scissor, the blend mode and the shader
    /// around the call apply to the picture, not to each thing in it.
    pub fn group(&mut self, group: Group, draw: impl FnOnce(&mut Frame)) {
        let outer = self.scope;
        let size = picture_size(outer.surface.viewport, group.resolution);
        let scale = size.as_vec2() / outer.surface.shown.size.max(UVec2::ONE).as_vec2();
        let corner = outer.surface.shown.corner.as_vec2();
        let inward = Affine2::from_scale_angle_translation(scale, 0.0, -corner * scale);
        let transforms = outer.state.view.relative_to(outer.layer_view);
        let surface = Surface {
            viewport: outer.surface.viewport,
            size,
            shown: Area::whole(size),
            from_viewport: inward * outer.surface.from_viewport,
            base: inward * transforms * outer.surface.base,
        };
        let layout = canvas_layout(&surface);
        let is_shaded = group.material.is_some() || outer.state.material.is_some();
        let picture = GroupPicture {
            layout,
            filter: group.filter,
            is_hdr: group.hdr,
            is_shaded,
            canvas: surface.viewport.canvas,
        };
        let pass = self.list.begin_pass(surface.pass(Output::Group(picture), Some(Color::TRANSPARENT)));
        let view = outer.state.view.then(inward);
        let state = DrawState::new(view, surface.shown);
        self.within(Scope { pass, surface, layer: outer.layer, layer_view: view, state }, draw);
        self.list.end_pass(pass);

        let material = group.material.map(|material| self.list.materials.add(&material, &mut self.list.sources));
        let state = DrawState {
            view: View { focus: layout.offset.as_vec2(), pixel: corner, axes: Mat2::from_diagonal(scale.recip()) },
            scissor: outer.state.scissor,
            blend: group.blend.unwrap_or(outer.state.blend),
            material: material.or(outer.state.material),
            opacity: group.opacity,
        };
        if group.opacity > 0.0 {
            self.within(Scope { state, ..outer }, |frame| frame.list.push_group(group.z, pass));
        }
    }

    /// Runs `draw` on `target`, over what it has. Coordinates are its pixels, with no camera and no scope.
    ///
    /// Targets and groups are drawn in the order in which their closures end, and the canvas last: so the canvas shows
    /// what a target has at the end of the frame. A target that is drawn into itself is skipped, with a warning.
    pub fn draw_to(&mut self, target: &Target, draw: impl FnOnce(&mut Frame)) {
        let size = target.image().area().size;
        let surface = Surface::new(Viewport::new(size, size, Scaling::Fit));
        let pass = self.list.begin_pass(surface.pass(Output::Target(target.image().clone()), None));
        self.within(Scope::outermost(pass, surface), draw);
        self.list.end_pass(pass);
        self.filled_targets.insert(target.image().revision());
    }

    /// Whether `target` has not been drawn to since it was made, or since a lost device wiped it.
    pub fn is_blank(&self, target: &Target) -> bool {
        !self.filled_targets.contains(&target.image().revision())
    }
}

/// A group's picture covers what the viewport shows.
fn picture_size(viewport: Viewport, resolution: f32) -> UVec2 {
    let shown = viewport.shown().size.as_vec2();
    let most = limits::CANVAS_SIDE.most as f32 / shown.max_element();
    (shown * resolution.min(most)).round().as_uvec2().max(UVec2::ONE)
}

/// A group's picture as the stored pixels of a frame that is the canvas. With `Scaling::Expand` they overflow it.
fn canvas_layout(surface: &Surface) -> Layout {
    let Viewport { canvas, scale, corner, .. } = surface.viewport;
    let start = surface.from_viewport.transform_point2(corner).round();
    let size = surface.from_viewport.transform_vector2((canvas * scale).round()).round();
    let stored = Layout::plain(UVec2::ZERO, surface.size);
    Layout { offset: -start.as_ivec2(), size: size.max(Vec2::ONE).as_uvec2(), ..stored }
}
