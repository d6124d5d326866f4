//! A body before it is added, and what names it afterwards.

use std::cmp::Ordering;

use rapier2d::prelude::{
    ActiveCollisionTypes, ActiveEvents, ColliderBuilder, Group, InteractionGroups, InteractionTestMode, Pose,
    RigidBodyBuilder, RigidBodyHandle,
};
use serde::{Deserialize, Serialize};
use truetick_collision::Hitbox;
use truetick_core::glam::Affine2;
use truetick_core::{Angle, Lerp, Vec2};

use crate::convert::{collider, ours, theirs};

/// Names a body in [`Physics`](crate::Physics). No later body gets the same name.
///
/// [`Rigid`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "(u32, u32)", into = "(u32, u32)")]
pub struct RigidId(
    /// Rapier's name for it.
    pub RigidBodyHandle,
);

/// Where a body is, and how it is turned.
///
/// [`Rigid`] has an example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RigidPose {
    /// The origin of its shapes.
    pub position: Vec2,
    /// In radians.
    pub rotation: f32,
}

/// A body for [`Physics::add`](crate::Physics::add). Its shapes are counted from its own origin.
///
/// ```
/// # use {truetick_core::*, truetick_physics::*};
/// # use truetick_collision::Hitbox;
/// let mut physics = Physics::new(Vec2::ZERO);
/// let hero: RigidId = physics.add(Rigid::dynamic(Hitbox::rect(vec2(20.0, 40.0))).upright());
///
/// // A blow to its head moves it, but cannot tip it.
/// physics.push(hero, vec2(100.0, 0.0) * physics.mass(hero), vec2(0.0, -20.0));
/// physics.advance(Tick::new(0, 60));
/// let pose: RigidPose = physics.pose(hero);
/// assert!(pose.position.x > 1.0 && pose.rotation == 0.0);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Rigid {
    pub(crate) body: RigidBodyBuilder,
    shapes: Vec<Hitbox>,
    density: f32,
    friction: f32,
    bounce: f32,
    is_sensor: bool,
    groups: InteractionGroups,
}

impl Rigid {
    fn new(body: RigidBodyBuilder, shape: Hitbox) -> Self {
        Self {
            body,
            shapes: vec![shape],
            density: 1.0,
            friction: 0.5,
            bounce: 0.0,
            is_sensor: false,
            groups: InteractionGroups::all(),
        }
    }

    /// One that falls and is pushed.
    pub fn dynamic(shape: Hitbox) -> Self {
        Self::new(RigidBodyBuilder::dynamic(), shape)
    }

    /// One that never moves.
    pub fn fixed(shape: Hitbox) -> Self {
        Self::new(RigidBodyBuilder::fixed(), shape)
    }

    /// One that keeps the velocity that the game gives it, and that nothing stops: a lift, or a paddle.
    pub fn kinematic(shape: Hitbox) -> Self {
        Self::new(RigidBodyBuilder::kinematic_velocity_based(), shape)
    }

    /// Adds a shape, as for a body that is not convex.
    pub fn and(mut self, shape: Hitbox) -> Self {
        self.shapes.push(shape);
        self
    }

    /// Where its origin is.
    pub fn at(self, position: Vec2) -> Self {
        Self { body: self.body.translation(theirs(position)), ..self }
    }

    /// In radians.
    pub fn rotation(self, rotation: f32) -> Self {
        Self { body: self.body.rotation(rotation), ..self }
    }

    /// In pixels a second.
    pub fn velocity(self, velocity: Vec2) -> Self {
        Self { body: self.body.linvel(theirs(velocity)), ..self }
    }

    /// In radians a second.
    pub fn spin(self, spin: f32) -> Self {
        Self { body: self.body.angvel(spin), ..self }
    }

    /// Keeps it from turning, as a character needs.
    pub fn upright(self) -> Self {
        Self { body: self.body.lock_rotations(), ..self }
    }

    /// Keeps it from passing through other moving bodies, however fast it is.
    pub fn bullet(self) -> Self {
        Self { body: self.body.ccd_enabled(true), ..self }
    }

    /// The mass of one square pixel. It is 1 unless it is set.
    pub fn density(self, density: f32) -> Self {
        Self { density, ..self }
    }

    /// From 0 for ice. It is 0.5 unless it is set, and two bodies have the mean of theirs.
    pub fn friction(self, friction: f32) -> Self {
        Self { friction, ..self }
    }

    /// From 0 to 1. Two bodies have the mean of theirs.
    pub fn bounce(self, bounce: f32) -> Self {
        Self { bounce, ..self }
    }

    /// Makes it stop nothing, and only report [contacts](crate::Physics::contacts).
    pub fn sensor(self) -> Self {
        Self { is_sensor: true, ..self }
    }

    /// Bits for the layers that it is in, and for those that it meets. Two bodies meet only if each meets the other.
    pub fn layers(self, own: u32, meets: u32) -> Self {
        let [own, meets] = [own, meets].map(Group::from_bits_retain);
        Self { groups: InteractionGroups::new(own, meets, InteractionTestMode::And), ..self }
    }

    pub(crate) fn colliders(&self) -> impl Iterator<Item = ColliderBuilder> {
        let mut kinds = ActiveCollisionTypes::default();
        kinds.set(ActiveCollisionTypes::KINEMATIC_FIXED | ActiveCollisionTypes::KINEMATIC_KINEMATIC, self.is_sensor);
        self.shapes.iter().filter_map(collider).map(move |shape| {
            let matter =
                shape.density(self.density).friction(self.friction).restitution(self.bounce).sensor(self.is_sensor);
            matter
                .collision_groups(self.groups)
                .active_collision_types(kinds)
                .active_events(ActiveEvents::COLLISION_EVENTS)
        })
    }
}

impl RigidPose {
    pub(crate) fn of(pose: &Pose) -> Self {
        Self { position: ours(pose.translation), rotation: pose.rotation.angle() }
    }

    /// From its own coordinates to the world's, for `Frame::transform`.
    pub fn transform(self) -> Affine2 {
        Affine2::from_angle_translation(self.rotation, self.position)
    }
}

impl Lerp for RigidPose {
    fn interpolate(&self, to: &Self, t: f32) -> Self {
        let rotation = Angle::from_radians(self.rotation).interpolate(&Angle::from_radians(to.rotation), t).radians();
        Self { position: self.position.interpolate(&to.position, t), rotation }
    }
}

impl RigidId {
    pub(crate) fn index(self) -> usize {
        self.0.into_raw_parts().0 as usize
    }
}

impl From<(u32, u32)> for RigidId {
    fn from((index, generation): (u32, u32)) -> Self {
        Self(RigidBodyHandle::from_raw_parts(index, generation))
    }
}

impl From<RigidId> for (u32, u32) {
    fn from(id: RigidId) -> Self {
        id.0.into_raw_parts()
    }
}

impl Ord for RigidId {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.into_raw_parts().cmp(&other.0.into_raw_parts())
    }
}

impl PartialOrd for RigidId {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
