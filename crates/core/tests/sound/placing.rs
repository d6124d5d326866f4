use std::f32::consts::PI;

use truetick::prelude::*;

use crate::{RATE, hum, run};

/// The pan and the volume of `hum` at that millisecond.
fn pan_and_volume(game: &Headless<crate::Script>, millis: usize) -> Vec2 {
    let [left, right] = game.mix(RATE).unwrap().samples().nth(48 * millis).unwrap().map(|sample| sample * sample);
    let power = left + right;
    vec2(if power > 0.0 { (right - left) / power } else { 0.0 }, (2.0 * power).sqrt())
}

#[test]
fn a_sound_is_heard_on_its_side_of_the_camera_and_fades_off_the_canvas() {
    let camera = Camera::new(vec2(5000.0, -300.0));
    // The offsets are in canvases.
    let cases = [
        (vec2(0.0, 0.0), camera, vec2(0.0, 1.0)),
        (vec2(-0.5, 0.5), camera, vec2(-0.75, 1.0)),
        (vec2(0.25, 0.0), camera.with_zoom(2.0), vec2(0.75, 1.0)),
        (vec2(0.5, 0.0), camera.with_rotation(PI), vec2(-0.75, 1.0)),
        (vec2(1.0, 0.0), camera, vec2(1.0, 0.5)),
        (vec2(0.0, -1.25), camera, vec2(0.0, 0.25)),
        (vec2(-1.5, 0.0), camera, vec2(0.0, 0.0)),
        (Vec2::NAN, camera, vec2(0.0, 1.0)),
    ];
    for (offset, camera, expected) in cases {
        let game = run(1, move |ctx, _| _ = ctx.play_at(hum(), camera.position + offset * ctx.size(), camera));
        assert!(pan_and_volume(&game, 0).abs_diff_eq(expected, 1e-3), "{} for {offset}", pan_and_volume(&game, 0));
    }
}

#[test]
fn a_placed_sound_follows_the_camera_and_keeps_its_own_volume() {
    let mut id = SoundId::default();
    let game = run(110, move |ctx, tick| {
        let camera = Camera::new(Vec2::X * ctx.size() * tick.min(100) as f32 / 100.0);
        if tick == 0 {
            id = ctx.play_at(hum().volume(0.8), Vec2::ZERO, camera);
        }
        ctx.place_sound(id, Vec2::ZERO, camera);
    });
    assert!(pan_and_volume(&game, 210).abs_diff_eq(vec2(-0.3, 0.8), 1e-3));
    assert!(pan_and_volume(&game, 1050).abs_diff_eq(vec2(-1.0, 0.4), 1e-3));
}
