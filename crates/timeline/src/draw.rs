//! Drawing a pose.

use std::sync::LazyLock;

use glam::{Affine2, Vec2, vec2};
use truetick_core::{Color, Draw, Frame, Mesh, Region, Sprite, Vertex};

use crate::Pose;
use crate::pose::Form;

/// Each cell of a 3×3 mesh is cut this many times each way. As two triangles, it would crease along their diagonal.
const CUTS: usize = 6;
const SIDE: usize = 2 * CUTS + 1;

static MESH: LazyLock<Vec<u32>> = LazyLock::new(|| {
    let corners = (0..SIDE * (SIDE - 1)).filter(|corner| corner % SIDE != SIDE - 1);
    corners.flat_map(|corner| QUAD.map(|step| corner as u32 + step % 2 + step / 2 * SIDE as u32)).collect()
});
const QUAD: [u32; 6] = [0, 1, 2, 1, 3, 2];

/// A timeline's [`Pose`], placed, scaled and tinted as a whole. A bare pose draws as `PlacedPose::new` of it does.
///
/// From the back it shows the `Background Texture`, sprites whose `Z` is below 0, the `Eye`, the `Overlay` and the
/// other sprites. A missing texture is a magenta chequerboard.
///
/// ```
/// # use {truetick_core::*, truetick_timeline::*};
/// fn draw_small(frame: &mut Frame, scene: &Playback<Timeline>) {
///     let pose = scene.at(frame.alpha());
///     frame.draw(PlacedPose::new(&pose).at(vec2(160.0, 90.0)).scale(Vec2::splat(0.25)));
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use = "a pose shows only when it is drawn"]
pub struct PlacedPose<'a> {
    pose: &'a Pose,
    at: Option<Vec2>,
    scale: Vec2,
    rotation: f32,
    tint: Color,
    z: i32,
}

impl<'a> PlacedPose<'a> {
    /// At its own size, with its origin at the centre of the canvas.
    pub fn new(pose: &'a Pose) -> Self {
        Self { pose, at: None, scale: Vec2::ONE, rotation: 0.0, tint: Color::WHITE, z: 0 }
    }

    /// Where its origin goes.
    pub fn at(self, at: Vec2) -> Self {
        Self { at: Some(at), ..self }
    }

    /// Multiplies its size, about its origin. A negative factor mirrors it.
    #[inline]
    pub fn scale(self, scale: Vec2) -> Self {
        Self { scale, ..self }
    }

    /// Turns it about its origin, in radians, clockwise.
    #[inline]
    pub fn rotation(self, rotation: f32) -> Self {
        Self { rotation, ..self }
    }

    /// Multiplies the colours and the opacity of each of its parts.
    #[inline]
    pub fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// Within a layer, a higher z covers a lower one. All its parts have this z; their own `Z` orders them.
    #[inline]
    pub fn z(self, z: i32) -> Self {
        Self { z, ..self }
    }

    fn draw_sprite(&self, frame: &mut Frame, place: Affine2, region: Region, color: Color) {
        let (right, down) = (place.matrix2.x_axis, place.matrix2.y_axis);
        // A turned sprite in a pose that is stretched along one axis is sheared, which a `Sprite` cannot be.
        if right.dot(down).abs() > 1e-4 * right.length() * down.length() {
            let corner = Affine2::from_scale_angle_translation(region.size(), 0.0, -region.pivot() * region.size());
            return self.draw_quad(frame, place * corner, Some(region), color);
        }
        let scale = vec2(right.length(), right.normalize_or_zero().perp_dot(down));
        let placed = Sprite::new(region).at(place.translation).scale(scale).rotation(right.to_angle());
        frame.draw(placed.tint(color * self.tint).z(self.z));
    }

    /// `place` maps the unit square to the layer.
    fn draw_quad(&self, frame: &mut Frame, place: Affine2, region: Option<Region>, color: Color) {
        let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE];
        let vertices = corners.map(|uv| Vertex::textured(place.transform_point2(uv), uv));
        let mesh = Mesh::new(&vertices, &QUAD).tint(color * self.tint).z(self.z);
        frame.draw(if let Some(region) = region { mesh.texture(region) } else { mesh });
    }
}

impl Draw for PlacedPose<'_> {
    fn draw(self, frame: &mut Frame) {
        let origin = self.at.unwrap_or(frame.size() / 2.0);
        let place = Affine2::from_scale_angle_translation(self.scale, self.rotation, origin);
        for part in self.pose.parts() {
            let place = place * part.place;
            match part.form {
                Form::Background(region) => self.draw_quad(frame, place, region, part.color),
                Form::Sprite(region) => self.draw_sprite(frame, place, region, part.color),
                Form::Mesh(region, points) => {
                    let vertices = subdivide(points.map(|point| place.transform_point2(point)));
                    frame.draw(Mesh::new(&vertices, &MESH).texture(region).tint(part.color * self.tint).z(self.z));
                }
            }
        }
    }
}

impl Draw for &Pose {
    fn draw(self, frame: &mut Frame) {
        PlacedPose::new(self).draw(frame);
    }
}

impl Draw for Pose {
    fn draw(self, frame: &mut Frame) {
        (&self).draw(frame);
    }
}

fn subdivide(points: [Vec2; 9]) -> [Vertex; SIDE * SIDE] {
    std::array::from_fn(|index| {
        let steps = [index % SIDE, index / SIDE];
        let [column, row] = steps.map(|step| usize::from(step > CUTS));
        let along = Vec2::from(steps.map(|step| step as f32 / CUTS as f32));
        let across = |row: usize| points[row * 3 + column].lerp(points[row * 3 + column + 1], along.x - column as f32);
        Vertex::textured(across(row).lerp(across(row + 1), along.y - row as f32), along / 2.0)
    })
}
