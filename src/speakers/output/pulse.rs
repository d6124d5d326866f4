//! A stream to a PulseAudio or PipeWire server, over its socket. It needs no library of the system's.

use std::any::Any;
use std::ffi::CString;

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{ChannelMap, PlaybackStreamParams, SampleFormat, SampleSpec};
use pulseaudio::{AsPlaybackSource, Client};

use super::feed::Feed;

/// The server converts it to the device's.
const SAMPLE_RATE: u32 = 48_000;
const CHANNELS: usize = 2;
const FRAME_BYTES: usize = CHANNELS * size_of::<f32>();
/// Of the server and the device together.
const LATENCY_MILLIS: u32 = 40;

pub(super) fn open(feed: &Feed) -> Result<Box<dyn Any>, String> {
    let advice = if cfg!(feature = "alsa") { "" } else { "; with truetick's feature `alsa`, a game needs none" };
    let client = Client::from_env(program_name()).map_err(|cause| format!("no sound server: {cause}{advice}"))?;
    feed.set_sample_rate(SAMPLE_RATE);

    let (feed, mut samples) = (feed.clone(), Vec::new());
    let fill = move |bytes: &mut [u8]| {
        samples.resize(bytes.len() / FRAME_BYTES * CHANNELS, 0.0);
        feed.fill(&mut samples, CHANNELS);
        bytes.as_chunks_mut().0.iter_mut().zip(&samples).for_each(|(bytes, sample)| *bytes = sample.to_le_bytes());
        samples.len() * size_of::<f32>()
    };
    let target_length = SAMPLE_RATE / 1000 * LATENCY_MILLIS * FRAME_BYTES as u32;
    let params = PlaybackStreamParams {
        sample_spec: SampleSpec { format: SampleFormat::Float32Le, channels: CHANNELS as u8, sample_rate: SAMPLE_RATE },
        channel_map: ChannelMap::stereo(),
        buffer_attr: BufferAttr { target_length, ..BufferAttr::default() },
        flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
        ..PlaybackStreamParams::default()
    };
    let stream = pollster::block_on(client.create_playback_stream(params, fill.as_playback_source()));
    Ok(Box::new((stream.map_err(|cause| format!("the sound server gives no stream: {cause}"))?, client)))
}

/// What the system's mixer shows.
fn program_name() -> CString {
    let program = std::env::current_exe().unwrap_or_default();
    CString::new(program.file_name().unwrap_or_default().as_encoded_bytes()).unwrap_or_default()
}
