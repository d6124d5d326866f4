/// The graphics interface to draw with.
///
/// ```
/// # use truetick_core::*;
/// // A test can count draw calls with no GPU.
/// let config = Config::new("Fox").backend(Backend::Null);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// What the environment variable `WGPU_BACKEND` names, or else the best that works. In a browser that is
    /// WebGPU, and then WebGL2.
    #[default]
    Auto,
    /// Vulkan.
    Vulkan,
    /// OpenGL 3.3 or OpenGL ES 3.0; in a browser, WebGL2.
    Gl,
    /// Metal, on macOS.
    Metal,
    /// Direct3D 12, on Windows.
    Dx12,
    /// Does all of the CPU's work and draws nothing: to count draw calls and measure, on any machine.
    Null,
}
