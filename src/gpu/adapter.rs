//! Choosing an adapter: the best that can do the work, and any GPU before a software rasteriser.

use std::sync::{Arc, Mutex, Once, PoisonError};

use truetick_core::{Backend, Error};
use wgpu::{Backends, DeviceType, PowerPreference};

use super::{Device, Link, WindowHandles};

const ADVICE: &str = if cfg!(windows) {
    "Install the newest driver for your graphics card: Direct3D 12, Vulkan or OpenGL 3.3 is needed."
} else if cfg!(target_os = "macos") {
    "A Mac with Metal is needed."
} else {
    "Install a Vulkan or OpenGL 3.3 driver. Mesa's also works without a GPU:
  Debian, Ubuntu: sudo apt-get install mesa-vulkan-drivers libvulkan1
  Fedora:         sudo dnf install mesa-vulkan-drivers vulkan-loader
  Arch:           sudo pacman -S vulkan-swrast vulkan-icd-loader"
};

pub(super) struct Connector {
    backend: Backend,
    pixel_art: bool,
    /// Adapters that have failed, and have never shown a frame. A laptop's fastest may be unable to reach its display.
    suspects: Vec<Arc<str>>,
}

impl Connector {
    pub(super) fn new(backend: Backend, pixel_art: bool) -> Self {
        Self { backend, pixel_art, suspects: Vec::new() }
    }

    /// On a desktop it never has to be called again.
    pub(super) fn connect(&mut self, window: Option<&Arc<dyn WindowHandles>>) -> Result<Option<Link>, Error> {
        let build = |device, surface| Link::new(device, surface, self.pixel_art);
        // With no other left, the suspects get another turn.
        connect(self.backend, window, &self.suspects, build).map(Some).inspect_err(|_| self.suspects.clear())
    }

    /// That device or its surface is lost.
    pub(super) fn note_loss(&mut self, device: &Device, has_shown: bool) {
        if !has_shown {
            self.suspects.push(Arc::clone(&device.description));
        }
    }

    pub(super) fn is_busy(&self) -> bool {
        false
    }

    pub(super) fn check(&self, device: &Device) -> Result<(), Error> {
        device.check()
    }
}

struct Candidate {
    instance: wgpu::Instance,
    adapter: wgpu::Adapter,
}

/// Tries the adapters in turn, until `build` succeeds with one.
pub(super) fn connect<T>(
    backend: Backend,
    window: Option<&Arc<dyn WindowHandles>>,
    suspects: &[Arc<str>],
    build: impl Fn(Device, Option<wgpu::Surface<'static>>) -> Result<T, Error>,
) -> Result<T, Error> {
    // Tests connect from many threads, and drivers' loaders are not all ready for that.
    static CONNECTING: Mutex<()> = Mutex::new(());
    let _one_at_a_time = CONNECTING.lock().unwrap_or_else(PoisonError::into_inner);
    let families = match (backend, Backends::from_env()) {
        (Backend::Vulkan, _) => vec![Backends::VULKAN],
        (Backend::Gl, _) => vec![Backends::GL],
        (Backend::Metal, _) => vec![Backends::METAL],
        (Backend::Dx12, _) => vec![Backends::DX12],
        (Backend::Null, _) => vec![Backends::NOOP],
        (_, Some(named)) => vec![named],
        (_, None) => vec![Backends::PRIMARY, Backends::GL],
    };
    let found = families.iter().map(|&backends| candidates(backends, window));
    let is_software = |candidate: &Candidate| candidate.adapter.get_info().device_type == DeviceType::Cpu;
    let connected = first_that_works(found, is_software, |Candidate { instance, adapter }| {
        let info = adapter.get_info();
        let description = format!("{} ({:?})", info.name, info.backend);
        let attempt = || -> Result<T, Box<dyn std::error::Error>> {
            if suspects.iter().any(|suspect| **suspect == description) {
                return Err("it could not show a frame in this window".into());
            }
            if mixes_up_bindings(&adapter) {
                return Err("wgpu draws wrongly on an OpenGL before 4.2 that has compute shaders; use Vulkan".into());
            }
            let surface = window.map(|window| instance.create_surface(Arc::clone(window))).transpose()?;
            if surface.as_ref().is_some_and(|surface| !adapter.is_surface_supported(surface)) {
                return Err("it cannot draw in this window".into());
            }
            Ok(build(pollster::block_on(Device::open(adapter, &description))?, surface)?)
        };
        let built = attempt().map_err(|cause| format!("{description}: {cause}"))?;
        log::info!("drawing with {description}");
        if info.device_type == DeviceType::Cpu && backend != Backend::Null {
            static WARNING: Once = Once::new();
            WARNING.call_once(|| log::warn!("no GPU was found, so drawing is slow: {description} is software"));
        }
        Ok(built)
    });
    connected.map_err(|mut reasons| {
        if reasons.is_empty() {
            reasons.extend(families.iter().map(|backends| format!("{backends:?}: it has no adapter")));
        }
        Error::graphics(format!(
            "there is no usable graphics adapter. {ADVICE}\nWhat was tried:\n  {}",
            reasons.join("\n  ")
        ))
    })
}

/// Tries each family's hardware, and then all the software. A family is looked at only once it is needed, since that
/// loads its drivers. The error is why each attempt failed.
fn first_that_works<C, T>(
    families: impl Iterator<Item = Vec<C>>,
    is_software: impl Fn(&C) -> bool,
    mut attempt: impl FnMut(C) -> Result<T, String>,
) -> Result<T, Vec<String>> {
    let (mut software, mut reasons) = (Vec::new(), Vec::new());
    let mut attempt = |candidate| attempt(candidate).map_err(|reason| reasons.push(reason)).ok();
    for candidate in families.flatten() {
        if is_software(&candidate) {
            software.push(candidate);
        } else if let Some(connected) = attempt(candidate) {
            return Ok(connected);
        }
    }
    software.into_iter().find_map(attempt).ok_or(reasons)
}

/// wgpu 31 takes compute shaders as a sign that GLSL can name its bindings, which it cannot before 4.2. Every texture
/// then reads the first. NVIDIA's driver is such a one: it gives exactly the 3.3 that wgpu asks for.
fn mixes_up_bindings(adapter: &wgpu::Adapter) -> bool {
    let info = adapter.get_info();
    let is_old = ["3.3", "4.0", "4.1"].iter().any(|version| info.driver_info.starts_with(version));
    let has_compute = adapter.get_downlevel_capabilities().flags.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS);
    info.backend == wgpu::Backend::Gl && is_old && has_compute
}

