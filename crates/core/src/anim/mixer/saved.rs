//! A `Mixer` in a save.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Entry, Fade, Mixer};
use crate::anim::{Animation, Blend, Playback};

#[derive(Serialize, Deserialize)]
struct Saved<P, S> {
    playbacks: Vec<SavedEntry<P>>,
    /// Only an additive mixer has one.
    #[serde(default = "Option::default", skip_serializing_if = "Option::is_none")]
    rest: Option<S>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    fade: Option<Fade>,
}

#[derive(Serialize, Deserialize)]
struct SavedEntry<P> {
    name: String,
    playback: P,
    /// Its weight at the start and at the end of the fade, while there is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    fades: Option<[f32; 2]>,
}

impl<A: Animation<Sample: Serialize> + Serialize> Serialize for Mixer<A> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fade = self.fade.and_then(Fade::settled);
        let playbacks = self.entries.iter().map(|Entry { name, playback, fades, .. }| SavedEntry {
            name: name.clone(),
            playback,
            fades: fade.map(|_| *fades),
        });
        let rest = self.offsets.as_ref().map(|offsets| &offsets.rest);
        Saved { playbacks: playbacks.collect(), rest, fade }.serialize(serializer)
    }
}

/// The sample must be a [`Blend`], since the save may hold an additive mixer.
impl<'de, A: Animation<Sample: Blend + Deserialize<'de>> + Deserialize<'de>> Deserialize<'de> for Mixer<A> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Saved::<Playback<A>, _> { playbacks, rest, fade } = Saved::deserialize(deserializer)?;
        let entries = playbacks.into_iter().map(|SavedEntry { name, playback, fades }| Entry {
            name,
            playback,
            before: 0.0,
            fades: fades.unwrap_or_default(),
        });
        let mut mixer = Self { entries: entries.collect(), fade, ..rest.map_or_else(Self::new, Self::additive) };
        mixer.settle();
        Ok(mixer)
    }
}
