use std::ops::Deref;

/// A value from a JSON file: `serde_json::Value`.
pub use serde_json::Value as Json;

use crate::saved::is_default;
use crate::time::Time;

/// A named moment in an animation, such as a footstep.
///
/// ```
/// # use truetick_core::*;
/// let step = Event::new(Time::from_millis(250), "step").with_payload("left");
/// let walk = Track::tween(0.0_f32, 1.0, Time::from_secs(1), Easing::Linear).with_events([step]);
/// let mut playback = Playback::new(walk);
/// playback.advance(Tick::new(0, 2));
///
/// let fired: Fired = playback.events().next().unwrap();
/// assert_eq!((fired.name(), fired.payload().as_str()), ("step", Some("left")));
/// ```
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Event {
    time: Time,
    name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    payload: Json,
    #[serde(default, skip_serializing_if = "is_default")]
    fires: Fires,
}

/// When a crossing counts, by the way in which the animation's time runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
enum Fires {
    #[default]
    BothWays,
    Forward,
    Backward,
}

impl Event {
    /// An event with no payload.
    pub fn new(time: Time, name: impl Into<String>) -> Self {
        Self { time, name: name.into(), payload: Json::Null, fires: Fires::BothWays }
    }

    /// The same event, carrying `payload`.
    #[must_use]
    pub fn with_payload(self, payload: impl Into<Json>) -> Self {
        Self { payload: payload.into(), ..self }
    }

    /// Where it stands in its animation.
    pub fn time(&self) -> Time {
        self.time
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it carries, or `Json::Null`.
    pub fn payload(&self) -> &Json {
        &self.payload
    }

    pub(crate) fn only_forward(self) -> Self {
        Self { fires: Fires::Forward, ..self }
    }

    pub(crate) fn only_backward(self) -> Self {
        Self { fires: Fires::Backward, ..self }
    }

    pub(crate) fn move_to(&mut self, time: Time) {
        self.time = time;
    }

    pub(super) fn fires_going(&self, is_forward: bool) -> bool {
        self.fires != if is_forward { Fires::Backward } else { Fires::Forward }
    }

    /// The same event, moved into an animation of that length.
    pub(crate) fn within(self, length: Time) -> Self {
        Self { time: self.time.clamp(Time::ZERO, length), ..self }
    }
}

/// An [`Event`] that a playback has crossed.
///
/// [`Event`] has an example.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fired<'a> {
    pub(super) event: &'a Event,
    pub(super) skipped: bool,
    pub(super) fraction: f64,
}

impl<'a> Fired<'a> {
    /// The event's name.
    pub fn name(&self) -> &'a str {
        &self.event.name
    }

    /// What the event carries, or `Json::Null`.
    pub fn payload(&self) -> &'a Json {
        &self.event.payload
    }

    /// How far through the tick it was crossed, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        self.fraction
    }

    /// Whether [`Playback::skip_remaining`](super::Playback::skip_remaining) jumped over it: give the player the
    /// item, but leave out the sound.
    pub fn is_skipped(&self) -> bool {
        self.skipped
    }
}

impl Deref for Fired<'_> {
    type Target = Event;
    fn deref(&self) -> &Event {
        self.event
    }
}
