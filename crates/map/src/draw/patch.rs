//! The tiles of one layer around one view, as a batch.
//!
//! It holds whole blocks of cells, each in a few pages of the batch. So only the blocks that come into view, or that have
//! been changed, are made and sent. A layer whose tiles overlap must keep their order, and is made again as a whole.

use std::ops::Range;
use std::sync::{Arc, Weak};

use glam::{IVec2, ivec2};
use rustc_hash::FxHashMap;
use truetick_core::{PictureId, StaticBatch, Time};

use crate::cells::CellRange;
use crate::layer::BLOCK;
use crate::{MapLayer, PlacedTile, Tile, TileTable};

/// How many places of the batch a page has.
const PAGE: usize = 64;

#[derive(Default)]
pub(super) struct Patch {
    batch: StaticBatch,
    /// What its tiles stand for.
    table: Weak<TileTable>,
    /// One for each different tile. It is `None` for a tile that has no picture.
    pictures: FxHashMap<Tile, Option<PictureId>>,
    animated: Vec<AnimatedTile>,
    /// The blocks that it covers, and of those the ones that have tiles.
    range: Option<CellRange>,
    blocks: FxHashMap<IVec2, Vec<usize>>,
    /// It was made for a layer with overlaps, so all its tiles count as one block.
    is_one_block: bool,
    pages: usize,
    free_pages: Vec<usize>,
    /// Those of the layer, and of its changed blocks in `range`.
    revision: u32,
    block_revisions: FxHashMap<IVec2, u32>,
}

struct AnimatedTile {
    tile: Tile,
    picture: PictureId,
    /// `None` while it shows the tile's own picture.
    shown_frame: Option<usize>,
}

impl Patch {
    /// At least the tiles of `layer` that lie in `cells`.
    pub(super) fn show(&mut self, layer: MapLayer<'_>, cells: CellRange, time: Time) -> StaticBatch {
        let range = self.range_for(cells.in_blocks(BLOCK));
        let is_other_table = self.table.as_ptr() != Arc::as_ptr(&layer.map.tiles);
        if Some(range) != self.range || layer.layer.revision != self.revision || is_other_table {
            let changed = self.take_changes(layer, range);
            let is_out_of_order =
                (self.is_one_block || layer.layer.has_overlaps()) && (Some(range) != self.range || !changed.is_empty());
            let is_mostly_empty = self.free_pages.len() > 64 + self.pages / 2;
            if is_other_table || is_out_of_order || is_mostly_empty {
                self.start_again(layer);
            }
            self.update(layer, range, &changed);
        }
        self.show_time(layer, time);
        self.batch.clone()
    }

    /// A side stays where it is if it is just one block too far out, so that a camera which shakes makes no work.
    fn range_for(&self, wanted: CellRange) -> CellRange {
        let old = self.range.unwrap_or(wanted);
        let first = IVec2::select(old.first.cmpeq(wanted.first - 1), old.first, wanted.first);
        CellRange { first, last: IVec2::select(old.last.cmpeq(wanted.last + 1), old.last, wanted.last) }
    }

    /// The blocks in `range` whose revisions are not those that it has seen.
    fn take_changes(&mut self, layer: MapLayer<'_>, range: CellRange) -> Vec<IVec2> {
        let mut old = std::mem::replace(&mut self.block_revisions, layer.layer.block_revisions.within(range).collect());
        let differing = self.block_revisions.iter().filter(|&(block, &revision)| old.remove(block) != Some(revision));
        let mut changed: Vec<IVec2> = differing.map(|(&block, _)| block).collect();
        changed.extend(old.into_keys().filter(|&block| range.contains(block)));
        self.revision = layer.layer.revision;
        changed
    }

    /// The new sprites take over the room of the old ones on the GPU.
    fn start_again(&mut self, layer: MapLayer<'_>) {
        let Self { mut batch, revision, block_revisions, .. } = std::mem::take(self);
        batch.clear();
        let (table, is_one_block) = (Arc::downgrade(&layer.map.tiles), layer.layer.has_overlaps());
        *self = Self { batch, table, is_one_block, revision, block_revisions, ..Self::default() };
    }

