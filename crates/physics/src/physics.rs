//! A world of bodies.

use std::fmt;

use rapier2d::prelude::{PhysicsWorld, QueryFilter, Ray, RigidBody, RigidBodyBuilder};
use truetick_collision::Solids;
use truetick_core::{Alpha, Rect, Smooth, Tick, Time, Vec2};

use crate::contacts::{Listener, RigidContact};
use crate::convert::{ours, pose, theirs};
use crate::joint::{Joint, JointId, drive};
use crate::level::{self, Platforms};
use crate::rigid::{Rigid, RigidId, RigidPose};

/// Rapier's tolerances are made for things of about a metre. This many pixels count as that.
const METRE: f32 = 50.0;

/// Rigid bodies that fall, turn, stack and hang from joints. It clones and saves, and goes on bit for bit on every platform.
///
/// A call with the id of a body that is gone does nothing, or gives zero.
///
/// ```
/// # use truetick_core::prelude::*;
/// # use truetick_collision::Hitbox;
/// # use truetick_physics::{Physics, Rigid};
/// let mut physics = Physics::new(vec2(0.0, 900.0));
/// physics.add(Rigid::fixed(Hitbox::rect(vec2(400.0, 20.0))).at(vec2(0.0, 110.0)));
/// let ball = physics.add(Rigid::dynamic(Hitbox::circle(10.0)));
/// for index in 0..120 {
///     physics.advance(Tick::new(index, 60));
/// }
/// assert!((physics.pose(ball).position.y - 90.0).abs() < 0.5);
/// ```
pub struct Physics {
    pub(crate) world: Box<PhysicsWorld>,
    pub(crate) contacts: Vec<RigidContact>,
    /// By a body's index: its last move. It is for frames alone.
    moves: Vec<Smooth<RigidPose>>,
}

impl Physics {
    /// An empty one. `gravity` is in pixels a second, each second.
    pub fn new(gravity: Vec2) -> Self {
        let mut world = PhysicsWorld { gravity: theirs(gravity), ..PhysicsWorld::default() };
        world.integration_parameters.length_unit = METRE;
        Self::of(world, Vec::new())
    }

    pub(crate) fn of(world: PhysicsWorld, contacts: Vec<RigidContact>) -> Self {
        let mut physics = Self { world: world.into(), contacts, moves: Vec::new() };
        Vec::from_iter(physics.bodies()).into_iter().for_each(|id| physics.show_at_once(id));
        physics
    }

    /// The same, for things of about that many pixels. It is 50 unless it is set; pixel art may want 16.
    #[must_use]
    pub fn with_usual_size(mut self, pixels: f32) -> Self {
        self.world.integration_parameters.length_unit = pixels;
        self
    }

    /// Adds a body.
    pub fn add(&mut self, rigid: Rigid) -> RigidId {
        let id = RigidId(self.world.insert_body(rigid.body.build()));
        rigid.colliders().for_each(|collider| _ = self.world.insert_collider(collider, Some(id.0)));
        self.show_at_once(id);
        id
    }

    /// Adds the solids in `area`, such as a map's bounds, as one fixed body with no seams. After a change, remove it and add it again.
    pub fn add_solids(&mut self, solids: &Solids, area: Rect) -> RigidId {
        let id = RigidId(self.world.insert_body(RigidBodyBuilder::fixed()));
        level::colliders(&solids.edges(area))
            .into_iter()
            .for_each(|collider| _ = self.world.insert_collider(collider, Some(id.0)));
        id
    }

    /// Takes a body away, with its joints. Its contacts end with no word.
    pub fn remove(&mut self, id: RigidId) {
        self.world.remove_body(id.0);
    }

    /// Joins two bodies, unless one is gone.
    pub fn join(&mut self, first: RigidId, second: RigidId, joint: Joint) -> Option<JointId> {
        let data = joint.between(self.body(first)?.position(), self.body(second)?.position());
        (first != second).then(|| JointId(self.world.insert_impulse_joint(first.0, second.0, data)))
    }

    /// Takes a joint away.
    pub fn unjoin(&mut self, id: JointId) {
        self.world.remove_impulse_joint(id.0);
    }

    /// Changes a joint's [motor](Joint::motor).
    pub fn set_motor(&mut self, id: JointId, speed: f32, strength: f32) {
        if let Some(joint) = self.world.impulse_joints.get_mut(id.0, true) {
            drive(&mut joint.data, speed, strength);
        }
    }

    /// Lets one tick pass.
    pub fn advance(&mut self, tick: Tick) {
        self.contacts.clear();
        if tick.dt() <= Time::ZERO {
            return;
        }
        self.world.integration_parameters.dt = tick.secs();
        let listener = Listener(std::mem::take(&mut self.contacts).into());
        self.world.step_with_events(&Platforms, &listener);
        self.contacts = listener.into_sorted();
        for (handle, body) in self.world.active_bodies() {
            move_of(&mut self.moves, RigidId(handle), body).set(tick, RigidPose::of(body.position()));
        }
    }

    /// The contacts that have begun or ended in the last advance, in the order of their bodies.
    pub fn contacts(&self) -> &[RigidContact] {
        &self.contacts
    }

