//! Frames that are more than a turned rectangle of their image. Each gets a copy of its pixels, as they should look.

use std::sync::Arc;

use glam::{BVec2, IVec2, UVec2, Vec2, uvec2, vec2};

use crate::error::Error;
use crate::limits;
use crate::picture::{Area, Image, Layout, Packing, Region};

#[derive(Clone, Default)]
pub(super) struct Repaint {
    /// Mirrors the whole upright frame.
    pub(super) flip: BVec2,
    /// Triangles of the image. If there are any, what lies outside them belongs to other frames.
    pub(super) polygon: Arc<[[Vec2; 3]]>,
}

/// `coordinates` has x and y for each point, and `corners` has three indices of points for each triangle.
pub(super) fn triangles(coordinates: &[f32], corners: &[f32]) -> Result<Vec<[Vec2; 3]>, String> {
    let ((points, []), (triangles, [])) = (coordinates.as_chunks::<2>(), corners.as_chunks::<3>()) else {
        return Err("its polygon needs two numbers for each point, and three for each triangle".into());
    };
    let point = |index: f32| {
        let found = points.get(index as usize).filter(|_| index >= 0.0 && index.fract() == 0.0);
        let &[x, y] = found.ok_or_else(|| format!("its polygon has {} points, so no point {index}", points.len()))?;
        let is_near = [x, y].iter().all(|number| number.abs() <= limits::SIDE.most as f32);
        if is_near { Ok(vec2(x, y)) } else { Err(format!("({x}, {y}) of its polygon is outside any image")) }
    };
    triangles.iter().map(|&[a, b, c]| Ok([point(a)?, point(b)?, point(c)?])).collect()
}

/// The image with its colours divided by their alpha.
pub(super) fn straight_alpha(image: &Image) -> Result<Image, Error> {
    let mut rgba = image.rgba().to_vec();
    for [color @ .., alpha] in rgba.as_chunks_mut::<4>().0 {
        let alpha = u32::from(*alpha).max(1);
        *color = color.map(|channel| ((u32::from(channel) * 255 + alpha / 2) / alpha).min(255) as u8);
    }
    Image::from_rgba(image.width(), image.height(), rgba)
}

impl Repaint {
    fn is_needed(&self, layout: &Layout) -> bool {
        (self.flip.any() || !self.polygon.is_empty()) && !layout.area().is_empty()
    }

    /// What `apply` takes, in pixels: those that it makes, and for each triangle the work of copying it.
    pub(super) fn cost(&self, layout: &Layout) -> u64 {
        // A row is copied at once, which is quick beside finding its ends.
        let work = |part: Area| 8 + u64::from(part.size.y) * (8 + u64::from(part.size.x) / 32);
        let parts = self.polygon.iter().map(|triangle| around(triangle).intersection(layout.area()));
        if self.is_needed(layout) { layout.area().pixels() + parts.map(work).sum::<u64>() } else { 0 }
    }

    pub(super) fn apply(&self, mut region: Region) -> Result<Region, Error> {
        if !self.is_needed(region.layout()) {
            return Ok(region);
        }
        if !self.polygon.is_empty() {
            region = cut_out(&region, &self.polygon)?;
        }
        if self.flip.any() { flipped(&region, self.flip) } else { Ok(region) }
    }
}

fn around(&[a, b, c]: &[Vec2; 3]) -> Area {
    Area::between(a.min(b).min(c).floor().as_uvec2(), a.max(b).max(c).ceil().as_uvec2())
}

/// Keeps the pixels whose centres are in a triangle or on its edge.
fn cut_out(region: &Region, polygon: &[[Vec2; 3]]) -> Result<Region, Error> {
    let (area, image) = (region.layout().area(), region.image());
    let source = image.rgba().as_chunks::<4>().0;
    let mut kept = vec![[0; 4]; area.pixels() as usize];
    for triangle in polygon {
        let part = around(triangle).intersection(area);
        for y in part.corner.y..part.end().y {
            let (left, right) = crossing(triangle, y as f32 + 0.5);
            let first = ((left - 0.5).ceil() as u32).max(area.corner.x);
            let end = ((right + 0.5).floor() as u32).min(area.end().x);
            if first < end {
                let from = y as usize * image.width() as usize + first as usize;
                let to = (y - area.corner.y) as usize * area.size.x as usize + (first - area.corner.x) as usize;
                let length = (end - first) as usize;
                kept[to..][..length].copy_from_slice(&source[from..][..length]);
            }
        }
    }
    let own = Image::from_rgba(area.size.x, area.size.y, kept.into_flattened())?;
    Region::from_layout(&own, Layout { corner: UVec2::ZERO, ..*region.layout() })
}

/// The least and the greatest x of a triangle at the height `y`. They are the wrong way round if it has none.
fn crossing(&[a, b, c]: &[Vec2; 3], y: f32) -> (f32, f32) {
    // From the top down, so that two triangles agree on the edge that they share.
    let edges = [(a, b), (b, c), (c, a)].map(|(from, to)| if from.y < to.y { (from, to) } else { (to, from) });
    let crossed = edges.into_iter().filter(|(top, bottom)| top.y < bottom.y && (top.y..=bottom.y).contains(&y));
    let xs = crossed.map(|(top, bottom)| top.x + (bottom.x - top.x) * (y - top.y) / (bottom.y - top.y));
    xs.fold((f32::INFINITY, f32::NEG_INFINITY), |(left, right), x| (left.min(x), right.max(x)))
}

fn flipped(region: &Region, flip: BVec2) -> Result<Region, Error> {
    let layout = *region.layout();
    let size = layout.trimmed;
    let stored = Region::from_layout(region.image(), Layout { offset: IVec2::ZERO, size, ..layout })?;
    let points = (0..size.y).flat_map(|y| (0..size.x).map(move |x| uvec2(x, y)));
    let mirrored = points.map(|point| UVec2::select(flip, size - 1 - point, point));
    let own = Image::from_rgba(size.x, size.y, mirrored.flat_map(|point| stored.pixel(point.x, point.y)).collect())?;
    let offset = IVec2::select(flip, layout.size.as_ivec2() - size.as_ivec2() - layout.offset, layout.offset);
    Region::from_layout(&own, Layout { corner: UVec2::ZERO, packing: Packing::Upright, offset, ..layout })
}
