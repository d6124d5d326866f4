//! A stream to a PulseAudio or PipeWire server, over its socket. It needs no library of the system's.

use std::cell::Cell;
use std::ffi::CString;
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{ChannelMap, PlaybackStreamParams, SampleFormat, SampleSpec};
use pulseaudio::{Client, PlaybackSource, PlaybackStream};
use truetick_core::host::platform;

use super::{Output, Stream};
use crate::speakers::ring::{Tap, ring};

/// The server converts it to the device's.
const SAMPLE_RATE: u32 = 48_000;
const CHANNELS: usize = 2;
const FRAME_BYTES: usize = CHANNELS * size_of::<f32>();
/// Of the server and the device together.
const LATENCY_MILLIS: u32 = 40;
/// How much the server asks for at a time.
const REQUEST_MILLIS: u32 = 5;
/// The server can wait for samples, so the ring needs no more than one request.
const MARGIN: Duration = Duration::from_millis(REQUEST_MILLIS as u64);

struct PulseStream {
    stream: PlaybackStream,
    _client: Client,
    has_failed: Cell<bool>,
}

impl Stream for PulseStream {
    fn has_failed(&self) -> bool {
        self.has_failed.get()
    }

    fn ask_timing(&self) -> Option<(u64, Duration)> {
        let timing = pollster::block_on(self.stream.timing_info()).inspect_err(|_| self.has_failed.set(true)).ok()?;
        let index = u64::try_from(timing.read_offset).ok()? / FRAME_BYTES as u64;
        timing.playing.then(|| (index, platform::now() + Duration::from_micros(timing.sink_usec)))
    }
}

impl PlaybackSource for Tap {
    fn poll_read(mut self: Pin<&mut Self>, context: &mut Context<'_>, bytes: &mut [u8]) -> Poll<usize> {
        let mut written = 0;
        for place in bytes.as_chunks_mut::<FRAME_BYTES>().0 {
            let Some(samples) = self.take() else { break };
            place.copy_from_slice(samples.map(f32::to_le_bytes).as_flattened());
            written += FRAME_BYTES;
        }
        if written == 0 {
            self.wait(context.waker());
            return Poll::Pending;
        }
        Poll::Ready(written)
    }
}

pub(super) fn open() -> Result<Output, String> {
    let advice = if cfg!(feature = "alsa") { "" } else { "; with truetick's feature `alsa`, a game needs none" };
    let client = Client::from_env(program_name()).map_err(|cause| format!("no sound server: {cause}{advice}"))?;
    let (feeder, tap) = ring(SAMPLE_RATE, MARGIN);
    let [target_length, minimum_request_length] =
        [LATENCY_MILLIS, REQUEST_MILLIS].map(|millis| SAMPLE_RATE / 1000 * millis * FRAME_BYTES as u32);
    let params = PlaybackStreamParams {
        sample_spec: SampleSpec { format: SampleFormat::Float32Le, channels: CHANNELS as u8, sample_rate: SAMPLE_RATE },
        channel_map: ChannelMap::stereo(),
        buffer_attr: BufferAttr { target_length, minimum_request_length, ..BufferAttr::default() },
        flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
        ..PlaybackStreamParams::default()
    };
    let stream = pollster::block_on(client.create_playback_stream(params, tap));
    let stream = stream.map_err(|cause| format!("the sound server gives no stream: {cause}"))?;
    let stream = Box::new(PulseStream { stream, _client: client, has_failed: Cell::new(false) });
    Ok(Output { stream, feeder, sample_rate: SAMPLE_RATE })
}

/// What the system's mixer shows.
fn program_name() -> CString {
    let program = std::env::current_exe().unwrap_or_default();
    CString::new(program.file_name().unwrap_or_default().as_encoded_bytes()).unwrap_or_default()
}
