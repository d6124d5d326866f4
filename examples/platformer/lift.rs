//! A platform that goes to and fro along a line of the map.

use serde::{Deserialize, Serialize};
use truetick::prelude::*;

const SIZE: Vec2 = vec2(48.0, 6.0);

/// The object's properties in the editor.
#[derive(Deserialize)]
struct Timing {
    /// There and back.
    seconds: f64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Lift {
    /// Its top left corner.
    pub position: Smooth<Vec2>,
    pub ends: [Vec2; 2],
    id: BoxId,
    period: Time,
}

impl Lift {
    pub fn new(object: &MapObject, solids: &mut Solids) -> AppResult<Self> {
        let [from, .., to] = object.outline()[..] else { return Err("a lift must be a line".into()) };
        let period = Time::from_secs_f64(object.read::<Timing>()?.seconds.max(0.1));
        let id = solids.add_one_way_box(Rect::new(from, SIZE));
        Ok(Self { position: Smooth::new(from), ends: [from, to], id, period })
    }

    pub fn update(&mut self, tick: Tick, clock: Time, solids: &mut Solids, rider: &mut Body) {
        let lap = clock.wrapped(self.period).as_secs_f32() / self.period.as_secs_f32();
        let out = 1.0 - (2.0 * lap - 1.0).abs();
        let eased = out * out * (3.0 - 2.0 * out);
        let [from, to] = self.ends;
        self.position.set(tick, from.lerp(to, eased));
        solids.move_box(self.id, self.position.get(), [rider]);
    }
}
