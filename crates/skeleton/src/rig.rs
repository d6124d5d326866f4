//! A skeleton that is described in code or in a small file.

mod file;
mod motion;
mod pictures;

use glam::{Affine2, Vec2, Vec4};
use truetick_core::{BlendMode, Error, Handle, Sheet};

pub(crate) use self::file::read;
pub use self::motion::Motion;
use crate::armature::{Armature, find};
use crate::attachment::{Look, Slot};
use crate::bone::{Bone, Constraint, Inherits, Local, Reach};
use crate::limits;
use crate::skeleton::Skeleton;

/// Builds a [`Skeleton`] from a sheet's frames. Every point is in the skeleton's own space, as it stands at rest.
///
/// ```
/// # use {truetick_core::prelude::*, truetick_skeleton::*};
/// # let sheet = Sheet::grid(&Image::from_rgba(2, 1, vec![255; 8])?, 2, 1)?;
/// let swing = Track::new([(Time::ZERO, 0.0), (Time::from_secs(1), 1.5), (Time::from_secs(2), 0.0)])?;
/// let arm = Rig::new(&sheet)
///     .bone("upper", None, vec2(0.0, 0.0), vec2(40.0, 0.0))
///     .bone("lower", Some("upper"), vec2(40.0, 0.0), vec2(80.0, 0.0))
///     .slot("sleeve", &["upper"], &["0"], vec2(20.0, 0.0))
///     .slot("hand", &["lower"], &["1"], vec2(60.0, 0.0))
///     .clip("wave", Motion::new().turns("lower", swing))
///     .build()?;
/// let hand = arm.clip("wave")?.sample(Time::from_secs(1)).pose().bone("lower")?.end();
/// assert!(hand.distance(vec2(40.0, 0.0) + 40.0 * Vec2::from_angle(1.5)) < 0.001);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a rig does nothing until it is built"]
pub struct Rig {
    sheet: Sheet,
    bones: Vec<RigBone>,
    slots: Vec<RigSlot>,
    chains: Vec<RigChain>,
    clips: Vec<(String, Motion)>,
}

#[derive(Clone, Debug, serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct RigBone {
    name: String,
    parent: Option<String>,
    from: Vec2,
    to: Option<Vec2>,
}

#[derive(Clone, Debug, serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct RigSlot {
    name: String,
    bones: Vec<String>,
    /// Without any, it has the picture of its own name.
    #[serde(default)]
    pictures: Vec<String>,
    at: Option<Vec2>,
}

#[derive(Clone, Debug, serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct RigChain {
    bones: Vec<String>,
    target: String,
}

impl Rig {
    /// With no bones yet. For an Aseprite file's layers, load [`Layers`](truetick_core::Layers).
    pub fn new(sheet: &Sheet) -> Self {
        Self { sheet: sheet.clone(), bones: Vec::new(), slots: Vec::new(), chains: Vec::new(), clips: Vec::new() }
    }

    /// Adds a bone that turns about `from` and reaches `to`.
    pub fn bone(mut self, name: &str, parent: Option<&str>, from: Vec2, to: Vec2) -> Self {
        self.bones.push(RigBone { name: name.into(), parent: parent.map(String::from), from, to: Some(to) });
        self
    }

    /// Adds a slot in front of the others. It shows the first of its `pictures`, which are frames of the sheet, with
    /// their pivots `at` that point. With one of `bones` it is stiff, and with several it bends with the nearest.
    pub fn slot(mut self, name: &str, bones: &[&str], pictures: &[&str], at: Vec2) -> Self {
        self.slots.push(RigSlot { name: name.into(), bones: owned(bones), pictures: owned(pictures), at: Some(at) });
        self
    }

    /// Has one bone, or a bone and its child, reach for the bone `target`. Two bend as they do at rest. The constraint
    /// has its target's name.
    pub fn ik(mut self, bones: &[&str], target: &str) -> Self {
        self.chains.push(RigChain { bones: owned(bones), target: target.into() });
        self
    }

    /// Adds a clip.
    pub fn clip(mut self, name: &str, motion: Motion) -> Self {
        self.clips.push((name.into(), motion));
        self
    }

    /// It fails if a name is unknown, if a bone depends on itself, or past a limit.
    pub fn build(&self) -> Result<Skeleton, Error> {
        let armature = self.armature().map_err(|(place, cause)| Error::invalid(format!("a rig's {place}: {cause}")))?;
        Ok(Skeleton { file: Handle::new(vec![armature]), index: 0 })
    }

