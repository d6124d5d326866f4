//! What widgets keep from tick to tick.

use serde::{Deserialize, Serialize};
use truetick_core::Time;

/// Each field is for one widget at a time, whose id it has.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Memory {
    /// The row that waits for a binding, and for how long it has.
    pub(crate) listening: Option<(u64, Time)>,
    /// The slots from which something is carried, and its index.
    pub(crate) carried: Option<(u64, usize)>,
    pub(crate) edit: Option<Edit>,
    /// The text field whose letters are on the screen, and whether they are small.
    pub(crate) keyboard: Option<(u64, bool)>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Edit {
    pub(crate) id: u64,
    /// These two are byte offsets. What lies between them is selected.
    pub(crate) caret: usize,
    pub(crate) anchor: usize,
    pub(crate) shift: f32,
}
