//! The recording format, which docs/replay.md describes.
//!
//! A file is a chain of checked blocks. Together they hold one stream of records: the setup, then each tick's
//! changes of input, a fingerprint of its checksum, and the assets and saves as they are read.

mod blocks;
mod decode;
mod encode;
mod keyboard;
mod record;
mod recorder;
mod recording;

pub(crate) use decode::Position;
pub(crate) use record::{Fingerprint, Greetings, RecordedSaves, SaveNames, Setup, StoredSave, TickEvent, TickInput};
pub(crate) use recorder::Recorder;
pub use recording::Recording;
