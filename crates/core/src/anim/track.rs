mod keyframe;
mod paths;

use std::sync::Arc;

pub use keyframe::Keyframe;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Animation, Easing, Event, Looping, PlayStyle, Playback};
use crate::error::Error;
use crate::saved::is_default;
use crate::time::{Lerp, Time};

/// A value that goes from key to key. It lasts until its last key, and its clones share their keys.
///
/// ```
/// # use truetick_core as truetick;
/// use truetick::prelude::*;
///
/// let height = Track::from_keys([
///     Keyframe::new(Time::ZERO, 0.0).with_easing(Easing::OutQuad),
///     Keyframe::new(Time::from_secs(1), 100.0).hold(),
///     Keyframe::new(Time::from_secs(2), 0.0),
/// ])?;
/// assert_eq!(height.sample(Time::from_millis(500)), 75.0);
/// assert_eq!(height.sample(Time::from_millis(1500)), 100.0);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Track<T>(Arc<Contents<T>>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Contents<T> {
    /// In order of time, and never empty.
    keys: Vec<Keyframe<T>>,
    #[serde(default, skip_serializing_if = "is_default")]
    events: Vec<Event>,
    #[serde(default, skip_serializing_if = "is_default")]
    style: Option<PlayStyle>,
}

impl<T: Lerp> Track<T> {
    /// Goes from key to key at an even pace.
    ///
    /// It fails if there is no key, or if a time is negative or falls. Two keys at one time make a jump. Before the first
    /// key, its value holds.
    pub fn new(keys: impl IntoIterator<Item = (Time, T)>) -> Result<Self, Error> {
        Self::from_keys(keys.into_iter().map(|(time, value)| Keyframe::new(time, value)))
    }

    /// Like [`new`](Self::new), from keys that may ease, hold or curve. It fails as `new` does.
    pub fn from_keys(keys: impl IntoIterator<Item = Keyframe<T>>) -> Result<Self, Error> {
        let keys: Vec<_> = keys.into_iter().collect();
        if keys.is_empty() {
            return Err(Error::invalid("a track needs at least one key"));
        }
        let mut earliest = Time::ZERO;
        for (index, time) in keys.iter().map(Keyframe::time).enumerate() {
            if time < earliest {
                let rule = "times must not be negative or fall";
                return Err(Error::invalid(format!(
                    "key {index} of a track is at {time:?}, before {earliest:?}; {rule}"
                )));
            }
            earliest = time;
        }
        Ok(Self(Arc::new(Contents { keys, events: Vec::new(), style: None })))
    }

    /// Goes from one value to another. A playback of it plays once. A negative duration is taken as zero.
    pub fn tween(from: T, to: T, duration: Time, easing: Easing) -> Self {
        let keys =
            vec![Keyframe::new(Time::ZERO, from).with_easing(easing), Keyframe::new(duration.max(Time::ZERO), to)];
        let style = PlayStyle { looping: Looping::Once, ..PlayStyle::default() };
        Self(Arc::new(Contents { keys, events: Vec::new(), style: Some(style) }))
    }

    /// Stays at `value`, and has a length of zero: a start for [`Playback::tween_to`].
    pub fn constant(value: T) -> Self {
        Self::tween(value.clone(), value, Time::ZERO, Easing::Linear)
    }

    /// The same track with an event at `time`, which is clamped to the track.
    #[must_use]
    pub fn with_event(mut self, time: Time, name: impl Into<String>) -> Self {
        let event = Event::new(time, name).within(self.length());
        let all = &mut Arc::make_mut(&mut self.0).events;
        all.insert(all.partition_point(|earlier| earlier.time() <= event.time()), event);
        self
    }

    /// The same track with more events, which may carry payloads. Their times are clamped to the track.
    #[must_use]
    pub fn with_events(mut self, events: impl IntoIterator<Item = Event>) -> Self {
        let length = self.length();
        let all = &mut Arc::make_mut(&mut self.0).events;
        all.extend(events.into_iter().map(|event| event.within(length)));
        all.sort_by_key(Event::time);
        self
    }

    /// The same track, with the way that a playback of it starts.
    #[must_use]
    pub fn with_style(mut self, style: PlayStyle) -> Self {
        Arc::make_mut(&mut self.0).style = Some(style);
        self
    }

    /// Its keys, in order of time.
    pub fn keys(&self) -> &[Keyframe<T>] {
        &self.0.keys
    }

    fn keys_up_to(&self, time: Time) -> usize {
        self.keys().partition_point(|key| key.time() <= time)
    }
}

impl<T: Lerp> Animation for Track<T> {
    type Sample = T;

    fn length(&self) -> Time {
        self.keys().last().map_or(Time::ZERO, Keyframe::time)
    }

    fn sample(&self, time: Time) -> T {
        let passed = self.keys_up_to(time);
        let key = &self.keys()[passed.saturating_sub(1)];
        match self.keys().get(passed) {
            Some(next) if time > key.time() => key.toward(next, time),
            _ => key.value().clone(),
        }
    }

    fn next_key(&self, time: Time) -> Option<Time> {
        self.keys().get(self.keys_up_to(time)).map(Keyframe::time)
    }

    fn prev_key(&self, time: Time) -> Option<Time> {
        self.keys()[..self.keys_up_to(time - Time::from_units(1))].last().map(Keyframe::time)
    }

    fn events(&self) -> &[Event] {
        &self.0.events
    }

    fn style(&self) -> Option<PlayStyle> {
        self.0.style
    }
}

impl<T: Serialize> Serialize for Track<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de, T: Lerp + Deserialize<'de>> Deserialize<'de> for Track<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Contents { keys, events, style } = Contents::deserialize(deserializer)?;
        let track = Self::from_keys(keys).map_err(de::Error::custom)?.with_events(events);
        Ok(style.into_iter().fold(track, Self::with_style))
    }
}

impl<T: PartialEq> PartialEq for Track<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

impl<T: Lerp + PartialEq> Playback<Track<T>> {
    /// Plays a tween from the value that it has now to `target`.
    ///
    /// It is safe to call in every tick: it does nothing if its track already ends at `target`.
    pub fn tween_to(&mut self, target: T, duration: Time, easing: Easing) {
        if self.animation().keys().last().is_some_and(|key| *key.value() != target) {
            self.play(&Track::tween(self.get(), target, duration, easing));
        }
    }
}
