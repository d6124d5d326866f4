use crate::*;

#[test]
fn tiles_skip_the_margin_and_the_spacing_and_leave_the_rest() {
    let numbered: Vec<Pixel> = (0..36).map(|index| [index, 0, 0, 255]).collect();
    let sheet = Sheet::tiles(&image(9, &numbered), 2, 1, 1, 1).unwrap();
    let corners: Vec<u8> = sheet.frames().iter().map(|frame| frame.pixel(0, 0)[0]).collect();
    assert_eq!(corners, [10, 13, 16, 28, 31, 34]);
    assert_eq!(Sheet::tiles(&image(9, &numbered), 4, 3, 0, u32::MAX).unwrap().frames().len(), 1);
}

#[test]
fn a_grid_that_does_not_fit_is_refused() {
    let image = image(3, &[RED; 3]);
    assert!(Sheet::grid(&image, 2, 1).is_err() && Sheet::grid(&image, 0, 1).is_err());
    assert!(Sheet::tiles(&image, 0, 1, 0, 0).is_err() && Sheet::tiles(&image, 1, 1, 1, 0).is_err());
}

#[test]
fn a_clip_added_to_a_grid_leaves_clones_of_the_grid_alone() {
    let grid = Sheet::grid(&image(3, &[RED, GREEN, BLUE]), 3, 1).unwrap();
    let sheet = grid.clone().with_clip("blink", [2, 0], Time::from_millis(30)).unwrap();
    assert_eq!(sheet.clip("blink").unwrap().sample(Time::from_millis(30)), sheet.frame("0").unwrap());
    assert_eq!((grid.clip_names().len(), grid.whole_clip().length()), (0, Time::from_millis(300)));
    assert!(grid.with_clip("far", 2.., Time::ZERO).unwrap_err().to_string().contains("the last frame is 2"));
}
