//! Several players at one machine, and beginning again.

use std::cell::Cell;

use truetick::prelude::*;

use test_support::{Scene, canvas, scene};

fn seated(config: Config) -> Headless<Scene<Vec<Input>>> {
    scene(
        config,
        Vec::new(),
        |seen, ctx| *seen = (0..4).map(|it| ctx.player(it)).chain([ctx.input()]).collect(),
        |_, _, _| {},
    )
}

fn who(game: &mut Headless<Scene<Vec<Input>>>, test: impl Fn(Input) -> bool) -> Vec<usize> {
    (0..4).filter(|&player| test(game.app().state[player])).collect()
}

#[test]
fn a_players_key_reaches_it_alone_as_the_other_key() {
    let game =
        &mut seated(canvas(8, 8).players(2).player_keys(1, &[(Key::Up, Key::W)]).player_keys(2, &[(Key::K, Key::W)]));
    game.tap(Key::Up);
    game.step(1).unwrap();
    assert_eq!(who(game, |it| it.pressed(Key::W) && it.held(Key::W)), [1]);
    assert!(who(game, |it| it.held(Key::Up)).is_empty() && game.app().state[4].pressed(Key::Up));
    // There is no player 2 to take K.
    [Key::W, Key::K].into_iter().for_each(|key| game.press(key));
    game.type_text("w");
    game.move_cursor(Vec2::ONE);
    game.step(1).unwrap();
    assert_eq!(who(game, |it| it.released(Key::W)), [1]);
    assert_eq!(who(game, |it| it.pressed(Key::W) || it.held(Key::K) || it.text() == "w" || it.cursor().is_some()), [0]);
    assert!(game.app().state[0].held(Key::K));
}

#[test]
fn two_keys_for_one_are_one_press() {
    let game = &mut seated(canvas(8, 8).players(2).player_keys(1, &[(Key::J, Key::A), (Key::K, Key::A)]));
    let edges = [(Key::J, true), (Key::K, true), (Key::J, false), (Key::K, false)].map(|(key, down)| {
        if down {
            game.press(key)
        } else {
            game.release(key)
        }
        game.step(1).unwrap();
        (game.app().state[1].pressed(Key::A), game.app().state[1].released(Key::A))
    });
    assert_eq!(edges, [(true, false), (false, false), (false, false), (false, true)]);
}

#[test]
fn each_player_has_its_own_pad_as_pad_0() {
    let game = &mut seated(canvas(8, 8).players(3));
    game.set_pad_button(2, PadButton::South, true);
    game.set_pad_axis(1, PadAxis::LeftX, 1.0);
    game.set_pad_button(3, PadButton::East, true);
    game.step(1).unwrap();
    assert_eq!(who(game, |it| it.pressed(PadButton::South) && it.pad(0).held(PadButton::South)), [2]);
    assert_eq!(who(game, |it| it.pad(0).left_stick() == Vec2::X), [1]);
    assert_eq!(who(game, |it| it.pad(0).just_connected() && it.pads().count() == 1), [1, 2]);
    assert!(who(game, |it| it.held(PadButton::East)).is_empty());
}

#[test]
fn a_count_or_a_player_out_of_range_is_refused() {
    for config in [canvas(8, 8).players(0), canvas(8, 8).players(5), canvas(8, 8).player_keys(4, &[(Key::A, Key::B)])] {
        assert!(Headless::with(config, |_| Ok(Scene::idle())).unwrap_err().to_string().contains("player"));
    }
}

thread_local!(static CLEANUPS: Cell<u32> = const { Cell::new(0) });

struct Leaver {
    runs: u32,
    error: Option<String>,
    is_held: bool,
}

impl App for Leaver {
    fn init(ctx: &mut Context) -> AppResult<Self> {
        let runs = ctx.saved("runs")?.unwrap_or(0) + 1;
        if runs == 1 {
            ctx.set_master_volume(0.5, Time::ZERO);
        }
        ctx.play(Play::new(&Sound::from_mono(1000, [0.5])?).looping(true));
        Ok(Self { runs, error: ctx.match_error().map(String::from), is_held: false })
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        self.is_held = ctx.input().held(Key::H);
        match ctx.input().text() {
            "l" => ctx.leave(),
            "5" => ctx.host("127.0.0.1:0", 5, &()),
            "g" => ctx.join("127.0.0.1:9", &"x".repeat(5000)),
            _ => {}
        }
        Ok(())
    }

    fn render(&self, _: &mut Frame, _: Alpha) {}

    fn cleanup(&mut self, ctx: &mut Context) {
        CLEANUPS.set(CLEANUPS.get() + 1);
        ctx.save("runs", &self.runs).unwrap();
    }
}

#[test]
fn leaving_cleans_up_and_begins_again_with_the_same_keys_and_volume() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Headless::<Leaver>::new(canvas(8, 8).save_dir(folder.path())).unwrap();
    game.press(Key::H);
    game.step(5).unwrap();
    game.type_text("l");
    game.step(1).unwrap();
    assert_eq!((game.ticks(), game.app().runs, CLEANUPS.get()), (0, 2, 1));
    game.step(30).unwrap();
    assert!(game.app().is_held && game.app().error.is_none());
    assert_eq!(game.sounds().len(), 1);
    assert!((game.mix(1000).unwrap().samples().next_back().unwrap()[0] - 0.25).abs() < 1e-3);
    drop(game);
    assert_eq!(CLEANUPS.get(), 2);
}

#[test]
fn a_match_that_cannot_be_asked_for_tells_the_next_run_why() {
    for (typed, cause) in [("5", "2 to 4 players"), ("g", "4,096")] {
        let mut game = Headless::<Leaver>::new(canvas(8, 8)).unwrap();
        game.type_text(typed);
        game.step(1).unwrap();
        assert!(game.app().error.as_ref().unwrap().replace("4096", "4,096").contains(cause), "{:?}", game.app().error);
    }
}

#[test]
fn a_recording_ends_where_its_game_left() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("run.replay");
    let mut game = Headless::<Leaver>::new(canvas(8, 8).record(&file)).unwrap();
    game.step(5).unwrap();
    game.type_text("l");
    game.step(20).unwrap();
    drop(game);
    let mut game = Headless::<Leaver>::new(canvas(8, 8).replay(&file)).unwrap();
    game.step(20).unwrap();
    assert_eq!((game.ticks(), game.has_quit()), (6, true));
}
