//! Spans, icons, carets and the places of letters.

use crate::*;

fn cell(column: f32, row: f32, columns: f32) -> Rect {
    Rect::new(vec2(column * COLUMN, row * ROW), vec2(columns * COLUMN, ROW))
}

#[test]
fn each_letter_has_its_bytes_and_its_place() {
    let letters = wrapped("aé b\r\nc", 2).letters();
    let found: Vec<_> = letters.iter().map(|letter| (letter.index(), letter.range(), letter.rect())).collect();
    let expected = [
        (0, 0..1, cell(0.0, 0.0, 1.0)),
        (1, 1..3, cell(1.0, 0.0, 1.0)),
        (2, 3..4, cell(2.0, 0.0, 1.0)),
        (3, 4..5, cell(0.0, 1.0, 1.0)),
        (4, 5..7, cell(1.0, 1.0, 0.0)),
        (5, 7..8, cell(0.0, 2.0, 1.0)),
    ];
    assert_eq!(found, expected);
}

#[test]
fn places_follow_the_position_the_alignment_and_the_pivot() {
    let text = wrapped("abcd\nef", 9).align(Align::Center).pivot(Vec2::ONE).at(vec2(10.0 * COLUMN, 5.0 * ROW));
    assert_eq!(text.letters()[5].rect(), cell(7.0, 4.0, 1.0));
    assert_eq!(text.caret(5), cell(7.0, 4.0, 0.0));
    assert_eq!(text.offset_at(cell(8.0, 4.0, 0.0).center()), 6);
}

#[test]
fn a_caret_stands_before_its_letter_or_at_the_end() {
    let carets = [0, 1, 2, 3, 4, 99].map(|offset| wrapped("aé\n", 9).caret(offset));
    let expected = [(0.0, 0.0), (1.0, 0.0), (1.0, 0.0), (2.0, 0.0), (0.0, 1.0), (0.0, 1.0)];
    assert_eq!(carets, expected.map(|(column, row)| cell(column, row, 0.0)));
    assert_eq!(wrapped("", 9).caret(0), cell(0.0, 0.0, 0.0));
    assert_eq!([0, 2, 4].map(|offset| wrapped("אב", 9).caret(offset).position.x / COLUMN), [2.0, 1.0, 0.0]);
}

#[test]
fn a_click_finds_the_nearest_caret_in_the_nearest_line() {
    let click = |column: f32, row: f32| wrapped("ab\nlonger", 9).offset_at(vec2(column * COLUMN, row * ROW));
    assert_eq!([click(0.4, 0.5), click(0.6, 0.5), click(5.0, 0.9), click(-9.0, -9.0)], [0, 1, 2, 0]);
    assert_eq!([click(2.2, 1.1), click(99.0, 99.0)], [5, 9]);
}

#[test]
fn a_larger_span_widens_its_line_and_heightens_only_that_one() {
    let text = wrapped("a\nb", 9).span(Span::new("C").size(2.0 * EM)).span("\nd");
    assert_eq!(text.measure(), vec2(3.0 * COLUMN, 4.0 * ROW));
    assert_eq!(text.letters().last().unwrap().rect(), cell(0.0, 3.0, 1.0));
}

#[test]
fn a_span_has_its_own_font() {
    let arches = font(GPOS);
    let text = Text::new("A").span(Span::new("AV").font(&arches).size(1000.0)).size(EM);
    assert_eq!(text.measure().x.round(), COLUMN + 1200.0 - 80.0);
}

#[test]
fn an_icon_is_as_high_as_the_size_keeps_its_shape_and_wraps_with_its_comma() {
    let text = wrapped("ab ", 7).span(Span::icon(solid(4, 2, [255; 4])));
    assert_eq!(text.measure(), vec2(3.0 * COLUMN + 2.0 * EM, ROW));
    assert_eq!(text.span(",").measure(), vec2(2.0 * EM + COLUMN, 2.0 * ROW));
}

#[test]
fn optional_ligatures_are_off_until_they_are_asked_for_and_a_caret_can_stand_inside_one() {
    let ubuntu = font(epaint_default_fonts::UBUNTU_LIGHT);
    let text = Text::new("fi").font(&ubuntu).size(100.0);
    let quads = |ligatures| {
        let state = (ubuntu.clone(), ligatures);
        let render = |(font, ligatures): &(Font, bool), frame: &mut Frame, _| {
            frame.draw(Text::new("fi").font(font).ligatures(*ligatures));
        };
        scene(canvas(64, 64), state, |_, _| {}, render).draw(1.0).unwrap().quads
    };
    assert_eq!([quads(false), quads(true)], [2, 1]);
    let joined = text.ligatures(true);
    assert_eq!(joined.caret(1).position.x, joined.measure().x / 2.0);
}
