//! The screenshot assertion.

use truetick::Screenshot;

use crate::*;
use test_support::{painted, solid};

const GREY: [u8; 4] = [80, 80, 80, 255];

/// Grey, but 3 off in its first row and 9 off at (2, 1).
fn off() -> Image {
    painted(4, 2, |x, y| [80, if y == 0 { 83 } else { 80 }, if (x, y) == (2, 1) { 71 } else { 80 }, 255])
}

#[test]
fn a_picture_passes_within_the_tolerance_and_past_it_leaves_the_difference() {
    let folder = Folder::new();
    solid(4, 2, GREY).save(folder.path("title.png")).unwrap();
    let expected = || Screenshot::new(folder.path("title.png"));
    assert_refused(expected().tolerance(2).check(&off()), "title.png: 5 pixels are off by more than 2, and by up to 9");
    assert_refused(expected().tolerance(3).check(&off()), "(2, 1) is [80, 80, 71, 255], not [80, 80, 80, 255]");
    let load = |name| folder.assets().load::<Image>(name).unwrap();
    assert_eq!(load("title.actual.png"), off());
    assert_eq!(
        load("title.diff.png"),
        painted(4, 2, |x, y| if (x, y) == (2, 1) { [255, 0, 64, 255] } else { [190, 190, 190, 255] })
    );

    expected().tolerance(9).check(&off()).unwrap();
    expected().tolerance(3).stray_pixels(1).check(&off()).unwrap();
    assert_eq!(folder.list(""), ["title.png"]);
    assert_refused(expected().tolerance(255).check(&solid(2, 4, GREY)), "the picture is 2×4, not 4×2");
}

#[test]
fn a_missing_file_is_a_failure_and_is_not_made() {
    let folder = Folder::new();
    assert_refused(Screenshot::new(folder.path("new/title.png")).check(&off()), "there is no such file");
    assert_eq!(folder.list("new"), ["title.actual.png"]);
}

#[cfg(unix)]
#[test]
fn when_asked_by_the_environment_it_takes_the_new_picture() {
    caps::under("export TRUETICK_UPDATE_SCREENSHOTS=1", || {
        let folder = Folder::new();
        for picture in [solid(1, 1, GREY), off()] {
            Screenshot::new(folder.path("title.png")).check(&picture).unwrap();
            assert_eq!(folder.assets().load::<Image>("title.png").unwrap(), picture);
        }
    });
}
