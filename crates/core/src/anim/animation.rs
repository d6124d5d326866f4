use std::num::NonZeroU32;

use super::Event;
use crate::saved::is_default;
use crate::time::Time;

/// Something that has a value at each time from zero to its length. A game can add its own.
///
/// ```
/// # use truetick_core::*;
/// #[derive(Clone, PartialEq)]
/// struct Countdown;
///
/// impl Animation for Countdown {
///     type Sample = u32;
///
///     fn length(&self) -> Time {
///         Time::from_secs(3)
///     }
///
///     fn sample(&self, time: Time) -> u32 {
///         (self.length() - time).as_secs_f64().ceil() as u32
///     }
/// }
///
/// assert_eq!(Playback::new(Countdown).get(), 3);
/// ```
pub trait Animation {
    /// Its value at one time.
    type Sample;

    /// How long it lasts. Zero is legal.
    fn length(&self) -> Time;

    /// Its value at `time`. A playback asks only from zero to the length, both included.
    fn sample(&self, time: Time) -> Self::Sample;

    /// The first key later than `time`.
    fn next_key(&self, _time: Time) -> Option<Time> {
        None
    }

    /// The last key earlier than `time`.
    fn prev_key(&self, _time: Time) -> Option<Time> {
        None
    }

    /// Its events, in order of time, from zero to the length.
    fn events(&self) -> &[Event] {
        &[]
    }

    /// The two times at which a ping-pong turns. A clip turns in the middle of its end frames, to show them once.
    fn turning_points(&self) -> (Time, Time) {
        (Time::ZERO, self.length())
    }

    /// How its author meant it to be played, if that is known.
    fn style(&self) -> Option<PlayStyle> {
        None
    }

    /// The version that has replaced this one, if its file was reloaded.
    fn newer(&self) -> Option<Self>
    where
        Self: Sized,
    {
        None
    }
}

/// What a playback does at the end of its animation.
///
/// [`Playback`](crate::Playback) has an example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Looping {
    /// It finishes.
    Once,
    /// It wraps to the other end.
    #[default]
    Loop,
    /// It goes there and back once, whichever way it starts, and finishes.
    PingPong,
    /// It goes there and back without end.
    PingPongLoop,
}

/// How a playback starts: what a tag in an artist's file says.
///
/// ```
/// # use truetick_core::*;
/// fn blink_three_times(blink: Clip) -> Playback<Clip> {
///     Playback::new(blink.with_style(PlayStyle::new(Looping::Loop).with_passes(Some(3))))
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct PlayStyle {
    pub(crate) looping: Looping,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) backward: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) passes: Option<NonZeroU32>,
}

impl PlayStyle {
    /// Forward, with no limit on passes.
    pub const fn new(looping: Looping) -> Self {
        Self { looping, backward: false, passes: None }
    }

    /// The same style, starting at the end and running backward.
    #[must_use]
    pub const fn with_backward(self, backward: bool) -> Self {
        Self { backward, ..self }
    }

    /// The same style, finishing after that many passes. `None` and zero mean no end.
    #[must_use]
    pub fn with_passes(self, passes: Option<u32>) -> Self {
        Self { passes: passes.and_then(NonZeroU32::new), ..self }
    }

    /// What a playback does at the end.
    pub fn looping(self) -> Looping {
        self.looping
    }

    /// Whether a playback starts at the end and runs backward.
    pub fn is_backward(self) -> bool {
        self.backward
    }

    /// After how many passes a `Loop` or a `PingPongLoop` finishes. One pass is one direction.
    pub fn passes(self) -> Option<u32> {
        self.passes.map(u32::from)
    }
}
