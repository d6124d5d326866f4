//! The built-in font is Hack: each letter is 1233/2048 of an em wide, and a capital is 1493/2048 high.

use truetick::Span;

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

/// Its A is a square of half an em that stands on the baseline, 0.8 em from the top. The next one starts 0.1 em later.
fn squares() -> Font {
    Font::from_bytes(include_bytes!("../../crates/text/tests/fonts/symbol.ttf")).unwrap()
}

/// Draws it in `squares` at size 40 on white, so that the squares start at (10, 22), (34, 22) and so on.
fn in_squares(text: Text<'static>, config: Config) -> Image {
    let font = squares();
    picture(config, move |frame| {
        frame.clear(Color::WHITE);
        frame.draw(text.clone().font(&font).size(40.0).at(vec2(10.0, 10.0)));
    })
}

fn reds(image: &Image, y: u32) -> Vec<u8> {
    (0..image.width()).map(|x| image.pixel(x, y)[0]).collect()
}

#[test]
#[ignore = "needs a GPU"]
fn a_symbol_fonts_a_is_its_own_square_and_a_weight_changes_the_glyph() {
    let variable = Font::from_bytes(include_bytes!("../../crates/text/tests/fonts/variable.ttf")).unwrap();
    let areas = [squares(), variable.clone(), variable.with_weight(700.0)]
        .map(|font| area(&picture(canvas(50, 50), move |frame| frame.draw(Text::new("A").font(&font).size(40.0)))));
    assert_eq!(areas.map(f32::round), [400.0, 80.0, 560.0]);
}

#[test]
#[ignore = "needs a GPU"]
fn a_translucent_outline_is_even_and_does_not_show_through_any_letter() {
    // Each rim reaches 2 pixels into the next square, and the row is longer than the tiles that rims are merged in.
    let text = Text::new("A".repeat(20)).color(Color::WHITE.faded(0.5)).outline(6.0, Color::BLACK.faded(0.5));
    let image = in_squares(text, canvas(500, 60));
    let is_rim = |x: u32| (4..492).contains(&x);
    let is_letter = |x: u32| (10..486).contains(&x) && (x - 10) % 24 < 20;
    let expected: Vec<_> = (0..500).map(|x| if is_rim(x) && !is_letter(x) { 127 } else { 255 }).collect();
    assert_eq!(reds(&image, 30), expected);
    assert!(reds(&image, 20)[10..486].iter().all(|&red| red == 127));
}

#[test]
#[ignore = "needs a GPU"]
fn an_outline_is_all_that_lies_within_its_width_of_the_letter() {
    let image = in_squares(Text::new("A").outline(8.0, Color::BLACK), canvas(50, 60));
    let expected = painted(50, 60, |x, y| {
        let distance = ((centre(x, y) - vec2(20.0, 32.0)).abs() - 10.0).max(Vec2::ZERO).length();
        let grey = if distance == 0.0 { 255 } else { ((distance - 7.5).clamp(0.0, 1.0) * 255.0) as u8 };
        [grey, grey, grey, 255]
    });
    assert_near(&image, &expected, 2);
}

#[test]
#[ignore = "needs a GPU"]
fn a_wide_outline_of_a_small_dot_is_one_disc_and_not_eight_copies() {
    let image = written(Text::new(".").size(24.0).at(vec2(20.0, 10.0)).outline(4.0, Color::WHITE));
    let [left, top, right, bottom] = lit(&image).unwrap();
    for y in top..bottom {
        let row = reds(&image, y);
        assert_eq!(row.chunk_by(|one, other| (*one > 0) == (*other > 0)).count(), 3, "row {y} has a gap");
    }
    assert_eq!(image.pixel((left + right) / 2, top + 2), WHITE);
}

#[test]
#[ignore = "needs a GPU"]
fn the_outline_of_pixel_art_has_corners() {
    let image =
        in_squares(Text::new("A").color(Color::BLACK).outline(5.0, Color::BLACK), canvas(50, 60).pixel_art(true));
    let is_inside = |x, y| (5..35).contains(&x) && (17..47).contains(&y);
    assert_near(&image, &painted(50, 60, |x, y| if is_inside(x, y) { BLACK } else { WHITE }), 0);
}

