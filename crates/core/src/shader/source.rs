//! Shaders as the renderer sees them.

use super::Shader;
use super::compiled::LIVE;
use super::program::{self, Geometry, Tier};

/// A shader, as the renderer sees it.
pub struct ShaderSource(pub(crate) Shader);

impl ShaderSource {
    /// The same for shaders with the same source.
    pub fn id(&self) -> u64 {
        self.0.hash()
    }

    /// Whether it is for [`Geometry::Instances`].
    pub fn places_instances(&self) -> bool {
        self.0.places_instances()
    }

    /// The whole program, with one entry point for vertices and one for fragments.
    pub fn wgsl(&self, geometry: Geometry, tier: Tier) -> String {
        program::around(self.0.source(), self.0.params().is_declared(), geometry, tier)
    }

    /// Logs a warning about the shader, unless it has had that one.
    pub fn warn_once(&self, cause: String) {
        self.0.warn_once(cause);
    }
}

/// The shaders that this thread holds, or none if there has been no new one since it last set `seen`. The renderer
/// compiles them before a frame needs them.
pub fn live_shaders(seen: &mut u64) -> Vec<ShaderSource> {
    LIVE.with_borrow(|live| live.unless_seen(seen).map(|checked| ShaderSource(Shader(checked))).collect())
}
