//! The materials of a frame, each with its shader's newest version.

use std::ops::Range;

use crate::draw::source::Sources;
use crate::shader::material::EXTRAS;
use crate::shader::program::{self, Features, Geometry};
use crate::shader::{Material, Shader};
use crate::version::Versioned;

/// The materials of a frame, each with its shader's newest version.
#[derive(Default)]
pub struct Materials {
    /// A state names one by its index.
    pub all: Vec<Shading>,
    params: Vec<u8>,
}

/// A material, ready to draw with.
pub struct Shading {
    shader: Shader,
    /// Indices of the frame's sources.
    pub extras: [Option<u32>; EXTRAS],
    params: Range<usize>,
    material: Material,
}

impl Shading {
    /// The same for materials whose shaders have the same source.
    pub fn shader_id(&self) -> u64 {
        self.shader.hash()
    }

    /// The whole program, with one entry point for vertices and one for fragments.
    pub fn wgsl(&self, geometry: Geometry, features: Features) -> String {
        program::around(self.shader.source(), self.shader.params().is_declared(), geometry, features)
    }

    /// Logs a warning about the shader, unless it has had that one.
    pub fn warn_once(&self, cause: String) {
        self.shader.warn_once(cause);
    }
}

impl Materials {
    pub(super) fn clear(&mut self) {
        self.all.clear();
        self.params.clear();
    }

    /// The bytes of its `Params`.
    pub fn params(&self, shading: &Shading) -> &[u8] {
        &self.params[shading.params.clone()]
    }

    /// Returns its index.
    pub(in crate::draw) fn add(&mut self, material: &Material, sources: &mut Sources) -> u32 {
        if let Some(index) = super::find_recent(&self.all, |shading| shading.material.is(material)) {
            return index;
        }
        let shader = material.shader().newest().unwrap_or_else(|| material.shader().clone());
        let params = self.params.len()..self.params.len() + shader.params().bytes();
        self.params.resize(params.end, 0);
        material.write_params(&shader, &mut self.params[params.clone()]);
        let extras = material.extras().each_ref().map(|extra| Some(sources.find(extra.as_ref()?).index));
        self.all.push(Shading { shader, extras, params, material: material.clone() });
        self.all.len() as u32 - 1
    }
}
