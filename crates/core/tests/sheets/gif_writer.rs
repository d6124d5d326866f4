use truetick::GifWriter;

use crate::*;

fn written(width: u32, frames: &[Vec<Pixel>], duration: Time) -> Vec<u8> {
    let folder = Folder::new();
    let mut gif = GifWriter::new(folder.path("out.gif")).unwrap();
    frames.iter().for_each(|frame| gif.push(&image(width, frame), duration).unwrap());
    gif.finish().unwrap();
    std::fs::read(folder.path("out.gif")).unwrap()
}

/// Each frame's left edge, width and delay.
fn stored(file: &[u8]) -> Vec<(u16, u16, u16)> {
    let frames = gif::Decoder::new(file).unwrap().into_iter().map(Result::unwrap);
    frames.map(|frame| (frame.left, frame.width, frame.delay)).collect()
}

#[test]
fn a_second_lasts_a_second_at_any_rate_with_no_delay_under_two() {
    for rate in [7, 24, 30, 60, 144] {
        let frames = stored(&written(1, &vec![vec![RED]; rate], Time::from_secs(1) / rate as i64));
        let total: u16 = frames.iter().map(|frame| frame.2).sum();
        assert!((100..=102).contains(&total) && frames.iter().all(|frame| frame.2 >= 2), "{rate}: {frames:?}");
        assert!(rate > 50 || (total, frames.len()) == (100, rate));
    }
    assert_eq!(millis(&load(written(1, &[vec![RED]], Time::from_secs(700)))).iter().sum::<f64>(), 700_000.0);
}

#[test]
fn frames_come_back_exactly_also_where_pixels_turn_clear() {
    let frames = [[RED, CLEAR, BLUE], [RED, GREEN, BLUE], [CLEAR, GREEN, BLUE], [CLEAR; 3], [WHITE; 3]].map(Vec::from);
    assert_eq!(all_pixels(&load(written(3, &frames, Time::from_millis(50)))), frames);
    let full: Vec<Pixel> = (0..=255).map(|value| [value, 1, 2, 255]).collect();
    let frames = [[&full[..1], &[full[0]; 256]].concat(), [&full[255..], &full[..]].concat()];
    assert_eq!(all_pixels(&load(written(257, &frames, Time::from_millis(50)))), frames);
}

#[test]
fn only_what_changes_is_stored() {
    let frames = [vec![RED; 4], vec![RED, RED, BLUE, RED]];
    assert_eq!(stored(&written(4, &frames, Time::from_millis(50))), [(0, 4, 5), (2, 1, 5)]);
}

#[test]
fn too_many_colours_come_back_close() {
    let frame: Vec<Pixel> = (0..=u16::MAX).map(|index| [index as u8, (index >> 8) as u8, 77, 255]).collect();
    let back = pixels(&load(written(256, std::slice::from_ref(&frame), Time::from_millis(50))), 0);
    // 255 colours cover this square in cells of 16×16, and one of 16×32.
    assert!(frame.concat().iter().zip(back.concat()).all(|(right, found)| right.abs_diff(found) <= 16));
}

#[test]
fn a_gif_that_is_not_finished_leaves_the_old_file_and_nothing_else() {
    let folder = Folder::new();
    folder.write("out.gif", "old");
    let mut gif = GifWriter::new(folder.path("out.gif")).unwrap();
    gif.push(&image(1, &[RED]), Time::ZERO).unwrap();
    assert!(gif.push(&image(2, &[RED; 2]), Time::ZERO).is_err() && gif.push(&image(1, &[RED]), Time::MAX).is_err());
    drop(gif);
    assert!(GifWriter::new(folder.path("out.gif")).unwrap().finish().is_err());
    assert_eq!(std::fs::read(folder.path("out.gif")).unwrap(), b"old");
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 2);
}
