//! One stream to the system's default device.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use kira::backend::cpal::cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use kira::backend::cpal::cpal::{self, ErrorKind, Stream};

use super::player::Player;
use crate::platform::{Instant, lock};

/// A device that asks for no samples for this long is gone, whether it says so or not.
const LONGEST_STALL: Duration = Duration::from_secs(3);
/// After an error of which it is not known whether it passes, it has this long to ask again.
const STALL_AFTER_ERROR: Duration = Duration::from_millis(500);

#[cfg_attr(target_family = "wasm", expect(dead_code))]
pub(super) struct Output {
    _stream: Stream,
    /// By when it must ask for samples again, or `None` once it has failed for good.
    deadline: Arc<Mutex<Option<Instant>>>,
}

impl Output {
    pub(super) fn open(player: &Arc<Mutex<Player>>) -> Result<Self, String> {
        // ALSA would print several lines at each try.
        #[cfg(target_os = "linux")]
        let _messages = alsa::Output::local_error_handler();

        let device = cpal::default_host().default_output_device().ok_or("there is none")?;
        let config = device.default_output_config().map_err(|cause| cause.to_string())?.config();
        let channels = usize::from(config.channels.max(1));
        lock(player).set_sample_rate(config.sample_rate.max(1));

        let deadline = Arc::new(Mutex::new(Some(Instant::now() + LONGEST_STALL)));
        let (player, asked, failed) = (Arc::clone(player), Arc::clone(&deadline), Arc::clone(&deadline));
        let fill = move |samples: &mut [f32], _: &_| {
            lock(&asked).iter_mut().for_each(|deadline| *deadline = Instant::now() + LONGEST_STALL);
            lock(&player).play(samples, channels);
        };
        let fail = move |error: cpal::Error| {
            let mut deadline = lock(&failed);
            *deadline = match error.kind() {
                ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied => *deadline,
                // The last comes when the default device changes and the system does not move the stream there.
                ErrorKind::DeviceNotAvailable | ErrorKind::HostUnavailable | ErrorKind::StreamInvalidated => None,
                _ => deadline.map(|deadline| deadline.min(Instant::now() + STALL_AFTER_ERROR)),
            };
        };
        let stream = device.build_output_stream(config, fill, fail, None).map_err(|cause| cause.to_string())?;
        stream.play().map_err(|cause| cause.to_string())?;
        Ok(Self { _stream: stream, deadline })
    }

    #[cfg(not(target_family = "wasm"))]
    pub(super) fn is_lost(&self) -> bool {
        lock(&self.deadline).is_none_or(|deadline| Instant::now() > deadline)
    }
}
