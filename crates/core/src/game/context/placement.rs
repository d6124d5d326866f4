//! How a point of the world sounds from the camera.

use glam::Vec2;

use crate::draw::Camera;

/// The pan at the canvas's edge. What can be seen is heard with both ears.
const EDGE_PAN: f32 = 0.75;

#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub(super) pan: f32,
    /// 1 on the canvas, falling evenly to 0 at one canvas's distance from its edge.
    pub(super) nearness: f32,
}

impl Placement {
    pub(super) fn of(point: Vec2, camera: Camera, canvas_size: Vec2) -> Self {
        // In canvases, from the middle.
        let offset = camera.to_canvas(point, canvas_size) / canvas_size - 0.5;
        let past_edge = (offset.abs() - 0.5).max(Vec2::ZERO).length();
        Self { pan: 2.0 * offset.x * EDGE_PAN, nearness: 1.0 - past_edge }
    }
}
