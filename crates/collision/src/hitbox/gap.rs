//! How far two hit boxes are apart, or in each other.

use glam::Vec2;

use super::{Core, Hitbox};

#[derive(Clone, Copy)]
pub(super) struct Gap {
    /// It is negative if they overlap.
    pub(super) width: f32,
    /// Moving the first this way widens it most quickly.
    pub(super) normal: Vec2,
}

impl Hitbox {
    /// Whether the two share an area.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        self.distance(other) < 0.0
    }

    /// Whether `point` lies inside it.
    pub fn contains(&self, point: Vec2) -> bool {
        self.overlaps(&Self::circle(0.0).at(point))
    }

    /// The shortest way between the two. If they overlap it is negative, by the depth.
    #[inline]
    pub fn distance(&self, other: &Self) -> f32 {
        self.gap(other).width
    }

    /// The shortest move that takes this one out of `other`, if they overlap.
    pub fn separation(&self, other: &Self) -> Option<Vec2> {
        let Gap { width, normal } = self.gap(other);
        (width < 0.0).then(|| normal * -width)
    }

    #[inline]
    pub(super) fn gap(&self, other: &Self) -> Gap {
        let cores = match (&self.core, &other.core) {
            (Core::Point, Core::Point) => Gap::across(self.position - other.position, Vec2::NEG_Y),
            _ => self.gap_of_cores(other),
        };
        Gap { width: cores.width - self.radius - other.radius, ..cores }
    }

    /// Some axis parts two convex shapes unless they overlap. Otherwise the one that comes nearest to it is the way out.
    fn gap_of_cores(&self, other: &Self) -> Gap {
        let origin = other.position;
        let (own, others) = (self.corners_from(origin), other.corners_from(origin));
        if !own.clone().chain(others.clone()).all(Vec2::is_finite) {
            return Gap { width: f32::NAN, normal: Vec2::ZERO };
        }
        let along = |normal: Vec2| {
            let start = own.clone().map(|corner| corner.dot(normal)).fold(f32::MAX, f32::min);
            Gap { width: start - others.clone().map(|corner| corner.dot(normal)).fold(f32::MIN, f32::max), normal }
        };
        let inward = self.edges_from(origin).map(|(from, to)| (to - from).perp());
        let outward = other.edges_from(origin).map(|(from, to)| (from - to).perp());
        // The upright axes part what lies in one line.
        let axes =
            inward.chain(outward).filter_map(Vec2::try_normalize).chain([Vec2::NEG_Y, Vec2::Y, Vec2::NEG_X, Vec2::X]);
        let widest = axes.map(along).reduce(|widest, gap| if gap.width > widest.width { gap } else { widest });
        let widest = widest.expect("there are axes");
        if widest.width <= 0.0 {
            return widest;
        }
        let to_own =
            other.edges_from(origin).flat_map(|edge| own.clone().map(move |corner| corner - nearest_on(edge, corner)));
        let from_others = self
            .edges_from(origin)
            .flat_map(|edge| others.clone().map(move |corner| nearest_on(edge, corner) - corner));
        let shortest =
            to_own.chain(from_others).min_by(|one, other| one.length_squared().total_cmp(&other.length_squared()));
        shortest.map_or(widest, |way| Gap::across(way, widest.normal))
    }
}

impl Gap {
    /// It has the `usual` normal if `way` has no length.
    #[inline]
    fn across(way: Vec2, usual: Vec2) -> Self {
        Self { width: way.length(), normal: way.normalize_or(usual) }
    }
}

fn nearest_on((from, to): (Vec2, Vec2), point: Vec2) -> Vec2 {
    let share = (point - from).dot(to - from) / from.distance_squared(to);
    if share > 0.0 { from.lerp(to, share.min(1.0)) } else { from }
}
