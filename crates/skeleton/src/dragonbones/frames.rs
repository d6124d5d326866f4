//! A list of frames, as keys in time with the ways between them.

use std::f64::consts::TAU;

use glam::Vec2;
use truetick_core::formats::json::Node;
use truetick_core::{Easing, Error, Keyframe, Lerp, Time, Track};

use super::fields::{few_numbers, points, shortest};
use crate::limits;

/// The x of the first control point of the cubic Bézier curve that is nearest to half a cosine wave.
const SINE_CONTROL: f32 = 0.364_212;

/// How a clip's frames lie in time.
#[derive(Clone, Copy)]
pub(super) struct Timing {
    pub(super) frames: u32,
    pub(super) secs_per_frame: f64,
    /// Whether a last key that has time left goes on toward the first.
    pub(super) wraps: bool,
}

pub(super) struct Frames<'a> {
    pub(super) all: Vec<Frame<'a>>,
    /// The clip's end, if the last frame leads toward the first.
    wrap: Option<Time>,
}

pub(super) struct Frame<'a> {
    pub(super) node: Node<'a>,
    pub(super) time: Time,
    way: Way,
}

/// How a value gets to the next key.
enum Way {
    Even(Easing),
    /// Bézier curves in a row: a point, two controls, a point and so on, from (0, 0) to (1, 1).
    Curves(Vec<Vec2>),
}

impl Timing {
    pub(super) fn time(self, frame: u32) -> Time {
        Time::from_secs_f64(f64::from(frame) * self.secs_per_frame)
    }
}

impl<'a> Frames<'a> {
    /// Those that `timeline` has under `key`. `keys` counts the whole file's.
    pub(super) fn read(timeline: Node<'a>, key: &str, timing: Timing, keys: &mut u64) -> Result<Self, Error> {
        let (nodes, mut all, mut start) = (timeline.list_of(key)?, Vec::new(), 0_u32);
        let mut has_time_left = false;
        for (index, &node) in nodes.iter().enumerate() {
            if start > timing.frames {
                break;
            }
            has_time_left = start < timing.frames;
            let duration = node.real_or("duration", 1.0)?.max(0.0) as u32;
            let way = if duration > 0 || index + 1 == nodes.len() { way(node)? } else { Way::HOLD };
            let count = if let Way::Curves(points) = &way { points.len() / 3 } else { 1 };
            limits::KEYS.add(keys, count as u64).map_err(|cause| node.error(cause))?;
            all.push(Frame { node, time: timing.time(start), way });
            // No two keys share a frame.
            start = start.saturating_add(duration.max(1));
        }
        let wrap = (timing.wraps && has_time_left && all.len() > 1).then(|| timing.time(timing.frames));
        Ok(Self { all, wrap })
    }

