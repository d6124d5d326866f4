//! The core of [truetick](https://docs.rs/truetick): all of it that needs no GPU, no window and no speakers.
//!
//! A game depends on `truetick`, which exports all that is here. Depend on this crate to write a library for such games,
//! or a server or a bot. Its [`Headless`] runs a game's logic exactly as a window would.

#![forbid(unsafe_code)]
#![deny(missing_docs)]
#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "examples/clippy.toml is for games")]

// Each module uses only those above it.
pub mod error;

mod identity;

pub mod limits;

mod text_form;

mod saved;

mod platform;

mod file;

mod version;

pub mod formats;

pub mod time;

pub mod anim;

pub mod input;

pub mod picture;

pub mod shader;

pub mod audio;

pub mod draw;

pub mod assets;

pub mod replay;

pub mod game;

pub mod host;

pub use glam::{self, IVec2, Vec2, ivec2, vec2};

pub use crate::error::{AppResult, Error};
pub use crate::saved::{AssetPath, SavedAsset, Unsummed, is_default};
pub use crate::{anim::*, assets::*, audio::*, draw::*, game::*, input::*, picture::*, replay::*, shader::*, time::*};

/// What games and their tests use: `use truetick::prelude::*;`. What only a tool needs is at the crate's root.
pub mod prelude {
    pub use crate::{
        Actions, Alpha, Angle, Animation, App, AppResult, Asset, AssetFile, Assets, Backend, Binding, Blend, BlendMode,
        Bus, Button, Bytes, Camera, Checksum, Clip, Color, Config, Context, Cursor, Data, Draw, Easing, Embedded,
        Error, Event, Filter, Fired, Frame, FrameStats, Group, Handle, Headless, IVec2, Image, Input, InputDevice,
        Json, Key, Keyframe, Lerp, Load, Loading, LobbyView, Looping, Mailbox, Material, Mesh, Mixer, MouseButton,
        Music, NineSlice, Pad, PadAxis, PadButton, PadKind, PictureId, Play, PlayStyle, Playback, PlayedSound,
        RandomRange, Recording, Rect, Region, Rng, Scaling, Screenshot, Scroll, Shader, Shape, Sheet, Slice, Smooth,
        Sound, SoundId, Sprite, SpriteBatch, SpriteId, SpriteMut, SpriteRef, StaticBatch, Target, Tick, Tilt, Time,
        Touch, Track, Vec2, Vertex, embed_assets, ivec2, vec2,
    };
}
