//! The machine's own devices, as the core's loop uses them.

use std::sync::Arc;

use truetick_core::Backend;
use truetick_core::host::network::Network;
use truetick_core::host::{Devices, Player, SoundDevice};

use crate::gpu::Gpu;
use crate::speakers::Device;

/// This machine's GPU, speakers and network.
#[derive(Clone, Copy, Debug)]
pub struct System;

impl Devices for System {
    type Renderer = Gpu;

    fn renderer(backend: Backend, pixel_art: bool) -> Gpu {
        Gpu::new(backend, pixel_art)
    }

    fn speakers(player: Player) -> Box<dyn SoundDevice> {
        Box::new(Device::open(player))
    }

    fn network() -> Option<Arc<dyn Network>> {
        #[cfg(feature = "online")]
        return Some(Arc::new(truetick_net::over(truetick_online::Online::default())));
        #[cfg(all(feature = "net", not(feature = "online")))]
        return Some(Arc::new(truetick_net::over(truetick_net::Udp)));
        #[cfg(not(feature = "net"))]
        None
    }
}
