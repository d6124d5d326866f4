//! A stream through cpal: ALSA on Linux, and elsewhere the system's own interface.

use std::any::Any;
use std::time::Duration;

use cpal::ErrorKind;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use truetick_core::host::platform::{Instant, lock};

use super::feed::Feed;

/// After an error of which it is not known whether it passes, a device has this long to ask again.
const STALL_AFTER_ERROR: Duration = Duration::from_millis(500);

pub(super) fn open(feed: &Feed) -> Result<Box<dyn Any>, String> {
    // ALSA would print several lines at each try.
    #[cfg(target_os = "linux")]
    let _messages = alsa::Output::local_error_handler();

    let device = cpal::default_host().default_output_device().ok_or("there is none")?;
    let config = device.default_output_config().map_err(|cause| cause.to_string())?.config();
    let channels = usize::from(config.channels.max(1));
    feed.set_sample_rate(config.sample_rate);

    let (asked, failed) = (feed.clone(), feed.clone());
    let fill = move |samples: &mut [f32], _: &_| asked.fill(samples, channels);
    let fail = move |error: cpal::Error| {
        let mut deadline = lock(&failed.deadline);
        *deadline = match error.kind() {
            ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied => *deadline,
            // The last comes when the default device changes and the system does not move the stream there.
            ErrorKind::DeviceNotAvailable | ErrorKind::HostUnavailable | ErrorKind::StreamInvalidated => None,
            _ => deadline.map(|deadline| deadline.min(Instant::now() + STALL_AFTER_ERROR)),
        };
    };
    let stream = device.build_output_stream(config, fill, fail, None).map_err(|cause| cause.to_string())?;
    stream.play().map_err(|cause| cause.to_string())?;
    Ok(Box::new(stream))
}
