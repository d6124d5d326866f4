//! Works a transform into the few quads that were drawn inside it, so that they need no draw call of their own.

use glam::{Affine2, Mat2, Vec2};

use super::DrawList;
use crate::draw::quad::Kind;

/// To move more quads costs more than a draw call does.
const MOST_QUADS: usize = 64;
/// A view keeps places precise that are further off than this.
const FARTHEST: f32 = 65_536.0;

/// Where a list stood before a transform.
pub(in crate::draw) struct Mark {
    sections: u32,
    quads: usize,
    states: usize,
    state: u32,
}

impl DrawList {
    pub(in crate::draw) fn mark(&mut self) -> Mark {
        let (sections, state) = (self.order.end_section(), self.order.place().state);
        Mark { sections, quads: self.quads.len(), states: self.states.len(), state }
    }

    /// It comes at the end of the transform's scope. Anything but a few plain quads is left as it is.
    pub(in crate::draw) fn bake(&mut self, mark: &Mark, transform: Affine2) {
        // A `clear` may have dropped what came before.
        let Some(quads) = self.quads.get_mut(mark.quads..).filter(|quads| quads.len() <= MOST_QUADS) else { return };
        let can_move = transform.translation.abs().max_element() < FARTHEST && transform.matrix2.is_finite();
        if !can_move
            || quads.iter().any(|quad| matches!(quad.kind(), Kind::Span))
            || !self.order.restate(mark.sections, mark.quads, mark.state)
        {
            return;
        }
        for quad in quads {
            let [first, second, third] = quad.points;
            let shift = if matches!(quad.kind(), Kind::Triangle) { transform.translation } else { Vec2::ZERO };
            quad.points = [
                transform.transform_point2(first),
                transform.matrix2 * second + shift,
                transform.matrix2 * third + shift,
            ];
        }
        self.has_transformed |= transform.matrix2 != Mat2::IDENTITY;
        self.states.truncate(mark.states);
    }
}
