//! What `render` draws with. Nothing here touches the GPU: a [`Frame`] builds a draw list.
//!
//! Sprites, text, shapes and meshes all become quads in one stream, so they share a draw call. A [`SpriteBatch`]
//! keeps its sprites from frame to frame, and is a draw call of its own. A scope changes the state of the calls inside
//! it, and a [`Group`] or a target is a pass of its own.

mod batch;
mod camera;
mod frame;
mod group;
mod list;
mod map;
mod mesh;
mod nine_slice;
mod polygon;
mod pose;
mod quad;
mod retained;
mod shape;
mod source;
mod sprite;
mod state;
mod static_batch;
mod stats;
mod surface;
mod text;
mod triangle;
mod view;
mod viewport;

pub use batch::{SpriteBatch, SpriteId, SpriteMut, SpriteRef};
pub use camera::Camera;
pub use frame::{Draw, Frame};
use glam::Vec2;
pub use group::Group;
pub(crate) use list::{Call, DrawList, Item, Output, Pass, Shown};
pub use map::PlacedMap;
pub use mesh::Mesh;
pub use nine_slice::NineSlice;
pub use pose::PlacedPose;
pub(crate) use quad::Quad;
pub(crate) use retained::{CHUNK, Form, Instances, Look, Seen, moment_at};
pub use shape::Shape;
pub(crate) use source::Source;
pub use sprite::Sprite;
pub use state::BlendMode;
pub(crate) use state::State;
pub use static_batch::{PictureId, StaticBatch};
pub use stats::FrameStats;
pub use text::{Align, Font, Letter, Span, Text};
pub(crate) use text::{BitmapFace, BitmapGlyph};
pub use triangle::Vertex;
pub(crate) use view::MIPMAPS_BELOW;
pub use viewport::Scaling;
pub(crate) use viewport::Viewport;

/// The least and the greatest corner of the box around `points`.
fn bounds(points: &[Vec2]) -> (Vec2, Vec2) {
    points.iter().fold((Vec2::MAX, Vec2::MIN), |(low, high), &point| (low.min(point), high.max(point)))
}

/// Writes the builder methods that only store their argument.
macro_rules! setters {
    ($($(#[$doc:meta])* $name:ident: $value:ty;)*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name(mut self, $name: $value) -> Self {
            self.$name = $name;
            self
        }
    )*};
}
pub(crate) use setters;
