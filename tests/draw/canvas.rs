//! Scaling the canvas to a window, and cameras.

use crate::*;

fn in_window(scaling: Scaling, width: u32, height: u32) -> Image {
    let draw = |frame: &mut Frame| {
        frame.clear(BLUE.into());
        frame.draw(Shape::rect(Vec2::ZERO, frame.size()).color(RED.into()));
        frame.layer(i32::MAX, None, |frame| {
            frame.draw(Shape::rect(vec2(-2.0, 0.0), vec2(2.0, 2.0)).color(GREEN.into()))
        });
    };
    still(canvas(20, 10).scaling(scaling), draw).render_window(1.0, width, height).unwrap()
}

#[test]
#[ignore = "needs a GPU"]
fn fit_and_integer_put_black_around_the_canvas_and_expand_shows_more() {
    let fit = in_window(Scaling::Fit, 70, 25);
    assert_eq!((lit(&fit), bounds(&fit, |pixel| pixel == RED)), (Some([10, 0, 60, 25]), Some([10, 0, 60, 25])));
    assert_eq!(lit(&in_window(Scaling::Integer, 70, 25)), Some([15, 2, 55, 22]));
    assert_eq!(lit(&in_window(Scaling::Integer, 10, 9)), Some([0, 2, 10, 7]));
    let expand = in_window(Scaling::Expand, 70, 25);
    assert_eq!((bounds(&expand, |pixel| pixel == GREEN), expand.pixel(69, 0)), (Some([5, 0, 10, 5]), BLUE));
}

#[test]
fn a_frame_tells_what_is_visible() {
    let draw = |frame: &mut Frame| {
        assert_eq!((frame.visible(), frame.pixels_per_unit()), (Rect::new(vec2(-5.0, 0.0), vec2(30.0, 10.0)), 2.0));
        frame.layer(0, Some(Camera::new(vec2(100.0, 0.0)).with_zoom(2.0)), |frame| {
            assert_eq!(frame.visible(), Rect::new(vec2(92.5, -2.5), vec2(15.0, 5.0)));
        });
    };
    still(null(20, 10).scaling(Scaling::Expand), draw).render_window(1.0, 60, 20).unwrap();
}

#[test]
#[ignore = "needs a GPU"]
fn motion_is_finer_than_a_canvas_pixel() {
    let mut game = still(canvas(4, 1).pixel_art(true), |frame| frame.draw(dot(RED).at(vec2(1.75, 0.5))));
    assert_eq!(lit(&game.render_window(1.0, 16, 4).unwrap()), Some([5, 0, 9, 4]));
}

#[test]
#[ignore = "needs a GPU"]
fn a_camera_moves_zooms_and_turns_the_world_at_alpha_and_leaves_the_hud() {
    let update = |camera: &mut Smooth<Camera>, ctx: &mut Context| {
        camera.set(ctx.tick(), Camera::new(vec2(1020.0, 0.0)).with_zoom(3.0).with_rotation(160_f32.to_radians()));
    };
    let render = |camera: &Smooth<Camera>, frame: &mut Frame, alpha| {
        frame.layer(0, Some(camera.at(alpha)), |frame| frame.draw(dot(RED).size(vec2(4.0, 2.0)).at(vec2(1020.0, 0.0))));
        frame.draw(dot(GREEN).at(vec2(0.5, 0.5)));
    };
    let camera = Smooth::new(Camera::new(vec2(1000.0, 0.0)).with_rotation(20_f32.to_radians()));
    let mut game = scene(canvas(60, 60), camera, update, render);
    game.step(1).unwrap();
    // Half way it is at 1010, at zoom 2, a quarter turn round: what lies 10 to its right is 20 above the middle.
    let image = game.render(0.5).unwrap();
    assert_eq!((bounds(&image, |pixel| pixel == RED), image.pixel(0, 0)), (Some([28, 6, 32, 14]), GREEN));
}

#[test]
#[ignore = "needs a GPU"]
fn pixel_art_tiles_scroll_slowly_with_no_seams_and_no_shimmer() {
    // Each tile is green, with one red texel column. Black would be a seam, and a change in red a shimmer.
    let tile = painted(8, 8, |x, _| if x == 3 { [255, 255, 0, 255] } else { GREEN });
    let render = |(tile, x): &(Image, f32), frame: &mut Frame, _| {
        frame.layer(0, Some(Camera::new(vec2(4000.0 + *x, *x))), |frame| {
            for (column, row) in (-3..3).flat_map(|column| (-2..2).map(move |row| (column, row))) {
                frame
                    .draw(Sprite::new(tile).pivot(Vec2::ZERO).at(vec2(4000.0 + column as f32 * 8.0, row as f32 * 8.0)));
            }
        });
    };
    let mut game = scene(canvas(16, 8).pixel_art(true), (tile, 0.0), |(_, x), _| *x += 1.0 / 64.0, render);
    for _ in 0..64 {
        game.step(1).unwrap();
        for (width, height) in [(48, 24), (40, 20), (64, 32)] {
            let image = game.render_window(1.0, width, height).unwrap();
            assert_eq!(bounds(&image, |pixel| pixel[1] != 255), None);
            let expected = (width * height / 8) as f32;
            assert!((area(&image) - expected).abs() < expected / 100.0, "{} of {expected}", area(&image));
        }
    }
}

#[test]
#[ignore = "needs a GPU"]
fn a_captured_run_is_a_gif_as_long_as_its_game_time() {
    let folder = tempfile::tempdir().unwrap();
    let config = crate::support::canvas(8, 8).capture(folder.path().join("run.gif"));
    let render = |ticks: &u8, frame: &mut Frame, _| frame.clear(Color::rgb(*ticks * 4, 0, 0));
    let mut game = crate::support::scene(config, 0, |ticks, _| *ticks += 1, render);
    game.step(60).and(game.finish()).unwrap();
    assert_eq!(Assets::new(folder.path()).load::<Sheet>("run.gif").unwrap().frames().len(), 25);
}
