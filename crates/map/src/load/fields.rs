//! The kinds of value that only maps hold.

use glam::{IVec2, ivec2};
use truetick_core::formats::json::Node;
use truetick_core::formats::text::read_hex;
use truetick_core::{Color, Error};

use crate::limits;

pub(super) trait MapFields {
    /// The side of a cell or a tile, in pixels.
    fn side(self, key: &str) -> Result<u32, Error>;

    /// Columns and rows.
    fn counts(self, keys: [&str; 2]) -> Result<IVec2, Error>;

    /// `#RRGGBB` or `#AARRGGBB`. Empty text is no colour.
    fn color(self) -> Result<Option<Color>, Error>;

    fn color_of(self, key: &str) -> Result<Option<Color>, Error>;
}

impl MapFields for Node<'_> {
    fn side(self, key: &str) -> Result<u32, Error> {
        let node = self.need(key)?;
        let side = node.count()?;
        limits::SIDE.check(side.into()).map_err(|cause| node.error(cause))?;
        if side == 0 { Err(node.expected("at least 1 pixel")) } else { Ok(side) }
    }

    fn counts(self, keys: [&str; 2]) -> Result<IVec2, Error> {
        let [columns, rows] = keys.map(|key| {
            let node = self.need(key)?;
            let count = node.count()?;
            limits::MAP_REACH.check(count.into()).map(|()| count as i32).map_err(|cause| node.error(cause))
        });
        Ok(ivec2(columns?, rows?))
    }

    fn color_of(self, key: &str) -> Result<Option<Color>, Error> {
        self.get(key).map_or(Ok(None), Self::color)
    }

    fn color(self) -> Result<Option<Color>, Error> {
        let digits = self.text()?.trim().trim_start_matches('#');
        match (digits.len(), read_hex(digits)) {
            (0, _) => Ok(None),
            (6, Some(rgb)) => Ok(Some(Color::hex(rgb))),
            (8, Some(argb)) => Ok(Some(Color { a: argb.to_be_bytes()[0], ..Color::hex(argb) })),
            _ => Err(self.expected("a colour such as #ff8000")),
        }
    }
}
