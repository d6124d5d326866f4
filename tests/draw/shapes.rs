use std::f32::consts::PI;

use crate::support::painted;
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
