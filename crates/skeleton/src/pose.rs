//! A stance, worked out: where each bone is.

mod slots;

use std::cell::RefCell;
use std::fmt;

use glam::{Affine2, Vec2, vec2};
use truetick_core::{Color, Error};

pub use self::slots::PosedSlot;
use crate::armature::{Armature, find};
use crate::blending::Blender;
use crate::solving::{angle_between, is_mirrored, solve};
use crate::stance::Stance;

/// The most buffers that a thread keeps for its next poses.
const MOST_SPARES: usize = 32;

thread_local!(static SPARES: RefCell<Vec<Buffers>> = const { RefCell::new(Vec::new()) });

/// Where every bone of a skeleton is, and what its slots show. Logic can read and change it, and a frame draws it.
///
/// It follows from its [`Stance`] alone, and is the same on every platform. So a game keeps playbacks, and makes a pose
/// where it needs one. That takes no memory: the next pose uses the buffers of the last.
///
/// ```no_run
/// # use {truetick_core::prelude::*, truetick_skeleton::*};
/// fn muzzle(run: &Playback<SkeletonClip>, feet: Vec2, mouse: Vec2) -> Result<Vec2, Error> {
///     let mut pose = run.get().pose().at(feet).flip_x(mouse.x < feet.x);
///     pose.aim_bone("arm", mouse, 1.0)?;
///     Ok(pose.bone("gun")?.end())
/// }
/// ```
#[derive(Clone)]
#[must_use = "a pose shows only when it is drawn"]
pub struct SkeletonPose {
    stance: Stance,
    buffers: Buffers,
    position: Vec2,
    rotation: Vec2,
    scale: Vec2,
    is_flipped: bool,
    tint: Color,
    z: i32,
}

#[derive(Clone, Default)]
struct Buffers {
    blender: Blender,
    /// For each bone, the way from its space to the skeleton's.
    places: Vec<Affine2>,
}

/// A bone of a [`SkeletonPose`], where that is placed.
///
/// ```
/// # use {truetick_core::*, truetick_skeleton::*};
/// fn muzzle(pose: &SkeletonPose) -> Result<(Vec2, Vec2), Error> {
///     let gun = pose.bone("gun")?;
///     Ok((gun.end(), gun.direction()))
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PosedBone<'a> {
    /// Its name.
    pub name: &'a str,
    /// Its parent's name.
    pub parent: Option<&'a str>,
    /// From its own space, in which it lies along the x axis.
    pub transform: Affine2,
    /// Its length in that space.
    pub length: f32,
}

impl PosedBone<'_> {
    /// Its joint.
    pub fn start(&self) -> Vec2 {
        self.transform.translation
    }

    /// Its other end.
    pub fn end(&self) -> Vec2 {
        self.transform.transform_point2(vec2(self.length, 0.0))
    }

    /// The way in which it points, with a length of 1.
    pub fn direction(&self) -> Vec2 {
        self.transform.matrix2.x_axis.normalize_or(Vec2::X)
    }
}

impl Stance {
    /// Works it out, with its origin at (0, 0).
    pub fn pose(&self) -> SkeletonPose {
        let mut pose = SkeletonPose {
            stance: self.clone(),
            buffers: SPARES.with_borrow_mut(Vec::pop).unwrap_or_default(),
            position: Vec2::ZERO,
            rotation: Vec2::X,
            scale: Vec2::ONE,
            is_flipped: false,
            tint: Color::WHITE,
            z: 0,
        };
        pose.work_out();
        pose
    }
}

impl SkeletonPose {
    /// Works out another `stance` in the same buffers. It keeps its place, and forgets what was done to its bones and slots.
    pub fn set(&mut self, stance: &Stance) {
        self.stance.clone_from(stance);
        self.work_out();
    }

    /// Where its origin goes.
    pub fn at(mut self, position: Vec2) -> Self {
        self.position = position;
        self
    }

    /// Turns it about its origin, in radians, clockwise.
    pub fn rotation(mut self, radians: f32) -> Self {
        self.rotation = Vec2::from_angle(radians);
        self
    }

    /// Multiplies its size, about its origin.
    pub fn scale(mut self, scale: Vec2) -> Self {
        self.scale = scale;
        self
    }

    /// Mirrors it left to right, about its origin.
    pub fn flip_x(mut self, is_flipped: bool) -> Self {
        self.is_flipped = is_flipped;
        self
    }

    /// Multiplies its colours and its opacity.
    pub fn tint(mut self, tint: Color) -> Self {
        self.tint = tint;
        self
    }

    /// Within a layer, a higher z covers a lower one.
    pub fn z(mut self, z: i32) -> Self {
        self.z = z;
        self
    }

