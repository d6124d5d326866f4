use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::compiled::noted;
use super::value::Value;
use super::{Shader, ShaderValue};
use crate::picture::Region;
use crate::saved::is_default;

/// How many other pictures a material can have.
pub const EXTRAS: usize = 4;

/// A [`Shader`] with its parameters and its other pictures, for `Frame::shade` or a `Group`.
///
/// It is cheap to make in each frame, and to clone.
///
/// ```
/// # use truetick_core as truetick;
/// use truetick::prelude::*;
///
/// let rim = Material::new(&Shader::outline()).set("color", Color::WHITE).set("width", 1.0);
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
#[must_use]
pub struct Material(Arc<Settings>);

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Settings {
    shader: Shader,
    /// By name, since a reload can move the fields.
    values: Vec<(String, Value)>,
    #[serde(default, skip_serializing_if = "is_default")]
    extras: [Option<Region>; EXTRAS],
}

impl Material {
    /// With every parameter zero, and every other picture clear.
    pub fn new(shader: &Shader) -> Self {
        Self(Arc::new(Settings { shader: noted(shader.clone()), values: Vec::new(), extras: Default::default() }))
    }

    /// Sets the field `name` of the shader's `Params`. If there is none, or it has another size, drawing warns once.
    pub fn set(mut self, name: &str, value: impl ShaderValue) -> Self {
        let values = &mut Arc::make_mut(&mut self.0).values;
        values.retain(|(known, _)| known != name);
        values.push((name.into(), value.into_value()));
        self
    }

    /// Sets the picture that the shader reads as `extra(index, uv)`. The index is from 0 to 3; another is one warning.
    pub fn extra(mut self, index: usize, picture: impl Into<Region>) -> Self {
        let Settings { shader, extras, .. } = Arc::make_mut(&mut self.0);
        match extras.get_mut(index) {
            Some(extra) => *extra = Some(picture.into()),
            None => shader.warn_once(format!("a material has extra pictures 0 to {}, not {index}", EXTRAS - 1)),
        }
        self
    }

    pub(crate) fn shader(&self) -> &Shader {
        &self.0.shader
    }

    pub(crate) fn extras(&self) -> &[Option<Region>; EXTRAS] {
        &self.0.extras
    }

    /// Whether the two are clones.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Writes its values as `shader`, which is a version of its own, lays them out. `buffer` is zeros of that size.
    pub(crate) fn write_params(&self, shader: &Shader, buffer: &mut [u8]) {
        for (name, value) in &self.0.values {
            if let Err(cause) = shader.params().write(name, value, buffer) {
                shader.warn_once(cause);
            }
        }
    }
}
