//! A mesh whose picture and triangles stay the same while its points move.

use std::sync::Arc;

use glam::{Mat2, Vec2};

use super::frame::{Draw, Frame};
use super::list::Template;
use super::quad::{Kind, Quad};
use super::setters;
use super::triangle::{packed_uv, sides};
use super::view::Scales;
use crate::error::Error;
use crate::picture::{Color, Region};
use crate::shader::word::effects;

/// A picture cut into triangles, to draw at points that change, such as a skeleton's skin. It is cheap to clone.
///
/// It draws as a [`Mesh`](super::Mesh) does, but several times as fast: a frame sends the GPU what its copies share only once.
///
/// ```
/// # use truetick_core::{MeshTemplate, prelude::*};
/// let cloth = Image::from_rgba(1, 1, vec![255; 4])?;
/// let pennant = MeshTemplate::new(&cloth, &[vec2(0.0, 0.0), vec2(1.0, 0.5), vec2(0.0, 1.0)], &[0, 1, 2])?;
/// # let _ = |frame: &mut Frame, sway: f32| {
/// frame.draw(pennant.at(&[vec2(10.0, 10.0), vec2(50.0, 20.0 + sway), vec2(10.0, 30.0)]));
/// # };
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct MeshTemplate(Arc<Template>);

/// A [`MeshTemplate`] with its points.
///
/// [`MeshTemplate`] has an example.
#[derive(Clone, Copy, Debug)]
#[must_use = "a mesh shows only when it is drawn"]
pub struct PlacedMesh<'a> {
    template: &'a MeshTemplate,
    points: &'a [Vec2],
    tint: Color,
    additive: bool,
    z: i32,
}

impl MeshTemplate {
    /// Each of `uvs` is a vertex's point of the picture, from (0, 0) to (1, 1). Each three `indices` name the corners of a
    /// triangle. It fails if one names no vertex, or if there is no triangle.
    pub fn new(picture: impl Into<Region>, uvs: &[Vec2], indices: &[u32]) -> Result<Self, Error> {
        if let Some(index) = indices.iter().find(|&&index| index as usize >= uvs.len()) {
            return Err(Error::invalid(format!("a triangle names vertex {index}, of {}", uvs.len())));
        }
        let uvs: Vec<Vec2> = uvs.iter().map(|uv| uv.clamp(Vec2::ZERO, Vec2::ONE)).collect();
        let triangles = indices.as_chunks().0.to_vec();
        let area = |&triangle: &[u32; 3]| sides(corners(&uvs, triangle)).determinant().abs();
        let largest = triangles.iter().copied().max_by(|one, other| area(one).total_cmp(&area(other)));
        let largest = largest.ok_or_else(|| Error::invalid("a mesh needs a triangle"))?;
        Ok(Self(Arc::new(Template { picture: picture.into(), uvs, triangles, largest })))
    }

    /// With a point for each vertex. With fewer, it draws nothing.
    #[inline]
    pub fn at<'a>(&'a self, points: &'a [Vec2]) -> PlacedMesh<'a> {
        PlacedMesh { template: self, points, tint: Color::WHITE, additive: false, z: 0 }
    }
}

impl PlacedMesh<'_> {
    setters! {
        /// Multiplies its colours and its opacity.
        tint: Color;
        /// Adds its light to what is behind it.
        additive: bool;
        /// Within a layer, a higher z covers a lower one.
        z: i32;
    }
}

impl Draw for PlacedMesh<'_> {
    fn draw(self, frame: &mut Frame) {
        let (Template { picture, uvs, triangles, largest }, list) = (&*self.template.0, &mut frame.list);
        if self.points.len() < uvs.len() {
            return;
        }
        let found = list.sources.find(picture);
        let texels = sides(corners(uvs, *largest).map(|uv| uv * found.size));
        let texels_per_unit: Mat2 = texels * sides(corners(self.points, *largest)).inverse();
        list.note_scale(found.index, Scales::of(texels_per_unit).most.recip());

        let key = (Arc::as_ptr(&self.template.0).addr(), self.tint);
        let (first_detail, _) = list.templates.entry(key).or_insert_with(|| {
            let (first, tint) = (list.details.len() as u32, bytemuck::cast(self.tint));
            list.details.extend(triangles.iter().flat_map(|&triangle| {
                let [first, second, third] = corners(uvs, triangle).map(packed_uv);
                [[first, second, third, found.index], [tint, tint, tint, 0]]
            }));
            (first, self.template.0.clone())
        });
        let paint = Kind::Triangle as u32 | effects(self.additive, 0.0) | *first_detail;
        let quads = triangles.iter().enumerate().map(|(index, &triangle)| Quad {
            points: corners(self.points, triangle),
            color: Color::WHITE,
            paint: paint + 2 * index as u32,
        });
        list.extend(self.z, quads);
    }
}

#[inline]
fn corners(points: &[Vec2], [first, second, third]: [u32; 3]) -> [Vec2; 3] {
    [points[first as usize], points[second as usize], points[third as usize]]
}
