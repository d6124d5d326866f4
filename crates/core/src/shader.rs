//! A game's own WGSL, which gives each pixel its colour.
//!
//! A [`Shader`] is checked when it is made, with no GPU, so a game's tests find a mistake in it on any machine. A
//! [`Material`] gives it parameters and other pictures, and [`Frame::shade`](crate::Frame::shade) draws with it.
//!
//! ```
//! # use truetick_core as truetick;
//! use truetick::prelude::*;
//!
//! let fade = Shader::from_wgsl(
//!     "struct Params { amount: f32 }
//!     fn shade(at: Pixel) -> vec4f { return picture(at.uv) * at.tint * params.amount; }",
//! )?;
//! let half = Material::new(&fade).set("amount", 0.5);
//! assert!(Shader::from_wgsl("fn shade(at: Pixel) -> vec4f { return 1; }").is_err());
//! # Ok::<(), Error>(())
//! ```

mod check;
mod compiled;
mod live;
pub(crate) mod material;
mod mistake;
mod params;
pub(crate) mod program;
pub(crate) mod source;
mod value;
pub(crate) mod word;

pub use compiled::Shader;
pub use material::Material;
pub(crate) use mistake::ShaderError;
pub use value::ShaderValue;
