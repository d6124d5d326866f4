//! An adapter's device, and noticing when it fails.

use std::sync::{Arc, Once, OnceLock};

use glam::{UVec2, UVec3};
use truetick_core::Error;
use truetick_core::host::platform::IS_BROWSER;

/// Of every picture but the window's. A rasteriser can round otherwise in another format, so one keeps them the same
/// with and without a window.
pub(super) const PICTURE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

const HDR_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;

pub(super) struct Device {
    pub(super) device: wgpu::Device,
    pub(super) queue: wgpu::Queue,
    pub(super) adapter: wgpu::Adapter,
    pub(super) description: Arc<str>,
    pub(super) has_hdr: bool,
    /// The widest and highest that a texture can be.
    pub(super) longest_side: u32,
    pub(super) most_layers: u32,
    pub(super) largest_buffer: u64,
    failure: Arc<OnceLock<String>>,
}

impl Device {
    /// It has WebGL2's limits on every machine, so that what works on one works on all. Only the sizes of textures and
    /// buffers are the adapter's own.
    pub(super) async fn open(adapter: wgpu::Adapter, description: &str) -> Result<Self, wgpu::RequestDeviceError> {
        let most = adapter.limits();
        let limits =
            wgpu::Limits { max_buffer_size: most.max_buffer_size, ..wgpu::Limits::downlevel_webgl2_defaults() };
        let limits = limits.using_resolution(most);
        let (device, queue) = adapter
            .request_device(&wgpu::DeviceDescriptor {
                required_limits: limits.clone(),
                memory_hints: wgpu::MemoryHints::MemoryUsage,
                ..Default::default()
            })
            .await?;

        let failure = Arc::new(OnceLock::new());
        let (lost, refused) = (Arc::clone(&failure), Arc::clone(&failure));
        device.set_device_lost_callback(move |reason, message| drop(lost.set(format!("lost: {reason:?} {message}"))));
        // A lost device can show as any other error. A game's own mistakes never get here: see `catch`.
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| drop(refused.set(error.to_string()))));
        Ok(Self {
            device,
            queue,
            description: description.into(),
            has_hdr: can_draw_to(&adapter, HDR_FORMAT),
            adapter,
            // The shaders hold texel coordinates in 16 signed bits, and a layer in 8.
            longest_side: limits.max_texture_dimension_2d.min(1 << 14),
            most_layers: limits.max_texture_array_layers.min(1 << 8),
            largest_buffer: limits.max_buffer_size.min(1 << 30),
            failure,
        })
    }

    /// The format of a group or a target.
    pub(super) fn picture_format(&self, is_hdr: bool) -> wgpu::TextureFormat {
        static WARNING: Once = Once::new();
        if is_hdr && !self.has_hdr {
            let adapter = &self.description;
            WARNING
                .call_once(|| log::warn!("{adapter} cannot draw in a high range, so groups and targets have 8 bits"));
        }
        if is_hdr && self.has_hdr { HDR_FORMAT } else { PICTURE_FORMAT }
    }

    /// An error once the device has been lost or has refused some work.
    pub(super) fn check(&self) -> Result<(), Error> {
        self.failure
            .get()
            .map_or(Ok(()), |reason| Err(Error::graphics(format!("the graphics device failed ({reason})"))))
    }

    /// Does `work`, whose errors then do not count as the device's failure.
    pub(super) fn catch<T>(&self, work: impl FnOnce() -> T) -> Result<T, wgpu::Error> {
        // WebGPU tells too late. There the device does fail, and WebGL2 takes over.
        if self.adapter.get_info().backend == wgpu::Backend::BrowserWebGpu {
            return Ok(work());
        }
        let internal = self.device.push_error_scope(wgpu::ErrorFilter::Internal);
        let validation = self.device.push_error_scope(wgpu::ErrorFilter::Validation);
        let done = work();
        let errors = [validation.pop(), internal.pop()].map(pollster::block_on);
        // What failed inside a driver is the cause of any invalid handle after it.
        errors.into_iter().flatten().next_back().map_or(Ok(done), Err)
    }

    /// Waits for all submitted work, except in a browser, which cannot.
    pub(super) fn wait(&self) {
        if !IS_BROWSER && let Err(reason) = self.device.poll(wgpu::PollType::wait_indefinitely()) {
            self.fail(reason);
        }
    }

    pub(super) fn fail(&self, reason: impl ToString) {
        let _ = self.failure.set(reason.to_string());
    }

    /// `what` is such as "an image".
    #[inline]
    pub(super) fn check_size(&self, what: &str, size: UVec2) -> Result<(), Error> {
        let most = self.longest_side;
        if size.max_element() <= most {
            return Ok(());
        }
        Err(Error::graphics(format!(
            "{what} of {}×{} is larger than the GPU allows, which is {most}×{most}",
            size.x, size.y
        )))
    }

    /// A new texture of that width, height and number of layers, by a view of all of it.
    pub(super) fn texture(
        &self,
        size: UVec3,
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
        dimension: wgpu::TextureViewDimension,
    ) -> wgpu::TextureView {
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: size.z },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
            texture_binding_view_dimension: Some(dimension),
        });
        texture.create_view(&wgpu::TextureViewDescriptor { dimension: Some(dimension), ..Default::default() })
    }
}

fn can_draw_to(adapter: &wgpu::Adapter, format: wgpu::TextureFormat) -> bool {
    use wgpu::TextureFormatFeatureFlags as Flags;
    let features = adapter.get_texture_format_features(format);
    features.allowed_usages.contains(wgpu::TextureUsages::RENDER_ATTACHMENT)
        && features.flags.contains(Flags::BLENDABLE | Flags::FILTERABLE)
}

#[cfg(test)]
mod tests {
    use super::super::Backend;
    use super::super::adapter::connect;

    #[test]
    fn an_adapter_with_no_high_range_draws_in_eight_bits_and_warns_once() {
        let mut device = connect(Backend::Null, None, &[], |device, _| Ok(device)).unwrap();
        device.has_hdr = false;
        let ask = || (0..3).for_each(|_| assert_eq!(device.picture_format(true), super::PICTURE_FORMAT));
        assert_eq!(test_support::warnings(ask).len(), 1);
    }

    #[test]
    fn a_program_that_does_not_compile_costs_the_device_only_if_it_is_not_caught() {
        let device = connect(Backend::Null, None, &[], |device, _| Ok(device)).unwrap();
        let compile = || {
            let source = wgpu::ShaderSource::Wgsl("no shader".into());
            device.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
        };
        assert!(device.catch(compile).is_err() && device.check().is_ok());
        compile();
        assert!(device.check().is_err());
    }
}
