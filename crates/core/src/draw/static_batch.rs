//! Sprites that do not move, kept in the GPU's memory.

use std::fmt;
use std::sync::{Arc, Mutex};

use glam::{Affine2, Vec2, Vec2Swizzles, ivec2, vec2};

use super::PictureSource;
use super::frame::{Draw, Frame};
use super::retained::{
    CHUNK, Instances, Interpolated, InterpolatedAttributes, Retained, StaticAttributes, VersionedTable, Versions,
    new_version,
};
use crate::picture::{Color, Layout, Packing, Region};
use crate::platform::lock;
use crate::shader::word::HAS_PIVOT;
use crate::version::reload_count;

/// Sprites that stand still, such as tiles or scenery. They are sent to the GPU once, and then drawn in one call.
///
/// Unlike a [`SpriteBatch`](crate::SpriteBatch) it knows no ticks, so it can be built while a file loads, or in `render`
/// and kept in [`Frame::cache`]. It is cheap to clone.
///
/// ```
/// # use truetick_core as truetick;
/// use truetick::glam::Affine2;
/// use truetick::prelude::*;
///
/// # let post = Region::new(&Image::from_rgba(1, 1, vec![255; 4])?, 0, 0, 1, 1)?;
/// let mut fence = StaticBatch::new();
/// let picture = fence.add_picture(&post);
/// for index in 0..1000 {
///     fence.push(picture, Affine2::from_translation(vec2(16.0 * index as f32, 0.0)), Color::WHITE);
/// }
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct StaticBatch {
    /// Drawing takes the lock to follow a reload of the pictures, which then holds for all clones.
    sprites: Arc<Mutex<Arc<Sprites>>>,
    z: i32,
}

/// One of a [`StaticBatch`]'s pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PictureId(usize);

#[derive(Clone, Default)]
struct Sprites {
    identity: u64,
    pictures: Vec<Picture>,
    positions: Vec<Vec2>,
    looks: Vec<InterpolatedAttributes>,
    /// Each sprite's index in `sources`.
    frames: Vec<u32>,
    forms: Vec<StaticAttributes>,
    versions: Versions,
    sources: Vec<PictureSource>,
    sources_version: u64,
    /// The count of reloads that `sources` has followed.
    reloads: u64,
}

#[derive(Clone)]
struct Picture {
    region: Region,
    /// Its index in `sources` as it is, and read at a quarter turn, once a sprite has needed that.
    sources: [Option<u32>; 2],
}

impl StaticBatch {
    /// It has no pictures and no sprites.
    pub fn new() -> Self {
        Self { sprites: Sprites::empty(new_version()), z: 0 }
    }

    /// Within a layer of the frame, a higher z covers a lower one.
    #[must_use]
    pub fn z(self, z: i32) -> Self {
        Self { z, ..self }
    }

    /// How many sprites it has.
    pub fn len(&self) -> usize {
        lock(&self.sprites).forms.len()
    }

    /// Whether it has no sprites.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Adds a picture for any number of sprites to show.
    pub fn add_picture(&mut self, region: &Region) -> PictureId {
        let pictures = &mut self.edit().pictures;
        pictures.push(Picture { region: region.clone(), sources: [None; 2] });
        PictureId(pictures.len() - 1)
    }

    /// Changes what all the sprites of that picture show, as for an animated tile. None of them is sent again. A picture
    /// of another size stands on the same bottom left corner.
    pub fn set_picture(&mut self, picture: PictureId, region: &Region) {
        let sprites = self.edit();
        if let Some(old) = sprites.pictures.get_mut(picture.0) {
            old.region = region.clone();
            sprites.update_sources(picture.0);
        }
    }

    /// Adds a sprite, over those before it. `transform` starts from the picture's pixels. It may move, turn, scale and
    /// flip them, but not shear them. A picture that this batch does not have adds nothing.
    ///
    /// `extend` adds many a little faster.
    pub fn push(&mut self, picture: PictureId, transform: Affine2, tint: Color) {
        self.extend([(picture, transform, tint)]);
    }

    /// Removes all sprites and pictures. The new ones take over their room on the GPU.
    pub fn clear(&mut self) {
        let identity = lock(&self.sprites).identity;
        self.sprites = Sprites::empty(identity);
    }

    fn edit(&mut self) -> &mut Sprites {
        if Arc::strong_count(&self.sprites) > 1 {
            let shared = lock(&self.sprites).clone();
            self.sprites = Arc::new(Mutex::new(shared));
        }
        let own = Arc::get_mut(&mut self.sprites).expect("no clone shares it");
        Arc::make_mut(own.get_mut().unwrap_or_else(|poisoned| poisoned.into_inner()))
    }
}

