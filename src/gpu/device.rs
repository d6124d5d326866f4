//! Choosing an adapter, and noticing when its device fails.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::{WindowHandles, failure};
use crate::error::Error;

/// The graphics interface to draw with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// What the environment variable `WGPU_BACKEND` names, or else the best that works.
    #[default]
    Auto,
    /// Vulkan.
    Vulkan,
    /// OpenGL 4.3 or OpenGL ES 3.1.
    Gl,
    /// Metal, on macOS.
    Metal,
    /// Direct3D 12, on Windows.
    Dx12,
    /// Does all of the CPU's work and draws nothing: to count draw calls and measure, on any machine.
    Null,
}

const ADVICE: &str = if cfg!(windows) {
    "Install the newest driver for your graphics card: Direct3D 12, Vulkan or OpenGL 4.3 is needed."
} else if cfg!(target_os = "macos") {
    "A Mac with Metal is needed."
} else {
    "Install a Vulkan or OpenGL 4.3 driver. Mesa's also works without a GPU:
  Debian, Ubuntu: sudo apt-get install mesa-vulkan-drivers libvulkan1
  Fedora:         sudo dnf install mesa-vulkan-drivers vulkan-loader
  Arch:           sudo pacman -S vulkan-swrast vulkan-icd-loader"
};

pub(super) struct Device {
    pub(super) device: wgpu::Device,
    pub(super) queue: wgpu::Queue,
    pub(super) adapter: wgpu::Adapter,
    pub(super) description: Arc<str>,
    pub(super) is_software: bool,
    /// The widest and highest that a texture can be.
    pub(super) longest_side: u32,
    pub(super) most_layers: u32,
    pub(super) largest_buffer: u64,
    failure: Arc<OnceLock<String>>,
}

impl Device {
    pub(super) fn connect(
        backend: Backend,
        window: Option<&Arc<dyn WindowHandles>>,
    ) -> Result<(Self, Option<wgpu::Surface<'static>>), Error> {
        // Tests connect from many threads, and drivers' loaders are not all ready for that.
        static CONNECTING: Mutex<()> = Mutex::new(());
        let _one_at_a_time = CONNECTING.lock().unwrap_or_else(PoisonError::into_inner);
        let candidates = match (backend, wgpu::Backends::from_env()) {
            (Backend::Auto, None) => vec![wgpu::Backends::PRIMARY, wgpu::Backends::GL],
            (Backend::Auto, Some(named)) => vec![named],
            (Backend::Vulkan, _) => vec![wgpu::Backends::VULKAN],
            (Backend::Gl, _) => vec![wgpu::Backends::GL],
            (Backend::Metal, _) => vec![wgpu::Backends::METAL],
            (Backend::Dx12, _) => vec![wgpu::Backends::DX12],
            (Backend::Null, _) => vec![wgpu::Backends::NOOP],
        };
        let mut reasons = String::new();
        for backends in candidates {
            match Self::connect_to(backends, window) {
                Ok(connected) => return Ok(connected),
                Err(reason) => reasons += &format!("\n  {reason}"),
            }
        }
        Err(failure(format!("there is no usable graphics adapter. {ADVICE}\nWhat was tried:{reasons}")))
    }

    /// An error once the device has been lost or has refused some work.
    pub(super) fn check(&self) -> Result<(), Error> {
        self.failure.get().map_or(Ok(()), |reason| Err(failure(format!("the graphics device failed ({reason})"))))
    }

    /// Waits for all submitted work.
    pub(super) fn wait(&self) {
        if let Err(reason) = self.device.poll(wgpu::PollType::wait_indefinitely()) {
            self.fail(reason);
        }
    }

    pub(super) fn fail(&self, reason: impl ToString) {
        let _ = self.failure.set(reason.to_string());
    }

    fn connect_to(
        backends: wgpu::Backends,
        window: Option<&Arc<dyn WindowHandles>>,
    ) -> Result<(Self, Option<wgpu::Surface<'static>>), Box<dyn std::error::Error>> {
        let mut descriptor = match window {
            Some(window) => wgpu::InstanceDescriptor::new_with_display_handle(Box::new(Arc::clone(window))),
            None => wgpu::InstanceDescriptor::new_without_display_handle(),
        };
        descriptor.backends = backends;
        descriptor.flags = wgpu::InstanceFlags::empty().with_env();
        descriptor.backend_options.noop.enable = backends == wgpu::Backends::NOOP;
        let instance = wgpu::Instance::new(descriptor);
        let surface = window.map(|window| instance.create_surface(Arc::clone(window))).transpose()?;
        let adapter = pollster::block_on(instance.request_adapter(&wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance),
            compatible_surface: surface.as_ref(),
            ..Default::default()
        }))?;
        let (info, most) = (adapter.get_info(), adapter.limits());
        let description = format!("{} ({:?})", info.name, info.backend);
        if !adapter.get_downlevel_capabilities().flags.contains(wgpu::DownlevelFlags::VERTEX_STORAGE) {
            return Err(format!("{description} is too old: its vertex shaders cannot read buffers").into());
        }
        let (device, queue) = pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
            required_limits: most.clone(),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        }))?;

        let failure = Arc::new(OnceLock::new());
        let (lost, refused) = (Arc::clone(&failure), Arc::clone(&failure));
        device.set_device_lost_callback(move |reason, message| drop(lost.set(format!("lost: {reason:?} {message}"))));
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| drop(refused.set(error.to_string()))));
        log::info!("drawing with {description}");
        let connected = Self {
            device,
            queue,
            adapter,
            description: description.into(),
            is_software: info.device_type == wgpu::DeviceType::Cpu,
            // The shaders hold texel coordinates in 16 signed bits.
            longest_side: most.max_texture_dimension_2d.min(1 << 14),
            most_layers: most.max_texture_array_layers,
            largest_buffer: most.max_buffer_size.min(most.max_storage_buffer_binding_size).min(1 << 30),
            failure,
        };
        Ok((connected, surface))
    }
}
