use std::time::Duration;

use truetick::prelude::*;

use test_support::{Scene, canvas, scene};

fn watcher() -> Headless<Scene<Vec<Input>>> {
    scene(canvas(100, 100), Vec::new(), |seen, ctx| seen.push(ctx.input()), |_, _, _| {})
}

/// A letter for each tick: `v` pressed, `-` held, `^` released, `.` up.
fn story(game: &Headless<Scene<Vec<Input>>>, key: Key) -> String {
    let letter = |input: &Input| match (input.pressed(key), input.held(key), input.released(key)) {
        (true, true, false) => 'v',
        (false, true, false) => '-',
        (false, false, true) => '^',
        (false, false, false) => '.',
        other => panic!("{other:?}"),
    };
    game.app().state.iter().map(letter).collect()
}

#[test]
fn a_tap_between_two_ticks_is_a_press_and_then_a_release() {
    let mut game = watcher();
    game.press(Key::Space);
    game.release(Key::Space);
    game.step(3).unwrap();
    assert_eq!(story(&game, Key::Space), "v^.");
}

#[test]
fn exactly_one_tick_sees_a_press_from_a_frame_with_no_tick_or_with_five() {
    let mut game = watcher();
    game.press(Key::A);
    game.advance(Duration::from_millis(1)).unwrap();
    assert_eq!(game.ticks(), 0);
    game.press(Key::B);
    game.advance(Duration::from_millis(90)).unwrap();
    assert_eq!([story(&game, Key::A), story(&game, Key::B)], ["v----", "v----"]);
}

#[test]
fn two_taps_before_one_tick_are_both_seen_in_order() {
    let mut game = watcher();
    game.tap(Key::A);
    game.tap(Key::A);
    game.tap(Key::B);
    game.step(6).unwrap();
    assert_eq!([story(&game, Key::A), story(&game, Key::B)], ["v^v^..", "...v^."]);
}

#[test]
fn a_repeated_press_and_a_release_of_nothing_are_ignored() {
    let mut game = watcher();
    game.release(Key::A);
    for _ in 0..3 {
        game.press(Key::A);
        game.step(1).unwrap();
    }
    assert_eq!(story(&game, Key::A), "v--");
}

#[test]
fn losing_the_focus_releases_what_is_held() {
    let mut game = watcher();
    game.press(Key::W);
    game.press(MouseButton::Left);
    game.step(2).unwrap();
    game.lose_focus();
    game.step(2).unwrap();
    assert_eq!(story(&game, Key::W), "v-^.");
    assert!(game.app().state[2].released(MouseButton::Left));
}

#[test]
fn the_focus_is_input_and_a_moment_without_it_is_seen() {
    let mut game = watcher();
    game.step(1).unwrap();
    game.lose_focus();
    game.step(2).unwrap();
    game.gain_focus();
    game.lose_focus();
    game.gain_focus();
    game.step(2).unwrap();
    let seen: Vec<_> = game.app().state.iter().map(|input| (input.has_focus(), input.lost_focus())).collect();
    assert_eq!(seen, [(true, false), (false, true), (false, false), (true, true), (true, false)]);
}

#[test]
fn fullscreen_is_input_from_the_tick_after_the_game_or_the_player_has_asked() {
    let update = |seen: &mut Vec<bool>, ctx: &mut Context| {
        seen.push(ctx.input().is_fullscreen());
        if ctx.tick().index() == 1 {
            ctx.set_fullscreen(false);
            assert!(ctx.set_window_size(0, 5).is_err() && ctx.set_window_size(16_384, 5).is_ok());
        }
    };
    let mut game = scene(canvas(8, 8).fullscreen(true), Vec::new(), update, |_, _, _| {});
    game.step(3).unwrap();
    game.set_fullscreen(true);
    game.step(1).unwrap();
    assert_eq!(game.app().state, [true, true, false, true]);
}

#[test]
fn the_buttons_that_went_down_in_a_tick_are_listed_once_each() {
    let mut game = watcher();
    [0, 3].into_iter().for_each(|pad| game.set_pad_button(pad, PadButton::Guide, true));
    game.press(MouseButton::Forward);
    game.press(Key::IntlYen);
    game.step(2).unwrap();
    let pressed = [0, 1].map(|tick| Vec::from_iter(game.app().state[tick].pressed_buttons()));
    assert_eq!(pressed, [vec![Key::IntlYen.into(), MouseButton::Forward.into(), PadButton::Guide.into()], vec![]]);
}

