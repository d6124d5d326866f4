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
//! | rewinding and network play | [`App::snapshot`], [`HeadlessOn::seek`], [`Context::player`], [`Context::host`] |
//! | animation | [`Playback`], [`Clip`], [`Track`], [`Mixer`], [`Easing`] |
//! | a new format, or a new thing that draws | [`Load`], [`formats`], [`Draw`], [`StaticBatch`] |
//! | menus | [`Ui`], [`Widgets`], [`Theme`], [`TouchControls`] |
//! | finding faults | [`Explorer`], [`Headless`] |
//! | the player | [`Input`], [`Key`], [`Pad`], [`Actions`] |

#![forbid(unsafe_code)]
#![deny(missing_docs)]
#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "examples/clippy.toml is for games")]

mod gpu;
mod process;
mod speakers;
mod start;
mod system;
mod window;

#[cfg(feature = "collision")]
#[doc(inline)]
pub use truetick_collision as collision;
#[cfg(feature = "collision")]
#[doc(no_inline)]
pub use truetick_collision::*;
#[doc(no_inline)]
pub use truetick_core::{
    AppResult, AssetPath, Error, IVec2, SavedAsset, Unsummed, Vec2, anim::*, assets::*, audio::*, draw::*, game::*,
    input::*, is_default, ivec2, picture::*, replay::*, serde_as_saved, shader::*, time::*, vec2,
};
pub use truetick_core::{
    anim, assets, audio, draw, embed_assets, error, formats, game, glam, host, input, limits, picture, replay, shader,
    time,
};
#[cfg(feature = "explore")]
#[doc(inline)]
pub use truetick_explore as explore;
#[cfg(feature = "explore")]
#[doc(no_inline)]
pub use truetick_explore::{ExplorerOn, Finding, FindingKind, Place, Progress, Report, Route};
#[cfg(feature = "light")]
#[doc(inline)]
pub use truetick_light as light;
#[cfg(feature = "light")]
#[doc(no_inline)]
pub use truetick_light::*;
#[cfg(feature = "map")]
#[doc(inline)]
pub use truetick_map as map;
#[cfg(feature = "map")]
#[doc(no_inline)]
pub use truetick_map::*;
#[cfg(feature = "net")]
#[doc(inline)]
pub use truetick_net as net;
#[cfg(feature = "online")]
#[doc(inline)]
pub use truetick_online::{Online, OnlineConfig};
#[cfg(feature = "particles")]
#[doc(inline)]
pub use truetick_particles as particles;
#[cfg(feature = "particles")]
#[doc(no_inline)]
pub use truetick_particles::*;
#[cfg(feature = "physics")]
#[doc(inline)]
pub use truetick_physics as physics;
#[cfg(feature = "physics")]
#[doc(no_inline)]
pub use truetick_physics::*;
#[cfg(feature = "script")]
#[doc(inline)]
pub use truetick_script as script;
#[cfg(feature = "script")]
#[doc(no_inline)]
pub use truetick_script::*;
#[cfg(feature = "skeleton")]
#[doc(inline)]
pub use truetick_skeleton as skeleton;
#[cfg(feature = "skeleton")]
#[doc(no_inline)]
pub use truetick_skeleton::*;
#[cfg(feature = "text")]
#[doc(inline)]
pub use truetick_text as text;
#[cfg(feature = "text")]
#[doc(no_inline)]
pub use truetick_text::*;
#[cfg(feature = "timeline")]
#[doc(inline)]
pub use truetick_timeline as timeline;
#[cfg(feature = "timeline")]
#[doc(no_inline)]
pub use truetick_timeline::*;
#[cfg(feature = "ui")]
#[doc(inline)]
pub use truetick_ui as ui;
#[cfg(feature = "ui")]
#[doc(no_inline)]
pub use truetick_ui::*;

pub use crate::start::{run, run_with};
pub use crate::system::System;

/// A game with no window, for tests and tools. It runs the same ticks as a window would, as fast as it can, and touches
/// the GPU only when it is asked to draw. [`HeadlessOn`] has an example, and its methods.
pub type Headless<A> = HeadlessOn<A, System>;

