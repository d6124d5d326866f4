use gif::DisposalMethod::{Background, Keep, Previous};
use gif::Repeat;

use crate::*;

fn plays(sheet: &Sheet) -> Option<u32> {
    sheet.whole_clip().style().unwrap().passes()
}

#[test]
fn a_gif_frame_is_kept_undone_or_wiped_and_a_tiny_delay_means_100_ms() {
    let frames =
        [(0, &[1, 1][..], Keep, 2), (1, &[2, 2], Previous, 0), (0, &[3], Background, 1), (0, &[0, 0], Keep, 7)];
    let sheet = load(build::gif(2, None, &frames));
    assert_eq!(all_pixels(&sheet), [[RED, RED], [RED, GREEN], [BLUE, RED], [CLEAR, RED]]);
    assert_eq!(millis(&sheet), [20.0, 100.0, 100.0, 70.0]);
}

#[test]
fn a_gif_counts_its_plays_after_the_first() {
    for (repeat, right) in [(None, Some(1)), (Some(Repeat::Finite(2)), Some(3)), (Some(Repeat::Infinite), None)] {
        assert_eq!(plays(&load(build::gif(1, repeat, &[(0, &[1], Keep, 2)]))), right);
    }
}

#[test]
fn an_apng_blends_and_disposes_its_frames_and_leaves_out_a_stand_in() {
    for has_stand_in in [false, true] {
        let sheet = load(build::apng(has_stand_in));
        let right = [[RED, GREEN], [RED, [0, 127, 128, 255]], [[0, 0, 255, 128], GREEN], [CLEAR, WHITE]];
        assert_eq!(all_pixels(&sheet), right);
        assert_eq!((sheet.whole_clip().length() * 6, plays(&sheet)), (Time::from_secs(1), Some(3)));
    }
}

#[test]
fn an_animated_webp_blends_its_frames_and_is_its_first_as_an_image() {
    let folder = Folder::new();
    let sheet = folder.sheet("a.webp", build::animated_webp(&[RED, [0, 0, 255, 128]])).unwrap();
    assert_eq!(folder.load::<Image>("a.webp").unwrap(), image(1, &[RED]));
    assert_eq!((all_pixels(&sheet), millis(&sheet)), (vec![vec![RED], vec![[127, 0, 128, 255]]], vec![40.0; 2]));
}
