//! A stream through cpal: ALSA on Linux, and elsewhere the system's own interface.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{ErrorKind, OutputCallbackInfo};
use truetick_core::host::platform;

use super::{Output, Stream};
use crate::speakers::ring::ring;

/// For how long the mixer's thread may be late with no gap.
const MARGIN: Duration = Duration::from_millis(12);

struct CpalStream {
    _stream: cpal::Stream,
    has_failed: Arc<AtomicBool>,
}

impl Stream for CpalStream {
    fn has_failed(&self) -> bool {
        self.has_failed.load(Ordering::Relaxed)
    }
}

pub(super) fn open() -> Result<Output, String> {
    // ALSA would print several lines at each try.
    #[cfg(target_os = "linux")]
    let _messages = alsa::Output::local_error_handler();

    let device = cpal::default_host().default_output_device().ok_or("there is none")?;
    let config = device.default_output_config().map_err(|cause| cause.to_string())?.config();
    let (channels, sample_rate) = (usize::from(config.channels.max(1)), config.sample_rate.max(1));
    let (feeder, mut tap) = ring(sample_rate, MARGIN);
    let fill = move |samples: &mut [f32], info: &OutputCallbackInfo| {
        let times = info.timestamp();
        tap.fill(samples, channels, platform::now() + times.playback.saturating_duration_since(times.callback));
    };
    let has_failed = Arc::new(AtomicBool::new(false));
    let failure = Arc::clone(&has_failed);
    // After any other error, a stream that no longer asks for samples is found out by that.
    let fail = move |error: cpal::Error| {
        // The last comes when the default device changes and the system does not move the stream there.
        let is_fatal = matches!(
            error.kind(),
            ErrorKind::DeviceNotAvailable | ErrorKind::HostUnavailable | ErrorKind::StreamInvalidated
        );
        failure.fetch_or(is_fatal, Ordering::Relaxed);
    };
    let stream = device.build_output_stream(config, fill, fail, None).map_err(|cause| cause.to_string())?;
    stream.play().map_err(|cause| cause.to_string())?;
    Ok(Output { stream: Box::new(CpalStream { _stream: stream, has_failed }), feeder, sample_rate })
}