#[test]
fn another_button_overtakes_a_backlog_that_is_older_than_250_ms_and_each_press_is_seen() {
    let watch = |seen: &mut Vec<Input>, ctx: &mut Context| seen.push(ctx.input());
    let mut game = scene(canvas(8, 8).tick_rate(10), Vec::new(), watch, |_, _, _| {});
    (0..30).for_each(|_| game.tap(Key::A));
    (0..2).for_each(|_| game.tap(Key::Escape));
    game.step(61).unwrap();
    assert_eq!(story(&game, Key::A), "v^".repeat(30) + ".");
    assert_eq!(story(&game, Key::Escape), "...v^v^".to_owned() + &".".repeat(54));
}

#[test]
fn behind_a_backlog_clicks_keep_their_places_and_enter_follows_its_text() {
    let mut game = watcher();
    (0..60).for_each(|_| game.tap(Key::A));
    for (x, button) in [(1.0, MouseButton::Left), (2.0, MouseButton::Left), (3.0, MouseButton::Right)] {
        game.move_cursor(vec2(x, 0.0));
        game.tap(button);
    }
    game.type_text(&"x".repeat(500));
    game.tap(Key::Enter);
    game.step(60).unwrap();
    let seen = &game.app().state;
    let clicks = seen.iter().filter(|input| input.pressed(MouseButton::Left) || input.pressed(MouseButton::Right));
    assert_eq!(clicks.map(|input| input.cursor().unwrap().x).collect::<Vec<_>>(), [1.0, 2.0, 3.0]);
    let enter = seen.iter().position(|input| input.pressed(Key::Enter)).unwrap();
    assert_eq!(seen[..=enter].iter().map(|input| input.text().len()).sum::<usize>(), 500);
}

#[test]
fn a_click_is_seen_where_it_was_made() {
    let mut game = watcher();
    game.move_cursor(vec2(10.0, 20.0));
    game.press(MouseButton::Left);
    game.move_cursor(vec2(90.0, 90.0));
    game.step(2).unwrap();
    game.move_cursor(None);
    game.step(1).unwrap();
    assert!(game.app().state[0].pressed(MouseButton::Left));
    let cursors: Vec<_> = game.app().state.iter().map(Input::cursor).collect();
    assert_eq!(cursors, [Some(vec2(10.0, 20.0)), Some(vec2(90.0, 90.0)), None]);
}

#[test]
fn the_wheel_adds_up_within_a_tick_and_is_zero_in_the_next() {
    let mut game = watcher();
    [1.0, f32::NAN, 2.0].into_iter().for_each(|notches| game.turn_wheel(vec2(0.0, notches)));
    game.step(2).unwrap();
    assert_eq!([game.app().state[0].wheel(), game.app().state[1].wheel()], [vec2(0.0, 3.0), Vec2::ZERO]);
}

#[test]
fn long_typed_text_arrives_whole_over_several_ticks() {
    let (mut game, text) = (watcher(), "Grüße, κόσμε и мир! 🎮\u{8}".repeat(3));
    game.type_text(&format!("{text}\r\u{1b}"));
    game.step(10).unwrap();
    assert_eq!(game.app().state.iter().map(Input::text).collect::<String>(), text);
}

#[test]
fn the_cursor_is_found_in_a_cameras_world() {
    let update = |seen: &mut Option<Vec2>, ctx: &mut Context| {
        let camera = Camera::new(vec2(1000.0, 0.0)).with_zoom(2.0).with_rotation(std::f32::consts::FRAC_PI_2);
        *seen = ctx.cursor_in(camera);
    };
    let mut game = scene(canvas(100, 100), None, update, |_, _, _| {});
    game.move_cursor(vec2(70.0, 50.0));
    game.step(1).unwrap();
    // 20 pixels right of the middle is 10 units along the camera's x axis, which points down the world.
    assert!(game.app().state.unwrap().abs_diff_eq(vec2(1000.0, 10.0), 1e-3));
}
