//! A `Body` in a save. Its lengths are pixels.

use serde::{Deserialize, Serialize};
use truetick_core::{Error, is_default, serde_as_saved};

use super::carry::Ride;
use super::{Body, HIGHEST_STEP, RUN};
use crate::contact::{BoxId, Contact};
use crate::units::{Area, Point, exact_pixels, exact_units};

#[derive(Serialize, Deserialize)]
struct Saved {
    rect: Area,
    #[serde(default, skip_serializing_if = "is_default")]
    top_down: bool,
    /// The rise of the steepest floor, over its run.
    max_slope: f64,
    step_height: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    ground: Option<Contact>,
    #[serde(default, skip_serializing_if = "is_default")]
    wall: Option<Contact>,
    #[serde(default, skip_serializing_if = "is_default")]
    ceiling: Option<Contact>,
    #[serde(default, skip_serializing_if = "is_default")]
    crushed: bool,
    /// A box has crushed it since its last move, so the next reports that too.
    #[serde(default, skip_serializing_if = "is_default")]
    newly_crushed: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    dropped_from: Option<BoxId>,
    /// The top of the box that has carried it since its last move, and that box's motion.
    #[serde(default, skip_serializing_if = "is_default")]
    carried: Option<(f64, Point)>,
}

impl Body {
    fn to_saved(&self) -> Saved {
        Saved {
            rect: self.area,
            top_down: self.is_top_down,
            max_slope: self.max_rise as f64 / RUN as f64,
            step_height: exact_pixels(self.step_height),
            ground: self.ground,
            wall: self.wall,
            ceiling: self.ceiling,
            crushed: self.is_crushed,
            newly_crushed: self.is_newly_crushed,
            dropped_from: self.dropped_from,
            carried: self.last_ride.map(|ride| (exact_pixels(ride.level), ride.motion)),
        }
    }

    fn from_saved(saved: Saved) -> Result<Self, Error> {
        let ride = |(level, motion)| exact_units(level).map(|level| Ride { level, motion });
        Ok(Self {
            area: saved.rect,
            is_top_down: saved.top_down,
            max_rise: ((saved.max_slope * RUN as f64) as i64).clamp(RUN / 64, RUN * 64),
            step_height: exact_units(saved.step_height)?.clamp(0, HIGHEST_STEP),
            ground: saved.ground,
            wall: saved.wall,
            ceiling: saved.ceiling,
            is_crushed: saved.crushed,
            is_newly_crushed: saved.newly_crushed,
            dropped_from: saved.dropped_from,
            last_ride: saved.carried.map(ride).transpose()?,
        })
    }
}

serde_as_saved!(Body);
