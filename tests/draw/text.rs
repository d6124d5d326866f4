//! The built-in font is Hack: each letter is 1233/2048 of an em wide, and a capital is 1493/2048 high.

use crate::*;

const ADVANCE: f32 = 1233.0 / 2048.0;

fn written(text: Text<'static>) -> Image {
    picture(canvas(200, 100), move |frame| frame.draw(&text))
}

/// Its width in letters and its height in lines.
fn extent(text: Text<'_>) -> (f32, f32) {
    let (size, line) = (text.size(10.0).measure(), Text::new("").size(10.0).measure().y);
    ((size.x / ADVANCE).round() / 10.0, (size.y / line).round())
}

#[test]
fn text_is_measured_by_its_widest_line() {
    assert_eq!(extent(Text::new("")), (0.0, 1.0));
    assert_eq!(extent(Text::new("Größe\r\nκόσμε и мир\n")), (11.0, 3.0));
    assert_eq!(extent(Text::new("a\nb\nc").line_spacing(2.0)), (1.0, 5.0));
}

#[test]
fn lines_break_at_spaces_after_hyphens_and_inside_a_word_that_is_too_long() {
    let wrapped = |text, letters: f32| extent(Text::new(text).wrap(letters * ADVANCE * 10.0));
    assert_eq!(wrapped("one two three four", 7.0), (7.0, 3.0));
    assert_eq!(wrapped("one     two", 4.0), (3.0, 2.0));
    assert_eq!(wrapped("well-known", 7.0), (5.0, 2.0));
    assert_eq!(wrapped("abcdefghij", 4.0), (4.0, 3.0));
    assert_eq!(wrapped("abc", -1.0), (1.0, 3.0));
}

#[test]
#[ignore = "needs a GPU"]
fn a_letter_has_its_size_and_its_colour() {
    let image = written(Text::new("H").size(64.0).at(vec2(20.0, 10.0)).color(RED.into()));
    let [_, top, _, bottom] = bounds(&image, |pixel| pixel[0] > 128).unwrap();
    assert_eq!(bottom - top, (64.0 * 1493.0 / 2048.0_f32).round() as u32);
    assert!(bounds(&image, |pixel| pixel == RED).is_some() && bounds(&image, |pixel| pixel[1] > 0).is_none());
}

#[test]
#[ignore = "needs a GPU"]
fn an_outline_reaches_its_width_past_the_letters_and_stays_behind_them() {
    let text = Text::new("H").size(64.0).at(vec2(20.0, 10.0));
    let (plain, rimmed) = (written(text.clone()), written(text.outline(3.0, RED.into())));
    let [left, top, right, bottom] = lit(&plain).unwrap();
    assert_eq!(lit(&rimmed), Some([left - 3, top - 3, right + 3, bottom + 3]));
    assert_eq!(bounds(&rimmed, |pixel| pixel == WHITE), bounds(&plain, |pixel| pixel == WHITE));
}

#[test]
#[ignore = "needs a GPU"]
fn alignment_and_the_pivot_move_text_by_its_measure() {
    let text = Text::new("HHHH").size(10.0 / ADVANCE).at(vec2(100.0, 50.0));
    let [left, top, ..] = lit(&written(text.clone())).unwrap();
    assert_eq!(lit(&written(text.clone().align(Align::Center))).unwrap()[..2], [left - 20, top]);
    assert_eq!(lit(&written(text.clone().align(Align::Right))).unwrap()[..2], [left - 40, top]);
    let [pivot_left, pivot_top, ..] = lit(&written(text.clone().align(Align::Center).pivot(Vec2::ONE))).unwrap();
    assert!(pivot_left == left - 40 && ((top - pivot_top) as f32 - text.measure().y).abs() <= 1.0);
}

#[test]
#[ignore = "needs a GPU"]
fn text_in_a_larger_window_is_drawn_anew_and_not_stretched() {
    let small = |frame: &mut Frame| frame.draw(Text::new("Sharp").size(12.0).at(vec2(2.05, 2.05)));
    let enlarged = still(canvas(50, 25).pixel_art(true), small).render_window(1.0, 200, 100).unwrap();
    assert!(area(&enlarged) > 500.0);
    assert_near(&enlarged, &written(Text::new("Sharp").size(48.0).at(vec2(8.0, 8.0))), 1);
}

#[test]
#[ignore = "needs a GPU"]
fn accented_greek_and_cyrillic_letters_have_glyphs_of_their_own() {
    let pictures =
        ["e", "é", "ő", "λ", "Ω", "ж", "Я", "\u{10ffff}"].map(|letter| written(Text::new(letter).size(32.0)));
    for (index, picture) in pictures.iter().enumerate() {
        assert!(!pictures[..index].contains(picture) && (index == 7 || area(picture) > 40.0));
    }
}
