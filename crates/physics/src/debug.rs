//! Drawing all shapes and joints as lines.

use rapier2d::prelude::{
    DebugColor, DebugRenderBackend, DebugRenderMode, DebugRenderObject, DebugRenderPipeline, DebugRenderStyle, Vector,
};
use truetick_core::{Color, Draw, Frame, Shape};

use crate::convert::ours;
use crate::physics::Physics;

struct Pen<'a>(&'a mut Frame);

/// It draws the outlines and the joints as the last advance left them, for debugging. What is asleep is dim.
impl Draw for &Physics {
    fn draw(self, frame: &mut Frame) {
        let mode = DebugRenderMode::COLLIDER_SHAPES | DebugRenderMode::JOINTS;
        self.world.debug_render(&mut DebugRenderPipeline::new(DebugRenderStyle::default(), mode), &mut Pen(frame));
    }
}

impl DebugRenderBackend for Pen<'_> {
    fn draw_line(&mut self, object: DebugRenderObject, from: Vector, to: Vector, [.., lightness, _]: DebugColor) {
        let color = match object {
            DebugRenderObject::Collider(_, collider) if collider.is_sensor() => 0x74cbf5,
            DebugRenderObject::Collider(..) if lightness < 0.2 => 0x4f8a5c,
            DebugRenderObject::Collider(..) => 0x86e398,
            _ => 0xffd45e,
        };
        self.0.draw(Shape::line(ours(from), ours(to), 1.5 / self.0.pixels_per_unit()).color(Color::hex(color)));
    }
}
