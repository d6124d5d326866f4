//! What the copies of a mesh share, which a frame sends only once.

use std::sync::Arc;

use glam::Vec2;
use rustc_hash::FxHashMap;

use crate::picture::{Color, Region};

#[derive(Debug)]
pub(crate) struct Template {
    pub(crate) picture: Region,
    pub(crate) uvs: Vec<Vec2>,
    pub(crate) triangles: Vec<[u32; 3]>,
    /// The one that has most of the picture. It stands for all in telling how small the picture is drawn.
    pub(crate) largest: [u32; 3],
}

/// For each template and tint that a frame has drawn, its first detail. Holding the template keeps its address from being reused.
pub(super) type DrawnTemplates = FxHashMap<(usize, Color), (u32, Arc<Template>)>;
