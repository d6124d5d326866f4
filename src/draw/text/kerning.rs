//! Pair kerning from a font's `GPOS` table.

use std::sync::atomic::{AtomicU64, Ordering};

use ttf_parser::gpos::{PairAdjustment, PositioningSubtable};
use ttf_parser::opentype_layout::{LayoutTable, LookupSubtable, Script};
use ttf_parser::{Face, GlyphId, RawFace, RawFaceTables, Tag};

use super::font::guarded;

/// The cache has 2¹² entries.
const CACHE_BITS: u32 = 12;
/// The most subtables that one pair is looked for in, and the most features that are read for one script.
const MOST: usize = 1024;

pub(super) struct Kerning {
    /// The lookups of each script's `kern` feature. Latin comes first, then the default.
    scripts: Vec<Vec<u16>>,
    /// A pair in the high half, its kerning in the low half. An empty one reads as two boxes, which are never kerned.
    cache: Box<[AtomicU64]>,
}

impl Kerning {
    /// `None` if the font's `GPOS` table has no kerning.
    pub(super) fn read(font: &[u8]) -> Option<Self> {
        let table = gpos(font)?;
        let mut known: Vec<Script<'_>> = table.scripts.into_iter().take(256).collect();
        known.sort_by_key(|script| (&script.tag.to_bytes() != b"latn", &script.tag.to_bytes() != b"DFLT"));
        let (mut scripts, mut subtables) = (Vec::new(), 0);
        for mut lookups in known.iter().map(|script| lookups_of(script, &table)) {
            if !scripts.contains(&lookups) {
                lookups.retain(|&index| {
                    subtables += table.lookups.get(index).map_or(0, |lookup| lookup.subtables.len().max(1) as u64);
                    subtables <= MOST as u64 && table.lookups.get(index).is_some()
                });
                scripts.extend(Some(lookups).filter(|lookups| !lookups.is_empty()));
            }
        }
        let cache = (0..1 << CACHE_BITS).map(|_| AtomicU64::new(0));
        (!scripts.is_empty()).then(|| Self { scripts, cache: cache.collect() })
    }

    /// In the font's units. `font` is what this was read from.
    pub(super) fn between(&self, font: &[u8], left: u16, right: u16) -> i32 {
        let pair = u32::from(left) << 16 | u32::from(right);
        if pair == 0 {
            return 0;
        }
        let entry = &self.cache[(pair.wrapping_mul(0x9E37_79B1) >> (32 - CACHE_BITS)) as usize];
        let cached = entry.load(Ordering::Relaxed);
        if (cached >> 32) as u32 == pair {
            return cached as i32;
        }
        let found = guarded(|| self.look_up(font, GlyphId(left), GlyphId(right))).unwrap_or(0);
        entry.store(u64::from(pair) << 32 | u64::from(found as u32), Ordering::Relaxed);
        found
    }

    /// The first script that kerns the pair decides. Its lookups add up; in each, the first subtable that applies counts.
    fn look_up(&self, font: &[u8], left: GlyphId, right: GlyphId) -> Option<i32> {
        let table = gpos(font)?;
        let of_lookup = |&index: &u16| {
            table.lookups.get(index)?.subtables.into_iter().find_map(|Pairs(pairs)| adjustment(&pairs?, left, right))
        };
        self.scripts.iter().map(|lookups| lookups.iter().filter_map(of_lookup).sum()).find(|&sum| sum != 0)
    }
}

/// A subtable, if it adjusts pairs. ttf-parser's own reader would follow an extension that names itself for ever.
struct Pairs<'a>(Option<PairAdjustment<'a>>);

impl<'a> LookupSubtable<'a> for Pairs<'a> {
    fn parse(data: &'a [u8], kind: u16) -> Option<Self> {
        const PAIR: u16 = 2;
        const EXTENSION: u16 = 9;
        let data = match (kind, data) {
            (PAIR, _) => Some(data),
            (EXTENSION, &[0, 1, 0, 2, a, b, c, d, ..]) => data.get(u32::from_be_bytes([a, b, c, d]) as usize..),
            _ => None,
        };
        match data.and_then(|data| PositioningSubtable::parse(data, PAIR)) {
            Some(PositioningSubtable::Pair(pairs)) => Some(Self(Some(pairs))),
            _ => Some(Self(None)),
        }
    }
}

/// This allocates nothing, and parses only the tables that a face cannot be without.
fn gpos(font: &[u8]) -> Option<LayoutTable<'_>> {
    let raw = RawFace::parse(font, 0).ok()?;
    let table = |tag| raw.table(Tag::from_bytes(tag));
    let (head, hhea, maxp) = (table(b"head")?, table(b"hhea")?, table(b"maxp")?);
    let tables = RawFaceTables { head, hhea, maxp, gpos: table(b"GPOS"), ..Default::default() };
    Face::from_raw_tables(tables).ok()?.tables().gpos
}

fn lookups_of(script: &Script<'_>, table: &LayoutTable<'_>) -> Vec<u16> {
    let indices = script.default_language.iter().flat_map(|language| language.feature_indices).take(MOST);
    let features = indices.filter_map(|index| table.features.get(index));
    let kerns = features.filter(|feature| &feature.tag.to_bytes() == b"kern");
    let mut lookups: Vec<u16> = kerns.flat_map(|feature| feature.lookup_indices).take(MOST).collect();
    lookups.sort_unstable();
    lookups.dedup();
    lookups
}

/// How much the gap between the two glyphs grows.
fn adjustment(pairs: &PairAdjustment<'_>, left: GlyphId, right: GlyphId) -> Option<i32> {
    let index = pairs.coverage().get(left)?;
    let (first, second) = match pairs {
        PairAdjustment::Format1 { sets, .. } => sets.get(index)?.get(right)?,
        PairAdjustment::Format2 { classes, matrix, .. } => matrix.get((classes.0.get(left), classes.1.get(right)))?,
    };
    Some(i32::from(first.x_advance) - i32::from(first.x_placement) + i32::from(second.x_placement))
}
