//! Recordings, as a tool reads them.
//!
//! [`Config::record`](crate::Config::record) makes one, and [`Config::replay`](crate::Config::replay) plays it. A
//! [`Recording`] tells what one holds, with no need of its game. The manual's page on replays describes the format.
//!
//! ```no_run
//! # use truetick_core as truetick;
//! use truetick::prelude::*;
//!
//! let recording = Recording::open("crash.replay")?;
//! println!("{} ticks, in which this was typed: {}", recording.ticks(), recording.typed_text());
//! # Ok::<(), Error>(())
//! ```

// A file is a chain of checked blocks. Together they hold one stream of records: the setup, then each tick's changes of
// input, a fingerprint of its checksum, and the assets and saves as they are read.

mod blocks;
mod cut;
mod decode;
mod encode;
mod keyboard;
mod record;
mod recorder;
mod recording;
mod sink;

pub(crate) use decode::Position;
pub(crate) use record::{Fingerprint, Greetings, RecordedSaves, SaveNames, Setup, StoredSave, TickEvent, TickInput};
pub(crate) use recorder::Recorder;
pub use recording::Recording;
