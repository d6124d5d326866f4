//! What the viewer draws over a map.

use truetick::prelude::*;

use super::{CANVAS, MapViewer};

pub const LIST_WIDTH: f32 = 220.0;
const ROW: f32 = 22.0;
const ROWS: usize = (CANVAS.y / ROW) as usize - 3;
const PANEL: Color = Color::rgba(12, 14, 18, 220);
const DIM: Color = Color::hex(0x7c8494);
const TILE_SHAPE: Color = Color::hex(0xff4060);
const OBJECT: Color = Color::hex(0x40e0ff);
const VALUES: [Color; 4] = [Color::hex(0xff4060), Color::hex(0xffd040), Color::hex(0x40ff80), Color::hex(0xc080ff)];
/// Smaller cells than this, in pixels, are too many to outline.
const LEAST_CELL: f32 = 4.0;
const HELP: &str =
    "drag, arrows: pan   wheel, + -: zoom   F: fit   Tab, Space: layers   C: collision   P: parallax   N: next level";

/// IntGrid values, the shapes of tiles, and objects.
pub fn collision(frame: &mut Frame, layer: MapLayer<'_>) {
    let visible = frame.visible();
    if layer.cell_size().min_element() * frame.pixels_per_unit() >= LEAST_CELL {
        for (cell, value) in layer.values_in(visible) {
            let (rect, color) = (layer.cell_rect(cell), VALUES[(value as usize - 1) % VALUES.len()]);
            frame.draw(Shape::rect(rect.position, rect.size).color(color.faded(0.45)).hard_edges(true));
        }
        for tile in layer.tiles_in(visible) {
            for shape in tile.info().shapes() {
                let points: Vec<_> = shape.outline().iter().map(|&at| tile.transform().transform_point2(at)).collect();
                outline(frame, &points, shape.shape(), TILE_SHAPE);
            }
        }
    }
    for object in layer.objects() {
        outline(frame, &object.outline(), object.shape(), OBJECT);
    }
}

fn outline(frame: &mut Frame, points: &[Vec2], shape: ObjectShape, color: Color) {
    let width = 1.5 / frame.pixels_per_unit();
    if let [point] = points {
        return frame.draw(Shape::circle(*point, width * 3.0).color(color));
    }
    let closing = points.first().filter(|_| shape != ObjectShape::Polyline);
    for (&from, &to) in points.iter().zip(points.iter().skip(1).chain(closing)) {
        frame.draw(Shape::line(from, to, width).color(color));
    }
}

/// The list scrolls to keep the chosen layer in it.
fn first_listed(viewer: &MapViewer) -> usize {
    viewer.chosen_layer / ROWS * ROWS
}

pub fn layer_at(viewer: &MapViewer, cursor: Vec2) -> Option<usize> {
    let list = Rect::new(vec2(0.0, ROW * 1.5), vec2(LIST_WIDTH, ROW * ROWS as f32));
    let index = first_listed(viewer) + ((cursor.y - list.position.y) / ROW) as usize;
    (list.contains(cursor) && index < viewer.is_shown.len()).then_some(index)
}

pub fn panels(viewer: &MapViewer, frame: &mut Frame) {
    let side = Rect::new(Vec2::ZERO, vec2(LIST_WIDTH, CANVAS.y - ROW));
    frame.draw(Shape::rect(side.position, side.size).color(PANEL));
    frame.scissor(side, |frame| {
        frame.draw(Text::new(viewer.map.name()).at(vec2(8.0, 6.0)));
        let listed = viewer.map.layers().enumerate().skip(first_listed(viewer)).take(ROWS);
        for (row, (index, layer)) in listed.enumerate() {
            let corner = vec2(0.0, ROW * (row as f32 + 1.5));
            if index == viewer.chosen_layer {
                frame.draw(Shape::rect(corner, vec2(LIST_WIDTH, ROW)).color(DIM.faded(0.3)));
            }
            let color = if viewer.is_shown[index] { Color::WHITE } else { DIM };
            frame.draw(Text::new(layer.name()).at(corner + vec2(16.0, 3.0)).size(14.0).color(color));
        }
    });
    let bottom = vec2(0.0, CANVAS.y - ROW);
    frame.draw(Shape::rect(bottom, vec2(CANVAS.x, ROW)).color(PANEL));
    frame.draw(Text::new(HELP).at(bottom + vec2(8.0, 4.0)).size(13.0).color(DIM));
    if let Some(cursor) = viewer.cursor {
        let point = viewer.camera.get().to_world(cursor, CANVAS);
        let cell = viewer.map.cell_at(point);
        let place = format!("pixel {}, {}   cell {}, {}", point.x.floor(), point.y.floor(), cell.x, cell.y);
        let text = Text::new(place).at(vec2(CANVAS.x - 8.0, 6.0)).align(Align::Right);
        frame.draw(text.size(14.0).outline(1.0, Color::BLACK));
    }
}
