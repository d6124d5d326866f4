use super::{BlendMode, setters};
use crate::picture::Filter;
use crate::shader::Material;

/// How [`Frame::group`](super::Frame::group) draws its contents as one picture: to fade a menu as a whole, to light a
/// scene, or for post-processing.
///
/// ```
/// # use truetick_core as truetick;
/// use truetick::prelude::*;
///
/// fn draw_light(frame: &mut Frame, glow: &Image, lamp: Vec2) {
///     frame.group(Group::new().blend(BlendMode::Multiply), |frame| {
///         frame.clear(Color::hex(0x202040));
///         frame.draw(Sprite::new(glow).at(lamp).additive(true));
///     });
/// }
/// ```
#[derive(Clone, Debug)]
#[must_use = "a group shows only when it is given to `Frame::group`"]
pub struct Group {
    pub(super) opacity: f32,
    pub(super) blend: Option<BlendMode>,
    pub(super) material: Option<Material>,
    pub(super) resolution: f32,
    pub(super) filter: Option<Filter>,
    pub(super) hdr: bool,
    pub(super) z: i32,
}

impl Group {
    /// Opaque, at the window's resolution and at z 0.
    pub fn new() -> Self {
        Self { opacity: 1.0, blend: None, material: None, resolution: 1.0, filter: None, hdr: false, z: 0 }
    }

    /// From 0 to 1. Its contents fade together, and do not show through one another.
    pub fn opacity(self, opacity: f32) -> Self {
        Self { opacity: opacity.clamp(0.0, 1.0), ..self }
    }

    /// How its picture combines with what is behind it, in place of the blend mode around it.
    pub fn blend(self, mode: BlendMode) -> Self {
        Self { blend: Some(mode), ..self }
    }

    /// Colours its picture, in place of the shader around it.
    pub fn material(self, material: &Material) -> Self {
        Self { material: Some(material.clone()), ..self }
    }

    /// Its pixels to one of the window's, each way, up to 4. At 0.5 it has a quarter as many, which suits soft light.
    pub fn resolution(self, resolution: f32) -> Self {
        Self { resolution: if resolution.is_nan() { 1.0 } else { resolution.clamp(0.0, 4.0) }, ..self }
    }

    /// How its picture is scaled, if it has another resolution. Without one, `Config::pixel_art` decides.
    pub fn filter(self, filter: Filter) -> Self {
        Self { filter: Some(filter), ..self }
    }

    setters! {
        /// Gives its picture a high range: light adds up past white, and faint light is not rounded away. Where the
        /// adapter cannot draw to 16-bit floats it keeps 8 bits, with one warning.
        hdr: bool;
        /// Within a layer, a higher z covers a lower one. The z and the layers of its contents count only inside it.
        z: i32;
    }
}

impl Default for Group {
    fn default() -> Self {
        Self::new()
    }
}
