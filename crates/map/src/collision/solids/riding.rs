//! Boxes that carry and push bodies.

use glam::Vec2;

use super::Solids;
use crate::collision::body::Body;
use crate::collision::contact::BoxId;
use crate::collision::piece::Piece;
use crate::collision::units::Point;

impl Solids {
    /// Moves a box's top left corner to `position`. Of `bodies`, it carries those that stand on it and pushes those in
    /// its way. Nothing stops it: a body that cannot give way [is crushed](Body::is_crushed).
    ///
    /// In a tick, move the boxes first and then the bodies.
    pub fn move_box<'a>(&mut self, id: BoxId, position: Vec2, bodies: impl IntoIterator<Item = &'a mut Body>) {
        let Some(index) = self.box_index(id).filter(|_| !position.is_nan()) else { return };
        let moving = &mut self.boxes[index];
        let start = moving.origin;
        let motion = Point::from_pixels(position) - start;
        moving.origin += motion;
        moving.bounds = moving.bounds.moved(motion);
        let at_start = Piece { origin: start, ..self.boxes[index].piece() };
        for body in bodies {
            body.meet_box(id, at_start, motion, self);
        }
    }
}
