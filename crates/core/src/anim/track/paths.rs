//! Tracks with no corner: at each key the velocity is the same on both sides, however the keys are spaced in time.

use super::{Keyframe, Track};
use crate::anim::Blend;
use crate::error::Error;
use crate::time::Time;

impl<T: Blend> Track<T> {
    /// A Catmull-Rom path: it passes each key at the mean velocity from the key before to the key after.
    ///
    /// It fails as [`new`](Self::new) does.
    pub fn smooth(keys: impl IntoIterator<Item = (Time, T)>) -> Result<Self, Error> {
        Self::catmull_rom(keys, false)
    }

    /// A [`smooth`](Self::smooth) path that also has no corner where a loop wraps. Its last key should repeat the value of
    /// its first. It fails as [`new`](Self::new) does.
    pub fn smooth_loop(keys: impl IntoIterator<Item = (Time, T)>) -> Result<Self, Error> {
        Self::catmull_rom(keys, true)
    }

    /// A Bézier path from a time, a value and a handle for each key.
    ///
    /// The handle is the control point toward which the path leaves the key. The one from which it arrives lies opposite,
    /// at the distance that keeps the speed. For a corner, use [`Keyframe::with_controls`]. It fails as [`new`](Self::new)
    /// does.
    pub fn bezier(keys: impl IntoIterator<Item = (Time, T, T)>) -> Result<Self, Error> {
        let (keys, handles): (Vec<_>, Vec<_>) = keys.into_iter().map(|(time, value, to)| ((time, value), to)).unzip();
        Self::curved(&keys, |index, secs| {
            let value = &keys[index].1;
            let leaving = span(&keys, index).map_or(secs.abs(), |span| span.secs);
            value.add_offset(&handles[index], value, (secs / leaving) as f32)
        })
    }

    fn catmull_rom(keys: impl IntoIterator<Item = (Time, T)>, wraps: bool) -> Result<Self, Error> {
        let keys: Vec<_> = keys.into_iter().collect();
        Self::curved(&keys, |index, secs| {
            let last = keys.len() - 1;
            let before = index.checked_sub(1).or(wraps.then_some(last - 1));
            let after = if wraps && index == last { 0 } else { index };
            // Span by span, so that an angle takes the short way on each.
            let spans = [before, Some(after)].map(|start| span(&keys, start?));
            let weight = (secs / 3.0 / spans.iter().flatten().map(|span| span.secs).sum::<f64>()) as f32;
            spans.iter().flatten().fold(keys[index].1.clone(), |sum, span| sum.add_offset(span.to, span.from, weight))
        })
    }

    /// `control(index, secs)` is that key's control point for a span of `secs`, negative for the one that arrives.
    fn curved(keys: &[(Time, T)], control: impl Fn(usize, f64) -> T) -> Result<Self, Error> {
        Self::from_keys(keys.iter().enumerate().map(|(index, (time, value))| {
            let key = Keyframe::new(*time, value.clone());
            match span(keys, index) {
                Some(Span { secs, .. }) => key.with_controls(control(index, secs), control(index + 1, -secs)),
                None => key,
            }
        }))
    }
}

struct Span<'a, T> {
    from: &'a T,
    to: &'a T,
    secs: f64,
}

/// The way from key `start` to the next, unless it is the last key or a jump.
fn span<T>(keys: &[(Time, T)], start: usize) -> Option<Span<'_, T>> {
    let [(begins, from), (ends, to)] = keys.get(start..)?.first_chunk()?;
    (ends > begins).then(|| Span { from, to, secs: (*ends - *begins).as_secs_f64() })
}
