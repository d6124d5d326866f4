//! One animation of a skeleton.

use std::fmt;

use truetick_core::Error;

use crate::armature::find;
use crate::keys::Keys;
use crate::skeleton::Skeleton;

/// One of a [`Skeleton`]'s animations, for a [`Playback`](truetick_core::Playback) to play. It is cheap to clone.
///
/// ```no_run
/// # use {truetick_core::prelude::*, truetick_skeleton::*};
/// # let knight: Skeleton = Assets::new("assets").load("knight_ske.json")?;
/// let running_and_aiming = Mixer::new()
///     .with("run", Playback::new(knight.clip("run")?))
///     .with("aim", Playback::new(knight.clip("aim")?.part("chest")?));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct SkeletonClip {
    pub(crate) skeleton: Skeleton,
    pub(crate) index: usize,
    /// The bone from which it has its say.
    pub(crate) part: Option<usize>,
    pub(crate) is_additive: bool,
    /// The bone whose position it leaves alone.
    pub(crate) mover: Option<usize>,
}

impl Skeleton {
    /// The clip of that name. It fails if there is none, and lists those that exist.
    pub fn clip(&self, name: &str) -> Result<SkeletonClip, Error> {
        Ok(SkeletonClip::whole(self.clone(), find("clip", name, self.clip_names())?))
    }
}

impl SkeletonClip {
    pub(crate) fn whole(skeleton: Skeleton, index: usize) -> Self {
        Self { skeleton, index, part: None, is_additive: false, mover: None }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.keys().name
    }

    /// The skeleton that it moves.
    pub fn skeleton(&self) -> &Skeleton {
        &self.skeleton
    }

    /// The same clip, for that `bone` and all that hangs from it. It fails if there is no such bone.
    ///
    /// In a blend it covers the whole clips there, fully once it weighs as much as they do together.
    pub fn part(self, bone: &str) -> Result<Self, Error> {
        Ok(Self { part: Some(self.skeleton.model().bone(bone)?), ..self })
    }

    /// The same clip, which in a blend adds its offsets from the setup pose to the other clips: breathing, or a recoil.
    #[must_use]
    pub fn additive(self) -> Self {
        Self { is_additive: true, ..self }
    }

    /// The same clip, in which that `bone` stays where it is. [`RootMotion`](crate::RootMotion) gives the game the
    /// way that it would have gone. It fails if there is no such bone.
    pub fn in_place(self, bone: &str) -> Result<Self, Error> {
        Ok(Self { mover: Some(self.skeleton.model().bone(bone)?), ..self })
    }

    pub(crate) fn keys(&self) -> &Keys {
        &self.skeleton.model().clips[self.index]
    }

    pub(crate) fn is_whole(&self) -> bool {
        self.part.is_none() && !self.is_additive
    }

    pub(crate) fn covers(&self, bone: usize) -> bool {
        self.part.is_none_or(|part| self.skeleton.model().is_under(bone, part))
    }

    pub(crate) fn bone_name(&self, bone: Option<usize>) -> Option<&str> {
        Some(&self.skeleton.model().bones[bone?].name)
    }

    /// The clip `name` of `skeleton`, with its bones by their names.
    pub(crate) fn named(
        skeleton: &Skeleton,
        name: &str,
        [part, mover]: [Option<&str>; 2],
        is_additive: bool,
    ) -> Result<Self, Error> {
        let [part, mover] = [part, mover].map(|name| name.map(|name| skeleton.model().bone(name)).transpose());
        Ok(Self { part: part?, mover: mover?, is_additive, ..skeleton.clip(name)? })
    }
}

impl fmt::Debug for SkeletonClip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("SkeletonClip").field(&self.skeleton.name()).field(&self.name()).finish()
    }
}