    /// An error has its place and its cause.
    fn armature(&self) -> Result<Armature, (String, String)> {
        for (limit, count) in [
            (limits::BONES, self.bones.len()),
            (limits::SLOTS, self.slots.len()),
            (limits::CONSTRAINTS, self.chains.len()),
        ] {
            limit.check(count as u64).map_err(|cause| ("size".into(), cause))?;
        }
        let here = |kind: &str, name: &str| {
            let place = format!("{kind} {name:?}");
            move |cause: Error| (place, cause.to_string())
        };
        let bones = self.bones.iter().map(|bone| self.build_bone(bone).map_err(here("bone", &bone.name)));
        let bones: Vec<Bone> = bones.collect::<Result<_, _>>()?;
        let constraints =
            self.chains.iter().map(|chain| self.constraint(chain, &bones).map_err(here("IK", &chain.target)));
        let constraints = constraints.collect::<Result<_, _>>()?;
        let mut armature =
            Armature::new("rig".into(), bones, constraints).map_err(|(_, cause)| ("bones".into(), cause))?;
        let mut pictures = pictures::Cutter::new(&self.sheet);
        for slot in &self.slots {
            armature.slots.push(self.build_slot(slot, &mut pictures).map_err(here("slot", &slot.name))?);
        }
        for (name, motion) in &self.clips {
            let keys = motion.keys(name, &armature, |bone| self.bones[bone].direction()).map_err(here("clip", name))?;
            armature.clips.push(keys);
        }
        Ok(armature)
    }

    fn bone_index(&self, name: &str) -> Result<usize, Error> {
        find("bone", name, self.bones.iter().map(|bone| &*bone.name))
    }

    fn build_bone(&self, bone: &RigBone) -> Result<Bone, Error> {
        let parent = bone.parent.as_deref().map(|name| self.bone_index(name)).transpose()?;
        let own = parent.map_or(Affine2::IDENTITY, |parent| self.bones[parent].place().inverse()) * bone.place();
        let setup = Local { position: own.translation, rotation: own.matrix2.x_axis.to_angle(), ..Local::NONE };
        Ok(Bone {
            name: bone.name.clone(),
            parent,
            length: bone.end().distance(bone.from),
            setup,
            inherits: Inherits::ALL,
        })
    }

    fn constraint(&self, chain: &RigChain, bones: &[Bone]) -> Result<Constraint, Error> {
        let (root, tip) = match chain.bones.iter().map(|name| self.bone_index(name)).collect::<Result<Vec<_>, _>>()?[..]
        {
            [root] => (root, None),
            [root, tip] if bones[tip].parent == Some(root) => (root, Some(tip)),
            _ => return Err(Error::invalid("it needs one bone, or a bone and then its child")),
        };
        let bends_clockwise = tip.is_none_or(|tip| {
            (self.bones[tip].from - self.bones[root].from).perp_dot(self.bones[tip].direction()) >= 0.0
        });
        let (name, target) = (chain.target.clone(), self.bone_index(&chain.target)?);
        Ok(Constraint { name, root, tip, target, setup: Reach { weight: 1.0, bends_clockwise } })
    }

    fn build_slot(&self, slot: &RigSlot, pictures: &mut pictures::Cutter<'_>) -> Result<Slot, Error> {
        let binding = |name: &String| {
            let index = self.bone_index(name)?;
            let bone = &self.bones[index];
            Ok(pictures::Binding { bone: index, place: bone.place(), from: bone.from, to: bone.end() })
        };
        let bindings = slot.bones.iter().map(binding).collect::<Result<Vec<_>, Error>>()?;
        let bone = bindings.first().ok_or_else(|| Error::invalid("it needs a bone"))?.bone;
        let names = if slot.pictures.is_empty() { std::slice::from_ref(&slot.name) } else { &slot.pictures };
        let attachments =
            names.iter().map(|name| pictures.attach(name, slot.at, &bindings)).collect::<Result<_, _>>()?;
        let setup = Look { attachment: Some(0), color: Vec4::ONE };
        Ok(Slot { name: slot.name.clone(), bone, blend: BlendMode::Normal, attachments, setup })
    }
}

impl RigBone {
    fn end(&self) -> Vec2 {
        self.to.unwrap_or(self.from)
    }

    fn direction(&self) -> Vec2 {
        (self.end() - self.from).normalize_or(Vec2::X)
    }

    fn place(&self) -> Affine2 {
        Affine2::from_cols(self.direction(), self.direction().perp(), self.from)
    }
}

fn owned(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.into()).collect()
}
