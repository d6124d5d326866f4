//! A `Region` in a save: its image or its sheet, and how it was cut from that.

use glam::{UVec2, Vec2, uvec2};
use serde::{Deserialize, Serialize};

use super::Region;
use super::recipe::{Base, FAR, Recipe};
use crate::error::Error;
use crate::picture::{Filter, Image, Layout, Sheet};
use crate::saved::{SavedAsset, is_default, serde_as_saved};

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Cut {
    /// The name of a sheet's frame, and its index, which tells namesakes apart.
    #[serde(skip_serializing_if = "is_default")]
    frame: Option<(String, usize)>,
    /// The columns and rows of a grid, and then the column and the row.
    #[serde(skip_serializing_if = "is_default")]
    cell: Option<[UVec2; 2]>,
    /// Its x, y, width and height.
    #[serde(skip_serializing_if = "is_default")]
    crop: Option<[u32; 4]>,
    /// The size of a crop that reaches past the one that it was cut from.
    #[serde(skip_serializing_if = "is_default")]
    size: Option<UVec2>,
    #[serde(skip_serializing_if = "is_default")]
    pivot: Option<Vec2>,
    #[serde(skip_serializing_if = "is_default")]
    filter: Option<Filter>,
}

impl Region {
    fn to_saved(&self) -> SavedAsset<Cut> {
        let Recipe { base, window, pivot, .. } = self.recipe();
        let crop = window.map(|Layout { corner, trimmed, .. }| [corner.x, corner.y, trimmed.x, trimmed.y]);
        let size = window.filter(|window| window.size != window.trimmed).map(|window| window.size);
        let cut = Cut { crop, size, pivot, filter: self.image().filter(), ..Cut::default() };
        let file = self.image().path().clone();
        match base {
            Base::Image => SavedAsset { file, changes: cut },
            Base::Cell { counts, cell } => SavedAsset { file, changes: Cut { cell: Some([counts, cell]), ..cut } },
            Base::Frame { sheet, name, index } => {
                let filter = self.recipe().filter;
                SavedAsset { file: sheet.path, changes: Cut { frame: Some((name.to_string(), index)), filter, ..cut } }
            }
        }
    }

    fn from_saved(SavedAsset { file, changes }: SavedAsset<Cut>) -> Result<Self, Error> {
        let Cut { frame, cell, crop, size, pivot, filter } = changes;
        let base = match (frame, cell) {
            (Some((name, index)), _) => file.load::<Sheet>()?.namesake(&name, index)?,
            (None, Some([counts, cell])) if cell.cmplt(counts).all() => Self::cell(&file.load()?, counts, cell),
            (None, Some([counts, cell])) => {
                return Err(Error::invalid(format!("a grid of {counts} has no cell {cell}")));
            }
            (None, None) => file.load::<Image>()?.into(),
        };
        let window = crop.map(|[x, y, width, height]| {
            let shown = uvec2(width, height).min(FAR);
            Layout { size: size.unwrap_or(shown).max(UVec2::ONE), ..Layout::plain(uvec2(x, y).min(FAR), shown) }
        });
        Ok(base.changed(window, filter, pivot))
    }
}

serde_as_saved!(Region);
