//! Convex shapes, of which every solid is made.

use glam::Vec2;
use truetick_core::{Error, is_default, serde_as_saved};

use crate::units::{Area, Point, point};

/// One side of a shape. A point is behind it if its dot product with `normal` is less than `offset`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Face {
    /// It points outward, and has any length.
    pub(crate) normal: Point,
    pub(crate) offset: i64,
}

#[derive(Clone, Debug)]
pub(crate) struct Convex {
    pub(crate) bounds: Area,
    /// The faces that `bounds` does not have.
    pub(crate) slopes: Vec<Face>,
    /// Clockwise.
    pub(crate) corners: Vec<Point>,
    pub(crate) is_one_way: bool,
}

impl Convex {
    pub(crate) fn from_area(bounds: Area, is_one_way: bool) -> Self {
        let Area { min, max } = bounds;
        let corners = vec![min, point(max.x, min.y), max, point(min.x, max.y)];
        Self { bounds, slopes: Vec::new(), corners, is_one_way }
    }

    /// The parts of a polygon, which may be concave and wind either way. Two points make a wall with no thickness.
    ///
    /// Of a concave one-way polygon only the upper edges are kept, since a cut through it would be a floor too.
    pub(crate) fn split(outline: &[Vec2], is_one_way: bool) -> Vec<Self> {
        if !outline.iter().all(|corner| corner.is_finite()) {
            return Vec::new();
        }
        let mut corners: Vec<_> = outline.iter().copied().map(Point::from_pixels).collect();
        corners.dedup();
        if corners.first() == corners.last() {
            corners.pop();
        }
        if is_convex(&corners) {
            return Vec::from_iter(Self::from_corners(corners, is_one_way));
        }
        if is_one_way {
            return upper_edges(&corners).filter_map(|edge| Self::from_corners(edge, true)).collect();
        }
        let mut indices: Vec<u32> = Vec::new();
        let coordinates = corners.iter().map(|corner| [corner.x as f64, corner.y as f64]);
        earcut::Earcut::new().earcut(coordinates, &[], &mut indices);
        let triangle = |indices: &[u32]| indices.iter().map(|&index| corners[index as usize]).collect();
        indices.chunks(3).filter_map(|indices| Self::from_corners(triangle(indices), is_one_way)).collect()
    }

    /// Where its top begins on the left, and where it ends on the right.
    pub(crate) fn top_ends(&self) -> [Point; 2] {
        [self.bounds.min.x, self.bounds.max.x].map(|x| {
            let heights = self.corners.iter().filter(|corner| corner.x == x).map(|corner| corner.y);
            point(x, heights.min().unwrap_or(self.bounds.min.y))
        })
    }

    fn from_corners(mut corners: Vec<Point>, is_one_way: bool) -> Option<Self> {
        if turns(&corners).any(|turn| turn < 0) {
            corners.reverse();
        }
        let bounds = corners.iter().map(|&corner| Area { min: corner, max: corner }).reduce(Area::union)?;
        let faces = corners.iter().zip(edges(&corners)).map(|(&start, edge)| {
            let normal = point(edge.y, -edge.x);
            Face { normal, offset: normal.dot(start) }
        });
        let slopes = faces.filter(|face| face.normal.x != 0 && face.normal.y != 0).collect();
        Some(Self { bounds, slopes, corners, is_one_way })
    }

    fn to_saved(&self) -> Saved {
        Saved { corners: self.corners.clone(), one_way: self.is_one_way }
    }

    fn from_saved(Saved { corners, one_way }: Saved) -> Result<Self, Error> {
        let is_valid = corners.iter().all(|&corner| corner == corner.within_world()) && is_convex(&corners);
        let shape = is_valid.then(|| Self::from_corners(corners, one_way)).flatten();
        shape.ok_or_else(|| Error::invalid("the corners of a solid must make a convex shape inside the world"))
    }
}

#[derive(serde::Serialize, serde::Deserialize)]
struct Saved {
    corners: Vec<Point>,
    #[serde(default, skip_serializing_if = "is_default")]
    one_way: bool,
}

serde_as_saved!(Convex);

/// From each corner to the next.
fn edges(corners: &[Point]) -> impl Iterator<Item = Point> + Clone {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&start, &end)| end - start)
}

/// The ends of each edge that faces up.
fn upper_edges(corners: &[Point]) -> impl Iterator<Item = Vec<Point>> {
    let sides = corners.iter().copied().zip(edges(corners));
    let winding = sides.clone().map(|(start, edge)| i128::from(start.cross(edge))).sum::<i128>().signum() as i64;
    sides.filter(move |(_, edge)| edge.x * winding > 0).map(|(start, edge)| vec![start, start + edge])
}

/// Positive at each corner where the outline turns clockwise.
fn turns(corners: &[Point]) -> impl Iterator<Item = i64> {
    edges(corners).zip(edges(corners).cycle().skip(1)).map(|(edge, next)| edge.cross(next))
}

/// Whether the outline always turns the same way, and goes round only once.
fn is_convex(corners: &[Point]) -> bool {
    let turns_one_way = turns(corners).all(|turn| turn >= 0) || turns(corners).all(|turn| turn <= 0);
    let mut sideways: Vec<_> = edges(corners).map(|edge| edge.x.signum()).filter(|&sign| sign != 0).collect();
    sideways.dedup();
    turns_one_way && sideways.len() <= 3
}
