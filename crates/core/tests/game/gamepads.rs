//! Injected gamepad events, as logic sees them.

use test_support::{Scene, canvas, scene};
use truetick::prelude::*;

type Watcher = Headless<Scene<Vec<Input>>>;

/// A game that keeps each tick's input.
fn watcher(config: Config) -> Watcher {
    scene(config, Vec::new(), |seen, ctx| seen.push(ctx.input()), |_, _, _| {})
}

fn next(game: &mut Watcher) -> Input {
    game.step(1).unwrap();
    *game.app().state.last().unwrap()
}

#[test]
fn a_stick_has_a_round_dead_zone_of_a_fifth_and_is_at_full_length_before_its_rim() {
    let mut game = watcher(canvas(8, 8));
    let cases = [
        (vec2(0.19, 0.0), Vec2::ZERO),
        (vec2(0.14, -0.14), Vec2::ZERO),
        (vec2(0.18, 0.24), vec2(0.075, 0.1)),
        (vec2(0.0, -0.6), vec2(0.0, -0.5)),
        (vec2(0.85, 0.0), vec2(0.875, 0.0)),
        (vec2(0.65, 0.65), Vec2::splat(0.5_f32.sqrt())),
        (vec2(1.0, 1.0), Vec2::splat(0.5_f32.sqrt())),
        (vec2(f32::NEG_INFINITY, f32::NAN), vec2(-1.0, 0.0)),
    ];
    for (tilt, expected) in cases {
        game.set_pad_axis(2, PadAxis::RightX, tilt.x);
        game.set_pad_axis(2, PadAxis::RightY, tilt.y);
        let pad = next(&mut game).pad(2);
        assert!(pad.right_stick().abs_diff_eq(expected, 1e-4), "{tilt} gives {}", pad.right_stick());
        assert_eq!(pad.left_stick(), Vec2::ZERO);
    }
}

#[test]
fn an_axis_has_no_dead_zone() {
    let mut game = watcher(canvas(8, 8));
    game.set_pad_axis(0, PadAxis::LeftTrigger, 0.1);
    assert!((next(&mut game).pad(0).axis(PadAxis::LeftTrigger) - 0.1).abs() < 1e-4);
}

#[test]
fn a_button_belongs_to_its_pad_and_counts_for_any() {
    let mut game = watcher(canvas(8, 8));
    game.set_pad_button(3, PadButton::Start, true);
    game.set_pad_button(4, PadButton::South, true);
    let input = next(&mut game);
    assert!(input.pad(3).pressed(PadButton::Start) && input.pressed(PadButton::Start));
    assert!(!input.pad(0).held(PadButton::Start) && !input.held(PadButton::South));
    let pad = next(&mut game).pad(3);
    assert!(pad.held(PadButton::Start) && !pad.pressed(PadButton::Start));
}

#[test]
fn unplugging_releases_the_buttons_and_centres_the_sticks() {
    let mut game = watcher(canvas(8, 8));
    game.set_pad_connected(1, true);
    assert!(next(&mut game).pad(1).just_connected());
    game.set_pad_button(1, PadButton::South, true);
    game.set_pad_axis(1, PadAxis::LeftX, 1.0);
    assert!(!next(&mut game).pad(1).just_connected());
    game.set_pad_connected(1, false);
    let pad = next(&mut game).pad(1);
    assert!(pad.just_disconnected() && pad.released(PadButton::South) && pad.left_stick() == Vec2::ZERO);
}

#[test]
fn sticks_buttons_and_plugging_replay_exactly() {
    let summary = |game: &Watcher| -> Vec<_> {
        let pads = game.app().state.iter().flat_map(|input| (0..4).map(|index| input.pad(index)));
        pads.map(|pad| (pad.is_connected(), pad.just_disconnected(), pad.pressed(PadButton::East), pad.left_stick()))
            .collect()
    };
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("pads.replay");
    let (mut game, mut rng) = (watcher(canvas(8, 8).record(&path)), Rng::new(1));
    for _ in 0..600 {
        match (rng.range(0..4_usize), rng.range(0..4)) {
            (pad, 0) => game.set_pad_connected(pad, rng.chance(0.5)),
            (pad, 1) => game.set_pad_button(pad, PadButton::East, rng.chance(0.5)),
            (pad, 2) => game.set_pad_axis(pad, PadAxis::LeftX, rng.range(-1.0..1.0)),
            (pad, _) => game.set_pad_axis(pad, PadAxis::LeftY, rng.range(-1.0..1.0)),
        }
        game.step(rng.range(0..2)).unwrap();
    }
    let (live, ticks) = (summary(&game), game.ticks());
    game.finish().unwrap();
    assert!(live.iter().any(|pad| pad.1) && live.iter().any(|pad| pad.2) && live.iter().any(|pad| pad.3.y < 0.0));

    let mut again = watcher(canvas(8, 8).replay(&path));
    again.step(ticks).unwrap();
    assert_eq!(summary(&again), live);
}
