//! A `Sheet` in a save: its file or its image, and the calls that the game has made on it.

use std::mem::discriminant;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::Sheet;
use crate::error::Error;
use crate::picture::{Filter, Image};
use crate::saved::{SavedAsset, is_default, serde_as_saved};
use crate::time::Time;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Recipe {
    /// How an image was cut into the sheet, and that image's filter.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) cells: Option<Cells>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) filter: Option<Filter>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) edits: Vec<Change>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Cells {
    Grid { columns: u32, rows: u32 },
    Tiles { width: u32, height: u32, margin: u32, spacing: u32 },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Change {
    Pivot(Vec2),
    Filter(Filter),
    Snapped(u32),
    Clip { name: String, frames: Vec<usize>, frame_time: Time },
}

impl Recipe {
    pub(super) fn add(&mut self, change: Change) {
        // Otherwise a sheet that gets a pivot in every tick would grow.
        if matches!(change, Change::Pivot(_) | Change::Filter(_)) {
            self.edits.retain(|earlier| discriminant(earlier) != discriminant(&change));
        }
        self.edits.push(change);
    }
}

impl Sheet {
    fn to_saved(&self) -> SavedAsset<Recipe> {
        SavedAsset { file: self.0.path.clone(), changes: self.0.recipe.clone() }
    }

    fn from_saved(SavedAsset { file, changes }: SavedAsset<Recipe>) -> Result<Self, Error> {
        let image = || file.load::<Image>().map(|image| image.filtered(changes.filter));
        let sheet = match changes.cells {
            None => file.load(),
            Some(Cells::Grid { columns, rows }) => Self::grid(&image()?, columns, rows),
            Some(Cells::Tiles { width, height, margin, spacing }) => {
                Self::tiles(&image()?, width, height, margin, spacing)
            }
        };
        changes.edits.into_iter().try_fold(sheet?, |sheet, change| match change {
            Change::Pivot(pivot) => Ok(sheet.with_pivot(pivot)),
            Change::Filter(filter) => Ok(sheet.with_filter(filter)),
            Change::Snapped(tick_rate) => Ok(sheet.snapped(tick_rate)),
            Change::Clip { name, frames, frame_time } => sheet.with_clip(&name, frames, frame_time),
        })
    }
}

serde_as_saved!(Sheet);
