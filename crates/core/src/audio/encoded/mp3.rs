//! MP3 files: their tags, and where one ends that has another joined to it.

use symphonia::core::formats::Track;
use symphonia::core::packet::Packet;
use symphonia::core::units::Duration;

/// Skips the tags at `position`, whose cover pictures could be taken for sound.
pub(super) fn after_tags(file: &[u8], mut position: usize) -> usize {
    while let Some(length) = tag_length(&file[position..]) {
        position = position.saturating_add(length).min(file.len());
    }
    position
}

fn tag_length(bytes: &[u8]) -> Option<usize> {
    match *bytes {
        // ID3v2 uses seven bits of each byte of its size.
        [b'I', b'D', b'3', _, _, _, a, b, c, d, ..] => {
            Some(10 + [a, b, c, d].into_iter().fold(0, |size, byte| size << 7 | usize::from(byte & 0x7F)))
        }
        [b'T', b'A', b'G', ..] => Some(128),
        [b'A', b'P', b'E', b'T', b'A', b'G', b'E', b'X', _, _, _, _, a, b, c, d, ..] => {
            Some((u32::from_le_bytes([a, b, c, d]) as usize).saturating_add(32))
        }
        _ => None,
    }
}

/// Where the frames go on after a file that ends at `end`, if they do.
pub(super) fn joined_file(file: &[u8], end: usize) -> Option<usize> {
    let after = after_tags(file, end);
    let start = after + file[after..].iter().position(|&byte| byte != 0)?;
    let headers = file[start..].windows(2).map(|pair| pair[0] == 0xFF && pair[1] & 0xE6 == 0xE2);
    let mut frames = headers.enumerate().filter(|&(_, is_layer_3)| is_layer_3).map(|(offset, _)| offset);
    // Some encoders count one frame too few, so a single one is only padding.
    (frames.next() == Some(0) && frames.next().is_some()).then_some(start)
}

/// Counts a stream's frames against its Xing header.
pub(super) struct Frames {
    samples_in_frame: u64,
    /// With the encoder's delay and padding. `None` if there is no header, or it was never filled in.
    samples_left: Option<u64>,
}

impl Frames {
    pub(super) fn new(track: &Track, sample_rate: u32) -> Self {
        let trimmed = u64::from(track.delay.unwrap_or(0)) + u64::from(track.padding.unwrap_or(0));
        Self {
            samples_in_frame: if sample_rate >= 32_000 { 1152 } else { 576 },
            samples_left: track.num_frames.filter(|&samples| samples > 0).map(|samples| samples + trimmed),
        }
    }

    /// Also takes what is trimmed out of the packet's length, as symphonia does for its other formats.
    pub(super) fn count(&mut self, packet: &mut Packet) {
        match &mut self.samples_left {
            Some(left) => *left = left.saturating_sub(self.samples_in_frame),
            None => packet.trim_end = Duration::ZERO,
        }
        packet.dur =
            Duration::new(self.samples_in_frame).saturating_sub(packet.trim_start).saturating_sub(packet.trim_end);
    }

    pub(super) fn are_all_counted(&self) -> bool {
        self.samples_left == Some(0)
    }
}
