//! A loaded skeleton.

use std::fmt;

use truetick_core::{Error, Handle};

use crate::armature::{Armature, find};

/// Bones, the pictures on them, and their clips: `ctx.load::<Skeleton>("knight_ske.json")`. It is cheap to clone.
///
/// It comes from a DragonBones file, a rig's file or a [`Rig`](crate::Rig). One from a file follows that when it is saved.
///
/// ```
/// # use {truetick_core::*, truetick_skeleton::*};
/// fn running(ctx: &Context) -> Result<Playback<SkeletonClip>, Error> {
///     let knight: Skeleton = ctx.load("knight_ske.json")?;
///     Ok(Playback::new(knight.clip("run")?))
/// }
/// ```
#[derive(Clone)]
pub struct Skeleton {
    /// It has at least one.
    pub(crate) file: Handle<Vec<Armature>>,
    pub(crate) index: usize,
}

impl Skeleton {
    /// The name of its armature. A file may have several, and loads as the first that no other one nests.
    pub fn name(&self) -> &str {
        &self.model().name
    }

    /// The names of all the armatures of its file.
    pub fn armature_names(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.file.iter().map(|armature| &*armature.name)
    }

    /// Another armature of the same file. It fails if there is none of that name.
    pub fn armature(&self, name: &str) -> Result<Self, Error> {
        Ok(self.sibling(find("armature", name, self.armature_names())?))
    }

    /// The names of its clips.
    pub fn clip_names(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.model().clips.iter().map(|clip| &*clip.name)
    }

    /// The names of its slots from back to front, each with those of the attachments that it can show.
    pub fn slots(&self) -> impl ExactSizeIterator<Item = (&str, impl Iterator<Item = &str>)> {
        self.model().slots.iter().map(|slot| (&*slot.name, slot.attachments.iter().map(|attachment| &*attachment.name)))
    }

    /// The names of its IK constraints.
    pub fn ik_names(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.model().constraints.iter().map(|constraint| &*constraint.name)
    }

    /// The frames a second at which it was animated. A rig has 30.
    pub fn frame_rate(&self) -> f64 {
        self.model().frame_rate
    }

    pub(crate) fn model(&self) -> &Armature {
        &self.file[self.index]
    }

    pub(crate) fn sibling(&self, index: usize) -> Self {
        Self { file: self.file.clone(), index }
    }

    /// The armature of the same name, after its file was reloaded.
    #[inline]
    pub(crate) fn newer(&self) -> Option<Self> {
        Self { file: self.file.newer()?, index: 0 }.armature(self.name()).ok()
    }
}

/// Two are equal if they are the same armature of the same version of a file.
impl PartialEq for Skeleton {
    fn eq(&self, other: &Self) -> bool {
        self.file.is_same(&other.file) && self.index == other.index
    }
}

impl fmt::Debug for Skeleton {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Skeleton").field(&self.name()).finish()
    }
}
