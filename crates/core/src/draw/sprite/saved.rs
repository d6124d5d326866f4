//! A `Sprite` in a save.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::Sprite;
use crate::error::Error;
use crate::picture::{Color, Region};
use crate::saved::{is_default, serde_as_saved};

/// Its picture is a `Region`, or in a batch an index.
#[derive(Serialize, Deserialize)]
pub(in crate::draw) struct SavedSprite<P> {
    pub(in crate::draw) picture: P,
    #[serde(default, skip_serializing_if = "is_default")]
    at: Vec2,
    #[serde(default, skip_serializing_if = "is_default")]
    size: Option<Vec2>,
    #[serde(default, skip_serializing_if = "is_default")]
    scale: Option<Vec2>,
    #[serde(default, skip_serializing_if = "is_default")]
    rotation: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    pivot: Option<Vec2>,
    #[serde(default, skip_serializing_if = "is_default")]
    tint: Option<Color>,
    #[serde(default, skip_serializing_if = "is_default")]
    flip_x: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    flip_y: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    additive: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    flash: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    z: i32,
}

impl<P> SavedSprite<P> {
    pub(in crate::draw) fn new(sprite: &Sprite, picture: P) -> Self {
        let Sprite { region: _, at, size, scale, rotation, pivot, tint, flip_x, flip_y, additive, flash, z } = *sprite;
        let scale = Some(scale).filter(|&scale| scale != Vec2::ONE);
        let tint = Some(tint).filter(|&tint| tint != Color::WHITE);
        Self { picture, at, size, scale, rotation, pivot, tint, flip_x, flip_y, additive, flash, z }
    }

    pub(in crate::draw) fn showing(&self, region: Region) -> Sprite {
        let Self { picture: _, at, size, scale, rotation, pivot, tint, flip_x, flip_y, additive, flash, z } = *self;
        let (scale, tint) = (scale.unwrap_or(Vec2::ONE), tint.unwrap_or(Color::WHITE));
        Sprite { region, at, size, scale, rotation, pivot, tint, flip_x, flip_y, additive, flash, z }
    }
}

impl Sprite {
    fn to_saved(&self) -> SavedSprite<&Region> {
        SavedSprite::new(self, &self.region)
    }

    fn from_saved(saved: SavedSprite<Region>) -> Result<Self, Error> {
        Ok(saved.showing(saved.picture.clone()))
    }
}

serde_as_saved!(Sprite);
