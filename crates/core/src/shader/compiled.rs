use std::cell::RefCell;
use std::collections::HashSet;
use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use super::check::check;
use super::live::Live;
use super::mistake::ShaderError;
use super::params::Params;
use super::program::places_instances;
use crate::error::Error;
use crate::saved::{AssetPath, serde_as_saved};
use crate::version::{Successor, Versioned};

/// A WGSL function that gives each pixel its colour: `ctx.load::<Shader>("glow.wgsl")`. A [`Material`](super::Material)
/// puts it to use.
///
/// ```
/// # use truetick_core as truetick;
/// let negative = truetick::Shader::from_wgsl(
///     "fn shade(at: Pixel) -> vec4f {
///         let color = picture(at.uv) * at.tint;
///         return vec4(color.aaa - color.rgb, color.a);
///     }",
/// )?;
/// # Ok::<(), truetick::Error>(())
/// ```
///
/// Colours go in and out premultiplied. The manual's page on shaders lists all that the function can read.
#[derive(Clone)]
pub struct Shader(pub(crate) Arc<Checked>);

pub(crate) struct Checked {
    /// Its file, for messages.
    name: String,
    path: AssetPath,
    source: String,
    /// Of `source`, so that a shader which is made again finds its pipelines.
    hash: u64,
    params: Params,
    places_instances: bool,
    warned: Mutex<HashSet<String>>,
    successor: Successor<Shader>,
}

thread_local! {
    /// The shaders that this thread holds. A game runs on one thread, and other games may run on others.
    pub(super) static LIVE: RefCell<Live<Checked>> = RefCell::new(Live::new());
}

/// Notes that this thread holds `shader`, and returns it.
pub(super) fn noted(shader: Shader) -> Shader {
    LIVE.with_borrow_mut(|live| live.add(shader.hash(), &shader.0));
    shader
}

macro_rules! ready_made {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        ///
        /// ```wgsl
        #[doc = include_str!(concat!("../../shaders/effects/", stringify!($name), ".wgsl"))]
        /// ```
        pub fn $name() -> Self {
            static SHADER: LazyLock<Shader> = LazyLock::new(|| {
                let source = include_str!(concat!("../../shaders/effects/", stringify!($name), ".wgsl"));
                Shader::named(stringify!($name), AssetPath::new(concat!("built-in:", stringify!($name))), source).expect("the ready-made shaders are valid")
            });
            noted(SHADER.clone())
        }
    )*};
}

impl Shader {
    /// Checks `source`, which needs no GPU. It fails if that does not compile, and names the line.
    pub fn from_wgsl(source: &str) -> Result<Self, Error> {
        let shader = Self::named("a shader", AssetPath::default(), source.trim_start_matches('\u{feff}'));
        shader.map_err(|ShaderError { place, cause }| Error::invalid(format!("a shader: {place}: {cause}")))
    }

    ready_made! {
        /// Blurs by `radius`.
        blur;
        /// Adds a glow of `radius` and `strength` around what is brighter than `threshold`.
        bloom;
        /// Swaps the colours in the first row of extra picture 0 for those in its `row`.
        palette_swap;
        /// Draws a rim of `color` and `width` around what is opaque.
        outline;
        /// An old television, with `curvature`, `scanlines` and a `vignette`.
        crt;
    }

    pub(crate) fn named(name: &str, path: AssetPath, source: &str) -> Result<Self, ShaderError> {
        let params = check(source)?;
        // It is not valid if the first field has an alignment of its own.
        let padded = params.padded_in(source).filter(|padded| check(padded).is_ok());
        let mut hasher = DefaultHasher::new();
        source.hash(&mut hasher);
        Ok(noted(Self(Arc::new(Checked {
            name: name.into(),
            path,
            source: padded.unwrap_or_else(|| source.into()),
            hash: hasher.finish(),
            params,
            places_instances: places_instances(source),
            warned: Mutex::default(),
            successor: Successor::default(),
        }))))
    }

    pub(crate) fn source(&self) -> &str {
        &self.0.source
    }

    /// The same for shaders with the same source.
    pub(crate) fn hash(&self) -> u64 {
        self.0.hash
    }

    pub(crate) fn params(&self) -> &Params {
        &self.0.params
    }

    pub(crate) fn places_instances(&self) -> bool {
        self.0.places_instances
    }

    /// What is wrong in one frame is wrong in every frame.
    pub(crate) fn warn_once(&self, cause: String) {
        let mut warned = self.0.warned.lock().unwrap_or_else(PoisonError::into_inner);
        if !warned.contains(&cause) {
            log::warn!("{}: {cause}", self.0.name);
            warned.insert(cause);
        }
    }

    fn to_saved(&self) -> &AssetPath {
        &self.0.path
    }

    fn from_saved(path: AssetPath) -> Result<Self, Error> {
        match path.as_str() {
            Some("built-in:blur") => Ok(Self::blur()),
            Some("built-in:bloom") => Ok(Self::bloom()),
            Some("built-in:palette_swap") => Ok(Self::palette_swap()),
            Some("built-in:outline") => Ok(Self::outline()),
            Some("built-in:crt") => Ok(Self::crt()),
            _ => path.load(),
        }
    }
}

serde_as_saved!(Shader);

impl Versioned for Shader {
    fn successor(&self) -> &Successor<Self> {
        &self.0.successor
    }
}

impl fmt::Debug for Shader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Shader({})", self.0.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gpu_gets_parameters_of_a_size_that_webgl2_takes() {
        let shade = "fn shade(at: Pixel) -> vec4f { return vec4(params.a); }";
        for (fields, bytes) in [("a: f32", 16), ("// {\n a: f32, b: vec2f, c: u32,", 32), ("a: f32, b: vec4f", 32)] {
            let shader = Shader::from_wgsl(&format!("{shade}\nstruct Params {{{fields}}}")).unwrap();
            assert_eq!(check(shader.source()).unwrap().bytes(), bytes, "{fields}");
        }
    }
}
