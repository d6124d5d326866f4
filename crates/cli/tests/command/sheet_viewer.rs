//! `truetick view` in a real window.

use test_support::desktop::{Desktop, Game, wait_for};
use test_support::sheets as build;

use crate::sheets_common::*;

const SHEET_STAGE: (u32, u32) = (370, 286);

fn view<'a>(desktop: &'a Desktop, folder: &Folder, name: &str) -> Game<'a> {
    desktop.launch(env!("CARGO_BIN_EXE_truetick").as_ref(), &["view", folder.path(name).to_str().unwrap()], &[])
}

fn expect(viewer: &Game<'_>, (x, y): (u32, u32), color: Pixel) {
    wait_for(&format!("{color:?} at ({x}, {y})"), || viewer.screenshot().filter(|shown| shown.pixel(x, y) == color));
}

/// Sixty clips of one frame each, with names of two lines. They are red, but the last three are green, blue and white.
fn many_clips() -> Folder {
    let region = |index: usize| {
        let place = [(57, "1,0"), (58, "2,0"), (59, "0,1")].into_iter().find(|&(at, _)| at == index);
        format!(
            "knight_with_a_shield_{index}_turns_around\nindex:0\nbounds:{},1,1\n",
            place.map_or("0,0", |(_, it)| it)
        )
    };
    let folder = Folder::new();
    folder.write("knight.atlas", format!("sheet.png\nsize:3,2\n{}", (0..60).map(region).collect::<String>()));
    folder
}

#[test]
#[ignore = "needs a display"]
fn the_contact_sheet_scrolls_and_a_click_opens_a_frame() {
    let (desktop, folder) = (Desktop::start(), many_clips());
    let viewer = view(&desktop, &folder, "knight.atlas");
    let (first_cell, last_cell) = ((64, 104), (664, 420));
    viewer.key("Tab");
    expect(&viewer, first_cell, RED);
    (0..3).for_each(|_| viewer.key("Next"));
    expect(&viewer, last_cell, WHITE);
    desktop.xdotool(&["mousemove", "--window", &viewer.window, "544", "420", "click", "1"]);
    expect(&viewer, SHEET_STAGE, BLUE);
}

#[test]
#[ignore = "needs a display"]
fn the_wheel_scrolls_a_long_list_of_clips_to_its_end() {
    let (desktop, folder) = (Desktop::start(), many_clips());
    let viewer = view(&desktop, &folder, "knight.atlas");
    expect(&viewer, SHEET_STAGE, RED);
    // The last page has 15 names of two lines, and then "all frames". This is on the 15th.
    desktop.xdotool(&[
        "mousemove",
        "--window",
        &viewer.window,
        "850",
        "560",
        "click",
        "--repeat",
        "30",
        "--delay",
        "20",
        "5",
    ]);
    desktop.xdotool(&["sleep", "0.5", "click", "1"]);
    expect(&viewer, SHEET_STAGE, WHITE);
    viewer.key("Up");
    expect(&viewer, SHEET_STAGE, BLUE);
}

#[test]
#[ignore = "needs a display"]
fn a_small_timeline_far_from_its_origin_opens_large_in_the_middle() {
    let (desktop, folder) = (Desktop::start(), Folder::new());
    folder.write("dot.png", build::png(16, &[GREEN; 256]));
    let key = r#"{"time": 0, "value": {"Texture": "dot.png", "Translate": [900, -500]}}"#;
    folder.write("dot.keys", format!(r#"{{"layers": [{{"type": "Sprite", "keyframes": [{key}]}}]}}"#));
    let viewer = view(&desktop, &folder, "dot.keys");
    // The stage's middle is at (510, 339), and it magnifies 16 times at most.
    expect(&viewer, (510 - 125, 339 - 125), GREEN);
    expect(&viewer, (510 + 125, 339 + 125), GREEN);
    desktop.xdotool(&["mousemove", "--window", &viewer.window, "510", "339", "mousedown", "1", "sleep", "0.5"]);
    desktop.xdotool(&["mousemove", "--window", &viewer.window, "810", "339"]);
    expect(&viewer, (810 + 125, 339), GREEN);
}