/// The play-tester: it plays a game, and finds its faults. [`ExplorerOn`] has an example, and its methods.
#[cfg(feature = "explore")]
pub type Explorer<A> = ExplorerOn<A, System>;

/// What games and their tests use: `use truetick::prelude::*;`. What only a tool needs is at the crate's root.
pub mod prelude {
    #[cfg(feature = "collision")]
    #[doc(no_inline)]
    pub use truetick_collision::{Body, BoxId, Contact, Hit, Hitbox, Hitboxes, Solid, Solids};
    #[doc(no_inline)]
    pub use truetick_core::prelude::*;
    #[cfg(feature = "light")]
    #[doc(no_inline)]
    pub use truetick_light::{Glow, Light, Lighting, Occluders};
    #[cfg(feature = "map")]
    #[doc(no_inline)]
    pub use truetick_map::{
        LayerKind, MapLayer, MapObject, ObjectShape, Orientation, PlacedMap, PlacedTile, Properties, Tile, TileInfo,
        TileMap,
    };
    #[cfg(feature = "net")]
    #[doc(no_inline)]
    pub use truetick_net::NetConfig;
    #[cfg(feature = "online")]
    #[doc(no_inline)]
    pub use truetick_online::OnlineConfig;
    #[cfg(feature = "particles")]
    #[doc(no_inline)]
    pub use truetick_particles::{Burst, Effect, Emitter};
    #[cfg(feature = "physics")]
    #[doc(no_inline)]
    pub use truetick_physics::{Joint, Physics, Rigid, RigidId, RigidPose};
    #[cfg(feature = "script")]
    #[doc(no_inline)]
    pub use truetick_script::{FollowCamera, HitStop, Script, Timer, Transition, Wipe};
    #[cfg(feature = "skeleton")]
    #[doc(no_inline)]
    pub use truetick_skeleton::{Motion, Rig, RootMotion, Skeleton, SkeletonClip, SkeletonPose, Stance};
    #[cfg(feature = "text")]
    #[doc(no_inline)]
    pub use truetick_text::{Align, Font, Letter, Span, Text};
    #[cfg(feature = "timeline")]
    #[doc(no_inline)]
    pub use truetick_timeline::{PlacedPose, Pose, Timeline, TimelineAssets, TimelineConfig, TimelineContext};

    #[cfg(feature = "ui")]
    #[doc(no_inline)]
    pub use truetick_ui::{Layout, Look, Response, Sense, Theme, TouchControls, Ui, Widgets};

    #[cfg(feature = "explore")]
    pub use crate::{Explorer, FindingKind};
    pub use crate::{Headless, run, run_with};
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
        assets "../docs/assets.md"
        beat "../docs/beat.md"
        browser "../docs/browser.md"
        collision "../docs/collision.md"
        drawing "../docs/drawing.md"
        files "../docs/files.md"
        guide "../docs/guide.md"
        hitboxes "../docs/hitboxes.md"
        light "../docs/light.md"
        particles "../docs/particles.md"
        scripts "../docs/scripts.md"
        input "../docs/input.md"
        game_loop "../docs/loop.md"
        maps "../docs/maps.md"
        network "../docs/network.md"
        online "../docs/online.md"
        other_crates "../docs/other-crates.md"
        outside "../docs/outside.md"
        own_files "../docs/own-files.md"
        pacing "../docs/pacing.md"
        play_testing "../docs/play-testing.md"
        replay "../docs/replay.md"
        saves "../docs/saves.md"
        shaders "../docs/shaders.md"
        skeletons "../docs/skeletons.md"
        sound "../docs/sound.md"
        state "../docs/state.md"
        text "../docs/text.md"
        time_travel "../docs/time-travel.md"
        timelines "../docs/timelines.md"
        ui "../docs/ui.md"
        whole_saves "../docs/whole-saves.md"
    }
    #[cfg(feature = "physics")]
    pages! {
        physics "../docs/physics.md"
    }
}