impl Extend<(PictureId, Affine2, Color)> for StaticBatch {
    fn extend<I: IntoIterator<Item = (PictureId, Affine2, Color)>>(&mut self, added: I) {
        let sprites = self.edit();
        let first_chunk = sprites.forms.len() / CHUNK;
        let added = added.into_iter();
        sprites.reserve(added.size_hint().0);
        added.for_each(|(picture, transform, tint)| sprites.push(picture.0, transform, tint));
        (first_chunk..sprites.forms.len().div_ceil(CHUNK)).for_each(|chunk| sprites.versions.touch(chunk));
    }
}

impl Sprites {
    fn empty(identity: u64) -> Arc<Mutex<Arc<Self>>> {
        Arc::new(Mutex::new(Arc::new(Self { identity, reloads: reload_count(), ..Self::default() })))
    }

    fn reserve(&mut self, count: usize) {
        self.positions.reserve(count);
        self.looks.reserve(count);
        self.frames.reserve(count);
        self.forms.reserve(count);
    }

    fn source_of(&mut self, picture: usize, is_turned: bool) -> u32 {
        let Picture { region, sources } = &mut self.pictures[picture];
        *sources[usize::from(is_turned)].get_or_insert_with(|| {
            self.sources.push(source(region, is_turned));
            self.sources_version = new_version();
            self.sources.len() as u32 - 1
        })
    }

    fn update_sources(&mut self, picture: usize) {
        let Picture { region, sources } = &self.pictures[picture];
        for (index, is_turned) in sources.iter().zip([false, true]) {
            if let Some(index) = index {
                self.sources[*index as usize] = source(region, is_turned);
            }
        }
        self.sources_version = new_version();
    }

    fn push(&mut self, picture: usize, mut transform: Affine2, tint: Color) {
        let Some(mut size) = self.pictures.get(picture).map(|picture| picture.region.size()) else { return };
        let is_turned = transform.matrix2.x_axis.x == 0.0;
        if is_turned {
            transform *= Affine2::from_cols(Vec2::Y, Vec2::NEG_X, vec2(size.x, 0.0));
            size = size.yx();
        }
        let source = self.source_of(picture, is_turned);
        let (right, down) = (transform.matrix2.x_axis, transform.matrix2.y_axis);
        let (rotation, scale) = match right.y == 0.0 {
            true => (0.0, vec2(right.x, down.y)),
            false => (right.to_angle(), vec2(right.length(), right.perp_dot(down) / right.length())),
        };
        // This is the corner that lands at the bottom left.
        let pivot = vec2(f32::from(scale.x < 0.0), f32::from(scale.y > 0.0));
        self.positions.push(transform.transform_point2(pivot * size));
        self.looks.push(InterpolatedAttributes { scale: scale.abs(), rotation, tint });
        self.frames.push(source);
        self.forms.push(StaticAttributes { size: scale.signum(), pivot, flags: HAS_PIVOT });
    }

    fn still<'a, T>(&'a self, values: &'a [T]) -> Interpolated<'a, T> {
        Interpolated { before: values, now: values, versions: &self.versions, carried: None, jumped: &[] }
    }
}

/// A quarter turn is made by reading the pixels turned. A GPU's sine is not exact, and would open seams.
fn source(region: &Region, is_turned: bool) -> PictureSource {
    let mut source = PictureSource::from(region.newer().unwrap_or_else(|| region.clone()));
    if is_turned {
        let Layout { size, trimmed, offset, packing, .. } = source.layout;
        let offset = ivec2(offset.y, size.x as i32 - offset.x - trimmed.x as i32);
        let packing = match packing {
            Packing::Upright => Packing::Clockwise,
            Packing::Clockwise => Packing::UpsideDown,
            Packing::UpsideDown => Packing::Anticlockwise,
            Packing::Anticlockwise => Packing::Upright,
        };
        source.layout = Layout { size: size.yx(), trimmed: trimmed.yx(), offset, packing, ..source.layout };
    }
    source
}

impl Retained for Sprites {
    fn instances(&self) -> Instances<'_> {
        Instances {
            identity: self.identity,
            alive: self.forms.len(),
            positions: self.still(&self.positions),
            looks: self.still(&self.looks),
            frames: self.still(&self.frames),
            forms: &self.forms,
            form_versions: &self.versions,
            sources: VersionedTable { entries: &self.sources, version: self.sources_version },
            switches: VersionedTable { entries: &[], version: 0 },
        }
    }
}

impl Draw for &StaticBatch {
    fn draw(self, frame: &mut Frame) {
        let mut sprites = lock(&self.sprites);
        if sprites.reloads != reload_count() {
            let sprites = Arc::make_mut(&mut sprites);
            sprites.reloads = reload_count();
            (0..sprites.pictures.len()).for_each(|picture| sprites.update_sources(picture));
        }
        if !sprites.forms.is_empty() {
            frame.list.push_retained(self.z, sprites.clone(), 1.0);
        }
    }
}

impl Default for StaticBatch {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for StaticBatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StaticBatch").field("len", &self.len()).field("z", &self.z).finish_non_exhaustive()
    }
}
