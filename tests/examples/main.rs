//! Runs the built examples without a window, and looks at the pictures that they save.

mod cutscene;
mod explore;
mod films;
mod puppet;
mod rhythm;
mod sumo;
#[path = "../support/mod.rs"]
mod support;

use std::process::{Command, Output};

use truetick::prelude::*;

const GOLD: [u8; 4] = [0xff, 0xd4, 0x5e, 255];

/// Runs from an empty folder, so that an example has to find its own assets.
fn launch(name: &str, args: &str) -> (Output, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(support::example(name));
    command.arg("--headless").args(args.split(' ')).env("RUST_LOG", "bouncing=info").current_dir(&folder);
    (command.output().unwrap(), folder)
}

fn screenshot(name: &str, args: &str) -> Image {
    let (output, folder) = launch(name, &format!("{args} --screenshot shot.png"));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Assets::new(folder.path()).load("shot.png").unwrap()
}

fn points(image: &Image) -> impl Iterator<Item = (u32, u32)> {
    (0..image.height()).flat_map(|y| (0..image.width()).map(move |x| (x, y)))
}

fn alike(a: [u8; 4], b: [u8; 4]) -> bool {
    a.into_iter().zip(b).all(|(a, b)| a.abs_diff(b) <= 3)
}

/// How many pixels differ, leaving out the HUD at the top.
fn differences(a: &Image, b: &Image) -> usize {
    points(a).filter(|&(x, y)| y > 64 && !alike(a.pixel(x, y), b.pixel(x, y))).count()
}

#[test]
#[ignore = "needs a GPU"]
fn minimal_draws_a_ball_of_radius_24_in_the_middle() {
    let shot = screenshot("minimal", "--ticks 5");
    for (x, y) in points(&shot) {
        let distance = vec2(x as f32 + 0.5, y as f32 + 0.5).distance(vec2(320.0, 180.0));
        assert!((distance - 24.0).abs() < 1.0 || (shot.pixel(x, y) == GOLD) == (distance < 24.0), "at {x}, {y}");
    }
}

#[test]
#[ignore = "needs a GPU"]
fn bouncing_without_sprites_shows_its_ground() {
    let ground: Image = Assets::new("assets").load("dusk.jpg").unwrap();
    assert_eq!(differences(&screenshot("bouncing", "--ticks 1 --sprites 0"), &ground), 0);
}

#[test]
#[ignore = "needs a GPU"]
fn bouncing_shows_the_same_picture_after_two_seconds_at_any_tick_rate() {
    let usual = screenshot("bouncing", "--ticks 120");
    assert_eq!(differences(&usual, &screenshot("bouncing", "--ticks 20 --tick-rate 10")), 0);
    assert_eq!(differences(&usual, &screenshot("bouncing", "--ticks 288 --tick-rate 144")), 0);
    assert!(differences(&usual, &screenshot("bouncing", "--ticks 121")) > 10_000);
}

#[test]
fn bouncing_logs_its_cleanup() {
    let (output, _) = launch("bouncing", "--ticks 30 --tick-rate 10 --sprites 9");
    let log = String::from_utf8_lossy(&output.stderr);
    assert!(log.contains("cleanup: 9 sprites bounced for 3.0 s"), "{log}");
}

#[test]
#[ignore = "needs a GPU"]
fn easings_puts_each_ball_at_its_curves_height_half_way_through() {
    // 1.3 s: the rest of 0.3 s, and half of the 2 s that a move takes.
    let shot = screenshot("easings", "--ticks 78");
    // The first column holds InQuad, OutQuad, InOutQuad, OutInQuad and Linear.
    for (row, value) in [0.25, 0.75, 0.5, 0.5, 0.5].into_iter().enumerate() {
        let top = 39 + 140 * row as u32;
        let ball: Vec<_> = (top..top + 62).filter(|&y| shot.pixel(125, y) == GOLD).collect();
        let middle = (ball[0] + ball[ball.len() - 1] + 1) as f32 / 2.0 - top as f32;
        assert!((middle - 62.0 * (1.0 - value)).abs() <= 1.0, "row {row}: {middle}");
    }
}

#[test]
#[ignore = "needs a GPU"]
fn character_stands_on_the_ground_in_the_frame_that_its_file_times() {
    let hero: Sheet = Assets::new("assets").load("hero.aseprite").unwrap();
    // The first frames last 220, 160 and 160 ms, so the third shows at 0.5 s. The feet are at (25, 46).
    let (shot, frame) = (screenshot("character", "--ticks 30"), hero.frames()[2].to_image().unwrap());
    let solid: Vec<_> = points(&frame).filter(|&(x, y)| frame.pixel(x, y)[3] == 255).collect();
    assert!(solid.len() > 500);
    for (x, y) in solid {
        assert!(alike(shot.pixel(160 - 25 + x, 149 - 46 + y), frame.pixel(x, y)), "at {x}, {y}");
    }
}

