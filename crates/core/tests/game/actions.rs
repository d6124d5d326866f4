//! Actions, and buttons as text.

use truetick::prelude::*;

use self::Move::{Down, Jump, Left, Right, Up};
use test_support::{Scene, canvas, scene};

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
enum Move {
    Left,
    Right,
    Up,
    Down,
    Jump,
}

type Game = Headless<Scene<Actions<Move>>>;

fn defaults() -> Actions<Move> {
    let stick = Actions::new().with(Left, Tilt::LeftStickLeft).with(Right, Tilt::LeftStickRight);
    let keys = stick.with(Left, Key::A).with(Right, Key::D).with(Up, Key::W).with(Down, PadButton::RightTrigger);
    keys.with(Jump, Key::Space).with(Jump, MouseButton::Left).with(Jump, PadButton::South)
}

fn play(actions: Actions<Move>) -> Game {
    scene(canvas(8, 8), actions, |actions, ctx| actions.update(ctx.tick(), ctx.input()), |_, _, _| {})
}

/// The actions after one more tick.
fn step(game: &mut Game) -> &mut Actions<Move> {
    game.step(1).unwrap();
    &mut game.app_mut().state
}

/// `v` pressed, `-` held, `^` released, `.` up.
fn letter(game: &mut Game, action: Move) -> char {
    let actions = step(game);
    match (actions.pressed(action), actions.held(action), actions.released(action)) {
        (true, true, false) => 'v',
        (false, true, false) => '-',
        (false, false, true) => '^',
        (false, false, false) => '.',
        other => panic!("{other:?}"),
    }
}

#[test]
fn each_binding_presses_an_action_and_the_last_one_releases_it() {
    let mut game = play(defaults());
    let events: [fn(&mut Game); 8] = [
        |game| game.press(Key::Space),
        |game| game.press(MouseButton::Left),
        |game| game.release(Key::Space),
        |game| game.release(MouseButton::Left),
        |game| game.press(Key::J),
        |game| game.set_pad_button(2, PadButton::South, true),
        |game| game.set_pad_connected(2, false),
        |_| {},
    ];
    let story = events.map(|event| {
        event(&mut game);
        letter(&mut game, Jump)
    });
    assert_eq!(String::from_iter(story), "vv-^.v^.");
}

#[test]
fn a_stick_presses_once_past_half_way_however_it_trembles_and_gives_its_value() {
    let mut game = play(defaults());
    // Past the dead zone of 0.2, these are 0.25, 0.55, 0.45, 0.55, 0.35 and 0.
    let story = [0.4, 0.64, 0.56, 0.64, 0.48, 0.1].map(|tilt| {
        game.set_pad_axis(0, PadAxis::LeftX, -tilt);
        (letter(&mut game, Left), (game.app().state.axis(Left, Right) * 100.0).round() as i32)
    });
    assert_eq!(story, [('.', -25), ('v', -55), ('-', -45), ('-', -55), ('^', -35), ('.', 0)]);
}

#[test]
fn a_diagonal_is_one_long_and_a_trigger_is_analogue() {
    let mut game = play(defaults());
    game.press(Key::D);
    game.press(Key::W);
    assert!(step(&mut game).vector(Left, Right, Up, Down).abs_diff_eq(vec2(1.0, -1.0) / 2_f32.sqrt(), 1e-6));
    game.set_pad_axis(0, PadAxis::RightTrigger, 0.25);
    assert!((step(&mut game).value(Down) - 0.25).abs() < 1e-4);
}

#[test]
fn actions_for_one_pad_ignore_the_others() {
    let mut game = play(defaults().with_pad(1));
    for (pad, is_heard) in [(0, false), (1, true)] {
        game.set_pad_button(pad, PadButton::South, true);
        game.set_pad_axis(pad, PadAxis::LeftX, 1.0);
        let actions = step(&mut game);
        assert_eq!([actions.held(Jump), actions.held(Right), actions.pressed_binding().is_some()], [is_heard; 3]);
    }
}

