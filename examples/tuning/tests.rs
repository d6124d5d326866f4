use super::*;

/// Points of the panel "Feel", on the row of `gravity`.
const HANDLE: Vec2 = vec2(85.0, 70.0);
const PAST_THE_END: Vec2 = vec2(400.0, 70.0);
const NUMBER: Vec2 = vec2(215.0, 70.0);

fn started(config: Config) -> Result<Headless<Festival>, Error> {
    let mut game = Headless::new(config)?;
    game.step(10)?;
    Ok(game)
}

/// Takes 30 ticks, and gives the gravity after each.
fn drag(game: &mut Headless<Festival>, from: Vec2, to: Vec2) -> Result<Vec<f32>, Error> {
    let step = |tick: u8| {
        game.move_cursor(from.lerp(to, (f32::from(tick.saturating_sub(2)) / 20.0).min(1.0)));
        match tick {
            1 => game.press(MouseButton::Left),
            25 => game.release(MouseButton::Left),
            _ => {}
        }
        game.step(1).map(|()| game.app().tuning.gravity)
    };
    (0..30).map(step).collect()
}

#[test]
fn dragging_a_slider_replays_tick_for_tick() -> AppResult {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("drag.replay");
    let mut live = started(config().record(&path))?;
    let gravities = drag(&mut live, HANDLE, PAST_THE_END)?;
    assert!(
        gravities.is_sorted() && gravities.iter().any(|gravity| (1000.0..1800.0).contains(gravity)),
        "{gravities:?}"
    );
    assert_eq!(live.app().tuning, Tuning { gravity: 2000.0, ..Tuning::default() });
    let checksum = live.app().checksum();
    live.finish()?;

    let mut replay = started(config().replay(&path))?;
    for gravity in gravities {
        replay.step(1)?;
        assert_eq!(replay.app().tuning.gravity, gravity);
    }
    assert_eq!((replay.replay_ticks_left(), replay.app().checksum()), (0, checksum));
    Ok(())
}

#[test]
fn a_number_can_be_typed_and_its_keys_do_not_reach_the_game() -> AppResult {
    let mut game = started(config())?;
    drag(&mut game, NUMBER, NUMBER)?;
    game.tap(Key::Backquote);
    game.type_text("1259\u{8}0");
    game.step(3)?;
    game.tap(Key::Enter);
    game.step(3)?;
    assert_eq!((game.app().tuning.gravity, game.app().shows_panels), (1250.0, true));
    Ok(())
}

#[test]
fn the_mouse_pushes_lanterns_unless_it_holds_a_panel() -> AppResult {
    let garlands_after = |from: Vec2, to: Vec2| {
        let mut game = started(config())?;
        drag(&mut game, from, to).map(|_| Checksum::new().with(&game.app().garlands))
    };
    let (sky, title, lanterns) = (vec2(640.0, 690.0), vec2(160.0, 35.0), vec2(640.0, 450.0));
    let untouched = garlands_after(sky, sky)?;
    assert_ne!(garlands_after(sky, lanterns)?, untouched);
    assert_eq!(garlands_after(title, lanterns)?, untouched);
    Ok(())
}

#[test]
#[ignore = "needs a GPU"]
fn the_slider_is_drawn_filled_as_far_as_it_was_dragged() -> AppResult {
    let mut game = started(config())?;
    game.step(30)?;
    let is_amber = |[red, _, blue, _]: [u8; 4]| red > 190 && blue < 70;
    let before = game.render(1.0)?;
    drag(&mut game, HANDLE, PAST_THE_END)?;
    let amber = |picture: &Image| [50, 150].map(|x| is_amber(picture.pixel(x, HANDLE.y as u32)));
    assert_eq!((amber(&before), amber(&game.render(1.0)?)), ([true, false], [true, true]));
    Ok(())
}
