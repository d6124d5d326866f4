//! The ways in which a file can change.

use std::fs;
use std::io::Write;

use truetick::prelude::*;

use crate::studio::*;
use crate::support::{canvas, scene};

fn red_dot() -> Studio {
    let studio = Studio::new();
    assert_eq!(studio.save("art/dot.png", strip(4, &[RED])).color("art/dot.png"), RED);
    studio
}

#[test]
fn a_file_saved_by_rename_is_reloaded_each_time() {
    let studio = red_dot();
    let first: Image = studio.load("art/dot.png");
    for color in [GREEN, BLUE, WHITE] {
        studio.change("art/dot.png", strip(4, &[color]));
        assert_eq!(studio.color("art/dot.png"), color);
    }
    assert_eq!(first.pixel(0, 0), RED, "the old version is immutable");
}

#[test]
fn a_file_written_in_place_is_reloaded_even_with_its_old_length_and_time() {
    let studio = Studio::new();
    studio.save("a.keys", pose(1));
    let head = || studio.load::<Timeline>("a.keys").sample(Time::ZERO).number("Body", "Head");
    assert_eq!(head(), Some(1.0));
    let time = fs::metadata(studio.path("a.keys")).unwrap().modified().unwrap();
    let mut file = fs::File::create(studio.path("a.keys")).unwrap();
    file.write_all(pose(2).as_bytes()).unwrap();
    file.set_modified(time).unwrap();
    studio.reload_until(|| head() == Some(2.0));
}

#[test]
fn a_half_written_file_keeps_the_old_asset_until_it_is_whole() {
    let (studio, bytes) = (red_dot(), strip(4, &[GREEN]));
    let (start, rest) = bytes.split_at(bytes.len() / 2);
    let mut file = fs::File::create(studio.path("art/dot.png")).unwrap();
    file.write_all(start).unwrap();
    studio.wait_for_error("dot.png");
    assert_eq!(studio.color("art/dot.png"), RED);
    file.write_all(rest).unwrap();
    studio.reload_until(|| studio.color("art/dot.png") == GREEN);
    assert!(studio.assets.reload_errors().is_empty());
}

#[test]
fn a_deleted_file_or_folder_keeps_the_old_asset_until_it_is_back() {
    let studio = red_dot();
    fs::remove_file(studio.path("art/dot.png")).unwrap();
    studio.wait_for_error("dot.png");
    assert_eq!(studio.color("art/dot.png"), RED);
    studio.change("art/dot.png", strip(4, &[GREEN]));
    fs::remove_dir_all(studio.path("art")).unwrap();
    studio.wait_for_error("dot.png");
    for color in [BLUE, WHITE] {
        studio.change("art/dot.png", strip(4, &[color]));
        assert_eq!(studio.color("art/dot.png"), color);
    }
}

#[test]
fn a_folder_that_is_swapped_for_another_is_watched_in_its_turn() {
    let studio = red_dot();
    studio.save("export/dot.png", strip(4, &[GREEN]));
    fs::rename(studio.path("art"), studio.path("backup")).unwrap();
    fs::rename(studio.path("export"), studio.path("art")).unwrap();
    studio.reload_until(|| studio.color("art/dot.png") == GREEN);
    studio.change("art/dot.png", strip(4, &[BLUE]));
    assert_eq!(studio.color("art/dot.png"), BLUE);
}

#[test]
fn a_folder_further_up_can_be_swapped_too() {
    let studio = Studio::new();
    let dot = "art/hero/idle/dot.png";
    assert_eq!(studio.save(dot, strip(4, &[RED])).color(dot), RED);
    for (backup, swapped, saved) in [("old", GREEN, BLUE), ("older", WHITE, RED)] {
        studio.save("new/hero/idle/dot.png", strip(4, &[swapped]));
        fs::rename(studio.path("art"), studio.path(backup)).unwrap();
        fs::rename(studio.path("new"), studio.path("art")).unwrap();
        studio.reload_until(|| studio.color(dot) == swapped);
        studio.save(dot, strip(4, &[saved])).reload_until(|| studio.color(dot) == saved);
    }
}

#[cfg(unix)]
#[test]
fn a_link_to_a_folder_is_followed_when_it_is_pointed_elsewhere_and_back() {
    let studio = Studio::new();
    studio.save("summer/deep/dot.png", strip(4, &[RED])).save("winter/deep/dot.png", strip(4, &[GREEN]));
    let point = |link, target| {
        std::os::unix::fs::symlink(target, studio.path("draft")).unwrap();
        fs::rename(studio.path("draft"), studio.path(link)).unwrap();
    };
    point("season", "summer");
    point("art", "season");
    let held = Clip::new(&[studio.load::<Image>("art/deep/dot.png").into()], Time::ZERO).unwrap();
    let shows = |color| held.newer().is_some_and(|clip| clip.frames()[0].pixel(0, 0) == color);
    point("season", "winter");
    studio.reload_until(|| shows(GREEN));
    studio.save("winter/deep/dot.png", strip(4, &[BLUE])).reload_until(|| shows(BLUE));
    point("art", "summer");
    studio.reload_until(|| shows(RED));
    assert_eq!([studio.color("art/deep/dot.png"), studio.color("winter/deep/dot.png")], [RED, BLUE]);
}

#[cfg(unix)]
#[test]
fn a_link_is_reloaded_when_its_target_is_saved_and_when_it_is_replaced() {
    let studio = red_dot();
    std::os::unix::fs::symlink("art/dot.png", studio.path("link.png")).unwrap();
    let assets = Assets::new(studio.path("")).with_hot_reload();
    let shows = |color| {
        assets.reload();
        assets.load::<Image>("link.png").unwrap().pixel(0, 0) == color
    };
    assert!(shows(RED));
    studio.save("art/dot.png", strip(4, &[GREEN])).reload_until(|| shows(GREEN));
    studio.save("link.png", strip(4, &[BLUE])).reload_until(|| shows(BLUE));
}

#[test]
fn only_the_assets_of_the_saved_file_are_replaced() {
    let studio = Studio::new();
    let other: Timeline =
        studio.save("art/dot.png", strip(4, &[RED])).save("art/other.keys", pose(1)).load("art/other.keys");
    assert_eq!(studio.color("art/dot.png"), RED);
    studio.change("art/dot.png", strip(4, &[GREEN]));
    assert!(other.newer().is_none());
}

#[test]
fn a_headless_game_never_reloads() {
    let studio = red_dot();
    let config = canvas(8, 8).asset_dir(studio.path("")).hot_reload(true);
    let update = |color: &mut [u8; 4], ctx: &mut Context| {
        ctx.assets().reload();
        *color = ctx.load::<Image>("art/dot.png").unwrap().pixel(0, 0);
    };
    let mut game = scene(config, WHITE, update, |_, _, _| {});
    game.step(1).unwrap();
    // The second wait outlasts any watcher's reaction to the first save.
    studio.change("art/dot.png", strip(4, &[GREEN]));
    game.step(1).unwrap();
    studio.save("b.keys", pose(1)).load::<Timeline>("b.keys");
    studio.change("b.keys", pose(2));
    game.step(1).unwrap();
    assert_eq!(game.app().state, RED);
}
