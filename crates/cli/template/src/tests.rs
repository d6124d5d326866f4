use super::*;

#[test]
fn the_first_star_is_caught_and_that_replays() -> AppResult {
    let folder = tempfile::tempdir()?;
    let recording = folder.path().join("first-star.replay");
    let mut game = Headless::<Game>::new(config().record(&recording))?;
    game.tap(Key::Enter);
    game.step(120)?;
    assert_eq!(game.app().save.best, 1);
    game.finish()?;

    // A replay fails at the first tick that differs. One from `cargo run -- --record FILE` is a test in the same way.
    let mut replay = Headless::<Game>::new(config().replay(recording))?;
    Ok(replay.step(replay.replay_ticks_left())?)
}

#[test]
fn the_play_tester_scores_and_finds_no_fault() -> Result<(), Error> {
    let cell =
        |game: &Game| (game.is_playing, game.shows_options, game.scene.score, game.scene.cloud.get().x as u32 / 60);
    let report = Explorer::<Game>::new(config()).cell(cell).goal(|game| game.scene.score >= 3).run(50_000)?;
    assert!(report.findings().is_empty() && report.goal().is_some(), "{report}");
    Ok(())
}
