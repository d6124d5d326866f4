use std::time::Duration;

/// What it took to draw one frame.
///
/// ```
/// # use truetick_core::*;
/// fn check_batching<A: App>(game: &mut Headless<A>) -> Result<(), Error> {
///     let stats: FrameStats = game.draw(1.0)?;
///     assert!(stats.draw_calls <= 3);
///     Ok(())
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct FrameStats {
    /// Draw calls sent to the GPU.
    pub draw_calls: u32,
    /// Sprites, glyphs, shapes and triangles drawn, in batches or not.
    pub quads: u64,
    /// Bytes of sprites and images sent to the GPU. Each draw call adds a few parameters, which are not counted.
    pub uploaded_bytes: u64,
    /// Bytes of GPU memory held for images and sprites.
    pub gpu_bytes: u64,
    /// The time from the start of `render` until the work was ready for the driver.
    pub cpu_time: Duration,
}
