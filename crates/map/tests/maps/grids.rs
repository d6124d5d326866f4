//! Going between cells and pixels.

use crate::*;

fn grid(attributes: &str) -> TileMap {
    load(&format!(r#"<map width="4" height="4" tilewidth="32" tileheight="16" {attributes}/>"#))
}

#[test]
fn in_every_orientation_the_middle_of_a_cell_lies_in_that_cell() {
    let mut all = ["orthogonal", "isometric"].map(|name| format!("orientation='{name}'")).to_vec();
    all.push("orientation='oblique' skewx='6' skewy='3'".into());
    for name in ["staggered", "hexagonal"] {
        for (axis, index) in [("x", "odd"), ("x", "even"), ("y", "odd"), ("y", "even")] {
            all.push(format!("orientation='{name}' staggeraxis='{axis}' staggerindex='{index}' hexsidelength='8'"));
        }
    }
    for attributes in all {
        let map = grid(&attributes);
        for cell in (0..49).map(|index| ivec2(index % 7 - 3, index / 7 - 3)) {
            assert_eq!(map.cell_at(map.cell_rect(cell).center()), cell, "{attributes}");
        }
    }
}

#[test]
fn the_corner_of_a_cells_box_belongs_to_its_neighbour() {
    // The top left edge of cell (0, 0) runs from (0, 8) to (16, 0) on a diamond, and from (0, 4) on a hexagon.
    let (diamonds, hexagons) = (grid("orientation='staggered'"), grid("orientation='hexagonal' hexsidelength='8'"));
    assert_eq!([3.9, 4.1].map(|y| diamonds.cell_at(vec2(8.0, y))), [ivec2(-1, -1), IVec2::ZERO]);
    assert_eq!([1.9, 2.1].map(|y| hexagons.cell_at(vec2(8.0, y))), [ivec2(-1, -1), IVec2::ZERO]);
}
