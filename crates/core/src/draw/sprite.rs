mod emit;
mod saved;

use glam::{Vec2, Vec2Swizzles};

pub(super) use self::saved::SavedSprite;
use super::setters;
use crate::error::Error;
use crate::picture::{Color, Rect, Region, Slice};

/// A picture, placed: to draw in one frame, or to spawn in a [`SpriteBatch`](super::SpriteBatch).
///
/// ```
/// # use truetick_core::*;
/// fn draw_hero(frame: &mut Frame, run: &Playback<Clip>, feet: &Smooth<Vec2>, faces_left: bool) {
///     let alpha = frame.alpha();
///     frame.draw(Sprite::new(run.at(alpha)).pivot(vec2(0.5, 1.0)).at(feet.at(alpha)).flip_x(faces_left));
/// }
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use = "a sprite shows only when it is drawn or spawned"]
pub struct Sprite {
    pub(super) region: Region,
    pub(super) at: Vec2,
    pub(super) size: Option<Vec2>,
    pub(super) scale: Vec2,
    pub(super) rotation: f32,
    pub(super) pivot: Option<Vec2>,
    pub(super) tint: Color,
    pub(super) flip_x: bool,
    pub(super) flip_y: bool,
    pub(super) additive: bool,
    pub(super) flash: f32,
    z: i32,
}

impl Sprite {
    /// A `Region`, a `&Region` or an `&Image`, at its own size, with its pivot at the origin.
    #[inline]
    pub fn new(region: impl Into<Region>) -> Self {
        Self {
            region: region.into(),
            at: Vec2::ZERO,
            size: None,
            scale: Vec2::ONE,
            rotation: 0.0,
            pivot: None,
            tint: Color::WHITE,
            flip_x: false,
            flip_y: false,
            additive: false,
            flash: 0.0,
            z: 0,
        }
    }

    setters! {
        /// Where its pivot goes.
        at: Vec2;
        /// Multiplies its size, about the pivot.
        scale: Vec2;
        /// Turns it about the pivot, in radians, clockwise.
        rotation: f32;
        /// Multiplies its colours and its opacity.
        tint: Color;
        /// Mirrors it left to right, about the pivot.
        flip_x: bool;
        /// Mirrors it top to bottom, about the pivot.
        flip_y: bool;
        /// Adds its light to what is behind it, as fire and sparks do.
        additive: bool;
        /// Turns it white, from 0 (not at all) to 1 (a white silhouette): the flash of a hit.
        flash: f32;
        /// Within a layer, a higher z covers a lower one. A batch has one z for all its sprites.
        z: i32;
    }

    /// Stretches its untrimmed frame to `size`, before any scale.
    #[inline]
    pub fn size(mut self, size: Vec2) -> Self {
        self.size = Some(size);
        self
    }

    /// The point that it is placed by, as fractions of its size: (0, 0) is the top left and (0.5, 1) the feet.
    /// Without one it is the centre, or the pivot that its file gives.
    #[inline]
    pub fn pivot(mut self, pivot: Vec2) -> Self {
        self.pivot = Some(pivot);
        self
    }

    /// Where its frame's slice of that name lies, with the sprite's place, pivot, size and flips: a hit box. If the sprite is
    /// turned, it is the upright box around the slice. It is the same on every platform, so logic can use it.
    ///
    /// It is `None` in a frame that does not have the slice. It fails if the sheet has none of that name.
    ///
    /// ```
    /// # use truetick_core as truetick;
    /// # use truetick::prelude::*;
    /// fn lands(jab: &Playback<Clip>, feet: Vec2, faces_left: bool, foe: Rect) -> Result<bool, Error> {
    ///     let fist = Sprite::new(jab.get()).at(feet).flip_x(faces_left).slice("hit")?;
    ///     Ok(fist.is_some_and(|fist| fist.overlaps(foe)))
    /// }
    /// ```
    pub fn slice(&self, name: &str) -> Result<Option<Rect>, Error> {
        let Some(Slice { bounds, .. }) = self.region.slice(name)? else { return Ok(None) };
        let frame = self.region.size();
        let stretch = self.size.unwrap_or(frame) / frame * self.scale * self.flips();
        let pivot = self.pivot.unwrap_or(self.region.pivot()) * frame;
        let turn = Vec2::from_angle(self.rotation);
        let size = (bounds.size * stretch).abs();
        let center = self.at + turn.rotate((bounds.center() - pivot) * stretch);
        Ok(Some(Rect::from_center(center, size * turn.x.abs() + size.yx() * turn.y.abs())))
    }

    /// −1 along each axis that is flipped.
    #[inline]
    pub(super) fn flips(&self) -> Vec2 {
        Vec2::new(if self.flip_x { -1.0 } else { 1.0 }, if self.flip_y { -1.0 } else { 1.0 })
    }
}
