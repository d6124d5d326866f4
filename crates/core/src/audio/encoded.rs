//! A sound file as its packets, still compressed, with the place of each among the samples.
//!
//! symphonia takes the file apart and decodes the packets. With an index of them, a length is exact and a seek lands on
//! its sample in every format, whatever the file's headers claim.

mod decoder;
mod demux;
mod foreign;
mod in_place;
mod loop_points;
mod mp3;
mod ogg;
mod wav;

use std::fmt::Display;
use std::io::ErrorKind;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder};
use symphonia::core::errors::Error as Failure;

pub(super) use decoder::Decoder;
use loop_points::LoopPoints;

/// A place in the file, and what is wrong there.
pub(crate) struct Fault {
    pub(crate) place: String,
    pub(crate) cause: String,
}

impl Fault {
    pub(super) fn in_header(cause: impl Into<String>) -> Self {
        Self { place: "its header".into(), cause: cause.into() }
    }
}

#[derive(Default)]
pub(super) struct Encoded {
    sample_rate: u32,
    /// In samples. The last packet may hold padding past it.
    length: usize,
    /// The packets' bytes, one after another.
    bytes: Vec<u8>,
    packets: Vec<Entry>,
    /// More than one if files were joined.
    streams: Vec<Stream>,
    loop_points: LoopPoints,
}

/// A packet. It starts where the one before it ends.
#[derive(Clone, Copy, Default, PartialEq)]
struct Entry {
    bytes_end: u32,
    samples_end: u32,
    /// How many samples at its start are the encoder's delay, and no part of the sound.
    delay: u16,
}

struct Stream {
    codec: AudioCodecParameters,
    first_packet: usize,
    /// Only reading a file names the codecs, so a game that loads no sound does not link them.
    open: fn(&AudioCodecParameters) -> Result<Box<dyn AudioDecoder>, Failure>,
}

impl Encoded {
    /// If samples are missing, it warns of that under the name `subject`.
    pub(super) fn read(file: Vec<u8>, subject: &dyn Display) -> Result<Self, Fault> {
        let read = unless_panicked(|| demux::read(file)).unwrap_or_else(|| Err(Fault::in_header("it is damaged")));
        let (encoded, loss) = read?;
        if let Some(loss) = loss {
            log::warn!("{subject}: {loss}; the {} samples that are there were loaded", encoded.length);
        }
        Ok(encoded)
    }

    pub(super) fn sample_rate(&self) -> u32 {
        self.sample_rate
    }

    pub(super) fn length(&self) -> usize {
        self.length
    }

    pub(super) fn packet_count(&self) -> usize {
        self.packets.len()
    }

    /// The packet that holds that sample.
    pub(super) fn packet_at(&self, sample: usize) -> usize {
        self.packets.partition_point(|entry| entry.samples_end as usize <= sample)
    }

    pub(super) fn samples_of(&self, packet: usize) -> Range<usize> {
        self.entry_before(packet).samples_end as usize..self.packets[packet].samples_end as usize
    }

    /// What the file's loop points say, or all of it if it has none that work. `subject` names it in a warning.
    pub(super) fn looped_samples(&self, subject: &dyn std::fmt::Display) -> Range<usize> {
        self.loop_points.within(self.length).unwrap_or_else(|cause| {
            log::warn!("{subject}: {cause}, so all of it loops");
            0..self.length
        })
    }

    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.sample_rate == other.sample_rate && self.packets == other.packets && self.bytes == other.bytes
    }

    fn bytes_of(&self, packet: usize) -> &[u8] {
        &self.bytes[self.entry_before(packet).bytes_end as usize..self.packets[packet].bytes_end as usize]
    }

    fn entry_before(&self, packet: usize) -> Entry {
        packet.checked_sub(1).map(|before| self.packets[before]).unwrap_or_default()
    }

    fn fault_at(&self, sample: usize, cause: String) -> Fault {
        Fault { place: format!("{:.3} s", sample as f64 / f64::from(self.sample_rate)), cause }
    }
}

/// symphonia asserts on some damaged files.
fn unless_panicked<T>(work: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}

fn is_end_of_file(failure: &Failure) -> bool {
    matches!(failure, Failure::IoError(cause) if cause.kind() == ErrorKind::UnexpectedEof)
}

fn explain(failure: &Failure) -> String {
    if is_end_of_file(failure) { "it ends too soon".into() } else { failure.to_string() }
}
