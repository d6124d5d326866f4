use glam::{Mat2, Vec2};

use super::list::DrawList;
use super::quad::{Kind, Quad};
use super::source::Found;
use super::view::Scales;
use crate::picture::Color;
use crate::shader::word::{UNTEXTURED, effects};

/// A corner of a [`Mesh`](super::Mesh)'s triangles.
///
/// [`Mesh`](crate::Mesh) has an example.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Vertex {
    /// Where it is.
    pub position: Vec2,
    /// Its point of the texture's untrimmed frame, from (0, 0) at the top left to (1, 1).
    pub uv: Vec2,
    /// Multiplies the texture, or is the colour itself if there is none.
    pub color: Color,
}

impl Vertex {
    /// A white vertex that shows the point `uv` of a texture.
    pub const fn textured(position: Vec2, uv: Vec2) -> Self {
        Self { position, uv, color: Color::WHITE }
    }

    /// A vertex for a mesh with no texture, such as a gradient.
    pub const fn colored(position: Vec2, color: Color) -> Self {
        Self { position, uv: Vec2::ZERO, color }
    }

    /// The same vertex in another colour.
    #[must_use]
    pub const fn with_color(self, color: Color) -> Self {
        Self { color, ..self }
    }
}

pub(super) struct Triangle {
    pub(super) vertices: [Vertex; 3],
    /// How much of a pixel it covers at each vertex.
    pub(super) cover: [f32; 3],
    pub(super) source: Option<Found>,
    pub(super) additive: bool,
}

impl Triangle {
    pub(super) fn push(self, list: &mut DrawList, z: i32) {
        let points = self.vertices.map(|vertex| vertex.position);
        let uvs = self.vertices.map(|vertex| vertex.uv.clamp(Vec2::ZERO, Vec2::ONE));
        if let Some(found) = self.source {
            let texels_per_unit = sides(uvs.map(|uv| uv * found.size)) * sides(points).inverse();
            list.note_scale(found.index, Scales::of(texels_per_unit).most.recip());
        }
        let [first, second, third] = uvs.map(packed_uv);
        let mapping = [first, second, third, self.source.map_or(UNTEXTURED, |found| found.index)];
        let [first, second, third] = self.vertices.map(|vertex| bytemuck::cast(vertex.color));
        let details = list.add_details(&[mapping, [first, second, third, 0]]);
        let [first, second, third] = self.cover.map(|cover| (cover * 255.0 + 0.5) as u8);
        let paint = Kind::Triangle as u32 | effects(self.additive, 0.0) | details;
        list.push(z, Quad { points, color: Color::rgb(first, second, third), paint });
    }
}

/// The two sides that start at a triangle's first corner.
pub(super) fn sides([first, second, third]: [Vec2; 3]) -> Mat2 {
    Mat2::from_cols(second - first, third - first)
}

/// `uv` lies between 0 and 1.
pub(super) fn packed_uv(uv: Vec2) -> u32 {
    let uv = (uv * 32768.0 + 0.5).as_uvec2();
    uv.x | uv.y << 16
}
