//! Drawing a tile map. A layer's tiles around the view stay on the GPU; objects and images are quads.

mod kept;
#[cfg(feature = "text")]
mod label;
mod overview;
mod patch;

use glam::{Affine2, Mat2, Vec2, vec2};
use truetick_core::{BlendMode, Draw, Frame, Rect, Shape, Time};

use self::kept::Kept;
use self::overview::Overview;
use self::patch::Patch;
use crate::{Backdrop, Layer, LayerBlend, MapLayer, MapObject, PlacedTile, TileMap};

/// An image layer is repeated no more often than this along each axis, however far the view is zoomed out.
const MOST_REPEATS: f32 = 2048.0;

/// A map or one of its layers, with a way to draw it. `frame.draw(&map)` and `frame.draw(layer)` need none.
///
/// ```
/// # use {truetick_core::*, truetick_map::*};
/// fn draw_trees(frame: &mut Frame, map: &TileMap) -> Result<(), Error> {
///     // A sprite whose z is the y of its feet then walks among the trees.
///     frame.draw(PlacedMap::layer(map.layer("Trees")?).y_sorted(true));
///     Ok(())
/// }
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use = "a map shows only when it is drawn"]
pub struct PlacedMap<'a> {
    map: &'a TileMap,
    only: Option<MapLayer<'a>>,
    z: i32,
    y_sorted: bool,
    parallax: bool,
    time: Option<Time>,
}

impl<'a> PlacedMap<'a> {
    /// All the visible layers of `map`.
    pub fn new(map: &'a TileMap) -> Self {
        Self { map, only: None, z: 0, y_sorted: false, parallax: true, time: None }
    }

    /// One layer, even if it is hidden.
    pub fn layer(layer: MapLayer<'a>) -> Self {
        Self { only: Some(layer), ..Self::new(layer.map) }
    }

    /// Within a layer of the frame, a higher z covers a lower one.
    #[inline]
    pub fn z(self, z: i32) -> Self {
        Self { z, ..self }
    }

    /// Adds to the z of each tile and object the y of its foot, in whole pixels. A sprite whose z is the y of its
    /// feet then walks among them. Such tiles are sent to the GPU in every frame.
    #[inline]
    pub fn y_sorted(self, y_sorted: bool) -> Self {
        Self { y_sorted, ..self }
    }

    /// Whether layers move by their parallax, as they do unless this is `false`.
    #[inline]
    pub fn parallax(self, parallax: bool) -> Self {
        Self { parallax, ..self }
    }

    /// The time that animated tiles show, in place of the game's: for a pause, or slow motion.
    pub fn time(self, time: Time) -> Self {
        Self { time: Some(time), ..self }
    }

    fn draw_layers(self, frame: &mut Frame) {
        if let Some(only) = self.only {
            return self.draw_layer(frame, only);
        }
        if let Some(color) = self.map.background().filter(|_| self.map.level.is_framed) {
            let Rect { position, size } = self.map.bounds();
            frame.draw(Shape::rect(position, size).color(color).hard_edges(true).z(self.z));
        }
        for layer in self.map.layers().filter(|layer| layer.is_visible()) {
            self.draw_layer(frame, layer);
        }
    }

    fn draw_layer(self, frame: &mut Frame, layer: MapLayer<'_>) {
        let style = layer.layer.style;
        let has_parallax = self.parallax && style.parallax != Vec2::ONE;
        let draw = |frame: &mut Frame| {
            if !has_parallax {
                return self.draw_contents(frame, layer);
            }
            let parallax = style.parallax_at(frame.view_center(), self.map.level.parallax_origin);
            frame.transform(parallax, |frame| self.draw_contents(frame, layer));
        };
        match style.blend {
            LayerBlend::Normal => draw(frame),
            LayerBlend::Add => frame.blend(BlendMode::Add, draw),
            LayerBlend::Multiply => frame.blend(BlendMode::Multiply, draw),
            LayerBlend::Screen => frame.blend(BlendMode::Screen, draw),
        }
    }

    fn draw_contents(self, frame: &mut Frame, layer: MapLayer<'_>) {
        let (visible, time) = (frame.visible(), self.time.unwrap_or(frame.time()));
        if !(visible.end().is_finite() && visible.size.min_element() > 0.0) {
            return;
        }
        if let Some(backdrop) = &layer.layer.backdrop {
            match backdrop.clip {
                Some(clip) => frame.scissor(clip, |frame| self.draw_backdrop(frame, layer.layer, backdrop)),
                None => self.draw_backdrop(frame, layer.layer, backdrop),
            }
        }
        if self.y_sorted {
            for tile in in_drawing_order(layer, visible) {
                let (info, color) = (tile.info(), layer.layer.style.color(tile.opacity));
                let Some(region) = info.region_at(time) else { continue };
                let z = self.z_at(layer.cell_rect(tile.cell()).end().y);
                frame.draw_picture(region, tile.transform() * Affine2::from_scale(info.size()), color, z);
            }
        } else if let Some(used) = layer.layer.used_cells()
            && let Some(cells) = layer.cells_near(visible, layer.layer.reach).intersection(used)
        {
            let number = frame.number();
            if Overview::suits(layer, cells, frame) {
                frame.with_cache(|kept: &mut Kept<Overview>, frame| {
                    kept.of(layer, number).draw(frame, layer, cells, self.z)
                });
            } else {
                let tiles = frame.cache::<Kept<Patch>>().of(layer, number).show(layer, cells, time);
                frame.draw(&tiles.with_z(self.z));
            }
        }
        self.draw_objects(frame, layer, visible, time);
    }

