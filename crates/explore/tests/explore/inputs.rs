//! It finds out by itself what to press.

use truetick_core::prelude::*;
use truetick_explore::FindingKind;

use crate::Explorer;
use crate::toy::{Walker, config, only, replayed, toy};

/// The explorer reaches `won`, and so does the replay of its route. It gives that route's presses.
macro_rules! wins {
    ($config:expr, |$ctx:ident| $has_won:expr) => {{
        toy!(Game { won: bool }, |game, $ctx| {
            game.won = $has_won;
        });
        let report = Explorer::<Game>::new($config).goal(|game| game.won).run(60_000).unwrap();
        let route = report.goal().expect(stringify!($has_won));
        assert!(replayed::<Game>($config, route).app().won);
        route.presses()
    }};
}

#[test]
fn it_works_whatever_logic_reads() {
    assert_eq!(wins!(config(), |ctx| ctx.input().held(Key::F9) && ctx.input().pressed(Key::Q)), 2);
    assert_eq!(wins!(config(), |ctx| ctx.input().pressed(PadButton::North)), 1);
    assert_eq!(wins!(config(), |ctx| ctx.input().pad(2).released(PadButton::East)), 1);
    assert_eq!(wins!(config(), |ctx| ctx.input().pad(1).right_stick().dot(vec2(-1.0, 1.0)) > 1.2), 2);
    assert_eq!(wins!(config(), |ctx| ctx.input().pad(0).axis(PadAxis::RightTrigger) > 0.9), 1);
    assert_eq!(wins!(config(), |ctx| ctx.input().pads().any(|pad| pad.pressed(PadButton::Start))), 1);
    assert_eq!(wins!(config(), |ctx| ctx.input().wheel().y < 0.0), 1);
    assert_eq!(wins!(config(), |ctx| ctx.input().any_pressed()), 1);
    assert_eq!(wins!(config(), |ctx| !ctx.input().text().is_ascii()), 1);
}

#[test]
fn it_clicks_a_small_button() {
    let presses = wins!(config(), |ctx| {
        let is_over = |cursor| Rect::new(vec2(250.0, 20.0), vec2(16.0, 16.0)).contains(cursor);
        ctx.input().pressed(MouseButton::Left) && ctx.input().cursor().is_some_and(is_over)
    });
    assert_eq!(presses, 1);
}

#[test]
fn it_works_actions_by_their_first_bindings() {
    let presses = wins!(config(), |ctx| {
        let mut actions =
            Actions::new().with(0, Tilt::LeftStickUp).with(0, Key::W).with(1, PadButton::West).with_pad(3);
        actions.update(ctx.tick(), ctx.input());
        actions.value(0) == 1.0 && actions.held(1)
    });
    assert_eq!(presses, 2);
}

#[test]
fn it_plays_all_the_players_at_one_machine() {
    let config = || config().players(3).player_keys(1, &[(Key::Up, Key::W)]);
    let presses = wins!(config(), |ctx| {
        ctx.player(0).held(Key::W) && ctx.player(1).held(Key::W) && ctx.player(2).held(PadButton::South)
    });
    assert_eq!(presses, 3);
}

#[test]
fn it_goes_on_from_a_recording_with_the_saves_that_that_holds() {
    toy!(Vault { at: Walker, typed: String, is_open: bool }, |game, ctx| {
        game.typed += ctx.input().text();
        game.is_open |= Some(&game.typed) == ctx.saved::<String>("word")?.as_ref();
        if game.is_open {
            game.at.walk(ctx, 9);
        }
        assert!(game.at.x < 5);
    });
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("start.replay");
    std::fs::write(folder.path().join("word.json"), "\"mellon\"").unwrap();
    let mut game = Headless::<Vault>::new(config().save_dir(folder.path()).record(&file)).unwrap();
    game.type_text("mellon");
    game.press(Key::Right);
    game.step(100).unwrap();
    game.finish().unwrap();

    let report = Explorer::<Vault>::new(config().replay(&file)).cell(|game| game.at).run(20_000).unwrap();
    let route = only(&report, FindingKind::Panic).route();
    assert!((105..=110).contains(&route.ticks()) && route.presses() == 4, "{report}");
    assert_eq!(crate::toy::before_last_tick::<Vault>(config(), route).app().at.x, 4);
}
