//! The tiles of one layer in one area, as sprites that stay on the GPU.

use glam::{Affine2, Vec2, Vec2Swizzles, ivec2, vec2};
use rustc_hash::FxHashMap;

use super::in_drawing_order;
use crate::draw::Source;
use crate::draw::retained::{CHUNK, Form, Instances, Interpolated, Look, Retained, Versioned, Versions, new_version};
use crate::map::{MapLayer, PlacedTile, Tile, TileInfo};
use crate::picture::{Color, Layout, Packing, Rect, Region};
use crate::shader::word::HAS_PIVOT;
use crate::time::Time;

#[derive(Clone, Default)]
pub(super) struct Patch {
    pub(super) identity: u64,
    positions: Vec<Vec2>,
    looks: Vec<Look>,
    /// Each tile's index in `sources`.
    frames: Vec<u32>,
    forms: Vec<Form>,
    versions: Versions,
    /// One for each different tile. An animation changes its entry, and leaves the sprites alone.
    sources: Vec<Source>,
    sources_version: u64,
    animated: Vec<Animated>,
}

#[derive(Clone)]
struct Animated {
    tile: Tile,
    is_turned: bool,
    source: usize,
    frame: usize,
}

impl Patch {
    /// `identity` names the GPU's buffers that it takes over.
    pub(super) fn new(identity: u64, layer: MapLayer<'_>, area: Rect, time: Time) -> Self {
        let mut patch = Self { identity, sources_version: new_version(), ..Self::default() };
        let mut known = FxHashMap::default();
        for placed in in_drawing_order(layer, area) {
            let source = *known.entry(placed.tile()).or_insert_with(|| patch.add_source(&placed, time));
            let Some((index, is_turned)) = source else { continue };
            let (mut transform, mut size) = (placed.transform(), placed.info().size());
            if is_turned {
                transform *= Affine2::from_cols(Vec2::Y, Vec2::NEG_X, vec2(size.x, 0.0));
                size = size.yx();
            }
            patch.add_sprite(index, transform, size, layer.layer.style.color(placed.opacity));
        }
        (0..patch.forms.len().div_ceil(CHUNK)).for_each(|chunk| patch.versions.touch(chunk));
        patch
    }

    /// Returns its index, and whether it is read turned. `None` for a tile with no picture.
    fn add_source(&mut self, placed: &PlacedTile<'_>, time: Time) -> Option<(u32, bool)> {
        let (tile, info) = (placed.tile(), placed.info());
        let region = info.region_at(time)?;
        let is_turned = placed.transform().matrix2.x_axis.x == 0.0 && is_stored_upright(info);
        if !info.frames.is_empty() {
            self.animated.push(Animated { tile, is_turned, source: self.sources.len(), frame: info.frame_at(time) });
        }
        self.sources.push(source(region, is_turned));
        Some((self.sources.len() as u32 - 1, is_turned))
    }

    fn add_sprite(&mut self, source: u32, transform: Affine2, size: Vec2, tint: Color) {
        let (right, down) = (transform.matrix2.x_axis, transform.matrix2.y_axis);
        let (rotation, scale) = match right.y == 0.0 {
            true => (0.0, vec2(right.x, down.y)),
            false => (right.to_angle(), vec2(right.length(), right.perp_dot(down) / right.length())),
        };
        // The corner that lands at the bottom left: frames of other sizes stand on it too.
        let pivot = vec2(f32::from(scale.x < 0.0), f32::from(scale.y > 0.0));
        self.positions.push(transform.transform_point2(pivot * size));
        self.looks.push(Look { scale: scale.abs(), rotation, tint });
        self.frames.push(source);
        self.forms.push(Form { size: scale.signum(), pivot, flags: HAS_PIVOT });
    }

    pub(super) fn shows_time(&self, layer: MapLayer<'_>, time: Time) -> bool {
        let is_right =
            |shown: &Animated| layer.map.info(shown.tile).is_none_or(|info| info.frame_at(time) == shown.frame);
        self.animated.iter().all(is_right)
    }

    pub(super) fn show_time(&mut self, layer: MapLayer<'_>, time: Time) {
        for shown in &mut self.animated {
            if let Some(info) = layer.map.info(shown.tile)
                && let Some(region) = info.region_at(time)
            {
                shown.frame = info.frame_at(time);
                self.sources[shown.source] = source(region, shown.is_turned);
            }
        }
        self.sources_version = new_version();
    }
}

fn is_stored_upright(info: &TileInfo) -> bool {
    let mut regions = info.frames.iter().map(|frame| &frame.region).chain(info.region());
    regions.all(|region| region.layout().packing == Packing::Upright)
}

/// A quarter turn is made by reading the pixels turned. A GPU's sine is not exact, and would open seams.
fn source(region: &Region, is_turned: bool) -> Source {
    let mut source = Source::from(region.newest().unwrap_or_else(|| region.clone()));
    let Layout { size, trimmed, offset, packing, .. } = source.layout;
    if is_turned && packing == Packing::Upright {
        let offset = ivec2(offset.y, size.x as i32 - offset.x - trimmed.x as i32);
        source.layout =
            Layout { size: size.yx(), trimmed: trimmed.yx(), offset, packing: Packing::Clockwise, ..source.layout };
    }
    source
}

impl Patch {
    fn still<'a, T>(&'a self, values: &'a [T]) -> Interpolated<'a, T> {
        Interpolated { before: values, now: values, versions: &self.versions, carried: None }
    }
}

impl Retained for Patch {
    fn instances(&self) -> Instances<'_> {
        Instances {
            identity: self.identity,
            alive: self.forms.len(),
            positions: self.still(&self.positions),
            looks: self.still(&self.looks),
            frames: self.still(&self.frames),
            forms: &self.forms,
            form_versions: &self.versions,
            sources: Versioned { entries: &self.sources, version: self.sources_version },
            switches: Versioned { entries: &[], version: 0 },
        }
    }
}
