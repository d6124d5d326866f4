//! A `StaticBatch` in a save.

use serde::{Deserialize, Serialize};

use super::{Placed, StaticBatch};
use crate::draw::retained::InterpolatedAttributes;
use crate::error::Error;
use crate::picture::Region;
use crate::platform::lock;
use crate::saved::{is_default, serde_as_saved};

#[derive(Serialize, Deserialize)]
struct Saved {
    pictures: Vec<Region>,
    /// `None` is an empty place.
    sprites: Vec<Option<Placed>>,
    #[serde(default, skip_serializing_if = "is_default")]
    z: i32,
}

impl StaticBatch {
    fn to_saved(&self) -> Saved {
        let own = lock(&self.sprites);
        let mut by_source = vec![(0, false); own.sources.len()];
        for (index, picture) in own.pictures.iter().enumerate() {
            for (source, is_turned) in picture.sources.into_iter().zip([false, true]) {
                if let Some(source) = source {
                    by_source[source as usize] = (index, is_turned);
                }
            }
        }
        let sprites = own.frames.iter().enumerate().map(|(place, &source)| {
            let &(picture, is_turned) = by_source.get(source as usize)?;
            let InterpolatedAttributes { scale, rotation, tint } = own.looks[place];
            let scale = scale * own.forms[place].size;
            Some(Placed { picture, corner: own.positions[place], scale, rotation, is_turned, tint })
        });
        let pictures = own.pictures.iter().map(|picture| picture.region.clone()).collect();
        Saved { pictures, sprites: sprites.collect(), z: self.z }
    }

    fn from_saved(saved: Saved) -> Result<Self, Error> {
        let mut batch = Self::new().with_z(saved.z);
        for region in &saved.pictures {
            batch.add_picture(region);
        }
        let own = batch.edit();
        own.grow(saved.sprites.len());
        for (place, sprite) in saved.sprites.into_iter().enumerate() {
            let Some(sprite) = sprite else { continue };
            if sprite.picture >= saved.pictures.len() {
                return Err(Error::invalid(format!("sprite {place} shows a picture that the batch does not have")));
            }
            own.set(place, sprite);
        }
        Ok(batch)
    }
}

serde_as_saved!(StaticBatch);
