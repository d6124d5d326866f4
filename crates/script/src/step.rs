//! What a script is made of.

use serde::{Deserialize, Serialize};
use truetick_core::{Easing, Time};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Step<C> {
    Wait(Time),
    Fire(C),
    Until(C),
    Tween {
        cue: C,
        from: f32,
        to: f32,
        length: Time,
        easing: Easing,
    },
    Together(Vec<Vec<Self>>),
    /// With no `times` it never ends.
    Repeat {
        times: Option<u32>,
        body: Vec<Self>,
    },
}