#[test]
#[ignore = "needs a GPU"]
fn a_shadow_lies_behind_the_letters_and_is_an_even_copy_of_their_outline() {
    let text = Text::new("AA").color(RED.into()).shadow(vec2(3.0, 15.0), Color::BLACK.faded(0.5));
    let plain = in_squares(text.clone(), canvas(70, 70));
    assert_eq!(bounds(&plain, |pixel| pixel[0] == 127), Some([13, 37, 57, 57]));
    assert_eq!(plain.pixel(20, 40), RED);
    let outlined = in_squares(text.outline(4.0, BLUE.into()), canvas(70, 70));
    assert_eq!(reds(&outlined, 50)[8..62], [&[255][..], &[127; 52], &[255]].concat());
}

#[test]
#[ignore = "needs a GPU"]
fn spans_have_their_colours_and_share_a_baseline_and_an_icon_is_not_tinted() {
    let text = Text::new("A").span(Span::new("A").size(20.0).color(BLUE.into())).span(Span::icon(solid(2, 4, GREEN)));
    let image = in_squares(text.color(RED.into()), canvas(80, 60));
    let found = [RED, BLUE, GREEN].map(|color| bounds(&image, |pixel| pixel == color).unwrap());
    assert_eq!(found, [[10, 22, 30, 42], [34, 32, 44, 42], [46, 8, 66, 48]]);
}

#[test]
#[ignore = "needs a GPU"]
fn the_opacity_of_a_text_fades_its_spans() {
    let text = Text::new("").span(Span::new("A").color(Color::BLACK)).color(Color::WHITE.faded(0.5));
    assert_eq!(in_squares(text, canvas(40, 50)).pixel(20, 30), [127, 127, 127, 255]);
}

#[test]
#[ignore = "needs a GPU"]
fn a_revealed_letter_stands_where_it_will_in_the_whole_text() {
    let text = Text::new("one three").size(20.0).wrap(90.0).align(Align::Center).at(vec2(100.0, 10.0));
    let (whole, end) = (written(text.clone()), text.letters()[5].rect());
    let is_revealed = |x, y| centre(x, y).y < end.position.y || centre(x, y).x < end.end().x;
    let expected = painted(200, 100, |x, y| if is_revealed(x, y) { whole.pixel(x, y) } else { BLACK });
    assert_near(&written(text.clone().reveal(6)), &expected, 0);
    assert!(expected != whole && lit(&written(text.reveal(0))).is_none());
}

#[test]
#[ignore = "needs a GPU"]
fn a_letter_can_be_moved_coloured_and_faded_with_its_outline() {
    let font = squares();
    let image = picture(canvas(100, 70), move |frame| {
        let text = Text::new("AAA").font(&font).size(40.0).at(vec2(10.0, 10.0)).outline(1.0, BLUE.into());
        frame.draw(text.map_letters(|letter| match letter.index() {
            0 => letter.faded(0.0),
            1 => letter.moved(vec2(0.0, 7.0)).colored(RED.into()),
            _ => letter.faded(0.5),
        }));
    });
    assert_eq!(bounds(&image, |pixel| pixel == RED), Some([34, 29, 54, 49]));
    assert_eq!(lit(&image), Some([33, 21, 79, 50]));
    assert_eq!([image.pixel(65, 30), image.pixel(78, 30)], [[128, 128, 128, 255], [0, 0, 128, 255]]);
}

