//! What holds two bodies together.

use std::ops::RangeInclusive;

use rapier2d::prelude::{
    GenericJoint, ImpulseJointHandle, JointAxesMask, JointAxis, MotorModel, Pose, RopeJoint, SpringJoint,
};
use serde::{Deserialize, Serialize};
use truetick_core::Vec2;

use crate::convert::pose;

/// Names a joint in [`Physics`](crate::Physics).
///
/// [`Joint`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "(u32, u32)", into = "(u32, u32)")]
pub struct JointId(
    /// Rapier's name for it.
    pub ImpulseJointHandle,
);

/// A joint for [`Physics::join`](crate::Physics::join). Its points are in the world, as the bodies stand when they are joined.
///
/// Bodies with a pin, a weld or a slider between them pass through each other.
///
/// ```
/// # use {truetick_core::*, truetick_physics::*};
/// # use truetick_collision::Hitbox;
/// let mut physics = Physics::new(vec2(0.0, 900.0));
/// let hook = physics.add(Rigid::fixed(Hitbox::circle(2.0)));
/// let lamp = physics.add(Rigid::dynamic(Hitbox::circle(8.0)).at(vec2(0.0, 50.0)));
/// let rope: JointId = physics.join(hook, lamp, Joint::rope(Vec2::ZERO, vec2(0.0, 50.0))).unwrap();
/// (0..60).for_each(|index| physics.advance(Tick::new(index, 60)));
/// assert!(physics.pose(lamp).position.y < 51.0);
///
/// physics.unjoin(rope);
/// (60..120).for_each(|index| physics.advance(Tick::new(index, 60)));
/// assert!(physics.pose(lamp).position.y > 400.0);
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Joint {
    data: GenericJoint,
    /// On the first body, and on the second.
    frames: [Pose; 2],
}

impl Joint {
    fn locking(axes: JointAxesMask, frame: Pose) -> Self {
        let mut data = GenericJoint::new(axes);
        data.set_contacts_enabled(false);
        Self { data, frames: [frame; 2] }
    }

    /// A hinge or an axle.
    pub fn pin(at: Vec2) -> Self {
        Self::locking(JointAxesMask::LOCKED_REVOLUTE_AXES, pose(at, 0.0))
    }

    /// The two move as one.
    pub fn weld(at: Vec2) -> Self {
        Self::locking(JointAxesMask::LOCKED_FIXED_AXES, pose(at, 0.0))
    }

    /// The second slides along `direction`, and does not turn.
    pub fn slider(at: Vec2, direction: Vec2) -> Self {
        Self::locking(JointAxesMask::LOCKED_PRISMATIC_AXES, pose(at, direction.to_angle()))
    }

    /// A point of the first and one of the second get no further apart than they are.
    pub fn rope(from: Vec2, to: Vec2) -> Self {
        Self { data: RopeJoint::new(from.distance(to)).into(), frames: [pose(from, 0.0), pose(to, 0.0)] }
    }

    /// The same points swing around their distance, `frequency` times a second whatever the masses. At a `damping` of 1
    /// they come to rest with no swing.
    pub fn spring(from: Vec2, to: Vec2, frequency: f32, damping: f32) -> Self {
        let pace = std::f32::consts::TAU * frequency;
        let mut spring = SpringJoint::new(from.distance(to), pace * pace, 2.0 * damping * pace);
        spring.set_spring_model(MotorModel::AccelerationBased);
        Self { data: spring.into(), frames: [pose(from, 0.0), pose(to, 0.0)] }
    }

    /// How far a pin turns, in radians, or a slider slides, from where it is.
    pub fn limits(mut self, range: RangeInclusive<f32>) -> Self {
        self.data.set_limits(free_axis(&self.data), range.into_inner().into());
        self
    }

    /// Drives a pin or a slider at that `speed`, with at most that torque or force.
    pub fn motor(mut self, speed: f32, strength: f32) -> Self {
        drive(&mut self.data, speed, strength);
        self
    }

    pub(crate) fn between(mut self, first: &Pose, second: &Pose) -> GenericJoint {
        self.data.set_local_frame1(first.inv_mul(&self.frames[0])).set_local_frame2(second.inv_mul(&self.frames[1]));
        self.data
    }
}

pub(crate) fn drive(joint: &mut GenericJoint, speed: f32, strength: f32) {
    /// A motor makes up this many times its lack of speed in a second, as far as its strength goes.
    const EAGERNESS: f32 = 1e4;
    let axis = free_axis(joint);
    joint.set_motor_velocity(axis, speed, EAGERNESS).set_motor_max_force(axis, strength);
}

fn free_axis(joint: &GenericJoint) -> JointAxis {
    if joint.locked_axes.contains(JointAxesMask::ANG_X) { JointAxis::LinX } else { JointAxis::AngX }
}

impl From<(u32, u32)> for JointId {
    fn from((index, generation): (u32, u32)) -> Self {
        Self(ImpulseJointHandle::from_raw_parts(index, generation))
    }
}

impl From<JointId> for (u32, u32) {
    fn from(id: JointId) -> Self {
        id.0.into_raw_parts()
    }
}
