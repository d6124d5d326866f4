//! A bone, and how it follows its parent.

use std::f32::consts::{PI, TAU};

use glam::{Affine2, Mat2, Vec2};

pub(crate) struct Bone {
    pub(crate) name: String,
    pub(crate) parent: Option<usize>,
    pub(crate) length: f32,
    pub(crate) setup: Local,
    pub(crate) inherits: Inherits,
}

/// Where a bone lies in its parent, or else how far it is from that.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Local {
    pub(crate) position: Vec2,
    /// The angle of its x axis, in radians.
    pub(crate) rotation: f32,
    /// How much further its y axis is turned.
    pub(crate) skew: f32,
    pub(crate) scale: Vec2,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Inherits {
    pub(crate) position: bool,
    pub(crate) rotation: bool,
    pub(crate) scale: bool,
    /// It matters only to a bone that does not inherit the scale.
    pub(crate) mirroring: bool,
}

/// It turns `root`, and its child `tip` if there is one, so that the end of the last reaches `target`.
pub(crate) struct Constraint {
    pub(crate) name: String,
    pub(crate) root: usize,
    pub(crate) tip: Option<usize>,
    pub(crate) target: usize,
    pub(crate) setup: Reach,
}

/// What a clip can change of a constraint.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    pub(crate) weight: f32,
    pub(crate) bends_clockwise: bool,
}

impl Local {
    pub(crate) const NONE: Self = Self { position: Vec2::ZERO, rotation: 0.0, skew: 0.0, scale: Vec2::ONE };

    #[inline]
    pub(crate) fn then(self, offset: Self) -> Self {
        Self {
            position: self.position + offset.position,
            rotation: self.rotation + offset.rotation,
            skew: self.skew + offset.skew,
            scale: self.scale * offset.scale,
        }
    }

    /// Angles go the short way.
    pub(crate) fn toward(self, other: Self, share: f32) -> Self {
        Self {
            position: self.position.lerp(other.position, share),
            rotation: self.rotation + shortest(other.rotation - self.rotation) * share,
            skew: self.skew + shortest(other.skew - self.skew) * share,
            scale: self.scale.lerp(other.scale, share),
        }
    }

    #[inline]
    pub(crate) fn to_affine(self) -> Affine2 {
        let x_axis = Vec2::from_angle(self.rotation);
        let y_axis = if self.skew == 0.0 { x_axis } else { Vec2::from_angle(self.rotation + self.skew) }.perp();
        Affine2::from_mat2_translation(Mat2::from_cols(x_axis * self.scale.x, y_axis * self.scale.y), self.position)
    }
}

impl Inherits {
    pub(crate) const ALL: Self = Self { position: true, rotation: true, scale: true, mirroring: true };
}

/// The same turn, between half a turn back and half a turn on.
pub(crate) fn shortest(radians: f32) -> f32 {
    if radians.abs() <= PI { radians } else { PI - (PI - radians).rem_euclid(TAU) }
}
