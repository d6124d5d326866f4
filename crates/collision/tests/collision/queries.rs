use truetick::prelude::*;

use crate::level::{UNIT, rect, solids};

#[test]
fn a_ray_stops_on_the_face_that_it_meets() {
    let solids = solids(&["  ", " #"]);
    let centre = vec2(24.0, 24.0);
    for normal in [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y] {
        let hit = solids.ray(centre + normal * 1000.0, centre).unwrap();
        assert_eq!((hit.position(), hit.normal(), hit.distance()), (centre + normal * 8.0, normal, 992.0));
        assert_eq!(hit.solid(), Solid::Tile(ivec2(1, 1)));
        assert_eq!(solids.ray(centre + normal * 1000.0, centre + normal * 9.0), None);
    }
}

#[test]
fn a_ray_meets_a_slope_and_not_the_box_around_it() {
    let hit = solids(&["/"]).ray(vec2(4.0, -100.0), vec2(4.0, 100.0)).unwrap();
    assert!(hit.position().distance(vec2(4.0, 12.0)) <= 2.0 * UNIT);
    assert!(hit.normal().abs_diff_eq(vec2(-1.0, -1.0) / 2.0_f32.sqrt(), 1e-6));
}

#[test]
fn a_ray_cannot_slip_along_a_seam_or_between_two_corners() {
    assert_eq!(solids(&["##"]).ray(vec2(16.0, -5.0), vec2(16.0, 50.0)).unwrap().position(), vec2(16.0, 0.0));
    assert!(solids(&[" #", "# "]).ray(vec2(0.0, 0.0), vec2(32.0, 32.0)).is_some());
}

#[test]
fn a_ray_from_inside_a_solid_goes_nowhere() {
    let hit = solids(&["#"]).ray(vec2(3.0, 3.0), vec2(90.0, 3.0)).unwrap();
    assert_eq!((hit.distance(), hit.normal()), (0.0, Vec2::ZERO));
}

#[test]
fn a_one_way_platform_stops_a_ray_from_above_only_and_overlaps_nothing() {
    let solids = solids(&["-"]);
    let (above, below) = (vec2(8.0, -9.0), vec2(8.0, 30.0));
    assert_eq!(solids.ray(above, below).unwrap().distance(), 9.0);
    assert!(solids.ray(below, above).is_none() && !solids.contains(vec2(8.0, 8.0)));
}

#[test]
fn a_swept_box_stops_where_it_touches() {
    let hit = solids(&["    #"]).sweep(rect(0.0, -10.0, 4.0, 4.0), vec2(120.0, 20.0)).unwrap();
    assert_eq!((hit.position(), hit.normal()), (vec2(60.0, 0.0), Vec2::NEG_X));
}

#[test]
fn an_overlap_names_each_solid_and_leaves_out_those_that_only_touch() {
    let mut solids = solids(&["#/#"]);
    let chest = solids.add_box(rect(10.0, -4.0, 4.0, 5.0));
    assert_eq!(solids.overlapping(rect(8.0, 0.0, 16.0, 8.0)), [Solid::Tile(ivec2(0, 0)), Solid::Box(chest)]);
    assert_eq!(solids.overlapping(rect(16.0, 0.0, 16.0, 8.0)), [Solid::Tile(ivec2(1, 0))]);
    assert!(solids.contains(Vec2::ZERO) && !solids.contains(vec2(48.0, 0.0)));
    let triangle = [vec2(16.0, 16.0), vec2(32.0, 0.0), vec2(32.0, 16.0)];
    assert_eq!(solids.outlines(rect(20.0, 4.0, 1.0, 1.0)), [triangle]);
}
