//! A `Timeline` in a save is its path, and a `Pose` is its values.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use truetick_core::{AssetPath, Error, Handle, Sheet, is_default, serde_as_saved};

use crate::channel::{Channel, Kind};
use crate::pose::Target;
use crate::texture::{Art, Texture};
use crate::value::{Value, tame};
use crate::{Pose, Timeline};

impl Timeline {
    fn to_saved(&self) -> &AssetPath {
        Handle::path_of(&self.0)
    }

    fn from_saved(path: AssetPath) -> Result<Self, Error> {
        path.load()
    }
}

#[derive(Serialize, Deserialize)]
struct SavedTarget {
    name: Arc<str>,
    kind: Kind,
    channels: Vec<(String, Value)>,
    #[serde(default, skip_serializing_if = "is_default")]
    clip_secs: f64,
}

impl Pose {
    fn to_saved(&self) -> Vec<SavedTarget> {
        let saved = |Target { name, kind, channels, clip_secs }: &Target| SavedTarget {
            name: name.clone(),
            kind: *kind,
            channels: channels.iter().map(|(channel, value)| (channel.name().into(), value.clone())).collect(),
            clip_secs: *clip_secs,
        };
        self.targets.iter().map(saved).collect()
    }

    fn from_saved(targets: Vec<SavedTarget>) -> Result<Self, Error> {
        let target = |SavedTarget { name, kind, channels, clip_secs }| {
            let tamed = |value: Value| value.zip(&value, &|number, _| number).unwrap_or(value);
            let channels = channels.into_iter().map(|(name, value)| (Channel::of(kind, &name), tamed(value)));
            Target { name, kind, channels: channels.collect(), clip_secs: tame(clip_secs) }
        };
        Ok(Self { targets: targets.into_iter().map(target).collect(), ..Self::default() })
    }
}

#[derive(Serialize, Deserialize)]
struct SavedTexture {
    /// As the timeline has it.
    path: String,
    /// `None` if the path is empty, or its file could not be loaded.
    sheet: Option<Sheet>,
}

impl Texture {
    fn to_saved(&self) -> SavedTexture {
        SavedTexture { path: self.path.clone(), sheet: self.art.as_ref().and_then(|art| art.sheet.clone().ok()) }
    }

    fn from_saved(SavedTexture { path, sheet }: SavedTexture) -> Result<Self, Error> {
        let sheet = sheet.ok_or_else(|| "it was missing when the game was saved".into());
        let art = (!path.is_empty()).then(|| Arc::new(Art::new(path.clone(), sheet)));
        Ok(Self { path, art })
    }
}

serde_as_saved!(Timeline);
serde_as_saved!(Pose);
serde_as_saved!(Texture);
