//! The outline of all solids together, with no seams.

use std::collections::BTreeMap;

use glam::Vec2;
use truetick_core::Rect;

use crate::solids::Solids;
use crate::units::{Area, Point, point};

/// A straight part of the outline of [`Solids`]. On the screen, what is solid lies to its right.
///
/// ```
/// # use {truetick_core::*, truetick_collision::*};
/// fn draw_walls(frame: &mut Frame, solids: &Solids) {
///     for edge in solids.edges(frame.visible()) {
///         let width = if edge.kind == EdgeKind::OneWay { 1.0 } else { 3.0 };
///         frame.draw(Shape::line(edge.from, edge.to, width));
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Edge {
    /// Where it starts.
    pub from: Vec2,
    /// Where it ends.
    pub to: Vec2,
    /// What it is an edge of.
    pub kind: EdgeKind,
}

/// What an [`Edge`] is an edge of.
///
/// [`Edge`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum EdgeKind {
    /// Something with an inside.
    Solid,
    /// A wall with no thickness, which stops things from both sides.
    Thin,
    /// The top of a one-way platform.
    OneWay,
}

/// The edges of one kind on one endless line.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Line {
    kind: EdgeKind,
    /// Its shortest whole step, which points right or else down.
    step: (i64, i64),
    offset: i64,
}

/// A place on a line at which the number of edges that run along it, less those that run against it, changes.
struct Change {
    along: i64,
    at: Point,
    by: i32,
}

impl Solids {
    /// The outline of the solids that reach into `rect`. Where two touch it has no edge, and edges in a line are one.
    ///
    /// Solids that overlap keep the edges that lie inside each other.
    pub fn edges(&self, rect: Rect) -> Vec<Edge> {
        let mut lines = BTreeMap::<Line, Vec<Change>>::new();
        for piece in self.pieces(Area::from_rect(rect)) {
            let corners = &piece.shape.corners;
            let kind = match (piece.shape.is_one_way, corners.len()) {
                (true, _) => EdgeKind::OneWay,
                (false, 2) => EdgeKind::Thin,
                (false, _) => EdgeKind::Solid,
            };
            for (&start, &end) in corners.iter().zip(corners.iter().cycle().skip(1)).filter(|(start, end)| start != end)
            {
                let (step, (start, end)) = (shortest_step(end - start), (piece.origin + start, piece.origin + end));
                let is_forward = step.dot(end - start) > 0;
                if kind == EdgeKind::Solid || (is_forward && (kind == EdgeKind::Thin || step.x > 0)) {
                    let changes =
                        lines.entry(Line { kind, step: (step.x, step.y), offset: step.cross(start) }).or_default();
                    changes.extend([(start, 1), (end, -1)].map(|(at, by)| Change { along: step.dot(at), at, by }));
                }
            }
        }
        let mut edges = Vec::new();
        lines.into_iter().for_each(|(line, changes)| join(line.kind, changes, &mut edges));
        edges
    }
}

fn shortest_step(way: Point) -> Point {
    let (mut divisor, mut rest) = (way.x.abs(), way.y.abs());
    while rest != 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    point(way.x / divisor, way.y / divisor).times(if (way.x, way.y) > (0, 0) { 1 } else { -1 })
}

/// Edges that run against each other cancel out.
fn join(kind: EdgeKind, mut changes: Vec<Change>, edges: &mut Vec<Edge>) {
    changes.sort_unstable_by_key(|change| change.along);
    let (mut count, mut start) = (0_i32, Vec2::ZERO);
    for here in changes.chunk_by(|one, next| one.along == next.along) {
        let (before, at) = (count.signum(), here[0].at.to_pixels());
        count += here.iter().map(|change| change.by).sum::<i32>();
        if count.signum() != before {
            let (from, to) = if before > 0 { (start, at) } else { (at, start) };
            edges.extend((before != 0).then_some(Edge { from, to, kind }));
            start = at;
        }
    }
}
