//! One stream to the system's default device.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use kira::backend::cpal::cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use kira::backend::cpal::cpal::{self, ErrorKind, Stream};

use super::player::Player;
use crate::platform::{Instant, lock};

/// A device that asks for no samples for this long is gone, whether it says so or not.
const LONGEST_STALL: Duration = Duration::from_secs(3);

pub(super) struct Output {
    _stream: Stream,
    /// When it last asked for samples, or `None` once it has failed.
    last_asked: Arc<Mutex<Option<Instant>>>,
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

        let last_asked = Arc::new(Mutex::new(Some(Instant::now())));
        let (player, asked, failed) = (Arc::clone(player), Arc::clone(&last_asked), Arc::clone(&last_asked));
        let fill = move |samples: &mut [f32], _: &_| {
            lock(&asked).iter_mut().for_each(|last| *last = Instant::now());
            lock(&player).play(samples, channels);
        };
        let fail = move |error: cpal::Error| {
            // A new default device is an error too, unless the system has moved the stream there.
            if !matches!(error.kind(), ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied) {
                *lock(&failed) = None;
            }
        };
        let stream = device.build_output_stream(config, fill, fail, None).map_err(|cause| cause.to_string())?;
        stream.play().map_err(|cause| cause.to_string())?;
        Ok(Self { _stream: stream, last_asked })
    }

    pub(super) fn is_lost(&self) -> bool {
        lock(&self.last_asked).is_none_or(|last| last.elapsed() > LONGEST_STALL)
    }
}
