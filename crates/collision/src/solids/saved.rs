//! `Solids` in a save.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use truetick_core::{Error, is_default, serde_as_saved};

use super::Solids;
use crate::contact::BoxId;
use crate::convex::Convex;
#[cfg(feature = "map")]
use crate::layer::SolidLayer;
use crate::units::Area;

#[derive(Serialize, Deserialize)]
struct Saved {
    #[cfg(feature = "map")]
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    layers: Vec<Arc<SolidLayer>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    shapes: Vec<Convex>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    boxes: Vec<SavedBox>,
    next_box: BoxId,
}

#[derive(Serialize, Deserialize)]
struct SavedBox {
    id: BoxId,
    rect: Area,
    #[serde(default, skip_serializing_if = "is_default")]
    one_way: bool,
}

impl Solids {
    fn to_saved(&self) -> Saved {
        let boxes = self.boxes.values().map(|it| SavedBox { id: it.id, rect: it.bounds, one_way: it.shape.is_one_way });
        let mut boxes = Vec::from_iter(boxes);
        boxes.sort_unstable_by_key(|saved| saved.id);
        Saved {
            #[cfg(feature = "map")]
            layers: self.layers.clone(),
            shapes: self.shapes.all.clone(),
            boxes,
            next_box: BoxId(self.boxes_added),
        }
    }

    fn from_saved(saved: Saved) -> Result<Self, Error> {
        let Saved { shapes, boxes, next_box, .. } = saved;
        let ids = boxes.iter().map(|saved| saved.id.0).chain([next_box.0, i64::MAX as u64]);
        if !ids.is_sorted_by(|id, next| id < next) {
            return Err(Error::invalid("the ids of the boxes must rise, up to that of the next box"));
        }
        let mut solids = Self {
            #[cfg(feature = "map")]
            layers: saved.layers,
            boxes_added: next_box.0,
            ..Self::default()
        };
        Arc::make_mut(&mut solids.shapes).extend(shapes);
        for SavedBox { id, rect, one_way } in boxes {
            solids.put_box(id, rect, one_way);
        }
        Ok(solids)
    }
}

serde_as_saved!(Solids);
