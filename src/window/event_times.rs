//! When each of the window's events took place, as well as the system lets that be known.

#[cfg(target_os = "linux")]
mod x11;

use std::time::Duration;

use truetick_core::host::platform;
use winit::event::WindowEvent;
use winit::window::Window;

pub(super) struct EventTimes {
    #[cfg(target_os = "linux")]
    arrivals: Option<x11::Arrivals>,
}

#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
impl EventTimes {
    pub(super) fn new(window: &Window) -> Self {
        Self {
            #[cfg(target_os = "linux")]
            arrivals: x11::Arrivals::listen(window),
        }
    }

    /// The event loop has woken.
    pub(super) fn begin_round(&mut self) {
        #[cfg(target_os = "linux")]
        if let Some(arrivals) = &mut self.arrivals {
            arrivals.begin_round();
        }
    }

    /// By `platform::now`, for the event that is being handled.
    pub(super) fn time_of(&mut self, event: &WindowEvent) -> Duration {
        #[cfg(target_os = "linux")]
        if let Some(time) = self.arrivals.as_mut().and_then(|arrivals| arrivals.time_of(event)) {
            return time;
        }
        #[cfg(target_family = "wasm")]
        return platform::now().saturating_sub(Duration::from_secs_f64(crate::process::page::event_age() / 1e3));
        #[cfg(not(target_family = "wasm"))]
        platform::now()
    }
}
