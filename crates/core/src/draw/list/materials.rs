//! The materials of a frame, each with its shader's newest version.

use std::ops::Range;

use crate::draw::source::Sources;
use crate::shader::Material;
use crate::shader::material::EXTRAS;
use crate::shader::source::ShaderSource;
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
    /// The newest version of its shader.
    pub shader: ShaderSource,
    /// Indices of the frame's sources.
    pub extras: [Option<u32>; EXTRAS],
    params: Range<usize>,
    material: Material,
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
        self.all.push(Shading { shader: ShaderSource(shader), extras, params, material: material.clone() });
        self.all.len() as u32 - 1
    }
}
