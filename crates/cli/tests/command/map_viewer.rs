//! `truetick view` in a real window.

use test_support::desktop::{Desktop, wait_for};

use crate::maps_common::*;

const GROUND: Pixel = [0x20, 0x24, 0x2c, 255];
const OUTLINE: Pixel = [0x40, 0xe0, 0xff, 255];

#[test]
#[ignore = "needs a display"]
fn the_viewer_pans_zooms_reloads_and_shows_layers_and_collision() {
    let (desktop, folder) = (Desktop::start(), Folder::new());
    let file =
        |cells| tmx("", &(csv_layer("", cells) + "<objectgroup><object x='6' y='6'><point/></object></objectgroup>"));
    folder.write("level.tmx", file("1,2,3,4"));
    let path = folder.path("level.tmx");
    let mut viewer = desktop.launch(env!("CARGO_BIN_EXE_truetick").as_ref(), &["view", path.to_str().unwrap()], &[]);
    let expect = |x, y, color| {
        let shown = || viewer.screenshot().filter(|picture| picture.pixel(x, y) == color);
        wait_for(&format!("{color:?} at ({x}, {y})"), shown);
    };
    let move_to = |x, y| desktop.xdotool(&["mousemove", "--window", &viewer.window, x, y]);

    // A cell is 128 pixels wide, and the map's middle is at (610, 310).
    expect(546, 246, RED);
    expect(674, 374, WHITE);
    move_to("610", "310");
    desktop.xdotool(&["mousedown", "1"]);
    viewer.key("c");
    expect(674, 374, OUTLINE);
    move_to("738", "310");
    expect(674, 246, RED);
    desktop.xdotool(&["mouseup", "1"]);

    expect(620, 246, RED);
    viewer.key("minus");
    expect(620, 246, GROUND);
    viewer.key("f");
    expect(546, 246, RED);
    folder.write("level.tmx", file("3,2,3,4"));
    expect(546, 246, BLUE);
    viewer.key("space");
    expect(546, 246, GROUND);
    viewer.key("Escape");
    assert!(viewer.wait().success());
}
