//! Finding assets, on the disk and in the executable.

use std::process::Command;

use truetick::prelude::*;

use crate::studio::*;
use crate::support::canvas;

fn embedded() -> Embedded {
    embed_assets!("$CARGO_MANIFEST_DIR/tests/reload/assets")
}

/// Its folder on the disk does not exist.
fn shipped() -> Assets {
    Assets::new(Studio::new().path("gone")).with_embedded(embedded())
}

#[test]
fn an_embedded_sheet_finds_its_image_and_its_second_page() {
    let sheet: Sheet = shipped().load("sheets/pair.json").unwrap();
    assert_eq!(["left", "right"].map(|name| sheet.frame(name).unwrap().pixel(0, 0)), [RED, GREEN]);
}

#[test]
fn an_embedded_timeline_finds_files_by_path_by_library_and_by_pack() {
    let timeline: Timeline =
        shipped().with_library("library").with_pack("toys", "toys").load("scenes/top.keys").unwrap();
    assert_eq!(timeline.sample(Time::ZERO).number("Body", "Head"), Some(1.0 + 20.0 + 300.0));
}

#[test]
#[ignore = "needs a GPU"]
fn an_embedded_timeline_draws_its_embedded_texture() {
    let playback = Playback::new(shipped().load::<Timeline>("scenes/dot.keys").unwrap());
    let render = |playback: &Playback<Timeline>, frame: &mut Frame, alpha| frame.draw(playback.at(alpha));
    let mut game = crate::support::scene(canvas(8, 8), playback, |_, _| {}, render);
    assert_eq!(game.render(1.0).unwrap().pixel(4, 4), BLUE);
}

#[test]
fn a_game_runs_with_its_asset_folder_gone() {
    let config = canvas(8, 8).asset_dir(Studio::new().path("gone")).embed(embed_assets!());
    let update =
        |frames: &mut usize, ctx: &mut Context| *frames = ctx.load::<Sheet>("hero.aseprite").unwrap().frames().len();
    let mut game = crate::support::scene(config, 0, update, |_, _, _| {});
    game.step(1).unwrap();
    assert_eq!(game.app().state, Assets::new("assets").load::<Sheet>("hero.aseprite").unwrap().frames().len());
}

#[test]
fn the_disk_comes_first_only_with_hot_reload() {
    let studio = Studio::new();
    studio.save("art/pair.png", strip(4, &[BLUE]));
    let release = Assets::new(studio.path("")).with_embedded(embedded());
    let color = |assets: &Assets, name| assets.load::<Image>(name).unwrap().pixel(0, 0);
    assert_eq!(color(&release, "art/pair.png"), RED);
    for development in [release.with_hot_reload(), studio.assets.clone().with_embedded(embedded())] {
        assert_eq!([color(&development, "art/pair.png"), color(&development, "textures/dot.png")], [BLUE; 2]);
    }
}

#[test]
fn a_file_that_is_newer_than_the_build_fails_the_developers_own_run() {
    use truetick::host::embedding::Dir;
    // What the macro gave while that folder was still empty.
    static EMPTY: Dir<'static> = Dir::new("", &[]);
    let built_in = |package| Embedded::from_tree("$CARGO_MANIFEST_DIR/tests/reload/assets", Some(package), &EMPTY);
    let start = |package| Headless::with(canvas(8, 8).embed(built_in(package)), |_| Ok(crate::support::Scene::idle()));
    assert!(start(env!("CARGO_MANIFEST_DIR")).unwrap_err().to_string().contains("is not embedded"));
    assert!(start("/a/machine/that/is/not/the/players").is_ok());
}

#[test]
fn a_missing_file_lists_the_places_tried() {
    let error = shipped().load::<Image>("art/nothing.png").unwrap_err().to_string().replace('\\', "/");
    assert!(error.contains("<embedded>/assets/art/nothing.png") && error.contains("gone/art/nothing.png"), "{error}");
    for path in ["../../../art/pair.png", "art", "art/pair.png/more"] {
        assert!(shipped().load::<Image>(path).is_err(), "{path}");
    }
}

#[test]
fn a_file_is_decoded_once_however_it_is_spelled() {
    let on_disk = Assets::new("tests/reload/assets");
    for assets in [shipped(), on_disk.clone().with_hot_reload(), on_disk] {
        let pixels = |path| assets.load::<Image>(path).unwrap().rgba().as_ptr();
        for spelling in ["./art/pair.png", "sheets/../art//pair.png", "../assets/art/pair.png"] {
            assert_eq!(pixels(spelling), pixels("art/pair.png"));
        }
    }
}

#[test]
fn assets_are_found_from_any_working_folder() {
    let mut tests = Command::new(std::env::current_exe().unwrap());
    let elsewhere = tempfile::tempdir().unwrap();
    tests.args(["--exact", "shipping::a_file_is_decoded_once_however_it_is_spelled"]).current_dir(elsewhere.path());
    // Only a build inside its package can be traced back to it.
    if std::env::current_exe().unwrap().starts_with(env!("CARGO_MANIFEST_DIR")) {
        tests.env_remove("CARGO_MANIFEST_DIR");
    }
    let said = String::from_utf8(tests.output().unwrap().stdout).unwrap();
    assert!(said.contains("1 passed"), "{said}");
}
