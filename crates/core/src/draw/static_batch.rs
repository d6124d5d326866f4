//! Sprites that do not move, kept in the GPU's memory.

mod saved;

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use bytemuck::Zeroable;
use glam::{Affine2, Vec2, Vec2Swizzles, ivec2, vec2};

use super::PictureSource;
use super::frame::{Draw, Frame};
use super::retained::{
    Interpolated, InterpolatedAttributes, Retained, SpriteArrays, StaticAttributes, VersionedTable, Versions, chunks,
    new_version,
};
use crate::picture::{Color, Layout, Packing, Region};
use crate::platform::lock;
use crate::saved::is_default;
use crate::shader::word::{HAS_PIVOT, HIDDEN};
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
///
/// [`StaticBatch`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct PictureId(usize);

#[derive(Clone, Default)]
struct Sprites {
    identity: u64,
    /// How many of its places are not empty.
    alive: usize,
    pictures: Vec<Picture>,
    positions: Vec<Vec2>,
    looks: Vec<InterpolatedAttributes>,
    /// Each sprite's index in `sources`, or `HIDDEN` for an empty place.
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

/// One sprite, also as a save has it.
#[derive(serde::Serialize, serde::Deserialize)]
struct Placed {
    picture: usize,
    /// Where its bottom left corner is.
    corner: Vec2,
    scale: Vec2,
    #[serde(default, skip_serializing_if = "is_default")]
    rotation: f32,
    /// Its picture is read at a quarter turn.
    #[serde(rename = "turned", default, skip_serializing_if = "is_default")]
    is_turned: bool,
    tint: Color,
}

impl StaticBatch {
    /// It has no pictures and no sprites.
    pub fn new() -> Self {
        Self { sprites: Sprites::empty(new_version()), z: 0 }
    }

    /// Within a layer of the frame, a higher z covers a lower one.
    #[must_use]
    pub fn with_z(self, z: i32) -> Self {
        Self { z, ..self }
    }

    /// How many sprites it has.
    pub fn len(&self) -> usize {
        lock(&self.sprites).alive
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

    /// Puts `sprites` in the places from `first` on, over what is there, and returns the place after the last. Only they
    /// are sent again. If `first` is past the end, the places before it stay empty.
    pub fn put(&mut self, first: usize, sprites: impl IntoIterator<Item = (PictureId, Affine2, Color)>) -> usize {
        let (own, mut end) = (self.edit(), first);
        for (picture, transform, tint) in sprites {
            end += usize::from(own.put(end, picture.0, transform, tint));
        }
        own.touch(first..end);
        end
    }

    /// Empties those places. The sprites after them keep theirs.
    pub fn erase(&mut self, places: Range<usize>) {
        let sprites = self.edit();
        let places = places.start.min(sprites.frames.len())..places.end.min(sprites.frames.len());
        for frame in sprites.frames.get_mut(places.clone()).unwrap_or_default() {
            sprites.alive -= usize::from(std::mem::replace(frame, HIDDEN) != HIDDEN);
        }
        sprites.touch(places);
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
        let end = lock(&self.sprites).frames.len();
        self.put(end, added);
    }
}

impl Sprites {
    fn empty(identity: u64) -> Arc<Mutex<Arc<Self>>> {
        Arc::new(Mutex::new(Arc::new(Self { identity, reloads: reload_count(), ..Self::default() })))
    }

    /// Adds empty places, up to that `length`.
    fn grow(&mut self, length: usize) {
        let first = self.frames.len();
        self.positions.resize(length, Vec2::ZERO);
        self.looks.resize(length, InterpolatedAttributes { scale: Vec2::ONE, rotation: 0.0, tint: Color::WHITE });
        self.frames.resize(length, HIDDEN);
        self.forms.resize(length, StaticAttributes::zeroed());
        self.touch(first..length);
    }

    fn touch(&mut self, places: Range<usize>) {
        chunks(places).for_each(|chunk| self.versions.touch(chunk));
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

    /// False if it has no such picture.
    fn put(&mut self, place: usize, picture: usize, mut transform: Affine2, tint: Color) -> bool {
        let Some(mut size) = self.pictures.get(picture).map(|picture| picture.region.size()) else { return false };
        let is_turned = transform.matrix2.x_axis.x == 0.0;
        if is_turned {
            transform *= Affine2::from_cols(Vec2::Y, Vec2::NEG_X, vec2(size.x, 0.0));
            size = size.yx();
        }
        let (right, down) = (transform.matrix2.x_axis, transform.matrix2.y_axis);
        let (rotation, scale) = match right.y == 0.0 {
            true => (0.0, vec2(right.x, down.y)),
            false => (right.to_angle(), vec2(right.length(), right.perp_dot(down) / right.length())),
        };
        let corner = transform.transform_point2(bottom_left(scale) * size);
        self.set(place, Placed { picture, corner, scale, rotation, is_turned, tint });
        true
    }

    fn set(&mut self, place: usize, Placed { picture, corner, scale, rotation, is_turned, tint }: Placed) {
        let source = self.source_of(picture, is_turned);
        if place >= self.frames.len() {
            self.grow(place + 1);
        }
        self.alive += usize::from(std::mem::replace(&mut self.frames[place], source) == HIDDEN);
        self.positions[place] = corner;
        self.looks[place] = InterpolatedAttributes { scale: scale.abs(), rotation, tint };
        self.forms[place] = StaticAttributes { size: scale.signum(), pivot: bottom_left(scale), flags: HAS_PIVOT };
    }

    fn still<'a, T>(&'a self, values: &'a [T]) -> Interpolated<'a, T> {
        Interpolated { before: values, now: values, versions: &self.versions, carried: None, jumped: &[] }
    }
}

/// The corner of a picture that lands at the bottom left, as fractions of its size.
fn bottom_left(scale: Vec2) -> Vec2 {
    vec2(f32::from(scale.x < 0.0), f32::from(scale.y > 0.0))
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
    fn instances(&self) -> SpriteArrays<'_> {
        SpriteArrays {
            identity: self.identity,
            alive: self.alive,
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
        if sprites.alive > 0 {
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