#[test]
#[ignore = "needs a GPU"]
fn a_grid_font_shows_its_cells_and_its_outline_is_of_their_own_pixels() {
    let cells = painted(8, 4, |x, y| {
        if (x, y) == (1, 1) {
            RED
        } else if (x, y) == (6, 2) {
            GREEN
        } else {
            CLEAR
        }
    });
    let font = Font::grid(&cells.with_filter(Filter::Sharp), 2, 1, "ab").unwrap();
    let image = picture(canvas(40, 16), move |frame| {
        frame.draw(Text::new("b a").font(&font).size(12.0).outline(3.0, BLUE.into()));
    });
    let expected = painted(40, 16, |x, y| match (x / 3, y / 3) {
        (2, 2) => GREEN,
        (9, 1) => RED,
        (1..=3, 1..=3) | (8..=10, 0..=2) => BLUE,
        _ => BLACK,
    });
    assert_near(&image, &expected, 0);
}

#[test]
#[ignore = "needs a GPU"]
fn an_accent_of_its_own_and_invisible_characters_draw_as_the_plain_word() {
    let marked = "\u{feff}u\u{308}\u{200b}b\u{200d}\u{200e}e\u{fe0f}\u{2060}\u{ad}r";
    assert_near(&written(Text::new(marked).size(32.0)), &written(Text::new("über").size(32.0)), 0);
    assert_near(&written(Text::new("in\u{ad}side").wrap(45.0)), &written(Text::new("in-\nside")), 0);
}

/// The bytes that each of three frames uploads beside its quads.
fn uploads(config: Config, draw: impl Fn(&mut Frame) + 'static) -> [u64; 3] {
    let mut game = still(config.backend(Backend::Null), draw);
    [(); 3].map(|()| {
        game.step(1).unwrap();
        let stats = game.draw(1.0).unwrap();
        stats.uploaded_bytes.saturating_sub(stats.quads * 64)
    })
}

#[test]
fn glyphs_are_uploaded_only_in_the_first_frame_however_many_or_large_they_are() {
    let letters: String = ('!'..='~').chain('¡'..='ſ').chain('Α'..='ω').chain('Ѐ'..='џ').chain('─'..='▟').collect();
    assert!(letters.chars().count() > 600);
    let many = uploads(canvas(3840, 2160), move |frame| {
        let text = Text::new(&letters).size(32.0).wrap(960.0).outline(2.0, Color::BLACK);
        frame.transform(Affine2::from_scale(Vec2::splat(4.0)), |frame| frame.draw(text));
    });
    let sign = uploads(canvas(3840, 2160), |frame| {
        let text = Text::new("WELCOME TO\nthe big sky").pivot(Vec2::splat(0.5)).outline(0.2, Color::BLACK.faded(0.5));
        frame.layer(0, Some(Camera::new(Vec2::ZERO).with_zoom(60.0)), |frame| frame.draw(text));
    });
    for [first, later @ ..] in [many, sign] {
        assert!(first > 32 << 20 && later == [0, 0], "{first}, then {later:?}");
    }
}

#[test]
fn glyphs_that_are_no_longer_drawn_are_let_go() {
    let render = |size: &f32, frame: &mut Frame, _| frame.draw(Text::new("W").size(*size));
    let mut game = scene(null(64, 64), 700.0, |size, _| *size += 1.0, render);
    let frames = (0..80).map(|_| game.step(1).and_then(|()| game.draw(1.0)).unwrap());
    let (uploaded, held) = frames.fold((0, 0), |(sum, most), it| (sum + it.uploaded_bytes, it.gpu_bytes.max(most)));
    assert!(uploaded > 64 << 20 && held < 40 << 20, "{uploaded} and {held}");
}

#[test]
fn text_that_is_being_composed_reaches_frames_and_not_logic() {
    let update = |seen: &mut std::cell::Cell<String>, ctx: &mut Context| seen.set(ctx.input().text().into());
    let render = |seen: &std::cell::Cell<String>, frame: &mut Frame, _| {
        seen.set(format!("{}[{}]", seen.take(), frame.composing()))
    };
    let mut game = crate::support::scene(
        crate::support::canvas(8, 8).backend(Backend::Null),
        std::cell::Cell::default(),
        update,
        render,
    );
    game.compose_text("にほ");
    game.step(1).and(game.draw(1.0)).unwrap();
    assert_eq!(game.app().state.take(), "[にほ]");
}
