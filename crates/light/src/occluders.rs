//! What stops light and sight.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use truetick_collision::{EdgeKind, Hitbox, Hitboxes, Solids};
use truetick_core::{Error, Rect, Vec2, serde_as_saved};

use crate::sight;

/// To a quarter of a circle.
const SIDES: u32 = 6;

/// What casts shadows, and what logic cannot see through. A clone shares it.
///
/// Light is stopped where it would enter an occluder, so a lamp inside one shines out of it.
///
/// ```
/// # use {truetick_core::*, truetick_light::*};
/// # use truetick_collision::Hitbox;
/// let mut walls = Occluders::new();
/// walls.add(&Hitbox::rect(vec2(20.0, 20.0)).at(vec2(50.0, 0.0)));
/// assert!(!walls.sees(Vec2::ZERO, vec2(100.0, 0.0)));
/// assert!(walls.sees(Vec2::ZERO, vec2(100.0, 60.0)));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Occluders(Arc<Edges>);

#[derive(Clone, Debug, Default)]
struct Edges {
    /// What is solid lies to the right of each.
    all: Vec<[Vec2; 2]>,
    index: Hitboxes<usize>,
}

#[derive(Serialize, Deserialize)]
struct Saved {
    edges: Vec<[Vec2; 2]>,
}

impl Occluders {
    /// Nothing stops light.
    pub fn new() -> Self {
        Self::default()
    }

    /// The [merged outline](Solids::edges) of the solids in `area`, such as a map's bounds. One-way platforms let light through.
    pub fn from_solids(solids: &Solids, area: Rect) -> Self {
        let mut occluders = Self::new();
        for edge in solids.edges(area).into_iter().filter(|edge| edge.kind != EdgeKind::OneWay) {
            occluders.extend(
                [[edge.from, edge.to]].into_iter().chain((edge.kind == EdgeKind::Thin).then_some([edge.to, edge.from])),
            );
        }
        occluders
    }

    /// Adds a shape that stays where it is. One that moves goes to [`Lighting::occluder`](crate::Lighting::occluder).
    pub fn add(&mut self, shape: &Hitbox) {
        self.extend(edges_of(shape));
    }

    /// How many straight edges it has.
    pub fn edge_count(&self) -> usize {
        self.0.all.len()
    }

    /// Whether light from `eye` would get to `target`.
    pub fn sees(&self, eye: Vec2, target: Vec2) -> bool {
        !self.near(Rect::from_corners(eye, target)).any(|edge| sight::blocks(edge, eye, target))
    }

    /// The clockwise polygon of all that `eye` sees, within a square that goes that `reach` to each side.
    pub fn seen_from(&self, eye: Vec2, reach: f32) -> Vec<Vec2> {
        sight::polygon(eye, reach, self.near(Rect::from_center(eye, Vec2::splat(2.0 * reach))))
    }

    pub(crate) fn near(&self, area: Rect) -> impl Iterator<Item = [Vec2; 2]> {
        self.0.index.near(area).into_iter().map(|index| self.0.all[index])
    }

    fn extend(&mut self, edges: impl IntoIterator<Item = [Vec2; 2]>) {
        let Edges { all, index } = Arc::make_mut(&mut self.0);
        for [from, to] in edges.into_iter().filter(|ends| ends.iter().all(|end| end.is_finite())) {
            index.set(all.len(), Hitbox::capsule(from, to, 0.0));
            all.push([from, to]);
        }
    }

    fn to_saved(&self) -> Saved {
        Saved { edges: self.0.all.clone() }
    }

    fn from_saved(saved: Saved) -> Result<Self, Error> {
        let mut occluders = Self::new();
        occluders.extend(saved.edges);
        Ok(occluders)
    }
}

serde_as_saved!(Occluders);

pub(crate) fn edges_of(shape: &Hitbox) -> impl Iterator<Item = [Vec2; 2]> + use<> {
    let corners = shape.outline(SIDES);
    (0..corners.len()).map(move |index| [corners[index], corners[(index + 1) % corners.len()]])
}
