//! From a sprite to its quad.

use glam::{Vec2, Vec2Swizzles};

use super::Sprite;
use crate::draw::frame::{Draw, Frame};
use crate::draw::quad::{Kind, Quad};
use crate::shader::word::effects;

impl Draw for Sprite {
    #[inline(always)]
    fn draw(self, frame: &mut Frame) {
        let flips = self.flips();
        // Taken apart, its fields stay in registers, and those that the game left alone fold away.
        let Self { region, at, size, scale, rotation, pivot, tint, additive, flash, z, .. } = self;
        let found = frame.list.sources.find(&region);
        region.keep_as_spare();
        let stretch = size.map_or(Vec2::ONE, |size| size / found.size) * scale * flips;
        frame.list.note_sprite(found.index, stretch, rotation != 0.0);
        let arm = pivot.map_or(found.pivot, |pivot| pivot * found.size) * stretch;
        let points = if rotation == 0.0 {
            [at - arm, Vec2::new(stretch.x, 0.0), Vec2::new(0.0, stretch.y)]
        } else {
            let turn = Vec2::from(rotation.sin_cos()).yx();
            [at - turn.rotate(arm), turn * stretch.x, turn.perp() * stretch.y]
        };
        let paint = Kind::Sprite as u32 | effects(additive, flash) | found.index;
        frame.list.push(z, Quad { points, color: tint, paint });
    }
}

impl Draw for &Sprite {
    #[inline]
    fn draw(self, frame: &mut Frame) {
        self.clone().draw(frame);
    }
}