#[test]
fn a_held_action_repeats_after_400_ms_and_then_every_100() {
    let repeats = |mut game: Game, hold: fn(&mut Game)| {
        hold(&mut game);
        (0..40).filter(|_| step(&mut game).repeated(Left)).collect::<Vec<_>>()
    };
    assert_eq!(repeats(play(defaults()), |game| game.press(Key::A)), [0, 24, 30, 36]);
    assert_eq!(repeats(play(defaults()), |game| game.set_pad_axis(0, PadAxis::LeftX, -1.0)), [0, 24, 30, 36]);
    assert_eq!(repeats(play(defaults()), |game| game.tap(Key::A)), [0]);
    let quick = defaults().with_repeat(Time::from_millis(500), Time::from_millis(25));
    assert_eq!(repeats(play(quick), |game| game.press(Key::A)), [0, 30, 32, 33, 35, 36, 38, 39]);
}

#[test]
fn the_button_that_is_pressed_for_a_rebind_does_not_press_the_action_too() {
    let mut game = play(defaults());
    game.press(Key::J);
    let actions = step(&mut game);
    actions.rebind(Jump, actions.pressed_binding().unwrap());
    assert_eq!(actions.bindings(Jump), [Binding::from(Key::J), MouseButton::Left.into(), PadButton::South.into()]);
    assert_eq!(letter(&mut game, Jump), '-');
    game.set_pad_axis(3, PadAxis::RightY, -1.0);
    assert_eq!(step(&mut game).pressed_binding(), Some(Tilt::RightStickUp.into()));
    assert_eq!(step(&mut game).pressed_binding(), None);
}

#[test]
fn rebinding_to_another_actions_button_exchanges_the_two() {
    let mut actions = defaults();
    actions.rebind(Jump, Key::A);
    actions.rebind(Up, Tilt::LeftStickRight);
    actions.rebind(Jump, MouseButton::Left);
    actions.unbind(Down, PadButton::RightTrigger);
    let expected = serde_json::json!({
        "Left": ["Left Stick Left", "Space"], "Right": ["D"], "Up": ["W", "Left Stick Right"], "Down": [],
        "Jump": ["A", "Mouse Left", "Pad South"],
    });
    assert_eq!(serde_json::to_value(&actions).unwrap(), expected);
}

#[test]
fn saved_bindings_are_restored_and_a_newer_action_keeps_its_defaults() {
    let mut actions = defaults();
    actions.restore(&serde_json::from_str(r#"{"Jump": ["page up"], "Left": []}"#).unwrap());
    assert_eq!([Jump, Left, Up].map(|it| actions.bindings(it)), [&[Key::PageUp.into()][..], &[], &[Key::W.into()]]);
}

#[test]
fn buttons_are_text_both_ways_and_a_slip_gets_a_suggestion() {
    let buttons: [Button; 6] = [
        Key::Digit7.into(),
        Key::F11.into(),
        Key::Numpad0.into(),
        Key::ShiftLeft.into(),
        MouseButton::Back.into(),
        PadButton::LeftBumper.into(),
    ];
    assert_eq!(
        buttons.map(|it| it.to_string()),
        ["7", "F11", "Numpad 0", "Shift Left", "Mouse Back", "Pad Left Bumper"]
    );
    assert_eq!(
        ["7", "f11", "NUMPAD_0", "ShiftLeft", "mouse-back", "padleftbumper"].map(|it| it.parse::<Button>().unwrap()),
        buttons
    );
    assert_eq!(
        ("Digit7".parse::<Key>().unwrap(), "south".parse::<PadButton>().unwrap()),
        (Key::Digit7, PadButton::South)
    );
    assert!("Spcae".parse::<Binding>().unwrap_err().to_string().contains("did you mean \"Space\"?"));
    assert!("Pad South".parse::<Key>().is_err() && "".parse::<Binding>().is_err());
}

#[test]
fn a_rebind_returns_the_actions_that_it_took_the_button_from() {
    let mut actions = defaults().with(Up, Key::D);
    assert_eq!(actions.rebind(Jump, Key::Q), []);
    assert_eq!(actions.rebind(Jump, Key::A), [Left]);
    assert_eq!(actions.rebind(Jump, Key::A), []);
    assert_eq!(actions.rebind(Down, Key::D), [Right, Up]);
}

#[test]
fn saved_controls_that_name_an_action_which_is_gone_still_give_the_others() {
    let saved = r#"{"Left": ["Q"], "Crouch": ["C", "Pad East"], "Jump": ["K"]}"#;
    let mut actions = defaults();
    actions.restore(&serde_json::from_str(saved).unwrap());
    let first = [Left, Jump].map(|action| actions.bindings(action)[0]);
    assert_eq!(first, [Key::Q, Key::K].map(Binding::from));
    assert_eq!(actions.bindings(Right), defaults().bindings(Right));
}
