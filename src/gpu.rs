//! Draws a draw list. This is the only module that names wgpu.
//!
//! Everything here is a cache of CPU data, so after a lost device it is all dropped and made again.

mod atlas;
mod batches;
mod buffers;
mod device;
mod offscreen;
mod pipelines;
mod renderer;
mod screen;

use std::sync::Arc;
use std::time::{Duration, Instant};

pub use device::Backend;
use device::Device;
use glam::UVec2;
use offscreen::Offscreen;
use renderer::Renderer;
use screen::Screen;
pub(crate) use screen::WindowHandles;

use crate::draw::{DrawList, FrameStats};
use crate::error::Error;
use crate::picture::Image;

/// How long a window goes on without pictures, while a driver resets, before that is an error.
const PATIENCE: Duration = Duration::from_secs(20);
/// The pause between attempts to get a device back.
const RETRY: Duration = Duration::from_millis(250);

/// The GPU, connected at its first use.
pub(crate) struct Gpu {
    backend: Backend,
    pixel_art: bool,
    link: Option<Link>,
    window: Option<Arc<dyn WindowHandles>>,
    /// When the device was first lost since the last good frame, and the latest attempt to get it back.
    outage: Option<(Instant, Instant)>,
}

/// All that is lost with a device.
struct Link {
    screen: Option<Screen>,
    offscreen: Option<Offscreen>,
    renderer: Renderer,
    device: Device,
}

impl Gpu {
    pub(crate) fn new(backend: Backend, pixel_art: bool) -> Self {
        Self { backend, pixel_art, link: None, window: None, outage: None }
    }

    /// Connects to an adapter that can draw in `window`.
    pub(crate) fn attach(&mut self, window: Arc<dyn WindowHandles>) -> Result<(), Error> {
        (self.link, self.window) = (None, Some(window));
        self.link().map(drop)
    }

    /// Lets go of the surface, and then of the window.
    pub(crate) fn detach(&mut self) {
        self.link = None;
        self.window = None;
    }

    /// The adapter's name and backend, once it is connected.
    pub(crate) fn adapter(&self) -> Option<Arc<str>> {
        self.link.as_ref().map(|link| Arc::clone(&link.device.description))
    }

    /// Draws to a picture in GPU memory. `started` is when the frame's `render` began.
    pub(crate) fn draw_offscreen(
        &mut self,
        list: &DrawList,
        size: UVec2,
        started: Instant,
    ) -> Result<FrameStats, Error> {
        self.with_retry(|link| link.draw_offscreen(list, size, started))
    }

    /// Reads back what `draw_offscreen` drew.
    pub(crate) fn read_offscreen(&mut self, size: UVec2) -> Result<Image, Error> {
        let link = self.link()?;
        Offscreen::sized(&mut link.offscreen, &link.device, size)?.read(&link.device)
    }

    /// Waits for the window to have room for a frame, and returns that frame's size. `None` if it has none now.
    pub(crate) fn acquire(&mut self, size: UVec2, vsync: bool) -> Result<Option<UVec2>, Error> {
        if self.link.as_ref().is_none_or(|link| link.device.check().is_err()) && !self.recover()? {
            return Ok(None);
        }
        let Some(Link { screen: Some(screen), device, .. }) = &mut self.link else { return Ok(None) };
        let acquired = screen.acquire(device, size, vsync);
        if screen.is_lost() {
            log::info!("the window's surface was lost; making a new one");
            self.link = None;
        }
        Ok(acquired)
    }

    /// Draws the frame that was acquired, calls `notify` and shows the frame.
    pub(crate) fn present(
        &mut self,
        list: &DrawList,
        started: Instant,
        notify: impl FnOnce(),
    ) -> Result<FrameStats, Error> {
        let Some(Link { screen: Some(screen), renderer, device, .. }) = &mut self.link else {
            return Ok(FrameStats::default());
        };
        let stats = screen.present(device, |target| renderer.draw(device, list, target, started), notify)?;
        if device.check().is_ok() {
            self.outage = None;
        }
        Ok(stats)
    }

    /// Does what a driver's reset does, to show that a game survives it.
    pub(crate) fn destroy_device(&mut self) {
        if let Some(link) = &self.link {
            link.device.device.destroy();
        }
    }

    /// Acts as if the system had taken the window's surface away.
    pub(crate) fn lose_surface(&mut self) {
        if let Some(Link { screen: Some(screen), .. }) = &mut self.link {
            screen.lose();
        }
    }

    fn link(&mut self) -> Result<&mut Link, Error> {
        match &mut self.link {
            Some(link) => Ok(link),
            empty => {
                let (device, surface) = Device::connect(self.backend, self.window.as_ref())?;
                let screen = surface.map(|surface| Screen::new(surface, &device)).transpose()?;
                let renderer = Renderer::new(&device, self.pixel_art);
                Ok(empty.insert(Link { screen, offscreen: None, renderer, device }))
            }
        }
    }

    /// Drops a link whose device has failed, and returns the failure.
    fn drop_failed(&mut self) -> Option<Error> {
        let failure = self.link.as_ref()?.device.check().err()?;
        log::warn!("{failure}; rebuilding it");
        self.link = None;
        Some(failure)
    }

    fn with_retry<T>(&mut self, work: impl Fn(&mut Link) -> Result<T, Error>) -> Result<T, Error> {
        let done = work(self.link()?);
        if self.drop_failed().is_none() {
            return done;
        }
        let done = work(self.link()?);
        self.drop_failed().map_or(done, Err)
    }

    /// Tries to get a device for the window again, and tells whether there is one.
    fn recover(&mut self) -> Result<bool, Error> {
        let now = Instant::now();
        if self.outage.is_some_and(|(_, tried)| now < tried + RETRY) {
            return Ok(false);
        }
        let since = self.outage.map_or(now, |(since, _)| since);
        self.outage = Some((since, now));
        let lost = self.drop_failed();
        match self.link().err().or(lost) {
            Some(failure) if now > since + PATIENCE => Err(failure),
            _ => Ok(self.link.is_some()),
        }
    }
}

impl Link {
    fn draw_offscreen(&mut self, list: &DrawList, size: UVec2, started: Instant) -> Result<FrameStats, Error> {
        // With no window to set the pace, frames would queue up without end.
        self.device.wait();
        let target = Offscreen::sized(&mut self.offscreen, &self.device, size)?;
        self.renderer.draw(&self.device, list, &target.view, started)
    }
}

fn failure(cause: impl Into<String>) -> Error {
    Error::Graphics { cause: cause.into() }
}
