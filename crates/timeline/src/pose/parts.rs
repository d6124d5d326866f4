//! What a pose shows, from the back to the front. Drawing and bounds both go by this list.

use std::sync::LazyLock;

use glam::{Affine2, Vec2, vec2};
use truetick_core::{Color, Image, Region};

use super::{Pose, Target};
use crate::channel::{Channel, Kind};

/// The screen that a background fills, and that the meshes were drawn for.
const STAGE: Vec2 = vec2(1280.0, 720.0);

/// Stands in for a texture that is missing.
static PLACEHOLDER: LazyLock<Option<Region>> = LazyLock::new(|| {
    paint(64, |x, y| if (x / 16 + y / 16) % 2 == 0 { Color::rgb(255, 0, 255) } else { Color::rgb(64, 0, 64) })
});

/// An eye that names no texture.
static DISC: LazyLock<Option<Region>> = LazyLock::new(|| {
    paint(512, |x, y| Color::WHITE.faded(255.0 - vec2(x as f32, y as f32).distance(Vec2::splat(255.5))))
});

/// One thing that a pose shows.
pub(crate) struct Part {
    pub(crate) form: Form,
    /// From its own coordinates to the pose's.
    pub(crate) place: Affine2,
    pub(crate) color: Color,
    /// Whether its `Alpha` is above zero.
    pub(super) has_opacity: bool,
}

pub(crate) enum Form {
    /// It covers the unit square, in a plain colour if it has no texture.
    Background(Option<Region>),
    /// Its pivot is at the origin.
    Sprite(Region),
    /// A texture that is stretched over 3×3 points, row by row.
    Mesh(Region, [Vec2; 9]),
}

impl Pose {
    pub(crate) fn parts(&self) -> impl Iterator<Item = Part> {
        let shown = self.targets.iter().filter(|target| target.kind == Kind::Sprite && target.is_visible());
        // Adding zero turns -0 into 0, which would otherwise sort after it.
        let mut behind: Vec<_> = shown.map(|sprite| (sprite.number(&Channel::Z) + 0.0, sprite)).collect();
        behind.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        let in_front = behind.split_off(behind.partition_point(|(z, _)| *z < 0.0));
        let [behind, in_front] = [behind, in_front].map(|all| all.into_iter().filter_map(|(_, target)| sprite(target)));

        let background = self.fixed("Background Texture").map(background);
        let eye = self.mesh("Eye", "Eye Texture", || DISC.clone());
        let overlay = self.mesh("Overlay", "Overlay Texture", || None);
        background.into_iter().chain(behind).chain(eye).chain(overlay).chain(in_front)
    }

    /// For the few names that every drawing asks for, a search is quicker than to index all the others.
    fn fixed(&self, name: &str) -> Option<&Target> {
        self.targets.iter().find(|target| *target.name == *name)
    }

    /// One target has its `shape`, and another its `surface`. `plain` shows where that names no texture.
    fn mesh(&self, shape: &str, surface: &str, plain: fn() -> Option<Region>) -> Option<Part> {
        let (shape, surface) = (self.fixed(shape), self.fixed(surface));
        if shape.or(surface).is_none() || shape.is_some_and(|shape| !shape.is_visible()) {
            return None;
        }
        let at_rest = Target::at_rest();
        let shape = shape.unwrap_or(&at_rest);
        let (region, color) = texture_and_color(surface.unwrap_or(&at_rest));
        let points = std::array::from_fn(|index| shape.point(&Channel::Vertex(index as u8)));
        Some(placed(Form::Mesh(region.or_else(plain)?, points), shape, color))
    }
}

fn background(surface: &Target) -> Part {
    let (region, color) = texture_and_color(surface);
    let place = Affine2::from_scale_angle_translation(STAGE, 0.0, -STAGE / 2.0);
    Part { form: Form::Background(region), place, color, has_opacity: true }
}

fn sprite(target: &Target) -> Option<Part> {
    let (region, color) = texture_and_color(target);
    Some(placed(Form::Sprite(region?), target, color))
}

/// Scales, turns, moves and fades `form` as `target` says.
fn placed(form: Form, target: &Target, color: Color) -> Part {
    let (scale, translation) = (target.point(&Channel::Scale), target.point(&Channel::Translate));
    let place = Affine2::from_scale_angle_translation(scale, target.number(&Channel::Rotate).to_radians(), translation);
    let alpha = target.number(&Channel::Alpha);
    Part { form, place, color: color.faded(alpha), has_opacity: alpha > 0.0 }
}

fn texture_and_color(target: &Target) -> (Option<Region>, Color) {
    match target.picture() {
        // The target's own colour could hide the placeholder: a background is often black.
        Some(None) => (PLACEHOLDER.clone(), Color::WHITE),
        picture => (picture.flatten(), target.color()),
    }
}

fn paint(side: u32, color: impl Fn(u32, u32) -> Color) -> Option<Region> {
    let pixels = (0..side * side).flat_map(|index| <[u8; 4]>::from(color(index % side, index / side)));
    Image::from_rgba(side, side, pixels.collect()).ok().map(|image| Region::from(&image))
}
