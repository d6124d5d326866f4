//! The shaders that a game holds, so that the renderer can compile them before a frame needs them.

use std::cell::RefCell;
use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;

use super::Shader;
use super::compiled::Checked;
use super::program::{self, Geometry, Tier};

thread_local! {
    /// A game runs on one thread, and other games may run on others.
    static LIVE: RefCell<Live> = RefCell::default();
}

#[derive(Default)]
struct Live {
    by_hash: FxHashMap<u64, Weak<Checked>>,
    version: u64,
}

/// A shader, as the renderer sees it.
pub struct ShaderSource(pub(crate) Shader);

impl ShaderSource {
    /// The same for shaders with the same source.
    pub fn id(&self) -> u64 {
        self.0.hash()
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

/// Notes that this thread holds `shader`, and returns it.
pub(super) fn noted(shader: Shader) -> Shader {
    LIVE.with_borrow_mut(|Live { by_hash, version }| {
        if by_hash.get(&shader.hash()).is_none_or(|known| known.strong_count() == 0) {
            by_hash.retain(|_, known| known.strong_count() > 0);
            by_hash.insert(shader.hash(), Arc::downgrade(&shader.0));
            *version += 1;
        }
    });
    shader
}

/// The shaders that this thread holds, or none if there has been no new one since it last set `seen`.
pub fn live_shaders(seen: &mut u64) -> Vec<ShaderSource> {
    LIVE.with_borrow(|Live { by_hash, version }| {
        if std::mem::replace(seen, *version) == *version {
            return Vec::new();
        }
        by_hash.values().filter_map(Weak::upgrade).map(|checked| ShaderSource(Shader(checked))).collect()
    })
}