/// The fastest first, or with `WGPU_POWER_PREF=low` the most frugal.
fn candidates(backends: Backends, window: Option<&Arc<dyn WindowHandles>>) -> Vec<Candidate> {
    let mut descriptor = match window {
        Some(window) => wgpu::InstanceDescriptor::new_with_display_handle(Box::new(Arc::clone(window))),
        None => wgpu::InstanceDescriptor::new_without_display_handle(),
    };
    descriptor.backends = backends;
    descriptor.flags = wgpu::InstanceFlags::empty().with_env();
    descriptor.backend_options.noop.enable = backends == Backends::NOOP;
    let instance = wgpu::Instance::new(descriptor);
    let mut adapters = pollster::block_on(instance.enumerate_adapters(backends));
    let saves_power = PowerPreference::from_env() == Some(PowerPreference::LowPower);
    adapters.sort_by_key(|adapter| match adapter.get_info().device_type {
        DeviceType::IntegratedGpu if saves_power => 0,
        DeviceType::DiscreteGpu => 1,
        DeviceType::IntegratedGpu => 2,
        DeviceType::Other => 3,
        DeviceType::VirtualGpu | DeviceType::Cpu => 4,
    });
    adapters.into_iter().map(|adapter| Candidate { instance: instance.clone(), adapter }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The adapters that are tried, and the outcome. One named `broken` fails.
    fn choose(families: &[&[&'static str]]) -> (Vec<&'static str>, Result<&'static str, Vec<String>>) {
        let mut tried = Vec::new();
        let chosen = first_that_works(
            families.iter().map(|family| family.to_vec()),
            |name| name.contains("software"),
            |name| {
                tried.push(name);
                if name.contains("broken") { Err(name.to_owned()) } else { Ok(name) }
            },
        );
        (tried, chosen)
    }

    #[test]
    fn hardware_opengl_wins_over_software_vulkan() {
        assert_eq!(choose(&[&["software vulkan"], &["gl"]]), (vec!["gl"], Ok("gl")));
        assert_eq!(choose(&[&["software vulkan"], &["software gl"]]).1, Ok("software vulkan"));
    }

    #[test]
    fn after_an_adapter_that_cannot_build_the_pipelines_the_next_is_tried() {
        let (tried, chosen) = choose(&[&["broken dx12", "software vulkan"], &["broken gl"]]);
        assert_eq!((tried, chosen), (vec!["broken dx12", "broken gl", "software vulkan"], Ok("software vulkan")));
        assert_eq!(choose(&[&["broken dx12"], &[]]).1, Err(vec!["broken dx12".to_owned()]));
    }
}
