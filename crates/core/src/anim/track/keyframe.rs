use crate::anim::Easing;
use crate::saved::is_default;
use crate::time::{Lerp, Time};

/// A value at a time, and the way from it to the next key of a [`Track`](super::Track).
///
/// ```
/// # use truetick_core::*;
/// let door = Track::from_keys([
///     Keyframe::new(Time::ZERO, 0.0_f32).hold(),
///     Keyframe::new(Time::from_secs(1), 10.0).with_easing(Easing::OutBounce),
///     Keyframe::new(Time::from_secs(2), 90.0),
/// ])?;
/// assert_eq!(door.sample(Time::from_millis(900)), 0.0);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Keyframe<T> {
    time: Time,
    value: T,
    #[serde(default, skip_serializing_if = "is_default")]
    easing: Easing,
    #[serde(default = "Option::default", skip_serializing_if = "Option::is_none")]
    controls: Option<[T; 2]>,
}

impl<T: Lerp> Keyframe<T> {
    /// A key that goes to the next in a straight line, at an even pace.
    pub fn new(time: Time, value: T) -> Self {
        Self { time, value, easing: Easing::Linear, controls: None }
    }

    /// The same key, with the pace of the way to the next. A curve that overshoots takes the value past the key.
    #[must_use]
    pub fn with_easing(self, easing: Easing) -> Self {
        Self { easing, ..self }
    }

    /// The same key, keeping its value until the next.
    #[must_use]
    pub fn hold(self) -> Self {
        self.with_easing(Easing::Steps(1))
    }

    /// The same key, going to the next along the cubic Bézier curve that has these two inner control points.
    #[must_use]
    pub fn with_controls(self, first: T, second: T) -> Self {
        Self { controls: Some([first, second]), ..self }
    }

    /// When it is reached.
    pub fn time(&self) -> Time {
        self.time
    }

    /// The value at that time.
    pub fn value(&self) -> &T {
        &self.value
    }

    /// The value at `time`, which lies between this key and `next`.
    pub(super) fn toward(&self, next: &Self, time: Time) -> T {
        let along = (time - self.time).as_units() as f64 / (next.time - self.time).as_units() as f64;
        let t = self.easing.apply(along) as f32;
        let mix = |from: &T, to: &T| from.interpolate(to, t);
        match &self.controls {
            _ if t == 0.0 => self.value.clone(),
            None => mix(&self.value, &next.value),
            Some([first, second]) => {
                let middle = mix(first, second);
                mix(&mix(&mix(&self.value, first), &middle), &mix(&middle, &mix(second, &next.value)))
            }
        }
    }
}
