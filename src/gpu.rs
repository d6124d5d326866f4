//! Draws a draw list. This is the only module that names wgpu.
//!
//! Everything here but a target's pixels is a cache of CPU data, so after a lost device it is all dropped and made again.

#[cfg(not(target_family = "wasm"))]
mod adapter;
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
mod warm_up;

use std::collections::HashSet;
use std::sync::Arc;

use device::Device;
use glam::UVec2;
use offscreen::Offscreen;
use outage::{Next, Outage};
use renderer::Renderer;
use screen::Screen;
use truetick_core::host::platform::{IS_BROWSER, Instant};
use truetick_core::host::render::DrawList;
use truetick_core::host::{self, Renderer as _};
use truetick_core::{Backend, Error, FrameStats, Image};

#[cfg(not(target_family = "wasm"))]
use adapter::Connector;
#[cfg(target_family = "wasm")]
use browser::Connector;
pub(crate) use screen::{Presenting, Wake, WindowHandles};

/// What only a frame can ask for, such as a batch's buffers, is freed once it has not been drawn for this many frames.
const KEPT_FOR_FRAMES: u64 = 8;

/// The GPU, connected at its first use.
pub struct Gpu {
    connector: Connector,
    link: Option<Link>,
    has_connected: bool,
    window: Option<Arc<dyn WindowHandles>>,
    /// The adapters that have shown a frame in it.
    proven: HashSet<Arc<str>>,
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
        Self {
            connector,
            link: None,
            has_connected: false,
            window: None,
            proven: HashSet::new(),
            outage: Outage::default(),
            loss: None,
        }
    }

    /// Connects to an adapter that can draw in `window`. In a browser that only begins here, and `acquire` goes on.
    pub(crate) fn attach(&mut self, window: Arc<dyn WindowHandles>) -> Result<(), Error> {
        (self.link, self.window) = (None, Some(window));
        self.open_link()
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

    /// Waits for the window to have room for a frame, and returns that frame's size. `None` if it has none now.
    pub(crate) fn acquire(&mut self, size: UVec2, how: Presenting) -> Result<Option<UVec2>, Error> {
        self.loss = self.take_failure().or(self.loss.take());
        if !self.has_connected {
            self.open_link()?;
        } else if self.connector.is_busy() {
            self.loss = self.open_link().err();
        } else if self.link.is_none() {
            match self.outage.next(Instant::now()) {
                Next::Wait => {}
                Next::Try => self.loss = self.open_link().err(),
                Next::GiveUp => {
                    return Err(self.loss.take().unwrap_or_else(|| Error::graphics("the graphics device is lost")));
                }
            }
        }
        let Some(Link { screen: Some(screen), device, .. }) = &mut self.link else { return Ok(None) };
        let acquired = screen.acquire(device, size, how);
        if screen.is_lost() {
            log::info!("the window's surface was lost; making a new one");
            self.drop_link();
            self.loss = Some(Error::graphics("the window's surface is lost, and so is each new one"));
        }
        Ok(acquired)
    }

    /// Waits for room for the next frame. With vsync, where it can, it returns at once, and calls `wake` when the wait is over.
    pub(crate) fn wait_for_display(&mut self, size: UVec2, how: Presenting, wake: &Wake) -> Result<(), Error> {
        if let Some(Link { screen: Some(screen), device, .. }) = &mut self.link
            && how.vsync
            && screen.wait_on_thread(device, wake)
        {
            return Ok(());
        }
        if self.acquire(size, how)?.is_none() {
            self.keep_waiting(wake);
        }
        Ok(())
    }

    /// After an `acquire` that waited in vain, has another thread wait on, so that logic is not held up again.
    pub(crate) fn keep_waiting(&mut self, wake: &Wake) {
        if let Some(Link { screen: Some(screen), device, .. }) = &mut self.link {
            screen.wait_on_thread(device, wake);
        }
    }

    /// Whether `acquire` would block, since that wait is not over.
    pub(crate) fn is_waiting(&mut self) -> bool {
        self.link.as_mut().and_then(|link| link.screen.as_mut()).is_some_and(Screen::is_waiting)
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
            self.proven.insert(Arc::clone(&device.description));
        }
        Ok(stats)
    }

    /// Acts as if the system had taken the window's surface away.
    pub(crate) fn lose_surface(&mut self) {
        if let Some(Link { screen: Some(screen), .. }) = &mut self.link {
            screen.lose();
        }
    }

    fn drop_link(&mut self) {
        if let Some(Link { device, screen, .. }) = &self.link.take() {
            self.connector.note_loss(device, screen.is_none() || self.proven.contains(&device.description));
        }
    }

    fn open_link(&mut self) -> Result<(), Error> {
        if self.link.is_none() {
            self.link = self.connector.connect(self.window.as_ref())?;
            self.has_connected |= self.link.is_some();
        }
        Ok(())
    }

    /// For drawing with no window.
    fn link(&mut self) -> Result<&mut Link, Error> {
        if IS_BROWSER {
            return Err(Error::graphics("a browser draws only on its page: it has no screenshots and no captures"));
        }
        self.open_link()?;
        self.link.as_mut().ok_or_else(|| Error::graphics("the graphics device is not connected"))
    }
}

impl host::Renderer for Gpu {
    fn connect(&mut self) -> Result<(), Error> {
        self.link().map(drop)
    }

    fn take_failure(&mut self) -> Option<Error> {
        let failure = self.connector.check(&self.link.as_ref()?.device).err()?;
        log::warn!("{failure}; rebuilding it");
        self.drop_link();
        Some(failure)
    }

    fn draw(&mut self, list: &DrawList, size: UVec2, started: Instant) -> Result<FrameStats, Error> {
        let Link { offscreen, renderer, device, .. } = self.link()?;
        // With no window to set the pace, frames would queue up without end.
        device.wait();
        renderer.draw(device, list, &Offscreen::sized(offscreen, device, size)?.view, started)
    }

    fn read(&mut self, size: UVec2) -> Result<Image, Error> {
        let Link { offscreen, device, .. } = self.link()?;
        Offscreen::sized(offscreen, device, size)?.read(device)
    }

    fn filled_targets(&self, found: &mut dyn FnMut(u64)) {
        if let Some(link) = &self.link {
            link.renderer.filled_targets().for_each(found);
        }
    }

    fn wipe_targets(&mut self) {
        if let Some(link) = &mut self.link {
            link.renderer.wipe_targets();
        }
    }

    fn lose_device(&mut self) {
        if let Some(link) = &self.link {
            link.device.device.destroy();
        }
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
