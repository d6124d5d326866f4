//! A code-first 2D game runtime in which time is exact.
//!
//! A game implements [`App`] and is started by [`run`]. Its logic runs in fixed [`Tick`]s and sees only its
//! [`Context`]. Each [`Frame`] draws the moment between two ticks that the display is about to show, so the game is
//! the same on every display, moves without judder, replays tick for tick, and can be tested with [`Headless`].
//!
//! ```no_run
#![doc = include_str!("../examples/minimal.rs")]
//! ```
//!
//! | for | see |
//! |---|---|
//! | values that move | [`Smooth`], [`Alpha`], [`Time`] |
//! | files | [`Context::load`], [`Image`], [`Sheet`], [`Timeline`], [`Font`], [`Sound`] |
//! | own files and saves | [`Data`], [`Load`], [`Context::load_later`], [`Context::save`] |
//! | drawing | [`Sprite`], [`SpriteBatch`], [`Text`], [`Shape`], [`Camera`] |
//! | levels | [`TileMap`], [`MapLayer`], [`MapObject`], [`PlacedMap`], [`Body`], [`Solids`] |
//! | effects | [`Group`], [`Target`], [`BlendMode`], [`Shader`], [`Material`] |
//! | rewinding and network play | [`App::snapshot`], [`Headless::seek`], [`Context::player`], [`Context::host`] |
//! | animation | [`Playback`], [`Clip`], [`Track`], [`Mixer`], [`Easing`] |
//! | the player | [`Input`], [`Key`], [`Pad`], [`Actions`] |

#![forbid(unsafe_code)]
#![deny(missing_docs)]
#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "examples/clippy.toml is for games")]

// Each module uses only those above it.
mod error;

mod identity;

mod limits;

mod text_form;

mod platform;

mod file;

mod version;

mod time;

mod anim;

mod input;

mod picture;

mod timeline;

mod map;

mod shader;

mod draw;

mod audio;

mod assets;

mod replay;

#[cfg(feature = "net")]
pub mod net;

mod gpu;

mod runtime;

#[doc(hidden)]
pub use assets::tree as __include_dir;
pub use glam::{self, IVec2, Vec2, ivec2, vec2};

// It wins over a type of `timeline`'s that is not public.
pub use crate::picture::Target;
pub use crate::{
    anim::*, assets::*, audio::*, draw::*, error::*, gpu::*, input::*, map::*, picture::*, replay::*, runtime::*,
    shader::*, time::*, timeline::*,
};

/// What games and their tests use: `use truetick::prelude::*;`. What only a tool needs is at the crate's root.
pub mod prelude {
    pub use crate::{
        Actions, Align, Alpha, Angle, Animation, App, AppResult, Asset, AssetFile, Assets, Backend, Binding, Blend,
        BlendMode, Body, BoxId, Bus, Button, Bytes, Camera, Checksum, Clip, Color, Config, Contact, Context, Cursor,
        Data, Draw, Easing, Embedded, Error, Event, Filter, Fired, Font, Frame, FrameStats, Group, Handle, Headless,
        Hit, IVec2, Image, Input, Json, Key, Keyframe, LayerKind, Lerp, Letter, Load, Loading, Looping, MapLayer,
        MapObject, Material, Mesh, Mixer, MouseButton, Music, NineSlice, ObjectShape, Orientation, Pad, PadAxis,
        PadButton, PictureId, PlacedMap, PlacedPose, PlacedTile, Play, PlayStyle, Playback, PlayedSound, Pose,
        Properties, RandomRange, Recording, Rect, Region, Rng, Scaling, Screenshot, Shader, Shape, Sheet, Slice,
        Smooth, Solid, Solids, Sound, SoundId, Span, Sprite, SpriteBatch, SpriteId, SpriteMut, SpriteRef, StaticBatch,
        Target, Text, Tick, Tile, TileInfo, TileMap, Tilt, Time, Timeline, Track, Vec2, Vertex, embed_assets, ivec2,
        run, run_with, vec2,
    };
}

/// Compiles the code in the README and the manual.
#[cfg(doctest)]
mod manual {
    macro_rules! pages {
        ($($name:ident $path:literal)*) => {$(
            #[doc = include_str!($path)]
            mod $name {}
        )*};
    }

    pages! {
        readme "../README.md"
        animation "../docs/animation.md"
        browser "../docs/browser.md"
        collision "../docs/collision.md"
        drawing "../docs/drawing.md"
        files "../docs/files.md"
        guide "../docs/guide.md"
        input "../docs/input.md"
        game_loop "../docs/loop.md"
        maps "../docs/maps.md"
        network "../docs/network.md"
        own_files "../docs/own-files.md"
        pacing "../docs/pacing.md"
        replay "../docs/replay.md"
        saves "../docs/saves.md"
        shaders "../docs/shaders.md"
        shipping "../docs/shipping.md"
        sound "../docs/sound.md"
        text "../docs/text.md"
        time_travel "../docs/time-travel.md"
        timelines "../docs/timelines.md"
    }
}
