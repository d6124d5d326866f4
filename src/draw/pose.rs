use std::sync::LazyLock;

use glam::{Affine2, Vec2, vec2};

use super::frame::{Draw, Frame};
use super::{Mesh, Sprite, Vertex, setters};
use crate::picture::{Color, Image, Region};
use crate::timeline::{Channel, Kind, Pose, Target};

/// The screen that a background fills, and that the meshes were drawn for.
const STAGE: Vec2 = vec2(1280.0, 720.0);

/// Each cell of a 3×3 mesh is cut this many times each way. As two triangles, it would crease along their diagonal.
const CUTS: usize = 6;
const SIDE: usize = 2 * CUTS + 1;

static MESH: LazyLock<Vec<u32>> = LazyLock::new(|| {
    let corners = (0..SIDE * (SIDE - 1)).filter(|corner| corner % SIDE != SIDE - 1);
    corners.flat_map(|corner| QUAD.map(|step| corner as u32 + step % 2 + step / 2 * SIDE as u32)).collect()
});
const QUAD: [u32; 6] = [0, 1, 2, 1, 3, 2];

/// Stands in for a texture that is missing.
static PLACEHOLDER: LazyLock<Option<Region>> = LazyLock::new(|| {
    paint(64, |x, y| if (x / 16 + y / 16) % 2 == 0 { Color::rgb(255, 0, 255) } else { Color::rgb(64, 0, 64) })
});

/// An eye that names no texture.
static DISC: LazyLock<Option<Region>> = LazyLock::new(|| {
    paint(512, |x, y| Color::WHITE.faded(255.0 - vec2(x as f32, y as f32).distance(Vec2::splat(255.5))))
});

/// A timeline's [`Pose`], placed, scaled and tinted as a whole. A bare pose draws as `PlacedPose::new` of it does.
///
/// From the back it shows the `Background Texture`, sprites whose `Z` is below 0, the `Eye`, the `Overlay` and the
/// other sprites. A missing texture is a magenta chequerboard.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use = "a pose shows only when it is drawn"]
pub struct PlacedPose<'a> {
    pose: &'a Pose,
    at: Option<Vec2>,
    scale: Vec2,
    rotation: f32,
    tint: Color,
    z: i32,
}

impl<'a> PlacedPose<'a> {
    /// At its own size, with its origin at the centre of the canvas.
    pub fn new(pose: &'a Pose) -> Self {
        Self { pose, at: None, scale: Vec2::ONE, rotation: 0.0, tint: Color::WHITE, z: 0 }
    }

    /// Where its origin goes.
    pub fn at(self, at: Vec2) -> Self {
        Self { at: Some(at), ..self }
    }

    setters! {
        /// Multiplies its size, about its origin. A negative factor mirrors it.
        scale: Vec2;
        /// Turns it about its origin, in radians, clockwise.
        rotation: f32;
        /// Multiplies the colours and the opacity of each of its parts.
        tint: Color;
        /// Within a layer, a higher z covers a lower one. All its parts have this z; their own `Z` orders them.
        z: i32;
    }

    fn draw_background(&self, frame: &mut Frame, place: Affine2, surface: &Target) {
        let look = Look::of(surface);
        let corner = place * Affine2::from_scale_angle_translation(STAGE, 0.0, -STAGE / 2.0);
        self.draw_quad(frame, corner, look.region, look.color);
    }

    fn draw_mesh(&self, frame: &mut Frame, place: Affine2, name: &str, surface: &str, plain: fn() -> Option<Region>) {
        let (shape, surface) = (self.pose.target(name), self.pose.target(surface));
        if shape.or(surface).is_none() || shape.is_some_and(|shape| !shape.is_visible()) {
            return;
        }
        let at_rest = Target::at_rest();
        let (shape, look) = (shape.unwrap_or(&at_rest), Look::of(surface.unwrap_or(&at_rest)));
        let Some(region) = look.region.or_else(plain) else { return };
        let place = place * transform(shape);
        let vertices =
            subdivide(std::array::from_fn(|i| place.transform_point2(shape.point(&Channel::Vertex(i as u8)))));
        let tint = look.color.faded(shape.number(&Channel::Alpha)) * self.tint;
        frame.draw(Mesh::new(&vertices, &MESH).texture(region).tint(tint).z(self.z));
    }

