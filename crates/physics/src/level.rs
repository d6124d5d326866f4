//! Solids as colliders.

use std::collections::BTreeMap;

use rapier2d::prelude::{ActiveHooks, ColliderBuilder, ContactModificationContext, PhysicsHooks, Vector};
use truetick_collision::{Edge, EdgeKind};

use crate::convert::theirs;

/// The `user_data` of a one-way platform's collider.
const ONE_WAY: u128 = 1 << 127;
/// A contact whose normal is within this many radians of straight up comes from above.
const FROM_ABOVE: f32 = 1.0;

/// Lets bodies through one-way platforms, unless they come from above.
pub(crate) struct Platforms;

impl PhysicsHooks for Platforms {
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        for (collider, up) in [(context.collider1, Vector::NEG_Y), (context.collider2, Vector::Y)] {
            if context.colliders[collider].user_data == ONE_WAY {
                context.update_as_oneway_platform(up, FROM_ABOVE);
            }
        }
    }
}

/// What has an inside is one outline, whose corners Rapier knows. So nothing snags where two edges meet.
pub(crate) fn colliders(edges: &[Edge]) -> Vec<ColliderBuilder> {
    let (mut colliders, mut corners, mut sides, mut places) = (Vec::new(), Vec::new(), Vec::new(), BTreeMap::new());
    for edge in edges {
        let line = || ColliderBuilder::segment(theirs(edge.from), theirs(edge.to));
        match edge.kind {
            EdgeKind::Thin => colliders.push(line()),
            EdgeKind::OneWay => {
                colliders.push(line().user_data(ONE_WAY).active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS))
            }
            EdgeKind::Solid => sides.push([edge.from, edge.to].map(|end| {
                *places.entry(end.to_array().map(f32::to_bits)).or_insert_with(|| {
                    corners.push(theirs(end));
                    corners.len() as u32 - 1
                })
            })),
        }
    }
    if !sides.is_empty() {
        colliders.push(ColliderBuilder::oriented_polyline(corners, Some(sides)));
    }
    colliders
}