#[test]
#[ignore = "needs a GPU"]
fn each_effect_gives_another_picture_and_the_lake_mirrors_the_moon() {
    let shots = ["plain", "bloom", "crt", "blur", "mosaic"]
        .map(|it| screenshot("effects", &format!("--ticks 30 --effect {it}")));
    assert!(shots[1..].iter().all(|shot| differences(&shots[0], shot) > 5000));
    // The moon is 124 pixels above the shore, which is at 160. The lake shows the sky at half its height.
    let brightest = |left: u32| (left..left + 40).map(|x| shots[0].pixel(x, 160 + 124 / 2)[1]).max().unwrap();
    assert!(brightest(300) > 110 && brightest(20) < 80, "{} and {}", brightest(300), brightest(20));
}

#[test]
#[ignore = "needs a GPU"]
fn lanterns_ground_is_warm_near_the_bearer_and_cold_and_dark_far_away() {
    let shot = screenshot("lantern", "--ticks 2 --practice 1");
    let ([near_red, _, near_blue, _], [far_red, _, far_blue, _]) = (shot.pixel(232, 124), shot.pixel(10, 200));
    assert!(near_red > 140 && near_red > near_blue + 50 && far_red < 45 && far_blue > far_red);
}

#[test]
#[ignore = "needs a GPU"]
fn bunnymarks_bunnies_spread_from_the_middle_to_both_walls() {
    let (empty, full) = (screenshot("bunnymark", "--ticks 1 --bunnies 0"), screenshot("bunnymark", "--ticks 120"));
    for left in [0, 620, 1240] {
        let mut strip = points(&full).filter(|&(x, y)| y > 64 && (left..left + 40).contains(&x));
        assert!(strip.any(|(x, y)| full.pixel(x, y) != empty.pixel(x, y)), "no bunny at {left}");
    }
}

#[test]
#[ignore = "needs a GPU"]
fn dialogue_writes_its_words_one_after_another_and_leaves_them_in_place() {
    const CREAM: [u8; 4] = [0xff, 0xf4, 0xdc, 255];
    let [early, late] = [40, 240].map(|ticks| screenshot("dialogue", &format!("--ticks {ticks}")));
    let ink = |shot: &Image| points(shot).filter(|&(x, y)| x < 930 && shot.pixel(x, y) == CREAM).collect::<Vec<_>>();
    let (early, late) = (ink(&early), ink(&late));
    assert!(early.len() > 100 && late.len() > 3 * early.len(), "{} and {}", early.len(), late.len());
    assert!(early.iter().all(|point| late.contains(point)));
}

#[test]
#[ignore = "needs a GPU"]
fn beads_draws_its_own_format_and_names_the_place_of_a_mistake() {
    let picture = screenshot("beads", "--ticks 1");
    let is_orange = |&(x, y): &(u32, u32)| matches!(picture.pixel(x, y), [180..=255, 90..150, 0..70, _]);
    assert!(points(&picture).filter(is_orange).count() > 30_000);

    let folder = tempfile::tempdir().unwrap();
    let pattern = folder.path().join("wrong.beads");
    std::fs::write(&pattern, "o = #ff0000\n\noo\n.x\n").unwrap();
    let (output, _) = launch("beads", &format!("--ticks 1 --pattern {}", pattern.display()));
    assert!(String::from_utf8_lossy(&output.stderr).contains("wrong.beads: line 4, column 2: 'x' has no colour"));
}

#[test]
#[ignore = "needs a GPU"]
fn the_examples_of_action_move_with_no_input_and_pass_the_check() {
    for name in ["lights", "sparks"].into_iter().chain(cfg!(feature = "physics").then_some("tumble")) {
        let [early, late] = [150, 400].map(|ticks| screenshot(name, &format!("--check --ticks {ticks}")));
        assert!(differences(&early, &late) > 10_000, "{name}");
    }
}

/// `scripts/check-platforms` replays it on the other platforms.
#[cfg(feature = "physics")]
#[test]
fn tumble_replays_with_every_checksum() {
    let (output, _) =
        launch("tumble", concat!("--replay ", env!("CARGO_MANIFEST_DIR"), "/tests/examples/tumble.replay"));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}
