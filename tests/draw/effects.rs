//! The ready-made shaders.

use crate::*;

fn over_all(material: Material, draw: impl Fn(&mut Frame) + Clone) -> impl Fn(&mut Frame) + Clone {
    move |frame| frame.group(Group::new().material(&material), &draw)
}

fn square(frame: &mut Frame) {
    frame.draw(block(rect(12.0, 12.0, 8.0, 8.0), WHITE));
}

#[test]
#[ignore = "needs a GPU"]
fn with_no_parameter_set_each_changes_nothing() {
    for shader in [Shader::blur(), Shader::bloom(), Shader::palette_swap(), Shader::outline(), Shader::crt()] {
        let is_inside = |x, y| rect(12.0, 12.0, 8.0, 8.0).contains(centre(x, y));
        assert_draws(canvas(32, 32), over_all(Material::new(&shader), square), 1, |x, y| {
            if is_inside(x, y) { WHITE } else { BLACK }
        });
    }
}

#[test]
#[ignore = "needs a GPU"]
fn a_blur_keeps_the_light_spreads_it_by_canvas_pixels_and_has_no_dark_fringe() {
    let blur = Material::new(&Shader::blur()).set("radius", 6.0);
    let mut game = still(canvas(32, 32), over_all(blur.clone(), square));
    for scale in [1, 3] {
        let image = game.render_window(1.0, 32 * scale, 32 * scale).unwrap();
        assert!((area(&image) / (64 * scale * scale) as f32 - 1.0).abs() < 0.02, "{}", area(&image));
        let [left, _, right, _] = lit(&image).unwrap().map(|edge| edge as f32 / scale as f32);
        assert!((6.0..8.0).contains(&left) && left + right == 32.0, "{left} to {right}");
    }
    let on_white = picture(canvas(32, 32), move |frame| {
        frame.clear(Color::WHITE);
        over_all(blur.clone(), square)(frame);
    });
    assert_near(&on_white, &solid(32, 32, WHITE), 1);
}

#[test]
#[ignore = "needs a GPU"]
fn bloom_lights_the_neighbours_of_what_is_bright_only() {
    let bloom = Material::new(&Shader::bloom()).set("threshold", 0.6).set("radius", 5.0).set("strength", 1.0);
    let halves = |frame: &mut Frame| {
        frame.draw(block(rect(0.0, 0.0, 10.0, 8.0), RED));
        frame.draw(block(rect(30.0, 0.0, 10.0, 8.0), [0, 150, 0, 255]));
    };
    let image = picture(canvas(40, 8), over_all(bloom, halves));
    assert!((80..128).contains(&image.pixel(10, 4)[0]), "{:?}", image.pixel(10, 4));
    assert_eq!([16, 29, 35].map(|x| image.pixel(x, 4)), [BLACK, BLACK, [0, 150, 0, 255]]);
}

#[test]
#[ignore = "needs a GPU"]
fn a_palette_swap_changes_the_listed_colours_and_keeps_the_others() {
    let gold = [250, 200, 40, 255];
    let palette = painted(2, 3, |x, y| [[RED, GREEN], [WHITE, WHITE], [BLUE, gold]][y as usize][x as usize]);
    let swap = Material::new(&Shader::palette_swap()).extra(0, palette).set("row", 2);
    let art = painted(4, 1, |x, _| [GREEN, [9, 9, 9, 255], [255, 0, 0, 102], CLEAR][x as usize]);
    let draw = move |frame: &mut Frame| frame.shade(&swap, |frame| frame.draw(laid(&art)));
    assert_draws(canvas(4, 1), draw, 0, |x, _| [gold, [9, 9, 9, 255], [0, 0, 102, 255], BLACK][x as usize]);
}

#[test]
#[ignore = "needs a GPU"]
fn an_outline_has_its_width_and_its_colour() {
    let rim = Material::new(&Shader::outline()).set("color", Color::from(RED)).set("width", 3.0);
    let image = picture(canvas(32, 32), over_all(rim, square));
    assert_eq!((lit(&image), bounds(&image, |pixel| pixel == RED)), (Some([9, 9, 23, 23]), Some([9, 9, 23, 23])));
    assert_eq!(bounds(&image, |pixel| pixel == WHITE), Some([12, 12, 20, 20]));
}

#[test]
#[ignore = "needs a GPU"]
fn a_crt_has_a_line_for_each_row_of_the_canvas_and_black_corners() {
    let screen = |name: &str| {
        let draw =
            over_all(Material::new(&Shader::crt()).set(name, 1.0), |frame| frame.clear(Color::rgb(100, 100, 100)));
        still(canvas(16, 16), draw).render_window(1.0, 48, 48).unwrap()
    };
    // A row's middle is 1.35 times as bright, and a third of a row from there 0.6 times.
    assert_near(
        &screen("scanlines"),
        &painted(48, 48, |_, y| if y % 3 == 1 { [135, 135, 135, 255] } else { [60, 60, 60, 255] }),
        1,
    );
    let curved = screen("curvature");
    assert_eq!([curved.pixel(1, 1), curved.pixel(24, 24), curved.pixel(1, 24)].map(|pixel| pixel[0]), [0, 100, 100]);
}
