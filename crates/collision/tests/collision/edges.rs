//! The outline of all solids together.

use truetick::prelude::*;

use crate::level::rect;

fn outline(solids: &Solids) -> Vec<(EdgeKind, [f32; 4])> {
    let edges = solids.edges(rect(-999.0, -999.0, 2000.0, 2000.0));
    edges.iter().map(|edge| (edge.kind, [edge.from.x, edge.from.y, edge.to.x, edge.to.y])).collect()
}

#[test]
fn boxes_of_any_sizes_that_touch_have_one_outline() {
    let mut solids = Solids::new();
    for (x, y, width, height) in [(0.0, 10.0, 30.0, 10.0), (0.0, 0.0, 10.0, 10.0), (10.0, 0.0, 10.0, 10.0)] {
        solids.add_box(rect(x, y, width, height));
    }
    let corners = [[0.0, 0.0], [20.0, 0.0], [20.0, 10.0], [30.0, 10.0], [30.0, 20.0], [0.0, 20.0], [0.0, 0.0]];
    let found = outline(&solids);
    assert_eq!(found.len(), 6);
    assert!(
        corners.windows(2).all(|ends| found.contains(&(EdgeKind::Solid, ends.concat().try_into().unwrap()))),
        "{found:?}"
    );
}

#[test]
fn a_thin_wall_is_one_edge_and_platforms_have_only_their_top() {
    let mut solids = Solids::new();
    solids.add_hitbox(&Hitbox::capsule(vec2(50.0, 9.0), vec2(40.0, 0.0), 0.0));
    solids.add_one_way_box(rect(0.0, 0.0, 8.0, 4.0));
    solids.add_one_way_box(rect(8.0, 0.0, 8.0, 4.0));
    assert_eq!(outline(&solids), [(EdgeKind::Thin, [40.0, 0.0, 50.0, 9.0]), (EdgeKind::OneWay, [0.0, 0.0, 16.0, 0.0])]);
}

#[test]
fn a_body_stands_on_a_hit_box_with_no_map() {
    let (mut solids, mut body) = (Solids::new(), Body::new(rect(-4.0, -90.0, 8.0, 8.0)));
    solids.add_hitbox(&Hitbox::circle(20.0));
    body.move_by(vec2(0.0, 200.0), &solids);
    assert_eq!((body.feet(), body.is_grounded(), outline(&solids).len()), (vec2(0.0, -20.0), true, 16));
}
