use truetick::prelude::*;

const BOX: Rect = Rect::new(vec2(10.0, 20.0), vec2(4.0, 6.0));

#[test]
fn a_rectangle_is_the_same_from_its_corner_its_centre_and_any_two_opposite_corners() {
    assert_eq!((BOX.center(), BOX.end()), (vec2(12.0, 23.0), vec2(14.0, 26.0)));
    assert_eq!(Rect::from_center(vec2(12.0, 23.0), BOX.size), BOX);
    assert_eq!(Rect::from_corners(vec2(14.0, 20.0), vec2(10.0, 26.0)), BOX);
    assert_eq!(Shape::from(BOX), Shape::rect(vec2(10.0, 20.0), vec2(4.0, 6.0)));
    assert_eq!(Rect::default().interpolate(&BOX, 0.5), Rect::new(vec2(5.0, 10.0), vec2(2.0, 3.0)));
}

#[test]
fn a_rectangle_holds_its_top_and_left_edges_only() {
    let points = [vec2(10.0, 20.0), vec2(13.9, 25.9), vec2(14.0, 20.0), vec2(10.0, 26.0), vec2(9.9, 23.0), Vec2::NAN];
    assert_eq!(points.map(|point| BOX.contains(point)), [true, true, false, false, false, false]);
}

#[test]
fn rectangles_overlap_only_where_they_share_an_area() {
    let moved = |x, y| Rect::new(BOX.position + vec2(x, y), BOX.size);
    let inside = |size| Rect::new(BOX.center(), size);
    let sharing = [BOX, moved(3.9, -5.9), inside(Vec2::ONE)];
    let apart = [moved(4.0, 0.0), moved(0.0, -6.0), moved(f32::NAN, 0.0), inside(Vec2::ZERO), inside(Vec2::NEG_ONE)];
    assert!(sharing.iter().all(|&other| BOX.overlaps(other) && other.overlaps(BOX)));
    assert!(apart.iter().all(|&other| !BOX.overlaps(other) && !other.overlaps(BOX)));
}
