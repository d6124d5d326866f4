//! How much room a pose takes when it is drawn.

use glam::Vec2;
use truetick_core::Rect;

use super::Pose;
use super::parts::{Form, Part};

impl Pose {
    /// A box around all that it draws, from its origin, or `None` if it draws nothing.
    ///
    /// A sprite counts with its untrimmed frame. What is hidden or has no `Alpha` left does not count.
    pub fn bounds(&self) -> Option<Rect> {
        let points = self.parts().filter(|part| part.has_opacity).flat_map(outline);
        let boxes = points.filter(|point| point.is_finite()).map(|point| (point, point));
        let (low, high) = boxes.reduce(|(low, high), (point, _)| (low.min(point), high.max(point)))?;
        Some(Rect::from_corners(low, high))
    }
}

/// The points of the pose that a part lies between.
fn outline(part: Part) -> impl Iterator<Item = Vec2> {
    let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE];
    let points = match &part.form {
        Form::Background(_) => corners.to_vec(),
        Form::Sprite(region) => corners.map(|corner| (corner - region.pivot()) * region.size()).to_vec(),
        Form::Mesh(_, points) => points.to_vec(),
    };
    points.into_iter().map(move |point| part.place.transform_point2(point))
}
