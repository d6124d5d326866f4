//! An `Image` in a save: its file, and its filter.

use serde::{Deserialize, Serialize};

use super::{Filter, Image};
use crate::error::Error;
use crate::saved::{SavedAsset, serde_as_saved};

#[derive(Default, PartialEq, Serialize, Deserialize)]
struct Changes {
    filter: Option<Filter>,
}

impl Image {
    fn to_saved(&self) -> SavedAsset<Changes> {
        SavedAsset { file: self.path().clone(), changes: Changes { filter: self.filter() } }
    }

    fn from_saved(SavedAsset { file, changes }: SavedAsset<Changes>) -> Result<Self, Error> {
        Ok(file.load::<Self>()?.filtered(changes.filter))
    }

    pub(in crate::picture) fn filtered(self, filter: Option<Filter>) -> Self {
        filter.map(|filter| self.with_filter(filter)).unwrap_or(self)
    }
}

serde_as_saved!(Image);
