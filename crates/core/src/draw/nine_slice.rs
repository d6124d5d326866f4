use glam::{UVec2, Vec2, uvec2, vec2};

use super::frame::{Draw, Frame};
use super::quad::{Kind, Quad};
use super::setters;
use crate::picture::{Area, Color, Region};

/// A panel of any size from a small picture: the corners keep their size, and the edges and the middle stretch.
///
/// ```
/// # use truetick_core::*;
/// fn draw_panel(frame: &mut Frame, picture: &Image) {
///     frame.draw(NineSlice::new(picture, [6; 4]).at(vec2(20.0, 20.0)).size(vec2(300.0, 120.0)));
/// }
/// ```
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[must_use = "a panel shows only when it is drawn"]
pub struct NineSlice {
    region: Region,
    border: [u32; 4],
    at: Vec2,
    size: Vec2,
    border_scale: f32,
    tint: Color,
    z: i32,
}

impl NineSlice {
    /// `border` is the pixels at the left, top, right and bottom that do not stretch. Where two borders meet, with
    /// nothing between them, the pixels at that seam stretch.
    pub fn new(region: impl Into<Region>, border: [u32; 4]) -> Self {
        let region = region.into();
        Self { size: region.size(), region, border, at: Vec2::ZERO, border_scale: 1.0, tint: Color::WHITE, z: 0 }
    }

    setters! {
        /// Where its top left corner goes.
        at: Vec2;
        /// Its whole size. Where that is less than its borders, they shrink.
        size: Vec2;
        /// How large the border's pixels are drawn.
        border_scale: f32;
        /// Multiplies its colours and its opacity.
        tint: Color;
        /// Within a layer, a higher z covers a lower one.
        z: i32;
    }
}

impl Draw for NineSlice {
    fn draw(self, frame: &mut Frame) {
        let region = self.region.newer().unwrap_or(self.region);
        let layout = region.layout();
        let near = uvec2(self.border[0], self.border[1]).min(layout.size);
        let far = uvec2(self.border[2], self.border[3]).min(layout.size - near);
        let cuts = [UVec2::ZERO, near, layout.size - far, layout.size];
        let size = self.size.max(Vec2::ZERO);
        let scale = (size / (near + far).max(UVec2::ONE).as_vec2()).min(Vec2::splat(self.border_scale));
        let lines = [Vec2::ZERO, near.as_vec2() * scale, size - far.as_vec2() * scale, size];
        let cells = (0..9).map(|index| (index % 3, index / 3));
        // A part with no texels gets those beside it. Only the middle can have room all the same.
        let texels = |(x, y): (usize, usize)| {
            let end = uvec2(cuts[x + 1].x, cuts[y + 1].y).max(UVec2::ONE);
            let start = uvec2(cuts[x].x, cuts[y].y).min(end - 1);
            Area::between(start, end)
        };
        let parts = cells.clone().map(texels).map(|part| layout.cropped(part.corner, part.size));
        let first = frame.list.sources.find_slices(&region, self.border, parts);
        for (source, (x, y)) in (first..).zip(cells) {
            let corner = vec2(lines[x].x, lines[y].y);
            let room = vec2(lines[x + 1].x, lines[y + 1].y) - corner;
            if room.min_element() <= 0.0 {
                continue;
            }
            let stretch = room / texels((x, y)).size.as_vec2();
            frame.list.note_sprite(source, stretch, false);
            let points = [self.at + corner, Vec2::X * stretch.x, Vec2::Y * stretch.y];
            frame.list.push(self.z, Quad { points, color: self.tint, paint: Kind::Sprite as u32 | source });
        }
    }
}
