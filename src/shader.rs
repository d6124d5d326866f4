//! WGSL: the engine's own programs, and a game's shaders that become a part of them.
//!
//! Nothing here touches the GPU. A [`Shader`] is checked when it is made, so a game's tests find a mistake in it on
//! any machine.

mod check;
mod compiled;
mod material;
mod mistake;
mod params;
mod program;
mod value;
pub(crate) mod word;

pub use compiled::Shader;
pub(crate) use material::EXTRAS;
pub use material::Material;
pub(crate) use mistake::Mistake;
pub(crate) use program::{Features, Geometry, Stage, wgsl};
pub use value::ShaderValue;
