//! A skeleton in a save is its path and its armature's name, and a clip is those with its own name.

use serde::{Deserialize, Serialize};
use truetick_core::{AssetPath, Error, Handle, is_default, serde_as_saved};

use crate::clip::SkeletonClip;
use crate::skeleton::Skeleton;

#[derive(Serialize, Deserialize)]
struct SavedSkeleton {
    file: AssetPath,
    armature: String,
}

#[derive(Serialize, Deserialize)]
struct SavedClip {
    skeleton: Skeleton,
    clip: String,
    #[serde(default, skip_serializing_if = "is_default")]
    part: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    additive: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    in_place: Option<String>,
}

impl Skeleton {
    fn to_saved(&self) -> SavedSkeleton {
        SavedSkeleton { file: Handle::path_of(&self.file).clone(), armature: self.name().into() }
    }

    fn from_saved(saved: SavedSkeleton) -> Result<Self, Error> {
        saved.file.load::<Self>()?.armature(&saved.armature)
    }
}

impl SkeletonClip {
    fn to_saved(&self) -> SavedClip {
        let [part, in_place] = [self.part, self.mover].map(|bone| self.bone_name(bone).map(String::from));
        SavedClip {
            skeleton: self.skeleton.clone(),
            clip: self.name().into(),
            part,
            additive: self.is_additive,
            in_place,
        }
    }

    fn from_saved(saved: SavedClip) -> Result<Self, Error> {
        Self::named(&saved.skeleton, &saved.clip, [saved.part.as_deref(), saved.in_place.as_deref()], saved.additive)
    }
}

serde_as_saved!(Skeleton);
serde_as_saved!(SkeletonClip);
