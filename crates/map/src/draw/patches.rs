//! The tiles around the view that recent frames drew. A patch is made again when its layer changes, or the view leaves it.

use rustc_hash::FxHashMap;
use truetick_core::{PictureId, Rect, StaticBatch, Time};

use super::in_drawing_order;
use crate::{MapLayer, Tile};

/// How far a patch reaches past each side of the view, as a part of the view's size.
const MARGIN: f32 = 0.125;
/// A patch serves views down to this part of its own size.
const LEAST_VIEW: f32 = 0.4;
const KEPT_FOR_FRAMES: u64 = 8;

#[derive(Default)]
pub(super) struct Patches(Vec<Patch>);

/// The tiles of one layer in one area.
struct Patch {
    layer_name: String,
    revision: u64,
    area: Rect,
    tiles: StaticBatch,
    animated: Vec<AnimatedTile>,
    /// The number of the last frame that drew it.
    drawn_in: u64,
}

struct AnimatedTile {
    tile: Tile,
    picture: PictureId,
    /// `None` while it shows the tile's own picture.
    shown_frame: Option<usize>,
}

impl Patches {
    /// At least the tiles of `layer` that lie in `view`, for the frame of that `number`.
    pub(super) fn showing(&mut self, layer: MapLayer<'_>, view: Rect, time: Time, number: u64) -> StaticBatch {
        self.0.retain(|patch| number - patch.drawn_in <= KEPT_FOR_FRAMES);
        // One frame may draw a layer at two times.
        let can_show_time = |patch: &Patch| patch.drawn_in < number || patch.shows_time(layer, time);
        let found = self.0.iter().position(|patch| patch.covers(layer, view) && can_show_time(patch));
        let index = found.unwrap_or_else(|| self.add(layer, view, number));
        let patch = &mut self.0[index];
        patch.drawn_in = number;
        patch.show_time(layer, time);
        patch.tiles.clone()
    }

    /// It takes over the room on the GPU of the patch that it replaces. Returns its index.
    fn add(&mut self, layer: MapLayer<'_>, view: Rect, number: u64) -> usize {
        let is_replaced =
            |patch: &Patch| patch.drawn_in < number && patch.layer_name == layer.name() && patch.suits_size_of(view);
        let replaced = self.0.iter().position(is_replaced);
        let mut tiles = replaced.map(|index| self.0.swap_remove(index).tiles).unwrap_or_default();
        tiles.clear();
        let area = Rect::from_center(view.center(), view.size * (1.0 + 2.0 * MARGIN));
        let animated = fill(&mut tiles, layer, area);
        let layer_name = layer.name().into();
        self.0.push(Patch { layer_name, revision: layer.layer.revision, area, tiles, animated, drawn_in: number });
        self.0.len() - 1
    }
}

impl Patch {
    fn suits_size_of(&self, view: Rect) -> bool {
        view.size.cmple(self.area.size).all() && view.size.cmpge(self.area.size * LEAST_VIEW).all()
    }

    fn covers(&self, layer: MapLayer<'_>, view: Rect) -> bool {
        let is_around = self.area.position.cmple(view.position).all() && self.area.end().cmpge(view.end()).all();
        self.revision == layer.layer.revision && is_around && self.suits_size_of(view)
    }

    fn shows_time(&self, layer: MapLayer<'_>, time: Time) -> bool {
        let frame_of = |tile| layer.map.info(tile).map(|info| info.frame_at(time));
        self.animated.iter().all(|animated| frame_of(animated.tile) == animated.shown_frame)
    }

    fn show_time(&mut self, layer: MapLayer<'_>, time: Time) {
        for AnimatedTile { tile, picture, shown_frame } in &mut self.animated {
            if let Some(info) = layer.map.info(*tile)
                && shown_frame.replace(info.frame_at(time)) != *shown_frame
                && let Some(region) = info.region_at(time)
            {
                self.tiles.set_picture(*picture, region);
            }
        }
    }
}

/// Adds the tiles in `area`, with one picture for each different tile. Gives those that are animated.
fn fill(batch: &mut StaticBatch, layer: MapLayer<'_>, area: Rect) -> Vec<AnimatedTile> {
    let mut pictures = FxHashMap::default();
    let mut animated = Vec::new();
    let tiles = in_drawing_order(layer, area);
    let mut sprites = Vec::with_capacity(tiles.len());
    for placed in tiles {
        let picture = *pictures.entry(placed.tile()).or_insert_with(|| {
            let info = placed.info();
            let picture = batch.add_picture(info.region().or(info.region_at(Time::ZERO))?);
            if !info.frames.is_empty() {
                animated.push(AnimatedTile { tile: placed.tile(), picture, shown_frame: None });
            }
            Some(picture)
        });
        if let Some(picture) = picture {
            sprites.push((picture, placed.transform(), layer.layer.style.color(placed.opacity)));
        }
    }
    batch.extend(sprites);
    animated
}