    pub(super) fn values<T>(&self, read: impl Fn(Node<'a>) -> Result<T, Error>) -> Result<Vec<T>, Error> {
        self.all.iter().map(|frame| read(frame.node)).collect()
    }

    /// There is one of `values` for each frame. It gives no track if there are none.
    pub(super) fn track<T: Lerp>(&self, mut values: Vec<T>) -> Option<Track<T>> {
        values.push(values.first()?.clone());
        self.track_with_wrap(&values)
    }

    /// A turn goes the short way, unless its key counts whole turns under `turns_key`.
    pub(super) fn rotation(&self, angles: Vec<f64>, turns_key: &str) -> Result<Option<Track<f32>>, Error> {
        let turns = self.values(|node| node.real_or(turns_key, 0.0))?;
        let mut unwound = Vec::from_iter(angles.first().copied());
        for (&angle, turns) in angles.iter().skip(1).zip(turns.into_iter().map(f64::from)) {
            let before = unwound[unwound.len() - 1];
            // If the way to the angle leads in the right direction already, it counts as the first turn.
            let is_under_way = if turns > 0.0 { angle >= before } else { angle <= before };
            unwound.push(match turns {
                0.0 => before + shortest(angle - before),
                _ if is_under_way => angle + TAU * (turns - turns.signum()),
                _ => angle + TAU * turns,
            });
        }
        Ok(self.angles(unwound))
    }

    /// Only the way back to the first goes the short way.
    pub(super) fn angles(&self, mut angles: Vec<f64>) -> Option<Track<f32>> {
        let (first, last) = (*angles.first()?, *angles.last()?);
        angles.push(last + shortest(first - last));
        self.track_with_wrap(&angles.into_iter().map(|angle| angle as f32).collect::<Vec<_>>())
    }

    /// The last of `values` is for the clip's end.
    fn track_with_wrap<T: Lerp>(&self, values: &[T]) -> Option<Track<T>> {
        let mut keys = Vec::new();
        let ends = self.all.iter().skip(1).map(|frame| Some(frame.time)).chain([self.wrap]);
        for ((frame, end), pair) in self.all.iter().zip(ends).zip(values.windows(2)) {
            let (from, to) = (&pair[0], &pair[1]);
            match (&frame.way, end) {
                (Way::Curves(points), Some(end)) => keys.extend(curve_keys(points, frame.time..end, from, to)),
                (Way::Even(easing), _) => keys.push(Keyframe::new(frame.time, from.clone()).with_easing(*easing)),
                (_, None) => keys.push(Keyframe::new(frame.time, from.clone())),
            }
        }
        // A last key that holds stays as it is to the very end.
        let holds = matches!(self.all.last()?.way, Way::Even(Easing::Steps(_)));
        keys.extend(
            self.wrap.filter(|_| !holds).zip(values.last()).map(|(end, value)| Keyframe::new(end, value.clone())),
        );
        Track::from_keys(keys).ok()
    }
}

impl Way {
    const HOLD: Self = Self::Even(Easing::Steps(1));
}

/// A `tweenEasing` blends a straight line with a curve, and the blend is a cubic Bézier curve again.
fn way(frame: Node<'_>) -> Result<Way, Error> {
    let controls = points(&few_numbers(frame, "curve")?);
    match controls[..] {
        [] => {}
        [first, second] if first.x == first.y && second.x == second.y => return Ok(Way::Even(Easing::Linear)),
        [first, second] => return Ok(Way::Even(Easing::CubicBezier(first.x, first.y, second.x, second.y))),
        _ if controls.len() % 3 == 2 => return Ok(Way::Curves([&[Vec2::ZERO], &controls[..], &[Vec2::ONE]].concat())),
        _ if controls.len() % 3 == 1 && controls.len() > 1 => return Ok(Way::Curves(controls)),
        _ => return Err(frame.error("its curve has neither two control points nor a chain of them")),
    }
    let Some(strength) = frame.get("tweenEasing").map(Node::real).transpose()? else { return Ok(Way::HOLD) };
    let third = 1.0 / 3.0;
    Ok(Way::Even(match strength {
        -2.0 => return Ok(Way::HOLD),
        0.0 => Easing::Linear,
        ..=1.0 => Easing::CubicBezier(third, (1.0 + strength) * third, 2.0 * third, (2.0 + strength) * third),
        _ => {
            let rise = SINE_CONTROL * (2.0 - strength);
            Easing::CubicBezier(SINE_CONTROL, rise, 1.0 - SINE_CONTROL, 1.0 - rise)
        }
    }))
}

/// A key for each curve. Its easing finds the curve's parameter from the time, and its controls the value from that.
fn curve_keys<T: Lerp>(
    points: &[Vec2],
    span: std::ops::Range<Time>,
    from: &T,
    to: &T,
) -> impl Iterator<Item = Keyframe<T>> {
    let mut earliest = 0.0_f32;
    points.windows(4).step_by(3).map(move |curve| {
        earliest = curve[0].x.clamp(earliest, 1.0);
        let time = span.start + (span.end - span.start).scaled(earliest.into());
        let within = |control: Vec2| (control.x - curve[0].x) / (curve[3].x - curve[0].x);
        let value = |point: Vec2| from.interpolate(to, point.y);
        Keyframe::new(time, value(curve[0]))
            .with_easing(Easing::CubicBezier(within(curve[1]), 1.0 / 3.0, within(curve[2]), 2.0 / 3.0))
            .with_controls(value(curve[1]), value(curve[2]))
    })
}
