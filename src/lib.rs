//! A code-first 2D game runtime in which time is exact.

#![forbid(unsafe_code)]
#![deny(missing_docs)]

// Each module uses only those above it.
mod error;

mod file;

mod limits;

mod version;

mod time;

mod anim;

mod input;

mod picture;

mod timeline;

mod draw;

mod audio;

mod assets;

mod replay;

mod gpu;

mod runtime;

pub use glam::{self, Vec2, vec2};
#[doc(hidden)]
pub use include_dir as __include_dir;

pub use crate::{
    anim::*, assets::*, audio::*, draw::*, error::*, gpu::*, input::*, picture::*, replay::*, runtime::*, time::*,
    timeline::*,
};

/// Everything that a game needs: `use truetick::prelude::*;`.
pub mod prelude {
    pub use glam::{Vec2, vec2};

    pub use crate::embed_assets;
    pub use crate::{
        anim::*, assets::*, audio::*, draw::*, error::*, gpu::*, input::*, picture::*, replay::*, runtime::*, time::*,
        timeline::*,
    };
}
