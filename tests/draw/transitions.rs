//! Fades and wipes.

use crate::*;

#[test]
#[ignore = "needs a GPU"]
fn each_covers_half_half_way_and_all_when_the_scene_changes() {
    let iris = 100.0 * 100.0 / 8.0 * std::f32::consts::PI;
    for (wipe, open, [before, after]) in [
        (Wipe::Fade, 5000.0, [128, 128]),
        (Wipe::Toward(Vec2::X), 5000.0, [0, 255]),
        (Wipe::Iris(Vec2::splat(50.0)), iris, [0, 0]),
    ] {
        let mut transition = Transition::new();
        transition.start((), wipe, Time::from_secs(2));
        let render = |transition: &Transition<()>, frame: &mut Frame, _| {
            frame.clear(Color::WHITE);
            frame.draw(transition);
        };
        let mut game =
            scene(canvas(100, 100), transition, |transition, ctx| _ = transition.advance(ctx.tick()), render);
        for (ticks, fraction, expected, left) in
            [(30, 1.0, open, before), (60, 0.0, 0.0, 0), (90, 1.0, open, after), (120, 1.0, 10_000.0, 255)]
        {
            game.step(ticks - game.ticks()).unwrap();
            let shot = game.render(fraction).unwrap();
            assert!(
                (area(&shot) - expected).abs() <= expected / 100.0 && shot.pixel(2, 50)[0].abs_diff(left) <= 1,
                "{wipe:?} at {ticks}"
            );
        }
    }
}
