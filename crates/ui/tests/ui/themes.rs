//! Themes, as files.

use test_support::{fuzzing, mutate};
use truetick_core::prelude::*;
use truetick_ui::Theme;

use crate::rig::{Player, open};

fn load(text: &str) -> Result<Theme, Error> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("theme.json"), text).unwrap();
    Assets::new(folder.path()).load("theme.json")
}

#[test]
fn all_lengths_follow_its_size() {
    let mut game = open((), |ui, ()| _ = ui.button("Go"));
    assert_eq!(game.rect("Go").size.y, 42.0);
    game.app_mut().ui.set_theme(load("\u{feff}{\"size\": 10}\r\n").unwrap());
    game.step(1).unwrap();
    assert_eq!(game.rect("Go").size.y, 21.0);
}

#[test]
fn a_mistake_is_named_with_its_file() {
    for (text, cause) in [
        (r#"{"size": 0}"#, "from 1 to 1000"),
        (r#"{"colours": {}}"#, "colours"),
        (r#"{"colors": {"text": "reddish"}}"#, "reddish"),
        (r#"{"panel": {"image": "gone.png", "border": 4}}"#, "gone.png"),
    ] {
        let error = load(text).unwrap_err().to_string();
        assert!(error.contains("theme.json") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_menu_follows_its_theme_when_that_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("theme.json");
    std::fs::write(&file, r#"{"size": 10}"#).unwrap();
    let assets = Assets::new(folder.path()).with_hot_reload();
    let mut game = open((), |ui, ()| _ = ui.button("Go"));
    game.app_mut().ui.set_theme(assets.load("theme.json").unwrap());
    std::fs::write(&file, r#"{"size": 30}"#).unwrap();
    test_support::desktop::wait_for("the reload", || (assets.reload() > 0).then_some(()));
    game.step(1).unwrap();
    assert_eq!(game.rect("Go").size.y, 63.0);
}

#[test]
fn a_damaged_theme_is_refused_or_lays_a_menu_out() {
    const THEME: &str = r##"{"size": 12, "rounding": 0.3, "colors": {"text": "#fff3dc"}}"##;
    let folder = tempfile::tempdir().unwrap();
    fuzzing::fuzz(600, 1024, |seed| {
        std::fs::write(folder.path().join("theme.json"), mutate::text(THEME.as_bytes(), &mut Rng::new(seed))).unwrap();
        let theme = Assets::new(folder.path()).load("theme.json").map_err(|error| error.to_string())?;
        let mut game = open((), |ui, ()| _ = ui.button("Go"));
        game.app_mut().ui.set_theme(theme);
        game.step(1).unwrap();
        assert!(game.rect("Go").size.is_finite());
        Ok(())
    });
}
