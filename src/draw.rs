//! What `render` draws with. Nothing here touches the GPU: a [`Frame`] builds a draw list.
//!
//! Sprites, text, shapes and meshes all become quads in one stream, so they share a draw call. A [`SpriteBatch`]
//! keeps its sprites from frame to frame, and is a draw call of its own.

mod address;
mod batch;
mod camera;
mod frame;
mod list;
mod mesh;
mod nine_slice;
mod polygon;
mod pose;
mod shape;
mod sprite;
mod stats;
mod text;
mod viewport;

pub(crate) use batch::{CHUNK, Form, Look, Store, Versions};
pub use batch::{SpriteBatch, SpriteId, SpriteMut, SpriteRef};
pub use camera::Camera;
pub use frame::{Draw, Frame};
pub(crate) use list::{DrawList, Item, Source};
pub use mesh::{Mesh, Vertex};
pub use nine_slice::NineSlice;
pub use pose::PlacedPose;
pub use shape::Shape;
pub use sprite::Sprite;
pub use stats::FrameStats;
pub use text::{Align, Font, Text};
pub use viewport::Scaling;
pub(crate) use viewport::Viewport;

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
