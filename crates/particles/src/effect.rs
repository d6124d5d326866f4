//! What a kind of particle looks like, and how it moves.

use std::fmt;
use std::sync::LazyLock;

use truetick_core::glam::vec4;
use truetick_core::{
    Animation, AppResult, AssetFile, AssetPath, Clip, Error, Handle, Load, Material, Region, Shader, Sheet, Time,
    WeakAsset, serde_as_saved, vec2,
};

use crate::file::{Fields, Source};

/// A clip is shown as this many moments of it at most.
const MOMENTS: i64 = 64;
/// In pixels, of a particle that has no picture.
const DOT: f32 = 8.0;

static SHADER: LazyLock<Shader> =
    LazyLock::new(|| Shader::from_wgsl(include_str!("particles.wgsl")).expect("it is valid"));

/// A kind of particle: `ctx.load::<Effect>("fire.toml")`. It follows its file when that is saved.
///
/// The manual's page on particles lists the fields.
///
/// ```
/// # use {truetick_core::*, truetick_particles::*};
/// fn campfire(ctx: &Context, place: Vec2) -> Result<Emitter, Error> {
///     let fire: Effect = ctx.load("fire.toml")?;
///     Ok(Emitter::new(&fire).with_position(place).prewarmed())
/// }
/// ```
#[derive(Clone)]
pub struct Effect(pub(crate) Handle<Recipe>);

pub(crate) struct Recipe {
    pub(crate) count: u32,
    pub(crate) rate: f64,
    pub(crate) longest_life: Time,
    pub(crate) is_additive: bool,
    /// Those of equal parts of a life.
    pub(crate) pictures: Vec<Region>,
    /// It has all parameters but the emissions.
    pub(crate) material: Material,
}

impl Load for Effect {
    fn load(file: &AssetFile) -> AppResult<Self> {
        if file.text()?.trim().is_empty() {
            return Err(file.error_at_line(1, "the file is empty").into());
        }
        let fields: Fields = file.data()?;
        fields.check().map_err(|(name, cause)| Error::bad_file(file.path(), name, cause))?;
        let sheet: Option<Sheet> = fields.picture.as_ref().map(|path| file.load(path)).transpose()?;
        let clip =
            sheet.map(|sheet| fields.clip.as_ref().map_or_else(|| Ok(sheet.whole_clip()), |name| sheet.clip(name)));
        let clip = clip.transpose().map_err(|cause| Error::bad_file(file.path(), "clip", cause))?;
        let recipe = Recipe {
            count: fields.count,
            rate: fields.rate.into(),
            longest_life: Time::from_secs_f64(fields.life.ends().max_element().into()),
            is_additive: fields.additive,
            pictures: clip.as_ref().map(moments).unwrap_or_default(),
            material: material(&fields),
        };
        Ok(Self(Handle::loaded(recipe, file.asset_path())))
    }

    fn downgrade(&self) -> Option<WeakAsset<Self>> {
        Some(WeakAsset::of_handle(self, |effect| &effect.0, Self))
    }
}

/// The frames themselves, if they are few and of one length.
fn moments(clip: &Clip) -> Vec<Region> {
    let count = clip.frames().len();
    let is_even = (0..count).all(|index| clip.frame_start(index) * count as i64 == clip.length() * index as i64);
    let count = if is_even { MOMENTS.min(count as i64) } else { MOMENTS };
    (0..count).map(|moment| clip.sample(clip.length() * (2 * moment + 1) / (2 * count))).collect()
}

fn material(fields: &Fields) -> Material {
    let stop_counts = vec2(fields.sizes.len() as f32, fields.colors.len() as f32);
    let source = match fields.from {
        Source::Circle(_) => 0,
        Source::Ring(_) => 1,
        Source::Rect(_) => 2,
    };
    Material::new(&SHADER)
        .set("life", fields.life.ends())
        .set("source", source)
        .set("extent", fields.from.extent())
        .set("direction", fields.direction.to_radians())
        .set("spread", fields.spread.to_radians())
        .set("is_outward", fields.outward)
        .set("speed", fields.speed.ends())
        .set("gravity", fields.gravity)
        .set("drag", fields.drag)
        .set("rotation", fields.rotation.ends().map(f32::to_radians))
        .set("spin", fields.spin.ends().map(f32::to_radians))
        .set("is_stretched", fields.stretch.is_some())
        .set("stretch", fields.stretch.unwrap_or(0.0))
        .set("size", fields.size.map_or(vec2(DOT, DOT), |size| size.ends()))
        .set("has_own_size", fields.size.is_none() && fields.picture.is_some())
        .set("stop_counts", stop_counts)
        .set("sizes", &*Vec::from_iter(fields.sizes.iter().map(|&size| vec4(size, 0.0, 0.0, 0.0))))
        .set("colors", &*fields.colors)
}

impl Effect {
    fn to_saved(&self) -> &AssetPath {
        Handle::path_of(&self.0)
    }

    fn from_saved(path: AssetPath) -> Result<Self, Error> {
        path.load()
    }
}

serde_as_saved!(Effect);

impl fmt::Debug for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Effect({})", self.to_saved().as_str().unwrap_or_default())
    }
}
