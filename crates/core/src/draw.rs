//! What `render` draws with. Nothing here touches the GPU: a [`Frame`] builds a draw list.
//!
//! Sprites, shapes and meshes all become quads in one stream, so they share a draw call. A [`SpriteBatch`] or a
//! [`StaticBatch`] keeps its sprites on the GPU from frame to frame, and is a draw call of its own. A scope changes the state
//! of the calls inside it, and a [`Group`] or a target is a pass of its own.
//!
//! Anything that implements [`Draw`] can be drawn. Text, maps and poses do so through this module alone.
//!
//! ```
//! # use truetick_core as truetick;
//! use truetick::prelude::*;
//!
//! struct Coin {
//!     face: Region,
//!     position: Smooth<Vec2>,
//! }
//!
//! impl Draw for &Coin {
//!     fn draw(self, frame: &mut Frame) {
//!         let at = self.position.at(frame.alpha());
//!         frame.draw(Shape::circle(at + vec2(0.0, 6.0), 8.0).color(Color::BLACK.faded(0.3)));
//!         frame.draw(Sprite::new(&self.face).at(at));
//!     }
//! }
//! ```

mod backend;
mod batch;
mod camera;
mod description;
mod frame;
mod group;
mod instances;
pub(crate) mod list;
mod mesh;
mod mesh_template;
mod nine_slice;
mod polygon;
pub(crate) mod quad;
pub(crate) mod retained;
mod shape;
pub(crate) mod source;
mod sprite;
pub(crate) mod state;
mod static_batch;
mod stats;
mod surface;
mod triangle;
pub(crate) mod view;
pub(crate) mod viewport;

pub use backend::Backend;
pub use batch::{SpriteBatch, SpriteId, SpriteMut, SpriteRef};
pub use camera::Camera;
pub use description::{Element, ReaderRequest, Role};
pub use frame::{Connection, Draw, Frame, LobbyView};
use glam::Vec2;
pub use group::Group;
pub use instances::Instances;
pub(crate) use list::DrawList;
pub use mesh::Mesh;
pub use mesh_template::{MeshTemplate, PlacedMesh};
pub use nine_slice::NineSlice;
pub use shape::Shape;
pub(crate) use source::PictureSource;
pub use sprite::Sprite;
pub use state::BlendMode;
pub use static_batch::{PictureId, StaticBatch};
pub use stats::FrameStats;
pub use triangle::Vertex;
pub use view::View;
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
