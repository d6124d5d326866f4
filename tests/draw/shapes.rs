use std::f32::consts::PI;

use crate::*;

fn shape(shape: Shape<'static>) -> Image {
    picture(canvas(64, 64), move |frame| frame.draw(shape))
}

#[track_caller]
fn assert_area(image: &Image, expected: f32) {
    assert!((area(image) - expected).abs() <= expected * 0.015, "{} is not {expected}", area(image));
}

#[test]
#[ignore = "needs a GPU"]
fn a_rectangle_on_whole_pixels_is_exact_filled_or_outlined() {
    let rect = Shape::rect(vec2(10.0, 20.0), vec2(30.0, 12.0));
    let inside = |x, y, inset: u32| (10 + inset..40 - inset).contains(&x) && (20 + inset..32 - inset).contains(&y);
    assert_eq!(shape(rect), painted(64, 64, |x, y| if inside(x, y, 0) { WHITE } else { BLACK }));
    assert_eq!(
        shape(rect.outline(2.0)),
        painted(64, 64, |x, y| if inside(x, y, 0) && !inside(x, y, 2) { WHITE } else { BLACK })
    );
}

#[test]
#[ignore = "needs a GPU"]
fn round_shapes_cover_their_areas_with_smooth_edges() {
    let circle = Shape::circle(vec2(32.0, 32.0), 20.0);
    assert_area(&shape(circle), PI * 400.0);
    assert_area(&shape(circle.outline(3.0)), PI * (400.0 - 289.0));
    assert_area(
        &shape(Shape::rect(vec2(8.3, 9.6), vec2(40.0, 30.0)).rounded(12.0).rotation(0.3)),
        1200.0 - (4.0 - PI) * 144.0,
    );
    assert!(shape(circle).rgba().chunks(4).filter(|pixel| (20..235).contains(&pixel[0])).count() > 80);
}

#[test]
#[ignore = "needs a GPU"]
fn a_line_covers_its_area_even_when_it_is_thinner_than_a_pixel() {
    let (from, to) = (vec2(10.0, 10.0), vec2(50.0, 40.0));
    assert_area(&shape(Shape::line(from, to, 6.0)), 50.0 * 6.0 + PI * 9.0);
    assert_area(&shape(Shape::line(from, to, 6.0).rounded(0.0)), 56.0 * 6.0);
    assert!((area(&shape(Shape::line(from, to, 0.25))) - 12.5).abs() < 1.0);
}

#[test]
#[ignore = "needs a GPU"]
fn a_concave_polygon_is_filled_once_whichever_way_it_is_wound() {
    const ARROW: [Vec2; 4] = [vec2(8.0, 8.0), vec2(56.0, 32.0), vec2(8.0, 56.0), vec2(24.0, 32.0)];
    const REVERSED: [Vec2; 5] = [ARROW[3], ARROW[2], ARROW[1], ARROW[0], ARROW[3]];
    for points in [&ARROW[..], &REVERSED] {
        let image = shape(Shape::polygon(points).color(Color::rgba(255, 255, 255, 102)));
        assert_area(&image, 0.4 * (48.0 * 24.0 - 16.0 * 24.0));
        assert_eq!((image.pixel(14, 32), bounds(&image, |pixel| pixel[0] > 103)), (BLACK, None));
        assert!(bounds(&image, |pixel| (20..80).contains(&pixel[0])).is_some());
    }
    const SQUARE: [Vec2; 4] = [vec2(10.0, 10.0), vec2(50.0, 10.0), vec2(50.0, 50.0), vec2(10.0, 50.0)];
    assert_area(&shape(Shape::polygon(&SQUARE).outline(4.0)), 1600.0 - 1024.0);
}

#[test]
#[ignore = "needs a GPU"]
fn a_mesh_blends_its_vertices_colours_and_leaves_out_a_bad_triangle() {
    let image = picture(canvas(4, 1), |frame| {
        let corner = |x: f32, y| Vertex::colored(vec2(x * 4.0, y), Color::rgb((x * 240.0) as u8, 0, 0));
        let corners = [corner(0.0, 0.0), corner(1.0, 0.0), corner(0.0, 1.0), corner(1.0, 1.0)];
        frame.draw(Mesh::new(&corners, &[0, 1, 2, 0, 1, 99, 1, 2, 3, 0]));
    });
    assert_near(&image, &painted(4, 1, |x, _| [30 + 60 * x as u8, 0, 0, 255]), 1);
}

#[test]
#[ignore = "needs a GPU"]
fn rectangles_side_by_side_have_no_seam_in_pixel_art_or_with_hard_edges() {
    let tiles = |hard_edges: Option<bool>| {
        move |frame: &mut Frame| {
            for (x, y) in (0..10_u8).flat_map(|x| (0..10_u8).map(move |y| (x, y))) {
                let tile = block(rect(x.into(), y.into(), 1.0, 1.0), [255, 255, 255, 102]);
                frame.draw(hard_edges.map_or(tile, |hard| tile.hard_edges(hard)));
            }
        }
    };
    for &backend in backends() {
        // At 1.5 and 2.5 times, every other edge runs through the centres of pixels.
        for side in [15, 25, 37] {
            let shown = |pixel_art, hard_edges| {
                let config = canvas(10, 10).pixel_art(pixel_art).backend(backend);
                still(config, tiles(hard_edges)).render_window(1.0, side, side).unwrap()
            };
            let even = solid(side, side, [102, 102, 102, 255]);
            assert_eq!([shown(true, None), shown(false, Some(true))], [even.clone(), even.clone()]);
            assert_ne!(shown(true, Some(false)), even);
        }
    }
}

