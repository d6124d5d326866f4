//! How much room a pose takes when it is drawn.

use glam::{Affine2, Vec2, vec2};

use super::{Pose, Target};
use crate::picture::Rect;
use crate::timeline::channel::{Channel, Kind};

/// What a background covers.
const SCREEN: Vec2 = vec2(1280.0, 720.0);
/// The size of the chequerboard that stands in for a missing texture.
const PLACEHOLDER: Vec2 = Vec2::splat(64.0);

impl Pose {
    /// A box around all that it draws, from its origin, or `None` if it draws nothing.
    ///
    /// A sprite counts with its untrimmed frame. What is hidden or has no `Alpha` left does not count.
    pub fn bounds(&self) -> Option<Rect> {
        let sprites = self.targets.iter().filter(|target| target.kind == Kind::Sprite).filter_map(sprite_corners);
        let meshes = [self.mesh_points("Eye", "Eye Texture"), self.mesh_points("Overlay", "Overlay Texture")];
        let background = self.target("Background Texture").map(|_| [SCREEN / -2.0, SCREEN / 2.0]);
        let points =
            sprites.flatten().chain(meshes.into_iter().flatten().flatten()).chain(background.into_iter().flatten());
        let boxes = points.filter(|point| point.is_finite()).map(|point| (point, point));
        let (low, high) = boxes.reduce(|(low, high), (point, _)| (low.min(point), high.max(point)))?;
        Some(Rect::from_corners(low, high))
    }

    fn mesh_points(&self, name: &str, surface: &str) -> Option<[Vec2; 9]> {
        let (shape, surface) = (self.target(name), self.target(surface));
        let is_plain_eye = name == "Eye" && shape.or(surface).is_some();
        let at_rest = Target::at_rest();
        let shape = shape.unwrap_or(&at_rest);
        let is_drawn = shape.shows() && (is_plain_eye || surface.is_some_and(|surface| surface.picture().is_some()));
        let point = |index: usize| shape.transform().transform_point2(shape.point(&Channel::Vertex(index as u8)));
        is_drawn.then(|| std::array::from_fn(point))
    }
}

fn sprite_corners(sprite: &Target) -> Option<[Vec2; 4]> {
    let picture = sprite.picture().filter(|_| sprite.shows())?;
    let (size, pivot) = picture.map_or((PLACEHOLDER, Vec2::splat(0.5)), |region| (region.size(), region.pivot()));
    let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE];
    Some(corners.map(|corner| sprite.transform().transform_point2((corner - pivot) * size)))
}

impl Target {
    fn shows(&self) -> bool {
        self.is_visible() && self.number(&Channel::Alpha) > 0.0
    }

    /// Scales, then turns, then moves.
    fn transform(&self) -> Affine2 {
        let turn = self.number(&Channel::Rotate).to_radians();
        Affine2::from_scale_angle_translation(self.point(&Channel::Scale), turn, self.point(&Channel::Translate))
    }
}
