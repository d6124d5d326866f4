//! A `SpriteBatch` in a save: its sprites in order, and each picture and clip once.

use std::collections::HashMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::SpriteBatch;
use super::slots::{Slots, SpriteId};
use super::store::Store;
use crate::anim::{Easing, FASTEST, Motion, SavedRoute};
use crate::draw::sprite::SavedSprite;
use crate::error::Error;
use crate::picture::{Clip, Region};
use crate::saved::is_default;
use crate::time::Time;

#[derive(Serialize, Deserialize)]
struct Saved<T> {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pictures: Vec<Region>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    clips: Vec<Clip>,
    sprites: Vec<Member<T>>,
    #[serde(default, skip_serializing_if = "is_default")]
    next_ids: Vec<SpriteId>,
    /// How far it has been advanced. A sprite's distance is rounded once for all that time.
    #[serde(default, skip_serializing_if = "is_default")]
    time: Time,
    #[serde(default, skip_serializing_if = "is_default")]
    z: i32,
}

#[derive(Serialize, Deserialize)]
struct Member<T> {
    id: SpriteId,
    /// Its picture is one of the `clips` if it is playing, and otherwise one of the `pictures`.
    sprite: SavedSprite<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    playing: Option<Playing>,
    data: T,
}

#[derive(Serialize, Deserialize)]
struct Playing {
    route: SavedRoute,
    rate: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    easing: Easing,
    /// Its playback had finished before the batch was given it.
    #[serde(default, skip_serializing_if = "is_default")]
    finished: bool,
    /// The frame that shows until the next advance, if it is not the route's.
    #[serde(default, skip_serializing_if = "is_default")]
    frame: Option<u32>,
}

/// Values in the order of their first use. Those with the same saved form are one, so that the list does not depend on
/// which of them share memory.
struct Listed<T> {
    values: Vec<T>,
    by_id: FxHashMap<u64, usize>,
    by_form: HashMap<Option<String>, usize>,
}

impl<T: Serialize> Listed<T> {
    fn new() -> Self {
        Self { values: Vec::new(), by_id: FxHashMap::default(), by_form: HashMap::new() }
    }

    fn index(&mut self, id: u64, value: impl FnOnce() -> T) -> usize {
        *self.by_id.entry(id).or_insert_with(|| {
            let value = value();
            *self.by_form.entry(serde_json::to_string(&value).ok()).or_insert_with(|| {
                self.values.push(value);
                self.values.len() - 1
            })
        })
    }
}

impl<T: Serialize> Serialize for SpriteBatch<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Store { slots, animator, .. } = &*self.store;
        let (mut pictures, mut clips) = (Listed::new(), Listed::new());
        let alive = self.data.iter().enumerate().filter(|&(index, _)| slots.is_alive(index));
        let members = alive.map(|(index, data)| {
            let sprite = self.store.sprite(index);
            let (picture, playing) = match animator.playing(index) {
                Some((clip, motion, frame)) => {
                    (clips.index(clip.frames_id(), || clip.frames_only()), Some(Playing::new(&motion, frame)))
                }
                None => (pictures.index(sprite.region.id(), || sprite.region.clone()), None),
            };
            Member { id: slots.id(index), sprite: SavedSprite::new(&sprite, picture), playing, data }
        });
        let sprites = members.collect();
        let (pictures, clips, next_ids) = (pictures.values, clips.values, slots.next_ids());
        Saved { pictures, clips, sprites, next_ids, time: animator.elapsed, z: self.z }.serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for SpriteBatch<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = Saved::deserialize(deserializer)?;
        let store = Arc::new(saved.store().map_err(de::Error::custom)?);
        Ok(Self { store, data: saved.sprites.into_iter().map(|member| member.data).collect(), z: saved.z })
    }
}

impl<T> Saved<T> {
    fn store(&self) -> Result<Store, Error> {
        let mut store = Store::default();
        store.animator.elapsed = self.time;
        let ids = Vec::from_iter(self.sprites.iter().map(|member| member.id));
        *store.slots = Slots::with_ids(&ids, &self.next_ids)?;
        for (index, Member { sprite, playing, .. }) in self.sprites.iter().enumerate() {
            let lacks =
                |what: &str| Error::invalid(format!("sprite {index} shows {what} that the batch does not have"));
            let Some(playing) = playing else {
                let region = self.pictures.get(sprite.picture).ok_or_else(|| lacks("a picture"))?;
                store.set(index, &sprite.showing(region.clone()), None);
                continue;
            };
            let clip = self.clips.get(sprite.picture).ok_or_else(|| lacks("a clip"))?;
            // The clip may have lost frames since the save.
            let frame = playing.frame.filter(|&frame| (frame as usize) < clip.frames().len());
            store.set(index, &sprite.showing(clip.frames()[0].clone()), None);
            store.animator.resume(index, clip, &playing.motion(clip), frame);
        }
        Ok(store)
    }
}

impl Playing {
    fn new(motion: &Motion, frame: Option<u32>) -> Self {
        let route = SavedRoute::new(&motion.course, motion.phase);
        Self { route, rate: motion.velocity, easing: motion.course.easing(), finished: motion.is_finished, frame }
    }

    fn motion(&self, clip: &Clip) -> Motion {
        let (course, phase) = self.route.lay(clip, self.easing);
        let velocity = if self.rate.is_finite() { self.rate.clamp(-FASTEST, FASTEST) } else { 0.0 };
        Motion { course, phase, velocity, is_finished: self.finished }
    }
}
