//! Which bodies have begun or ceased to touch.

use std::sync::{Mutex, PoisonError};

use rapier2d::prelude::{
    ColliderSet, CollisionEvent, ContactPair, EventHandler, RigidBodySet, SoftBodySet, SoftBodyTearEvent,
};
use serde::{Deserialize, Serialize};
use truetick_core::Vec2;

use crate::convert::ours;
use crate::rigid::RigidId;

/// Two bodies have begun to touch, or have ceased to. One with several shapes has a contact for each.
///
/// ```
/// # use {truetick_core::*, truetick_physics::*};
/// fn hardest_knock(physics: &Physics, vase: RigidId) -> f32 {
///     let knocks = physics.contacts().iter().filter(|contact| contact.began && contact.other_than(vase).is_some());
///     knocks.map(|contact| contact.speed).fold(0.0, f32::max)
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RigidContact {
    /// The lesser id comes first.
    pub bodies: [RigidId; 2],
    /// Whether they have begun.
    pub began: bool,
    /// Where they have met. For a sensor, and for an end, it is the middle between them.
    pub position: Vec2,
    /// How fast they have met, in pixels a second: for the loudness of a knock. It is 0 for a sensor, and for an end.
    pub speed: f32,
}

impl RigidContact {
    /// The body that `id` has met or left, if it is one of the two.
    pub fn other_than(&self, id: RigidId) -> Option<RigidId> {
        self.bodies.iter().position(|&own| own == id).map(|place| self.bodies[1 - place])
    }
}

/// Rapier wants it to be `Sync`.
pub(crate) struct Listener(pub(crate) Mutex<Vec<RigidContact>>);

impl Listener {
    pub(crate) fn into_sorted(self) -> Vec<RigidContact> {
        let mut contacts = self.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        contacts.sort_by_key(|contact| contact.bodies);
        contacts
    }
}

/// It is `None` if one of the two has been removed, or has no body.
fn contact(
    bodies: &RigidBodySet,
    colliders: &ColliderSet,
    event: CollisionEvent,
    pair: Option<&ContactPair>,
) -> Option<RigidContact> {
    let handles = pair.map_or([event.collider1(), event.collider2()], |pair| [pair.collider1, pair.collider2]);
    let (first, second) = (colliders.get(handles[0])?, colliders.get(handles[1])?);
    let ids = [RigidId(first.parent()?), RigidId(second.parent()?)];
    let (mut position, mut speed) = ((first.translation() + second.translation()) / 2.0, 0.0);
    if let Some((manifold, deepest)) = pair.filter(|_| event.started()).and_then(ContactPair::find_deepest_contact) {
        position = first.position().transform_point(
            manifold.subshape_pos1().map_or(deepest.local_p1, |part| part.transform_point(deepest.local_p1)),
        );
        let closing =
            bodies.get(ids[0].0)?.velocity_at_point(position) - bodies.get(ids[1].0)?.velocity_at_point(position);
        speed = closing.dot(manifold.data.normal).abs();
    }
    Some(RigidContact {
        bodies: [ids[0].min(ids[1]), ids[0].max(ids[1])],
        began: event.started(),
        position: ours(position),
        speed,
    })
}

impl EventHandler for Listener {
    fn handle_collision_event(
        &self,
        bodies: &RigidBodySet,
        colliders: &ColliderSet,
        event: CollisionEvent,
        pair: Option<&ContactPair>,
    ) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).extend(contact(bodies, colliders, event, pair));
    }

    fn handle_contact_force_event(&self, _: f32, _: &RigidBodySet, _: &ColliderSet, _: &ContactPair, _: f32) {}

    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, _: &SoftBodyTearEvent) {}
}
