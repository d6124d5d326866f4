//! What a cell holds.

use std::num::NonZeroU32;

use glam::{Mat2, Vec2, vec2};

/// What a cell holds: one of its map's tiles, perhaps flipped. [`TileMap::info`](super::TileMap::info) describes it.
///
/// [`TileMap`](crate::TileMap) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub struct Tile(NonZeroU32);

/// The axes are swapped first, and then mirrored.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Flips {
    pub(crate) x: bool,
    pub(crate) y: bool,
    /// On a hexagonal map it is a turn by 60° instead.
    pub(crate) diagonal: bool,
    /// On a hexagonal map, a turn by 120°.
    pub(crate) third_turn: bool,
}

// The same bits as in Tiled's files.
const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const DIAGONAL: u32 = 1 << 29;
const THIRD_TURN: u32 = 1 << 28;
const NUMBER: u32 = THIRD_TURN - 1;

impl Flips {
    /// Parts a word into its number and its flips.
    pub(crate) fn split(word: u32) -> (u32, Self) {
        let has = |bit: u32| word & bit != 0;
        (word & NUMBER, Self { x: has(FLIP_X), y: has(FLIP_Y), diagonal: has(DIAGONAL), third_turn: has(THIRD_TURN) })
    }

    fn bits(self) -> u32 {
        let bit = |is_set: bool, bit: u32| if is_set { bit } else { 0 };
        bit(self.x, FLIP_X) | bit(self.y, FLIP_Y) | bit(self.diagonal, DIAGONAL) | bit(self.third_turn, THIRD_TURN)
    }

    /// −1 along each axis that is mirrored.
    fn signs(self) -> Vec2 {
        vec2(if self.x { -1.0 } else { 1.0 }, if self.y { -1.0 } else { 1.0 })
    }

    /// What they do to a picture about its centre.
    pub(crate) fn matrix(self, is_hexagonal: bool) -> Mat2 {
        const SIN_60: f32 = 0.866_025_4;
        let mirror = Mat2::from_diagonal(self.signs());
        if !is_hexagonal {
            return if self.diagonal { mirror * Mat2::from_cols(Vec2::Y, Vec2::X) } else { mirror };
        }
        let turn = match (self.diagonal, self.third_turn) {
            (false, false) => Vec2::X,
            (true, false) => vec2(0.5, SIN_60),
            (false, true) => vec2(-0.5, SIN_60),
            (true, true) => Vec2::NEG_X,
        };
        Mat2::from_cols(turn, turn.perp()) * mirror
    }
}

impl Tile {
    /// The same tile with these flips. `diagonal` swaps its axes, before it is mirrored.
    #[must_use]
    pub fn flipped(self, x: bool, y: bool, diagonal: bool) -> Self {
        self.with_flips(Flips { x, y, diagonal, third_turn: false })
    }

    pub(crate) fn of_index(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    /// Its place among the map's tiles, whatever its flips. It is less than [`TileMap::tile_count`](crate::TileMap::tile_count).
    pub fn index(self) -> usize {
        (Flips::split(self.word()).0 as usize).wrapping_sub(1)
    }

    /// A number below 16 that tells how it is flipped and turned.
    pub fn flip_index(self) -> usize {
        let flips = self.flips();
        [flips.x, flips.y, flips.diagonal, flips.third_turn]
            .into_iter()
            .fold(0, |index, is_set| index * 2 + usize::from(is_set))
    }

    pub(crate) fn flips(self) -> Flips {
        Flips::split(self.word()).1
    }

    pub(crate) fn with_flips(self, flips: Flips) -> Self {
        Self::of_word(Flips::split(self.word()).0 | flips.bits()).unwrap_or(self)
    }

    pub(super) fn word(self) -> u32 {
        self.0.get()
    }

    pub(super) fn of_word(word: u32) -> Option<Self> {
        NonZeroU32::new(word).map(Self)
    }
}
