//! Where lines break, and the order of their letters.

use crate::*;

#[test]
fn characters_with_no_width_take_none_in_any_font() {
    for font in [Font::default(), font(GPOS), Font::grid(&solid(8, 8, [255; 4]), 1, 1, "o").unwrap()] {
        for invisible in ['\u{200b}', '\u{200d}', '\u{200e}', '\u{2060}', '\u{fe0f}', '\u{feff}', '\u{ad}'] {
            assert_eq!(width(&format!("{invisible}o{invisible}o{invisible}"), &font), width("oo", &font));
            assert_eq!(width(&invisible.to_string(), &font), 0.0);
        }
    }
}

#[test]
fn a_letter_and_its_accent_are_one_letter() {
    assert_eq!(Text::new("u\u{308}ber").measure(), Text::new("über").measure());
    assert_eq!(lines("u\u{308}u\u{308}", 1), ["u\u{308}", "u\u{308}"]);
}

#[test]
fn a_negative_number_stays_whole_and_a_hyphen_still_breaks() {
    assert_eq!(lines("damage is -15", 12), ["damage is", "-15"]);
    assert_eq!(lines("heat (-.5)", 8), ["heat", "(-.5)"]);
    assert_eq!(lines("攻撃力は-15", 6), ["攻撃力", "は-15"]);
    assert_eq!(lines("pages 10-15", 10), ["pages", "10-15"]);
    assert_eq!(lines("a well-known", 10), ["a well-", "known"]);
}

#[test]
fn japanese_breaks_between_letters_but_not_before_a_full_stop_or_after_an_opening_bracket() {
    assert_eq!(lines("今日は晴れ。明日は雨。", 5), ["今日は晴", "れ。明日は", "雨。"]);
    assert_eq!(lines("彼は「はい」と", 3), ["彼は", "「は", "い」と"]);
}

#[test]
fn characters_that_allow_or_forbid_a_break_do_so() {
    assert_eq!(lines("one\u{200b}three", 6), ["one\u{200b}", "three"]);
    assert_eq!(lines("a 10\u{a0}km", 6), ["a", "10\u{a0}km"]);
    assert_eq!(lines("an x-\u{2060}ray", 6), ["an", "x-\u{2060}ray"]);
    assert_eq!(lines("a\u{2028}b\u{2029}c", 9), ["a", "b", "c"]);
}

#[test]
fn a_soft_hyphen_shows_only_where_the_line_breaks_and_only_if_it_fits() {
    let word = "in\u{ad}cred\u{ad}ible";
    let extent = |columns| wrapped(word, columns).measure() / vec2(COLUMN, ROW);
    assert_eq!([extent(10), extent(9), extent(6)], [vec2(10.0, 1.0), vec2(7.0, 2.0), vec2(5.0, 3.0)]);
}

#[test]
fn a_tab_goes_to_the_next_stop_of_four_spaces() {
    let last_column = |text| wrapped(text, 99).letters().last().unwrap().rect().position.x / COLUMN;
    assert_eq!(["\tX", "a\tX", "abc\tX", "abcd\tX", "a\t\tX"].map(last_column), [4.0, 4.0, 4.0, 8.0, 8.0]);
}

#[test]
fn right_to_left_words_are_reversed_and_numbers_in_them_are_not() {
    assert_eq!(lines("ab אבג דה cd", 99), ["ab הד גבא cd"]);
    assert_eq!(lines("אבג 123 ab cd!", 99), ["!ab cd 123 גבא"]);
    assert_eq!(lines("ab!\nאב!", 99), ["ab!", "!בא"]);
}

#[test]
fn a_right_to_left_paragraph_breaks_in_reading_order_and_its_spaces_hang_on_the_left() {
    assert_eq!(lines("אבג דה וזח", 6), ["הד גבא", "חזו"]);
    let letters = wrapped("אבג דה וזח", 6).align(Align::Right).letters();
    let columns = letters.iter().map(|letter| letter.rect().position.x / COLUMN);
    assert_eq!(columns.collect::<Vec<_>>(), [-1.0, -2.0, -3.0, -4.0, -5.0, -6.0, -7.0, -1.0, -2.0, -3.0]);
}

#[test]
fn any_string_has_letters_that_cover_it_and_draws_with_any_number() {
    let characters: Vec<_> =
        "aV-1 \t\n\r\0אלالبिक्ำ日。\u{308}\u{ad}\u{200b}\u{200d}\u{202e}\u{2067}\u{2029}\u{85}\u{600}\u{fe0f}🇩😀"
            .chars()
            .collect();
    let numbers = [0.0, -3.0, 1.0, 9.0, 30.0, 1e-30, 1e30, f32::INFINITY, f32::NAN];
    let render = |text: &Text<'static>, frame: &mut Frame, _| frame.draw(text);
    let mut game = scene(canvas(64, 64), Text::new(""), |_, _| {}, render);
    let mut rng = Rng::new(5);
    for _ in 0..2000 {
        let [start, end]: [String; 2] =
            [(); 2].map(|()| (0..rng.range(0..9)).map(|_| rng.choose(&characters).unwrap()).collect());
        let [span_size, wrap, spacing, rotation, x] = [(); 5].map(|()| *rng.choose(&numbers).unwrap());
        let span = Span::new(end.clone()).size(span_size.min(40.0));
        let text = Text::new(start.clone()).span(span).wrap(wrap).line_spacing(spacing).rotation(rotation);
        let whole = start + &end;
        assert_eq!(text.letters().iter().map(|letter| &whole[letter.range()]).collect::<String>(), whole);
        assert!(whole.is_char_boundary(text.offset_at(vec2(x, wrap))));
        let faint = Color::BLACK.faded(0.5);
        game.app_mut().state = text.outline(x.min(3.0), faint).shadow(vec2(x, 1.0), faint).pivot(vec2(0.0, spacing));
        game.draw(1.0).unwrap();
    }
}

#[test]
fn european_text_breaks_by_unicodes_rules_too() {
    assert_eq!(lines("he said “to—” and", 12), ["he said", "“to—” and"]);
    assert_eq!(lines("one and/or two", 8), ["one and/", "or two"]);
    assert_eq!(lines("eh bien quoi ?", 13), ["eh bien", "quoi ?"]);
}