    fn draw_objects(self, frame: &mut Frame, layer: MapLayer<'_>, visible: Rect, time: Time) {
        let objects = layer.objects();
        if objects.is_empty() {
            return;
        }
        let mut order = std::mem::take(&mut frame.cache::<ObjectOrder>().0);
        let shows = |object: &MapObject| object.is_visible() && (object.tile.is_some() || object.label.is_some());
        order.extend((0..objects.len()).filter(|&index| shows(&objects[index])));
        if layer.layer.sorts_objects {
            let height = |index: usize| objects[index].position().y;
            order.sort_unstable_by(|&one, &other| height(one).total_cmp(&height(other)).then(one.cmp(&other)));
        }
        for index in order.drain(..) {
            self.draw_object(frame, layer, &objects[index], visible, time);
        }
        frame.cache::<ObjectOrder>().0 = order;
    }

    fn draw_object(self, frame: &mut Frame, layer: MapLayer<'_>, object: &MapObject, visible: Rect, time: Time) {
        let color = layer.layer.style.color(object.opacity);
        #[cfg(feature = "text")]
        if let Some(label) = &object.label {
            return label::draw(frame, object, label, color, self.z_at(object.bounds().end().y));
        }
        let Some((info, place)) = object.picture(self.map) else { return };
        let Some(region) = info.region_at(time) else { return };
        let place = place * Affine2::from_scale(info.size());
        let around = Rect::from_center(place.transform_point2(Vec2::splat(0.5)), Vec2::splat(object.size().length()));
        if around.overlaps(visible) {
            frame.draw_picture(region, place, color, self.z_at(object.bounds().end().y));
        }
    }

    fn draw_backdrop(self, frame: &mut Frame, layer: &Layer, backdrop: &Backdrop) {
        let (visible, size) = (frame.visible(), backdrop.area.size);
        let origin = backdrop.area.position + layer.style.offset;
        let first = Vec2::select(backdrop.repeats, ((visible.position - origin) / size).floor(), Vec2::ZERO);
        let end = Vec2::select(backdrop.repeats, ((visible.end() - origin) / size).ceil(), Vec2::ONE);
        let counts = (end - first).min(Vec2::splat(MOST_REPEATS)).as_uvec2();
        for row in 0..counts.y {
            for column in 0..counts.x {
                let corner = origin + (first + vec2(column as f32, row as f32)) * size;
                let place = Affine2::from_mat2_translation(Mat2::from_diagonal(size), corner);
                frame.draw_picture(&backdrop.region, place, layer.style.color(1.0), self.z);
            }
        }
    }

    fn z_at(self, foot: f32) -> i32 {
        if self.y_sorted { self.z.saturating_add(foot as i32) } else { self.z }
    }
}

/// Scratch space, so that a steady frame allocates nothing.
#[derive(Default)]
struct ObjectOrder(Vec<usize>);

fn in_drawing_order(layer: MapLayer<'_>, area: Rect) -> Vec<PlacedTile<'_>> {
    let mut tiles: Vec<_> = layer.tiles_in(area).collect();
    tiles.sort_by_cached_key(PlacedTile::drawing_order);
    tiles
}

impl Draw for PlacedMap<'_> {
    fn draw(self, frame: &mut Frame) {
        let newest = self.map.reloaded();
        let placed = match (&newest, self.only) {
            (None, _) => self,
            (Some(map), None) => PlacedMap { map, ..self },
            (Some(map), Some(old)) => match map.same_layer(old) {
                Some(layer) => PlacedMap { map, only: Some(layer), ..self },
                None => return,
            },
        };
        if placed.map.level.is_framed {
            frame.scissor(placed.map.bounds(), |frame| placed.draw_layers(frame));
        } else {
            placed.draw_layers(frame);
        }
    }
}

impl Draw for &TileMap {
    fn draw(self, frame: &mut Frame) {
        PlacedMap::new(self).draw(frame);
    }
}

impl Draw for MapLayer<'_> {
    fn draw(self, frame: &mut Frame) {
        PlacedMap::layer(self).draw(frame);
    }
}
