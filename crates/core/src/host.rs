//! What a runtime is built from: the loop, and the devices that it must be lent. A game needs none of it.
//!
//! A host makes a [`Launch`] of a game, and starts it with its [`Devices`]. Then, for each frame, it pushes the
//! player's events into the [`Latch`], tells the [`Driver`] the time, and shows the [draw list](render) that it gets.
//!
//! This is a whole host, for a display that refreshes 50 times a second and shows nothing:
//!
//! ```
//! use std::time::Duration;
//! use truetick_core::glam::uvec2;
//! use truetick_core::host::{Launch, NoDevices};
//! use truetick_core::prelude::*;
//! # struct Game;
//! # impl App for Game {
//! #     fn init(_: &mut Context) -> AppResult<Self> { Ok(Self) }
//! #     fn update(&mut self, _: &mut Context) -> AppResult { Ok(()) }
//! #     fn render(&self, _: &mut Frame, _: Alpha) {}
//! # }
//!
//! let mut launch = Launch::new(Config::new("Game").tick_rate(100), Game::init);
//! launch.read_flags(Vec::new)?;
//! let mut driver = launch.start::<NoDevices>()?;
//! for frame in 0..=50 {
//!     let now = Duration::from_millis(20) * frame;
//!     driver.latch().set_button(Key::Space.into(), 0, frame == 10);
//!     driver.catch_up(now, || false)?;
//!     driver.show(uvec2(640, 360), 1.0, now, |_, _, _| {}, |_, _list, _| Ok(FrameStats::default()))?;
//! }
//! assert_eq!(driver.ticks(), 100);
//! driver.finish()?;
//! # Ok::<(), Error>(())
//! ```

pub use crate::audio::speakers::{Player, SoundDevice};
pub use crate::draw::viewport::Viewport;
pub use crate::game::crash::last_crash;
pub use crate::game::devices::{Devices, NoDevices, Renderer};
pub use crate::game::driver::Driver;
pub use crate::game::effects::WindowRequest;
pub use crate::game::launch::{Launch, Mode, WindowOptions};
pub use crate::game::time_controls::TimeControls;
pub use crate::input::button::PADS;
pub use crate::input::latch::Latch;
pub use crate::saved::ELSEWHERE;

/// The tree of files that [`embed_assets!`](crate::embed_assets) expands to.
pub mod embedding {
    pub use crate::assets::embedded::tree::{Dir, DirEntry, File, Metadata, include_dir};
}

/// What the loop needs of a network, to play a match over it.
///
/// The loop guesses, takes back and confirms ticks. A [`Network`](network::Network) only seats the machines and carries
/// their inputs. The crate `truetick-net` has one.
pub mod network {
    pub use crate::game::network::*;
}

/// A game that a program plays, with no effects. The crate `truetick-explore` is built on it.
pub mod sandbox {
    pub use crate::game::sandbox::{Blueprint, Ending, Purpose, RecordingBytes, Sandbox, SandboxState};
    pub use crate::input::controls::Controls;
}

/// What differs between a desktop and a browser. Logic must use none of it, since a recording could not hold what it
/// gives.
pub mod platform {
    pub use crate::platform::{IS_BROWSER, Instant, lock, now, random_seed, repeat, repeat_unthrottled, sleep, spawn};
}

/// A frame as a renderer reads it.
///
/// A [`DrawList`](render::DrawList) is *passes*: the canvas, and one for each group and target. A pass is *calls*, and a
/// call has one *state*. It draws quads, sprites that stay on the GPU, instances, or a group's picture. The vertex stage
/// that reads those is [`vertex_wgsl`](render::vertex_wgsl), since a game's shader is checked against it with no GPU.
pub mod render {
    pub use crate::draw::list::call::{Call, Item};
    pub use crate::draw::list::materials::{Materials, Shading};
    pub use crate::draw::list::pass::{GroupPicture, Output, Pass, Schedule};
    pub use crate::draw::list::{DrawList, RetainedDraw};
    pub use crate::draw::quad::{Detail, Quad};
    pub use crate::draw::retained::versions::{CHUNK, UploadedVersions, Versions};
    pub use crate::draw::retained::{
        Interpolated, InterpolatedAttributes, Retained, SpriteArrays, StaticAttributes, VersionedTable, moment_at,
    };
    pub use crate::draw::source::{PictureSource, Sources};
    pub use crate::draw::state::{DrawState, Scissor, TurnedScissor};
    pub use crate::draw::view::{MIPMAPS_BELOW, Scales, View};
    pub use crate::picture::area::Area;
    pub use crate::picture::image::{Edit, ImageUpload, LivenessToken};
    pub use crate::picture::layout::{Layout, Packing};
    pub use crate::shader::material::EXTRAS;
    pub use crate::shader::program::{Geometry, Tier, vertex_wgsl};
    pub use crate::shader::source::{ShaderSource, live_shaders};
    pub use crate::shader::word::{LAST_LEVEL, TABLE_WIDTH};
}

/// What `truetick dev` shares with the game that it runs: a folder, and the files in it.
pub mod dev {
    pub use crate::game::dev::{FOLDER, NOTE, STOP};
}
