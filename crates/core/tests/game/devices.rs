//! What a game learns of the player's devices and window, and what it asks of them.

use std::cell::RefCell;

use test_support::{canvas, scene};
use truetick::prelude::*;

/// It rumbles at each press of South, and expands at each of E.
#[derive(Clone, Default)]
struct Seer {
    seen: Vec<(InputDevice, PadKind, Rect)>,
}

impl App for Seer {
    fn init(_: &mut Context) -> AppResult<Self> {
        Ok(Self::default())
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        let input = ctx.input();
        self.seen.push((input.last_device(), input.pad(1).kind(), ctx.visible()));
        if input.pressed(PadButton::South) {
            ctx.rumble(1, 2.0, f32::NAN, Time::from_secs(99));
        }
        if input.pressed(Key::E) {
            ctx.set_scaling(Scaling::Expand);
        }
        Ok(())
    }

    fn render(&self, _: &mut Frame, _: Alpha) {}

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }
}

#[test]
fn the_last_device_a_pads_kind_and_the_visible_area_replay_and_only_live_play_rumbles() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.replay");
    let mut game = Headless::<Seer>::new(canvas(100, 100).record(&path)).unwrap();
    let acts: [fn(&mut Headless<Seer>); 6] = [
        |game| game.resize_window(400, 200),
        |game| game.set_pad_kind(1, PadKind::PlayStation),
        |game| game.set_pad_button(1, PadButton::South, true),
        |game| game.press(Key::E),
        |game| game.set_pad_axis(1, PadAxis::LeftX, 0.3),
        |game| game.set_pad_axis(1, PadAxis::LeftX, 0.9),
    ];
    for act in acts {
        act(&mut game);
        game.step(1).unwrap();
    }
    let (keys, pad, sony) = (InputDevice::Keyboard, InputDevice::Pad(1), PadKind::PlayStation);
    let (own, wide) = (Rect::new(Vec2::ZERO, vec2(100.0, 100.0)), Rect::new(vec2(-50.0, 0.0), vec2(200.0, 100.0)));
    let expected = [
        (keys, PadKind::Generic, own),
        (keys, sony, own),
        (pad, sony, own),
        (keys, sony, own),
        (keys, sony, wide),
        (pad, sony, wide),
    ];
    assert_eq!(game.app().seen, expected);
    game.seek(5).unwrap();
    let rumbles = Vec::from_iter(game.take_rumbles().iter().map(|it| (it.pad, it.strong, it.weak, it.length)));
    assert_eq!(rumbles, [(1, 1.0, 0.0, Time::from_secs(10))]);
    game.finish().unwrap();

    let mut replay = Headless::<Seer>::new(canvas(100, 100).replay(&path)).unwrap();
    replay.step(5).unwrap();
    assert_eq!(replay.app().seen, expected[..5]);
    assert_eq!(replay.take_rumbles(), []);
}

#[test]
fn a_key_is_named_by_the_players_layout_and_a_digit_stays_a_digit() {
    let render = |names: &RefCell<Vec<String>>, frame: &mut Frame, _| {
        names.replace([Key::W, Key::Minus, Key::Digit2, Key::Space, Key::E].map(|key| frame.name_of(key)).into());
    };
    let mut game = scene(canvas(8, 8), RefCell::default(), |_, _| {}, render);
    for (key, letter) in [(Key::W, 'z'), (Key::Minus, 'ß'), (Key::Digit2, 'é'), (Key::Space, ' ')] {
        game.set_key_letter(key, letter);
    }
    game.draw(1.0).unwrap();
    assert_eq!(*game.app().state.borrow(), ["Z", "ß", "2", "Space", "E"]);
}

fn listener() -> Headless<test_support::Scene<Actions<u8>>> {
    let actions = Actions::new().with(0, Scroll::WheelUp).with(1, Scroll::WheelDown);
    scene(canvas(8, 8), actions, |actions, ctx| actions.update(ctx.tick(), ctx.input()), |_, _, _| {})
}

#[test]
fn the_wheel_presses_an_action_with_each_whole_notch() {
    let mut game = listener();
    let pressed = [1.0, 1.0, 0.0, -0.5, -0.25, -0.25].map(|turn| {
        game.turn_wheel(vec2(0.0, turn));
        game.step(1).unwrap();
        (0..2).find(|&action| game.app().state.pressed(action))
    });
    assert_eq!(pressed, [Some(0), Some(0), None, None, None, Some(1)]);
    assert_eq!(game.app().state.pressed_binding().unwrap().to_string(), "Wheel Down");
}

#[test]
fn a_stick_that_is_flicked_at_a_slant_is_bound_by_the_way_it_leans_most() {
    let mut game = listener();
    game.set_pad_axis(0, PadAxis::LeftX, 0.6);
    game.set_pad_axis(0, PadAxis::LeftY, -0.8);
    game.step(1).unwrap();
    assert_eq!(game.app().state.pressed_binding(), Some(Tilt::LeftStickUp.into()));
}