    /// The bone of that name. It fails if there is none, and lists those that exist.
    pub fn bone(&self, name: &str) -> Result<PosedBone<'_>, Error> {
        Ok(self.posed_bone(self.model().bone(name)?))
    }

    /// All its bones, in the order of their file. Those of nested armatures are left out.
    pub fn bones(&self) -> impl ExactSizeIterator<Item = PosedBone<'_>> {
        (0..self.model().bones.len()).map(|bone| self.posed_bone(bone))
    }

    /// Moves a bone, such as an IK target, so that it starts at `point`. It fails if there is no such bone.
    pub fn move_bone(&mut self, name: &str, point: Vec2) -> Result<(), Error> {
        let index = self.model().bone(name)?;
        let bone = &self.model().bones[index];
        let parent =
            bone.parent.filter(|_| bone.inherits.position).map_or(Affine2::IDENTITY, |it| self.buffers.places[it]);
        let offset = (self.placement() * parent).inverse().transform_point2(point) - bone.setup.position;
        // A parent that is scaled to nothing leaves it no way to go.
        if offset.is_finite() {
            self.buffers.blender.values.offsets[index].position = offset;
            self.solve();
        }
        Ok(())
    }

    /// Turns a bone further, in radians. That is clockwise unless it is mirrored. It fails if there is no such bone.
    pub fn turn_bone(&mut self, name: &str, radians: f32) -> Result<(), Error> {
        let index = self.model().bone(name)?;
        self.buffers.blender.values.offsets[index].rotation += radians;
        self.solve();
        Ok(())
    }

    /// Turns a bone toward `point`, by a `weight` from 0 to 1. It fails if there is no such bone.
    pub fn aim_bone(&mut self, name: &str, point: Vec2, weight: f32) -> Result<(), Error> {
        let index = self.model().bone(name)?;
        let (bone, own) = (&self.model().bones[index], self.buffers.places[index]);
        let way = self.placement().inverse().transform_point2(point) - own.translation;
        let is_reversed = bone.parent.is_some_and(|parent| is_mirrored(self.buffers.places[parent]));
        let radians = angle_between(own.matrix2.x_axis, way) * if is_reversed { -weight } else { weight };
        self.turn_bone(name, if radians.is_finite() { radians } else { 0.0 })
    }

    /// How far an IK constraint has its way, from 0 to 1. It fails if there is none of that name.
    pub fn set_ik_weight(&mut self, name: &str, weight: f32) -> Result<(), Error> {
        let index = find("IK constraint", name, self.stance.skeleton.ik_names())?;
        self.buffers.blender.values.reaches[index].weight = weight;
        self.solve();
        Ok(())
    }

    /// Has a slot show that `attachment`, or nothing. It fails if there is no such slot, or that has no such attachment.
    pub fn set_attachment(&mut self, slot: &str, attachment: Option<&str>) -> Result<(), Error> {
        let index = self.model().slot(slot)?;
        let names = self.model().slots[index].attachments.iter().map(|attachment| &*attachment.name);
        let attachment = attachment.map(|name| find("attachment", name, names)).transpose()?;
        self.buffers.blender.values.looks[index].attachment = attachment;
        Ok(())
    }

    fn model(&self) -> &Armature {
        self.stance.skeleton.model()
    }

    fn placement(&self) -> Affine2 {
        let x_scale = if self.is_flipped { -self.scale.x } else { self.scale.x };
        Affine2::from_cols(self.rotation * x_scale, self.rotation.perp() * self.scale.y, self.position)
    }

    fn posed_bone(&self, index: usize) -> PosedBone<'_> {
        let bones = &self.model().bones;
        PosedBone {
            name: &bones[index].name,
            parent: bones[index].parent.map(|parent| &*bones[parent].name),
            transform: self.placement() * self.buffers.places[index],
            length: bones[index].length,
        }
    }

    /// After a reload, an additive mixer's rest is of an older version than its clips. Other skeletons' clips are left out.
    fn work_out(&mut self) {
        let Stance { skeleton, layers } = &mut self.stance;
        if layers.iter().all(|layer| layer.clip.skeleton != *skeleton)
            && let Some(newer) = skeleton.newer()
        {
            *skeleton = newer;
        }
        layers.retain(|layer| layer.clip.skeleton == *skeleton);
        self.buffers.blender.blend(&self.stance);
        self.solve();
    }

    fn solve(&mut self) {
        solve(self.stance.skeleton.model(), &self.buffers.blender.values, &mut self.buffers.places);
    }
}

impl Drop for SkeletonPose {
    fn drop(&mut self) {
        // A pose may outlive its thread's spares.
        _ = SPARES.try_with(|spares| {
            let mut spares = spares.borrow_mut();
            if spares.len() < MOST_SPARES {
                spares.push(std::mem::take(&mut self.buffers));
            }
        });
    }
}

impl fmt::Debug for SkeletonPose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SkeletonPose")
            .field("stance", &self.stance)
            .field("position", &self.position)
            .finish_non_exhaustive()
    }
}