    fn draw_sprite(&self, frame: &mut Frame, place: Affine2, sprite: &Target) {
        let Look { region: Some(region), color } = Look::of(sprite) else { return };
        let color = color.faded(sprite.number(&Channel::Alpha));
        let place = place * transform(sprite);
        let (right, down) = (place.matrix2.x_axis, place.matrix2.y_axis);
        // A turned sprite in a pose that is stretched along one axis is sheared, which a `Sprite` cannot be.
        if right.dot(down).abs() > 1e-4 * right.length() * down.length() {
            let corner = Affine2::from_scale_angle_translation(region.size(), 0.0, -region.pivot() * region.size());
            return self.draw_quad(frame, place * corner, Some(region), color);
        }
        let scale = vec2(right.length(), right.normalize_or_zero().perp_dot(down));
        let placed = Sprite::new(region).at(place.translation).scale(scale).rotation(right.to_angle());
        frame.draw(placed.tint(color * self.tint).z(self.z));
    }

    /// `place` maps the unit square to the layer.
    fn draw_quad(&self, frame: &mut Frame, place: Affine2, region: Option<Region>, color: Color) {
        let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE];
        let vertices = corners.map(|uv| Vertex::textured(place.transform_point2(uv), uv));
        let mesh = Mesh::new(&vertices, &QUAD).tint(color * self.tint).z(self.z);
        frame.draw(region.into_iter().fold(mesh, Mesh::texture));
    }
}

impl Draw for PlacedPose<'_> {
    fn draw(self, frame: &mut Frame) {
        let origin = self.at.unwrap_or(frame.size() / 2.0);
        let place = Affine2::from_scale_angle_translation(self.scale, self.rotation, origin);
        let shown = self.pose.targets.iter().filter(|target| target.kind == Kind::Sprite && target.is_visible());
        // Adding zero turns -0 into 0, which would otherwise sort after it.
        let mut sprites: Vec<_> = shown.map(|sprite| (sprite.number(&Channel::Z) + 0.0, sprite)).collect();
        sprites.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        let (behind, before) = sprites.split_at(sprites.partition_point(|(z, _)| *z < 0.0));
        if let Some(surface) = self.pose.target("Background Texture") {
            self.draw_background(frame, place, surface);
        }
        behind.iter().for_each(|(_, sprite)| self.draw_sprite(frame, place, sprite));
        self.draw_mesh(frame, place, "Eye", "Eye Texture", || DISC.clone());
        self.draw_mesh(frame, place, "Overlay", "Overlay Texture", || None);
        before.iter().for_each(|(_, sprite)| self.draw_sprite(frame, place, sprite));
    }
}

impl Draw for &Pose {
    fn draw(self, frame: &mut Frame) {
        PlacedPose::new(self).draw(frame);
    }
}

impl Draw for Pose {
    fn draw(self, frame: &mut Frame) {
        (&self).draw(frame);
    }
}

/// A target's texture and colour.
struct Look {
    region: Option<Region>,
    color: Color,
}

impl Look {
    fn of(target: &Target) -> Self {
        match target.picture() {
            // The target's own colour could hide the placeholder: a background is often black.
            Some(None) => Self { region: PLACEHOLDER.clone(), color: Color::WHITE },
            picture => Self { region: picture.flatten(), color: target.color() },
        }
    }
}

/// Scales, then turns, then moves.
fn transform(target: &Target) -> Affine2 {
    let turn = target.number(&Channel::Rotate).to_radians();
    Affine2::from_scale_angle_translation(target.point(&Channel::Scale), turn, target.point(&Channel::Translate))
}

fn subdivide(points: [Vec2; 9]) -> [Vertex; SIDE * SIDE] {
    std::array::from_fn(|index| {
        let steps = [index % SIDE, index / SIDE];
        let [column, row] = steps.map(|step| usize::from(step > CUTS));
        let along = Vec2::from(steps.map(|step| step as f32 / CUTS as f32));
        let across = |row: usize| points[row * 3 + column].lerp(points[row * 3 + column + 1], along.x - column as f32);
        Vertex::textured(across(row).lerp(across(row + 1), along.y - row as f32), along / 2.0)
    })
}

fn paint(side: u32, color: impl Fn(u32, u32) -> Color) -> Option<Region> {
    let pixels = (0..side * side).flat_map(|index| <[u8; 4]>::from(color(index % side, index / side)));
    Image::from_rgba(side, side, pixels.collect()).ok().map(|image| Region::from(&image))
}
