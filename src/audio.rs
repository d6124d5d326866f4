//! Sounds and their output.
//!
//! Logic only sends commands. They go to the speakers, or into a history that can be mixed by game time, and nothing
//! comes back. Both ways end in the same `mixer`. A file is first `encoded` packets, which a `Sound` decodes when it
//! loads and `Music` as it plays.

mod bus;
mod command;
mod encoded;
mod history;
mod level;
mod mixer;
mod music;
mod placement;
mod play;
mod sample;
mod scene;
mod sound;
mod speakers;

pub use bus::Bus;
pub(crate) use command::{Command, Control, Renaming, Setting};
pub(crate) use history::History;
pub use history::PlayedSound;
pub(crate) use level::Level;
pub use music::Music;
pub(crate) use placement::Placement;
pub use play::{Play, SoundId};
pub(crate) use scene::{Jump, Scene};
pub use sound::Sound;
pub(crate) use speakers::Speakers;
