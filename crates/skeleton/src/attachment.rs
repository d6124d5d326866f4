//! A slot, and what it can show.

use std::sync::Arc;

use glam::{Affine2, Vec2, Vec4, vec2};
use truetick_core::{BlendMode, Error, MeshTemplate, Region};

pub(crate) struct Slot {
    pub(crate) name: String,
    pub(crate) bone: usize,
    pub(crate) blend: BlendMode,
    pub(crate) attachments: Vec<Attachment>,
    pub(crate) setup: Look,
}

/// What a clip can change of a slot.
#[derive(Clone, Copy)]
pub(crate) struct Look {
    pub(crate) attachment: Option<usize>,
    pub(crate) color: Vec4,
}

pub(crate) struct Attachment {
    pub(crate) name: String,
    /// Where it lies on its slot's bone. A weighted mesh has no use for it.
    pub(crate) place: Affine2,
    pub(crate) content: Content,
}

pub(crate) enum Content {
    /// Such as a bounding box, or a picture that the atlas lacks.
    Nothing,
    Mesh(Mesh),
    /// `clip` is the one that it starts with.
    Armature {
        index: usize,
        clip: Option<String>,
    },
}

/// A plain picture is a mesh of two triangles.
pub(crate) struct Mesh {
    pub(crate) geometry: Arc<Geometry>,
    /// It has none if the atlas lacks its picture.
    pub(crate) template: Option<MeshTemplate>,
    /// The attachment of the same slot whose deforms it takes.
    pub(crate) deformed_as: Option<usize>,
}

#[derive(Default)]
pub(crate) struct Geometry {
    pub(crate) vertices: Vec<Vec2>,
    pub(crate) uvs: Vec<Vec2>,
    pub(crate) indices: Vec<u32>,
    /// The bones that move it, each with the way from the vertices to that bone's space. Without any, its slot's bone does.
    pub(crate) binds: Vec<(usize, Affine2)>,
    pub(crate) influences: Vec<Influence>,
}

/// Two binds that pull at a vertex, each with its weight. Most vertices have two, and a pair is as quick as one alone.
#[derive(Clone, Copy)]
pub(crate) struct Influence {
    pub(crate) vertex: u32,
    pub(crate) pulls: [(u32, f32); 2],
}

impl Geometry {
    /// Its corners go clockwise from the top left.
    pub(crate) fn rectangle(corner: Vec2, size: Vec2) -> Self {
        let uvs = vec![Vec2::ZERO, Vec2::X, Vec2::ONE, vec2(0.0, 1.0)];
        let vertices = uvs.iter().map(|&uv| corner + uv * size).collect();
        Self { vertices, uvs, indices: vec![0, 1, 2, 2, 3, 0], ..Self::default() }
    }

    /// What it counts toward the limits.
    pub(crate) fn size(&self) -> u64 {
        (self.vertices.len().max(self.influences.len()) + self.indices.len() / 3) as u64
    }
}

impl Mesh {
    pub(crate) fn new(geometry: Arc<Geometry>, picture: Option<Region>) -> Result<Self, Error> {
        let picture = picture.filter(|_| geometry.indices.len() >= 3);
        let template =
            picture.map(|picture| MeshTemplate::new(picture, &geometry.uvs, &geometry.indices)).transpose()?;
        Ok(Self { geometry, template, deformed_as: None })
    }
}
