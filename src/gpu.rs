//! Draws a draw list. This is the only module that names wgpu.
//!
//! Everything here but a target's pixels is a cache of CPU data, so after a lost device it is all dropped and made again.

#[cfg(not(target_family = "wasm"))]
mod adapter;
mod backend;
#[cfg(target_family = "wasm")]
mod browser;
mod buffers;
mod calls;
mod device;
mod layouts;
mod offscreen;
mod outage;
mod passes;
mod pictures;
mod pipelines;
mod pool;
mod renderer;
mod resources;
mod retained;
mod screen;
mod source;
mod stream;
mod tables;
mod textures;
mod uniforms;

use std::sync::Arc;

#[cfg(not(target_family = "wasm"))]
use adapter::Connector;
pub use backend::Backend;
#[cfg(target_family = "wasm")]
use browser::Connector;
use device::Device;
use glam::UVec2;
use offscreen::Offscreen;
use outage::{Next, Outage};
use renderer::Renderer;
use screen::Screen;
pub(crate) use screen::{Presenting, WindowHandles};

use crate::draw::{DrawList, FrameStats};
use crate::error::Error;
use crate::picture::Image;
use crate::platform::{IS_BROWSER, Instant};

/// What only a frame can ask for, such as a batch's buffers, is freed once it has not been drawn for this many frames.
const KEPT_FOR_FRAMES: u64 = 8;

/// The GPU, connected at its first use.
pub(crate) struct Gpu {
    connector: Connector,
    link: Option<Link>,
    has_connected: bool,
    window: Option<Arc<dyn WindowHandles>>,
    outage: Outage,
    /// Why a window has no link.
    loss: Option<Error>,
}

/// All that is lost with a device.
struct Link {
    screen: Option<Screen>,
    offscreen: Option<Offscreen>,
    renderer: Renderer,
    device: Device,
}

impl Link {
    fn new(device: Device, surface: Option<wgpu::Surface<'static>>, pixel_art: bool) -> Result<Self, Error> {
        let screen = surface.map(|surface| Screen::new(surface, &device)).transpose()?;
        let renderer = Renderer::new(&device, screen.as_ref().map(Screen::format), pixel_art)?;
        Ok(Self { screen, offscreen: None, renderer, device })
    }
}

impl Gpu {
    pub(crate) fn new(backend: Backend, pixel_art: bool) -> Self {
        let connector = Connector::new(backend, pixel_art);
        Self { connector, link: None, has_connected: false, window: None, outage: Outage::default(), loss: None }
    }

    /// Connects to an adapter that can draw in `window`. In a browser that only begins here, and `acquire` goes on.
    pub(crate) fn attach(&mut self, window: Arc<dyn WindowHandles>) -> Result<(), Error> {
        (self.link, self.window) = (None, Some(window));
        self.connect()
    }

    pub(crate) fn has_connected(&self) -> bool {
        self.has_connected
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

    /// The revisions of the targets whose pixels it has.
    pub(crate) fn filled_targets(&self) -> impl Iterator<Item = u64> {
        self.link.iter().flat_map(|link| link.renderer.filled_targets())
    }

    /// Makes every target blank.
    pub(crate) fn wipe_targets(&mut self) {
        self.link.iter_mut().for_each(|link| link.renderer.wipe_targets());
    }

    /// Does `work`, and once more on a new device if the old one has failed.
    pub(crate) fn with_retry<T>(&mut self, mut work: impl FnMut(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        self.drop_failed();
        self.link()?;
        let done = work(self);
        if self.drop_failed().is_none() {
            return done;
        }
        self.link()?;
        let done = work(self);
        self.drop_failed().map_or(done, Err)
    }

    /// Draws to a picture in GPU memory. `started` is when the frame's `render` began.
    pub(crate) fn draw_offscreen(
        &mut self,
        list: &DrawList,
        size: UVec2,
        started: Instant,
    ) -> Result<FrameStats, Error> {
        let Link { offscreen, renderer, device, .. } = self.link()?;
        // With no window to set the pace, frames would queue up without end.
        device.wait();
        renderer.draw(device, list, &Offscreen::sized(offscreen, device, size)?.view, started)
    }

    /// Reads back what `draw_offscreen` drew.
    pub(crate) fn read_offscreen(&mut self, size: UVec2) -> Result<Image, Error> {
        let Link { offscreen, device, .. } = self.link()?;
        Offscreen::sized(offscreen, device, size)?.read(device)
    }

    /// Waits for the window to have room for a frame, and returns that frame's size. `None` if it has none now.
    pub(crate) fn acquire(&mut self, size: UVec2, how: Presenting) -> Result<Option<UVec2>, Error> {
        self.loss = self.drop_failed().or(self.loss.take());
        if !self.has_connected {
            self.connect()?;
        } else if self.connector.is_busy() {
            self.loss = self.connect().err();
        } else if self.link.is_none() {
            match self.outage.next(Instant::now()) {
                Next::Wait => {}
                Next::Try => self.loss = self.connect().err(),
                Next::GiveUp => return Err(self.loss.take().unwrap_or_else(|| failure("the graphics device is lost"))),
            }
        }
        let Some(Link { screen: Some(screen), device, .. }) = &mut self.link else { return Ok(None) };
        let acquired = screen.acquire(device, size, how);
        if screen.is_lost() {
            log::info!("the window's surface was lost; making a new one");
            (self.link, self.loss) = (None, Some(failure("the window's surface is lost, and so is each new one")));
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
        let stats = screen.present(device, |canvas| renderer.draw(device, list, canvas, started), notify)?;
        if device.check().is_ok() {
            self.outage = Outage::default();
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

    fn connect(&mut self) -> Result<(), Error> {
        if self.link.is_none() {
            self.link = self.connector.connect(self.window.as_ref())?;
            self.has_connected |= self.link.is_some();
        }
        Ok(())
    }

    /// For drawing with no window.
    fn link(&mut self) -> Result<&mut Link, Error> {
        if IS_BROWSER {
            return Err(failure("a browser draws only on its page: it has no screenshots and no captures"));
        }
        self.connect()?;
        self.link.as_mut().ok_or_else(|| failure("the graphics device is not connected"))
    }

    /// Drops a link whose device has failed, and returns the failure.
    fn drop_failed(&mut self) -> Option<Error> {
        let failure = self.connector.check(&self.link.as_ref()?.device).err()?;
        log::warn!("{failure}; rebuilding it");
        self.link = None;
        Some(failure)
    }
}

/// `clear` is premultiplied. Without it, the pass draws over what is there.
fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    clear: Option<[f32; 4]>,
) -> wgpu::RenderPass<'a> {
    let load = match clear.map(|color| color.map(f64::from)) {
        Some([r, g, b, a]) => wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }),
        None => wgpu::LoadOp::Load,
    };
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    let attachment = wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
    encoder
        .begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments: &[Some(attachment)], ..Default::default() })
}

fn failure(cause: impl Into<String>) -> Error {
    Error::Graphics { cause: cause.into() }
}
