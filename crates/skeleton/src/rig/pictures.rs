//! Turns a sheet's frames into attachments: stiff ones, and meshes that bend.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Affine2, UVec2, Vec2, uvec2};
use truetick_core::{Error, Region, Sheet};

use crate::attachment::{Attachment, Content, Geometry, Influence, Mesh};
use crate::limits;

/// A picture that bends has this many cells along its longer side.
const CELLS: f32 = 10.0;

/// A bone as it lies at rest.
pub(super) struct Binding {
    pub(super) bone: usize,
    pub(super) place: Affine2,
    pub(super) from: Vec2,
    pub(super) to: Vec2,
}

pub(super) struct Cutter<'a> {
    sheet: &'a Sheet,
    /// By name, the corners of the part of a frame that shows anything.
    extents: HashMap<String, [UVec2; 2]>,
    vertices: u64,
}

impl<'a> Cutter<'a> {
    pub(super) fn new(sheet: &'a Sheet) -> Self {
        Self { sheet, extents: HashMap::new(), vertices: 0 }
    }

    /// The frame's pivot goes `at` that point. Without one, its top left corner goes to (0, 0), so a layer stays where it was drawn.
    pub(super) fn attach(&mut self, name: &str, at: Option<Vec2>, bindings: &[Binding]) -> Result<Attachment, Error> {
        let frame = self.sheet.frame(name)?;
        let [low, high] = *self.extents.entry(name.into()).or_insert_with(|| extent(&frame));
        let picture = frame.crop(low.x, low.y, high.x - low.x, high.y - low.y);
        let corner = at.map_or(Vec2::ZERO, |at| at - frame.pivot() * frame.size()) + low.as_vec2();
        let geometry = match bindings {
            [_] => Geometry::rectangle(corner, picture.size()),
            _ => bending(corner, picture.size(), bindings),
        };
        limits::VERTICES.add(&mut self.vertices, geometry.size()).map_err(Error::invalid)?;
        let content = Content::Mesh(Mesh::new(Arc::new(geometry), Some(picture))?);
        Ok(Attachment { name: name.into(), place: bindings[0].place.inverse(), content })
    }
}

/// It keeps a clear pixel on each side where the frame has one, so that an edge that is turned stays smooth.
fn extent(frame: &Region) -> [UVec2; 2] {
    let size = uvec2(frame.width(), frame.height());
    let (mut low, mut high) = (size, UVec2::ZERO);
    for pixel in (0..size.y).flat_map(|y| (0..size.x).map(move |x| uvec2(x, y))) {
        if frame.pixel(pixel.x, pixel.y)[3] > 0 {
            (low, high) = (low.min(pixel), high.max(pixel + 1));
        }
    }
    if high == UVec2::ZERO { [UVec2::ZERO, UVec2::ONE] } else { [low.saturating_sub(UVec2::ONE), (high + 1).min(size)] }
}

/// A grid, each of whose vertices follows the two nearest bones.
fn bending(corner: Vec2, size: Vec2, bindings: &[Binding]) -> Geometry {
    let cells = (size / size.max_element() * CELLS).ceil().as_uvec2();
    let mut geometry =
        Geometry { binds: bindings.iter().map(|it| (it.bone, it.place.inverse())).collect(), ..Geometry::default() };
    for (vertex, cell) in (0..).zip((0..=cells.y).flat_map(|y| (0..=cells.x).map(move |x| uvec2(x, y)))) {
        let uv = cell.as_vec2() / cells.as_vec2();
        let point = corner + uv * size;
        geometry.uvs.push(uv);
        geometry.vertices.push(point);
        let mut pulls: Vec<(u32, f32)> = (0..).zip(bindings.iter().map(|binding| binding.pull(point))).collect();
        pulls.sort_by(|one, other| other.1.total_cmp(&one.1));
        let total = pulls[0].1 + pulls[1].1;
        let pulls = [pulls[0], pulls[1]].map(|(bind, pull)| (bind, pull / total));
        geometry.influences.push(Influence { vertex, pulls });
        if cell.cmplt(cells).all() {
            let below = vertex + cells.x + 1;
            geometry.indices.extend([vertex, vertex + 1, below + 1, below + 1, below, vertex]);
        }
    }
    geometry
}

impl Binding {
    /// It falls with the fourth power of the distance, so only what is near a joint is shared.
    fn pull(&self, point: Vec2) -> f32 {
        let (along, way) = (self.to - self.from, point - self.from);
        let nearest = along * (way.dot(along) / along.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
        let square = way.distance_squared(nearest) + 1.0;
        (square * square).recip().max(f32::MIN_POSITIVE)
    }
}
