use glam::Vec2;

use super::frame::{Draw, Frame};
use super::setters;
use super::triangle::{Triangle, Vertex};
use crate::picture::{Color, Region};

/// Triangles, textured or coloured.
///
/// ```
/// # use truetick_core::*;
/// fn draw_beam(frame: &mut Frame, lamp: Vec2) {
///     let corners = [
///         Vertex::colored(Vec2::ZERO, Color::WHITE),
///         Vertex::colored(vec2(200.0, -40.0), Color::TRANSPARENT),
///         Vertex::colored(vec2(200.0, 40.0), Color::TRANSPARENT),
///     ];
///     frame.draw(Mesh::new(&corners, &[0, 1, 2]).at(lamp));
/// }
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use = "a mesh shows only when it is drawn"]
pub struct Mesh<'a> {
    vertices: &'a [Vertex],
    indices: &'a [u32],
    texture: Option<Region>,
    at: Vec2,
    tint: Color,
    additive: bool,
    z: i32,
}

impl<'a> Mesh<'a> {
    /// Each three `indices` name the corners of a triangle, wound either way. One that names no vertex is left out.
    pub fn new(vertices: &'a [Vertex], indices: &'a [u32]) -> Self {
        Self { vertices, indices, texture: None, at: Vec2::ZERO, tint: Color::WHITE, additive: false, z: 0 }
    }

    /// The picture that its vertices' `uv` refer to.
    pub fn texture(self, region: impl Into<Region>) -> Self {
        Self { texture: Some(region.into()), ..self }
    }

    setters! {
        /// Added to every vertex's position.
        at: Vec2;
        /// Multiplies its colours and its opacity.
        tint: Color;
        /// Adds its light to what is behind it.
        additive: bool;
        /// Within a layer, a higher z covers a lower one.
        z: i32;
    }
}

impl Draw for Mesh<'_> {
    fn draw(self, frame: &mut Frame) {
        let source = self.texture.as_ref().map(|region| frame.list.sources.find(region));
        let corner = |index: u32| {
            let vertex = self.vertices.get(index as usize)?;
            Some(Vertex { position: vertex.position + self.at, uv: vertex.uv, color: vertex.color * self.tint })
        };
        for indices in self.indices.as_chunks::<3>().0 {
            if let [Some(a), Some(b), Some(c)] = indices.map(corner) {
                let triangle = Triangle { vertices: [a, b, c], cover: [1.0; 3], source, additive: self.additive };
                triangle.push(&mut frame.list, self.z);
            }
        }
    }
}
