//! Connecting in a browser: through WebGPU, or WebGL2 where that is missing or fails. It takes several frames.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use truetick_core::{Backend, Error};
use wgpu::Backends;

use super::{Device, Link, WindowHandles};
use crate::process::page;

/// After WebGPU has failed this often, it is given up.
const MOST_FAILURES: u32 = 2;

type Attempt = Pin<Box<dyn Future<Output = Result<Link, Error>>>>;

pub(super) struct Connector {
    pixel_art: bool,
    webgpu_tries_left: u32,
    attempt: Option<Attempt>,
}

impl Connector {
    pub(super) fn new(backend: Backend, pixel_art: bool) -> Self {
        Self { pixel_art, webgpu_tries_left: if backend == Backend::Gl { 0 } else { MOST_FAILURES }, attempt: None }
    }

    /// `None` while it `is_busy`.
    pub(super) fn connect(&mut self, _: Option<&Arc<dyn WindowHandles>>) -> Result<Option<Link>, Error> {
        let attempt = self.attempt.get_or_insert_with(|| Box::pin(connect(self.webgpu_tries_left > 0, self.pixel_art)));
        // Each frame asks again, so nobody needs waking.
        let Poll::Ready(link) = attempt.as_mut().poll(&mut Context::from_waker(Waker::noop())) else { return Ok(None) };
        self.attempt = None;
        link.map(Some)
    }

    pub(super) fn is_busy(&self) -> bool {
        self.attempt.is_some()
    }

    /// A device or its surface is lost.
    pub(super) fn note_loss(&mut self, _: &Device, _has_shown: bool) {
        self.webgpu_tries_left = self.webgpu_tries_left.saturating_sub(1);
    }

    pub(super) fn check(&self, device: &Device) -> Result<(), Error> {
        if page::is_picture_lost() {
            device.fail("its context is lost");
        }
        device.check()
    }
}

async fn connect(tries_webgpu: bool, pixel_art: bool) -> Result<Link, Error> {
    if tries_webgpu && wgpu::util::is_browser_webgpu_supported().await {
        match connect_through(Backends::BROWSER_WEBGPU, "WebGPU", pixel_art).await {
            Ok(link) => return Ok(link),
            Err(cause) => log::warn!("WebGPU has failed: {cause}"),
        }
    }
    if !cfg!(feature = "webgl") {
        return Err(Error::graphics("this game needs WebGPU, which does not work in this browser"));
    }
    connect_through(Backends::GL, "WebGL2", pixel_art).await.map_err(|cause| {
        Error::graphics(format!(
            "this browser has neither WebGPU nor WebGL2. Is its graphics acceleration turned off? ({cause})"
        ))
    })
}

async fn connect_through(backends: Backends, name: &str, pixel_art: bool) -> Result<Link, Box<dyn std::error::Error>> {
    let descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor { backends, ..descriptor });
    let surface = instance.create_surface(wgpu::SurfaceTarget::Canvas(page::new_picture()))?;
    let wanted = wgpu::RequestAdapterOptions {
        power_preference: wgpu::PowerPreference::HighPerformance,
        compatible_surface: Some(&surface),
        ..Default::default()
    };
    let device = Device::open(instance.request_adapter(&wanted).await?, name).await?;
    let errors = device.device.push_error_scope(wgpu::ErrorFilter::Validation);
    let link = Link::new(device, Some(surface), pixel_art)?;
    if let Some(error) = errors.pop().await {
        return Err(error.into());
    }
    log::info!("drawing with {name}");
    Ok(link)
}
