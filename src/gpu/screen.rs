//! A window's surface.

mod waiter;

use std::sync::Arc;

use glam::UVec2;
use truetick_core::{Error, FrameStats};
use wgpu::CurrentSurfaceTexture as Acquired;
use wgpu::rwh::{HasDisplayHandle, HasWindowHandle};

use self::waiter::Waiter;
pub(crate) use self::waiter::Wake;
use super::Device;

/// A window of any toolkit.
pub(crate) trait WindowHandles: HasWindowHandle + HasDisplayHandle + Send + Sync + std::fmt::Debug {}

impl<T: HasWindowHandle + HasDisplayHandle + Send + Sync + std::fmt::Debug> WindowHandles for T {}

/// How frames reach the display.
#[derive(Clone, Copy)]
pub(crate) struct Presenting {
    pub(crate) vsync: bool,
    pub(crate) low_latency: bool,
}

pub(super) struct Screen {
    next: Option<wgpu::SurfaceTexture>,
    waiter: Option<Waiter>,
    surface: Arc<wgpu::Surface<'static>>,
    backend: wgpu::Backend,
    config: wgpu::SurfaceConfiguration,
    /// `config` has not been applied, or no longer suits the window.
    is_stale: bool,
    /// Some drivers call every frame suboptimal, so that is heeded once, until the window changes or a frame is right.
    heeds_suboptimal: bool,
    is_lost: bool,
}

impl Screen {
    pub(super) fn new(surface: wgpu::Surface<'static>, device: &Device) -> Result<Self, Error> {
        use wgpu::TextureFormat::{Bgra8Unorm, Rgb10a2Unorm, Rgba8Unorm};
        let offered = surface.get_capabilities(&device.adapter);
        let config = surface.get_default_config(&device.adapter, 1, 1);
        let mut config = config.ok_or_else(|| Error::graphics("it cannot draw in this window"))?;
        // Blending happens in gamma space, so the format must not convert.
        match [Rgba8Unorm, Bgra8Unorm, Rgb10a2Unorm].into_iter().find(|format| offered.formats.contains(format)) {
            Some(format) => config.format = format,
            None => config.view_formats = vec![config.format.remove_srgb_suffix()],
        }
        let backend = device.adapter.get_info().backend;
        Ok(Self {
            next: None,
            waiter: None,
            surface: Arc::new(surface),
            backend,
            config,
            is_stale: true,
            heeds_suboptimal: true,
            is_lost: false,
        })
    }

    /// As its pipelines see it.
    pub(super) fn format(&self) -> wgpu::TextureFormat {
        self.config.format.remove_srgb_suffix()
    }

    pub(super) fn is_lost(&self) -> bool {
        self.is_lost
    }

    pub(super) fn lose(&mut self) {
        self.is_lost = true;
    }

    /// Has another thread wait for the next frame's room, and tells whether it does.
    pub(super) fn wait_on_thread(&mut self, device: &Device, wake: &Wake) -> bool {
        // OpenGL waits as it presents, and Metal must be asked from the window's thread.
        let is_able = matches!(self.backend, wgpu::Backend::Vulkan | wgpu::Backend::Dx12);
        if !is_able || self.is_stale || self.is_lost || self.next.is_some() || device.check().is_err() {
            return false;
        }
        self.waiter = self.waiter.take().or_else(|| Waiter::start(Arc::clone(wake)));
        self.waiter.as_mut().map(|waiter| waiter.ask(&self.surface)).is_some()
    }

    pub(super) fn is_waiting(&mut self) -> bool {
        self.waiter.as_mut().is_some_and(Waiter::is_waiting)
    }

    pub(super) fn acquire(&mut self, device: &Device, size: UVec2, how: Presenting) -> Option<UVec2> {
        if let Some(acquired) = self.waiter.as_mut().and_then(Waiter::take)
            && !self.take(acquired)
        {
            return None;
        }
        let size = size.min(UVec2::splat(device.longest_side));
        let mode = if how.vsync { wgpu::PresentMode::Fifo } else { wgpu::PresentMode::AutoNoVsync };
        self.config.desired_maximum_frame_latency = if how.low_latency { 1 } else { 2 };
        if (self.config.width, self.config.height, self.config.present_mode) != (size.x, size.y, mode) {
            (self.config.width, self.config.height, self.config.present_mode) = (size.x, size.y, mode);
            (self.next, self.is_stale, self.heeds_suboptimal) = (None, true, true);
        }
        // An outdated surface gets one more try at once, so that a resize shows no gap.
        for _ in 0..2 {
            if self.next.is_some() || self.is_lost {
                break;
            }
            if std::mem::take(&mut self.is_stale) {
                self.surface.configure(&device.device, &self.config);
            }
            // Acquiring from a surface that could not be configured would panic.
            device.check().ok()?;
            if !self.take(self.surface.get_current_texture()) {
                break;
            }
        }
        (self.next.is_some() && !self.is_lost).then_some(size)
    }

    /// Returns false if the surface has no room now.
    fn take(&mut self, acquired: Acquired) -> bool {
        match acquired {
            Acquired::Success(texture) => (self.next, self.heeds_suboptimal) = (Some(texture), true),
            Acquired::Suboptimal(texture) => {
                self.next = Some(texture);
                self.is_stale |= std::mem::take(&mut self.heeds_suboptimal);
            }
            Acquired::Outdated => self.is_stale = true,
            Acquired::Lost | Acquired::Validation => self.is_lost = true,
            Acquired::Timeout | Acquired::Occluded => return false,
        }
        true
    }

    pub(super) fn present(
        &mut self,
        device: &Device,
        draw: impl FnOnce(&wgpu::TextureView) -> Result<FrameStats, Error>,
        notify: impl FnOnce(),
    ) -> Result<FrameStats, Error> {
        let Some(frame) = self.next.take() else { return Ok(FrameStats::default()) };
        let format = self.config.view_formats.first().copied();
        let stats = draw(&frame.texture.create_view(&wgpu::TextureViewDescriptor { format, ..Default::default() }))?;
        if device.check().is_ok() {
            notify();
            device.queue.present(frame);
        }
        Ok(stats)
    }
}
