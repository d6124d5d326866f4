//! Boxes that carry and push bodies.

use std::sync::Arc;

use glam::Vec2;

use super::Solids;
use crate::body::Body;
use crate::contact::BoxId;
use crate::index::Index;
use crate::piece::Piece;
use crate::units::{Area, Point};

impl Solids {
    /// Moves a box's top left corner to `position`. Of `bodies`, it carries those that stand on it and pushes those in
    /// its way. Nothing stops it: a body that cannot give way [is crushed](Body::is_crushed).
    ///
    /// In a tick, move the boxes first and then the bodies. It looks at each body; for many boxes, see
    /// [`move_boxes`](Self::move_boxes).
    pub fn move_box<'a>(&mut self, id: BoxId, position: Vec2, bodies: impl IntoIterator<Item = &'a mut Body>) {
        let Some(way) = self.shift_box(id, position) else { return };
        for body in bodies.into_iter().filter(|body| way.swept.overlaps(body.area())) {
            self.meet(&way, body);
        }
    }

    /// Does what [`move_box`](Self::move_box) does for each of `moves` in turn. A box looks only at the bodies near it.
    pub fn move_boxes<'a>(
        &mut self,
        moves: impl IntoIterator<Item = (BoxId, Vec2)>,
        bodies: impl IntoIterator<Item = &'a mut Body>,
    ) {
        let (mut bodies, mut index) = (Vec::from_iter(bodies), Index::default());
        (0..).zip(&bodies).for_each(|(key, body)| index.insert(key, body.area()));
        for (id, position) in moves {
            let Some(way) = self.shift_box(id, position) else { continue };
            for key in index.overlapping(way.swept) {
                let body = &mut *bodies[key as usize];
                let start = body.area();
                self.meet(&way, body);
                index.shift(key, start, body.area());
            }
        }
    }

    fn shift_box(&mut self, id: BoxId, position: Vec2) -> Option<Way> {
        let moving = self.boxes.get_mut(&id).filter(|_| !position.is_nan())?;
        let (start, before) = (moving.origin, moving.bounds);
        let motion = Point::from_pixels(position) - start;
        moving.origin += motion;
        moving.bounds = before.moved(motion);
        Arc::make_mut(&mut self.index).shift(id.0, before, moving.bounds);
        Some(Way { id, start, motion, swept: before.swept(motion).grown(1) })
    }

    fn meet(&self, way: &Way, body: &mut Body) {
        body.meet_box(way.id, Piece { origin: way.start, ..self.boxes[&way.id].piece() }, way.motion, self);
    }
}

/// One move of a box.
struct Way {
    id: BoxId,
    start: Point,
    motion: Point,
    /// It can touch no body outside this.
    swept: Area,
}