#[test]
#[ignore = "needs a GPU"]
fn with_hard_edges_a_circle_and_a_polygon_have_the_pixels_whose_centres_they_hold() {
    let circle = Shape::circle(vec2(32.1, 32.2), 20.0).hard_edges(true);
    let is_in_circle = |x, y| centre(x, y).distance(vec2(32.1, 32.2)) < 20.0;
    assert_near(&shape(circle), &painted(64, 64, |x, y| if is_in_circle(x, y) { WHITE } else { BLACK }), 0);
    const CORNER: [Vec2; 3] = [Vec2::ZERO, vec2(40.5, 0.0), vec2(0.0, 40.5)];
    let triangle = shape(Shape::polygon(&CORNER).hard_edges(true));
    assert_near(&triangle, &painted(64, 64, |x, y| if x + y < 40 { WHITE } else { BLACK }), 0);
}

#[test]
#[ignore = "needs a GPU"]
fn a_polygon_a_fifth_of_a_pixel_high_is_a_fifth_as_bright() {
    const STRIP: [Vec2; 4] = [vec2(8.0, 10.4), vec2(40.0, 10.4), vec2(40.0, 10.6), vec2(8.0, 10.6)];
    let expected = painted(64, 64, |x, y| if (8..40).contains(&x) && y == 10 { [51, 51, 51, 255] } else { BLACK });
    assert_near(&shape(Shape::polygon(&STRIP)), &expected, 1);
    const SLIVER: [Vec2; 3] = [vec2(5.0, 5.0), vec2(55.0, 30.0), vec2(55.0, 30.8)];
    assert_area(&shape(Shape::polygon(&SLIVER)), 50.0 * 0.8 / 2.0);
}

#[test]
#[ignore = "needs a GPU"]
fn an_outline_stays_inside_its_polygon_and_is_even() {
    const LOW: [Vec2; 4] = [vec2(8.0, 20.0), vec2(56.0, 20.0), vec2(56.0, 24.0), vec2(8.0, 24.0)];
    let is_inside = |x, y| rect(8.0, 20.0, 48.0, 4.0).contains(centre(x, y));
    let expected = painted(64, 64, |x, y| if is_inside(x, y) { WHITE } else { BLACK });
    assert_near(&shape(Shape::polygon(&LOW).outline(8.0)), &expected, 0);

    // A square with one corner cut off by a short side, and a room with a corridor narrower than the outline.
    const CUT: [Vec2; 5] = [vec2(8.0, 8.0), vec2(54.0, 8.0), vec2(56.0, 10.0), vec2(56.0, 56.0), vec2(8.0, 56.0)];
    #[rustfmt::skip]
    const ROOMS: [Vec2; 12] = [
        vec2(2.0, 2.0), vec2(22.0, 2.0), vec2(22.0, 20.0), vec2(42.0, 20.0), vec2(42.0, 2.0), vec2(62.0, 2.0),
        vec2(62.0, 42.0), vec2(42.0, 42.0), vec2(42.0, 24.0), vec2(22.0, 24.0), vec2(22.0, 42.0), vec2(2.0, 42.0),
    ];
    let glass = |points, width| shape(Shape::polygon(points).outline(width).color(Color::rgba(255, 255, 255, 102)));
    let (cut, rooms) = (glass(&CUT, 8.0), glass(&ROOMS, 5.0));
    assert_area(&cut, 0.4 * (48.0 * 48.0 - 2.0 - 32.0 * 32.0));
    assert_eq!([&cut, &rooms].map(|image| bounds(image, |pixel| pixel[0] > 103)), [None, None]);
    assert_eq!([rooms.pixel(32, 22), rooms.pixel(32, 19), rooms.pixel(12, 22)], [[102, 102, 102, 255], BLACK, BLACK]);
}

#[test]
#[ignore = "needs a GPU"]
fn a_polygon_of_100_000_points_covers_its_area_at_a_hundredth_of_its_size() {
    let point = |index: u32| Vec2::from_angle(index as f32 * 2.0 * PI / 1e5) * (2000.0 + (index % 2) as f32 * 3.0);
    let points: Vec<Vec2> = (0..100_000).map(point).collect();
    let image = picture(canvas(64, 64), move |frame| {
        frame.layer(0, Some(Camera::new(Vec2::ZERO).with_zoom(0.01)), |frame| frame.draw(Shape::polygon(&points)));
    });
    assert_area(&image, PI * 400.0);
}

#[test]
#[ignore = "needs a GPU"]
fn stretched_shapes_cover_their_areas_and_keep_edges_of_one_pixel() {
    let stretched = |shape: Shape<'static>| {
        picture(canvas(64, 64), move |frame| {
            frame.transform(Affine2::from_scale(vec2(8.0, 1.0)), |frame| frame.draw(shape))
        })
    };
    assert_area(&stretched(Shape::circle(vec2(4.0, 32.0), 3.5)), PI * 3.5 * 3.5 * 8.0);
    const BAR: [Vec2; 4] = [vec2(1.0, 8.0), vec2(6.0, 8.0), vec2(6.0, 40.0), vec2(1.0, 40.0)];
    let is_inside = |x, y| rect(8.0, 8.0, 40.0, 32.0).contains(centre(x, y));
    for shape in [Shape::polygon(&BAR), Shape::rect(BAR[0], vec2(5.0, 32.0))] {
        assert_near(&stretched(shape), &painted(64, 64, |x, y| if is_inside(x, y) { WHITE } else { BLACK }), 1);
    }
    assert_area(&stretched(Shape::polygon(&BAR).outline(1.0)), (5.0 * 32.0 - 3.0 * 30.0) * 8.0);
}
