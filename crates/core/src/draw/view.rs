use glam::{Affine2, Mat2, Vec2};

/// Where a texel has fewer pixels than this, a smooth picture needs its mipmaps. `shaders/sampling.wgsl` first reads
/// them at 0.84.
pub const MIPMAPS_BELOW: f32 = 0.85;

/// From the coordinates that a game draws in to the pixels of a pass.
///
/// ```
/// # use truetick_core::*;
/// fn snapped_to_pixels(frame: &Frame, point: Vec2) -> Vec2 {
///     let view = frame.view();
///     view.to_point(view.to_pixels(point).round())
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// This point lands on `pixel`. Subtracting it first keeps far places precise.
    pub focus: Vec2,
    /// The pixel at which `focus` lands.
    pub pixel: Vec2,
    /// The pixels of one unit along x, and of one along y.
    pub axes: Mat2,
}

impl View {
    /// A view that only turns and scales: the x axis becomes `axis`.
    pub(super) fn new(focus: Vec2, pixel: Vec2, axis: Vec2) -> Self {
        Self { focus, pixel, axes: Mat2::from_cols(axis, axis.perp()) }
    }

    /// The pixel at which a point lands.
    pub fn to_pixels(self, point: Vec2) -> Vec2 {
        self.pixel + self.axes * (point - self.focus)
    }

    /// The point that lands on a pixel.
    pub fn to_point(self, pixel: Vec2) -> Vec2 {
        self.focus + self.axes.inverse() * (pixel - self.pixel)
    }

    /// The view of points that `transform` moves first.
    pub(super) fn after(self, transform: Affine2) -> Self {
        if transform.matrix2 == Mat2::IDENTITY {
            return Self { focus: self.focus - transform.translation, ..self };
        }
        Self { focus: Vec2::ZERO, pixel: self.to_pixels(transform.translation), axes: self.axes * transform.matrix2 }
    }

    /// The view whose pixels `transform` moves on.
    pub(super) fn then(self, transform: Affine2) -> Self {
        Self { pixel: transform.transform_point2(self.pixel), axes: transform.matrix2 * self.axes, ..self }
    }

    /// From the pixel at which `other` shows a point to the pixel at which this does.
    pub(super) fn relative_to(self, other: Self) -> Affine2 {
        if self == other {
            return Affine2::IDENTITY;
        }
        let axes = self.axes * other.axes.inverse();
        Affine2::from_mat2_translation(axes, self.to_pixels(other.focus) - axes * other.pixel)
    }

    /// Whether its axes run along the rows and columns of pixels, in either order or direction.
    pub fn is_upright(self) -> bool {
        let (x_axis, y_axis) = (self.axes.x_axis, self.axes.y_axis);
        (x_axis.y == 0.0 && y_axis.x == 0.0) || (x_axis.x == 0.0 && y_axis.y == 0.0)
    }

    /// Whether it neither turns nor stretches, and gives each unit a whole number of pixels.
    pub fn is_whole(self) -> bool {
        self.axes == Mat2::from_diagonal(Vec2::splat(self.axes.x_axis.x.trunc()))
    }

    pub(crate) fn scales(self) -> Scales {
        Scales::of(self.axes)
    }
}

/// The least and the most that a matrix lengthens a line: its singular values.
#[derive(Clone, Copy)]
pub struct Scales {
    /// Along the direction that it lengthens least.
    pub least: f32,
    /// Along the direction that it lengthens most.
    pub most: f32,
}

impl Scales {
    pub(super) fn of(matrix: Mat2) -> Self {
        // Any matrix is the sum of one that turns and scales, and one that also mirrors.
        let turning = (matrix.x_axis - matrix.y_axis.perp()).length() / 2.0;
        let mirroring = (matrix.x_axis + matrix.y_axis.perp()).length() / 2.0;
        Self { least: (turning - mirroring).abs(), most: turning + mirroring }
    }

    /// Whether circles stay circles, as far as the eye can tell.
    pub(super) fn is_uniform(self) -> bool {
        self.least >= self.most * 0.99
    }
}
