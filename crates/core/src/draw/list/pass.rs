//! The pictures that a frame draws, and the order in which they are drawn.

use std::ops::Range;

use glam::{UVec2, Vec2};

use crate::picture::{Area, Color, Filter, Image, ImageUpload, Layout};

/// One picture and its draw calls.
pub struct Pass {
    /// Where the picture goes.
    pub output: Output,
    /// In pixels.
    pub size: UVec2,
    /// The part that is drawn, and lies in the corner of its texture. The rest of a group's picture is clear.
    pub drawn: Area,
    /// Without one, a target keeps what it has.
    pub clear: Option<Color>,
    /// The point of the canvas at its top left corner.
    pub canvas_origin: Vec2,
    /// The size of one of its pixels on the canvas.
    pub canvas_per_pixel: Vec2,
    /// Of `DrawList::calls`, once the list is finished.
    pub calls: Range<usize>,
    /// Its sections before this one are under its `clear`.
    pub(in crate::draw) cleared_at: u32,
}

impl Pass {
    /// The size of the texture that it draws to. Groups have few sizes, so that they can share their textures.
    pub fn texture_size(&self) -> UVec2 {
        self.drawn.size.map(|side| side.max(64).next_power_of_two()).min(self.size)
    }
}

/// Where a pass draws to.
pub enum Output {
    /// The window, or the picture that stands in for it.
    Canvas,
    /// A picture that one later call shows.
    Group(GroupPicture),
    /// A target's image.
    Target(Image),
}

impl Output {
    /// Whether it asks for a high range.
    pub fn is_hdr(&self) -> bool {
        match self {
            Self::Canvas => false,
            Self::Group(picture) => picture.is_hdr,
            Self::Target(image) => image.is_hdr(),
        }
    }
}

/// A group's picture as a source. Its frame is the canvas.
#[derive(Clone, Copy)]
pub struct GroupPicture {
    /// Where its pixels lie in the canvas.
    pub layout: Layout,
    /// The group's own filter, if it has one.
    pub filter: Option<Filter>,
    /// Whether it asks for a high range.
    pub is_hdr: bool,
    /// A shader shows it, and can draw anywhere.
    pub is_shaded: bool,
    /// The canvas's size.
    pub canvas: Vec2,
}

/// The order of a frame's passes, by their indices, which follow the order in which they began.
///
/// They have the effect of running as they end. But a group is left until the call that shows it, where that makes no
/// difference, so that groups side by side can take turns with one texture.
#[derive(Default)]
pub struct Schedule {
    /// The canvas, the targets, and the groups that must see a target before it changes.
    pub order: Vec<u32>,
    /// The groups that have ended inside passes that have not.
    waiting: Vec<u32>,
}

impl Schedule {
    pub(super) fn clear(&mut self) {
        self.order.clear();
        self.waiting.clear();
    }

    pub(super) fn end(&mut self, pass: u32, output: &Output) {
        // The groups that began later are inside it. Those in a target may read it, and must see it as it was.
        if !matches!(output, Output::Target(_)) {
            self.waiting.retain(|&group| group < pass);
        }
        if matches!(output, Output::Group(_)) {
            self.waiting.push(pass);
        } else {
            self.order.append(&mut self.waiting);
            self.order.push(pass);
        }
    }
}
