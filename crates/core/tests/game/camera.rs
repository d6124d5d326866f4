use std::f32::consts::FRAC_PI_2;

use truetick::prelude::*;

#[test]
fn a_camera_within_bounds_shows_nothing_outside_them_or_else_their_middle() {
    let (bounds, canvas) = (Rect::new(vec2(-100.0, 0.0), vec2(1000.0, 150.0)), vec2(200.0, 100.0));
    let cases = [
        (Camera::new(vec2(300.0, 60.0)), vec2(300.0, 60.0)),
        (Camera::new(vec2(-500.0, 500.0)), vec2(0.0, 100.0)),
        (Camera::new(vec2(5000.0, -5.0)).with_zoom(2.0), vec2(850.0, 25.0)),
        (Camera::new(vec2(5000.0, -5.0)).with_zoom(0.5), vec2(700.0, 75.0)),
        (Camera::new(vec2(5000.0, -5.0)).with_rotation(FRAC_PI_2), vec2(850.0, 75.0)),
        (Camera::new(Vec2::ZERO).with_zoom(0.0), vec2(400.0, 75.0)),
    ];
    for (camera, expected) in cases {
        let found = camera.within(bounds, canvas);
        assert!(found.position.abs_diff_eq(expected, 1e-3) && found.zoom == camera.zoom, "{found:?}");
    }
}