    fn update(&mut self, layer: MapLayer<'_>, range: CellRange, changed: &[IVec2]) {
        let kept = self.range.replace(range).and_then(|old| old.intersection(range));
        let changed = changed.iter().filter(|&&block| kept.is_some_and(|kept| kept.contains(block)));
        let left: Vec<IVec2> = self.blocks.keys().copied().filter(|&block| !range.contains(block)).collect();
        for page in left.iter().chain(changed.clone()).filter_map(|block| self.blocks.remove(block)).flatten() {
            self.batch.erase(places_of(page));
            self.free_pages.push(page);
        }

        let missing = without(range, kept).chain(changed.map(|&block| CellRange::of(block)));
        let cells =
            missing.map(|blocks| CellRange { first: blocks.first * BLOCK, last: blocks.last * BLOCK + (BLOCK - 1) });
        let mut tiles: Vec<_> = cells.flat_map(|cells| layer.tiles_within(cells)).collect();
        let is_one_block = self.is_one_block;
        let block_of = |tile: &PlacedTile<'_>| {
            if is_one_block { range.first } else { tile.cell().div_euclid(IVec2::splat(BLOCK)) }
        };
        tiles.sort_by_cached_key(|tile| (block_of(tile).to_array(), tile.drawing_order()));
        for tiles in tiles.chunk_by(|one, next| block_of(one) == block_of(next)) {
            let pages = self.add(layer, tiles);
            self.blocks.insert(block_of(&tiles[0]), pages);
        }
    }

    /// Puts `tiles` into free pages, in their order, and returns those.
    fn add(&mut self, layer: MapLayer<'_>, tiles: &[PlacedTile<'_>]) -> Vec<usize> {
        let mut pages: Vec<usize> = tiles.chunks(PAGE).map(|_| self.take_page()).collect();
        pages.sort_unstable();
        let mut sprites = Vec::with_capacity(PAGE);
        for (&page, tiles) in pages.iter().zip(tiles.chunks(PAGE)) {
            let sprite = |tile: &PlacedTile<'_>| {
                Some((self.picture_of(tile)?, tile.transform(), layer.layer.style.color(tile.opacity)))
            };
            sprites.extend(tiles.iter().filter_map(sprite));
            self.batch.put(places_of(page).start, sprites.drain(..));
        }
        pages
    }

    fn take_page(&mut self) -> usize {
        self.free_pages.pop().unwrap_or_else(|| {
            self.pages += 1;
            self.pages - 1
        })
    }

    fn picture_of(&mut self, placed: &PlacedTile<'_>) -> Option<PictureId> {
        *self.pictures.entry(placed.tile()).or_insert_with(|| {
            let info = placed.info();
            let picture = self.batch.add_picture(info.region().or(info.region_at(Time::ZERO))?);
            if !info.frames.is_empty() {
                self.animated.push(AnimatedTile { tile: placed.tile(), picture, shown_frame: None });
            }
            Some(picture)
        })
    }

    fn show_time(&mut self, layer: MapLayer<'_>, time: Time) {
        for AnimatedTile { tile, picture, shown_frame } in &mut self.animated {
            if let Some(info) = layer.map.info(*tile)
                && shown_frame.replace(info.frame_at(time)) != *shown_frame
                && let Some(region) = info.region_at(time)
            {
                self.batch.set_picture(*picture, region);
            }
        }
    }
}

fn places_of(page: usize) -> Range<usize> {
    page * PAGE..(page + 1) * PAGE
}

/// The parts of `range` above, below, left and right of `inner`, which lies inside it.
fn without(range: CellRange, inner: Option<CellRange>) -> impl Iterator<Item = CellRange> {
    let CellRange { first, last } = range;
    let inner = inner.unwrap_or(CellRange { first: ivec2(first.x, last.y + 1), last });
    let parts = [
        (first, ivec2(last.x, inner.first.y - 1)),
        (ivec2(first.x, inner.last.y + 1), last),
        (ivec2(first.x, inner.first.y), ivec2(inner.first.x - 1, inner.last.y)),
        (ivec2(inner.last.x + 1, inner.first.y), ivec2(last.x, inner.last.y)),
    ];
    parts.into_iter().filter(|(first, last)| first.cmple(*last).all()).map(|(first, last)| CellRange { first, last })
}