    /// The bodies that touch that one now, or that are in it if it is a sensor, in order.
    pub fn touching(&self, id: RigidId) -> Vec<RigidId> {
        let (phase, mut others) = (&self.world.narrow_phase, Vec::new());
        for &own in self.body(id).map_or(&[][..], RigidBody::colliders) {
            let solid = phase
                .contact_pairs_with(own)
                .filter(|pair| pair.has_any_active_contact())
                .map(|pair| [pair.collider1, pair.collider2]);
            let sensed = phase.intersection_pairs_with(own).filter(|pair| pair.2).map(|pair| [pair.0, pair.1]);
            let bodies =
                solid.chain(sensed).flatten().filter_map(|collider| self.world.colliders.get(collider)?.parent());
            others.extend(bodies.map(RigidId).filter(|&other| other != id));
        }
        others.sort_unstable();
        others.dedup();
        others
    }

    /// The first body on the straight way between two points, and where it is met. It sees what the last advance saw, but no sensor.
    pub fn ray(&self, from: Vec2, to: Vec2) -> Option<(RigidId, Vec2)> {
        let ray = Ray::new(theirs(from), theirs(to - from));
        let (collider, share) = self.world.cast_ray(&ray, 1.0, true, QueryFilter::new().exclude_sensors())?;
        Some((RigidId(self.world.colliders.get(collider)?.parent()?), from.lerp(to, share)))
    }

    /// All of its bodies.
    pub fn bodies(&self) -> impl Iterator<Item = RigidId> {
        self.world.bodies.iter().map(|(handle, _)| RigidId(handle))
    }

    /// Whether that body is there.
    pub fn contains(&self, id: RigidId) -> bool {
        self.body(id).is_some()
    }

    /// Where a body is.
    pub fn pose(&self, id: RigidId) -> RigidPose {
        self.body(id).map(|body| RigidPose::of(body.position())).unwrap_or_default()
    }

    /// Where a frame shows it.
    pub fn pose_at(&self, id: RigidId, alpha: Alpha) -> RigidPose {
        let now = self.pose(id);
        self.moves.get(id.index()).filter(|last| last.get() == now).map_or(now, |last| last.at(alpha))
    }

    /// Puts a body somewhere else, with no motion between.
    pub fn teleport(&mut self, id: RigidId, to: RigidPose) {
        self.change(id, |body| body.set_position(pose(to.position, to.rotation), true));
        self.show_at_once(id);
    }

    /// In pixels a second.
    pub fn velocity(&self, id: RigidId) -> Vec2 {
        self.body(id).map_or(Vec2::ZERO, |body| ours(body.linvel()))
    }

    /// Changes it at once.
    pub fn set_velocity(&mut self, id: RigidId, velocity: Vec2) {
        self.change(id, |body| body.set_linvel(theirs(velocity), true));
    }

    /// In radians a second.
    pub fn spin(&self, id: RigidId) -> f32 {
        self.body(id).map_or(0.0, RigidBody::angvel)
    }

    /// Changes it at once.
    pub fn set_spin(&mut self, id: RigidId, spin: f32) {
        self.change(id, |body| body.set_angvel(spin, true));
    }

    /// Its area times its density.
    pub fn mass(&self, id: RigidId) -> f32 {
        self.body(id).map_or(0.0, RigidBody::mass)
    }

    /// Gives a body an `impulse` at a point of the world. For a force, multiply it by `tick.secs()` in each tick.
    pub fn push(&mut self, id: RigidId, impulse: Vec2, at: Vec2) {
        self.change(id, |body| body.apply_impulse_at_point(theirs(impulse), theirs(at), true));
    }

    /// Rapier's own world, for all that this layer lacks.
    pub fn rapier(&self) -> &PhysicsWorld {
        &self.world
    }

    /// The same, to change it. What is added there is cloned and saved with the rest.
    pub fn rapier_mut(&mut self) -> &mut PhysicsWorld {
        &mut self.world
    }

    fn body(&self, id: RigidId) -> Option<&RigidBody> {
        self.world.bodies.get(id.0)
    }

    fn change(&mut self, id: RigidId, change: impl FnOnce(&mut RigidBody)) {
        if let Some(body) = self.world.bodies.get_mut(id.0) {
            change(body);
        }
    }

    fn show_at_once(&mut self, id: RigidId) {
        if let Some(body) = self.world.bodies.get(id.0) {
            move_of(&mut self.moves, id, body).teleport(RigidPose::of(body.position()));
        }
    }
}

fn move_of<'a>(moves: &'a mut Vec<Smooth<RigidPose>>, id: RigidId, body: &RigidBody) -> &'a mut Smooth<RigidPose> {
    if moves.len() <= id.index() {
        moves.resize(id.index() + 1, Smooth::new(RigidPose::of(body.position())));
    }
    &mut moves[id.index()]
}

/// The pipelines are only room to work in, so a clone gets new ones.
impl Clone for Physics {
    fn clone(&self) -> Self {
        let own = &*self.world;
        let world = PhysicsWorld {
            gravity: own.gravity,
            integration_parameters: own.integration_parameters,
            islands: own.islands.clone(),
            broad_phase: own.broad_phase.clone(),
            narrow_phase: own.narrow_phase.clone(),
            bodies: own.bodies.clone(),
            colliders: own.colliders.clone(),
            impulse_joints: own.impulse_joints.clone(),
            multibody_joints: own.multibody_joints.clone(),
            soft_bodies: own.soft_bodies.clone(),
            ..PhysicsWorld::default()
        };
        Self { world: world.into(), contacts: self.contacts.clone(), moves: self.moves.clone() }
    }
}

impl fmt::Debug for Physics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Physics({} bodies)", self.world.bodies.len())
    }
}
