//! Several fingers at once.

use test_support::{Scene, canvas, scene};
use truetick::prelude::*;

/// For each tick: each finger's number and x, with `v` if it is new and `^` if it is lifted; and `M` while the mouse is down.
fn watcher(config: Config) -> Headless<Scene<Vec<String>>> {
    let tell = |story: &mut Vec<String>, ctx: &mut Context| {
        let input = ctx.input();
        let down = input.touches().map(|it| format!("{}{}{}", it.id, if it.is_new { 'v' } else { '-' }, it.position.x));
        let lifted = input.lifted_touches().map(|it| format!("{}^{}", it.id, it.position.x));
        let mouse = input.cursor().filter(|_| input.held(MouseButton::Left)).map(|at| format!("M{}", at.x));
        story.push(Vec::from_iter(down.chain(lifted).chain(mouse)).join(" "));
    };
    scene(config, Vec::new(), tell, |_, _, _| {})
}

#[test]
fn each_keeps_its_number_only_the_first_is_the_mouse_and_all_replay() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("fingers.replay");
    let mut game = watcher(canvas(100, 100).record(&path));
    for (id, x) in [(70, Some(1.0)), (9, Some(2.0)), (70, Some(3.0)), (70, None), (8, Some(4.0)), (9, Some(5.0))] {
        game.touch(id, x.map(Vec2::splat));
        game.step(1).unwrap();
    }
    game.lose_focus();
    game.step(2).unwrap();
    let story = ["0v1 M1", "0-1 1v2 M1", "0-3 1-2 M3", "1-2 0^3", "0v4 1-2", "0-4 1-5", "0^4 1^5", ""];
    assert_eq!(game.app().state, story);
    game.finish().unwrap();

    let mut replay = watcher(canvas(100, 100).replay(&path));
    replay.step(8).unwrap();
    assert_eq!(replay.app().state, story);
}

#[test]
fn no_tap_between_two_ticks_is_lost() {
    let mut game = watcher(canvas(100, 100));
    for x in [Some(1.0), None, Some(2.0), None] {
        game.touch(1, x.map(Vec2::splat));
    }
    game.step(5).unwrap();
    assert_eq!(game.app().state, ["0v1 M1", "0^1", "0v2 M2", "0^2", ""]);
}

#[test]
fn a_sixth_finger_or_one_with_no_place_is_left_out() {
    let mut game = watcher(canvas(100, 100));
    game.touch(9, Vec2::NAN);
    (0..6).for_each(|id| game.touch(id, Vec2::splat(id as f32)));
    game.step(1).unwrap();
    assert_eq!(game.app().state, ["0v0 1v1 2v2 3v3 4v4 M0"]);
}

#[test]
fn many_moves_between_two_ticks_are_recorded_as_few_and_the_landing_stays() {
    let folder = tempfile::tempdir().unwrap();
    let size_after = |moves: u16| {
        let path = folder.path().join(format!("{moves}.replay"));
        let mut game = watcher(canvas(100, 100).record(&path));
        (0..=moves).for_each(|x| (0..2).for_each(|id| game.touch(id, Vec2::splat(x.into()))));
        game.step(3).unwrap();
        assert!(game.app().state[0].starts_with("0v0"));
        assert_eq!(game.app().state[2], format!("0-{moves} 1-{moves} M{moves}"));
        game.finish().unwrap();
        std::fs::metadata(path).unwrap().len()
    };
    assert!(size_after(1000) < size_after(3) + 20);
}
