//! Sounds and music.
//!
//! A [`Sound`] is decoded when it loads, and [`Music`] as it plays. Logic plays either through its
//! [`Context`](crate::Context), with the settings of a [`Play`], on a [`Bus`]. Each call takes effect at its game time,
//! and all that logic can ask of a sound follows from those. So a game runs the same with no speakers, and a test can [mix](crate::HeadlessOn::mix) what a player would hear.
//!
//! ```
//! # use truetick_core as truetick;
//! use truetick::prelude::*;
//!
//! fn land(ctx: &mut Context, thud: &Sound) {
//!     let pitch = ctx.rng().range(0.9..1.1);
//!     ctx.play(Play::new(thud).volume(0.8).pitch(pitch));
//! }
//! ```

// Commands go to the speakers, to a film or into a history. All three end in a `sequencer` and its `mixer`. A file is
// first `encoded` packets.

mod bus;
mod command;
mod course;
mod encoded;
mod history;
mod level;
mod mixer;
mod music;
mod play;
mod sample;
mod saved;
mod scene;
mod sequencer;
mod sound;
pub(crate) mod speakers;

pub use bus::Bus;
pub(crate) use command::{Command, Control, Renaming, Setting};
pub(crate) use course::Course;
pub(crate) use history::History;
pub use history::PlayedSound;
pub(crate) use level::Level;
pub use music::Music;
pub use play::{Play, SoundId};
pub(crate) use scene::{ActiveSounds, Jump};
pub(crate) use sequencer::Mixdown;
pub use sound::Sound;
pub(crate) use speakers::{GameClock, OpenDevice, Speakers};
