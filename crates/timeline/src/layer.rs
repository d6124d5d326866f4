//! A layer in its place in the expanded timeline, and sampling it.

use std::sync::Arc;

use super::channel::Channel;
use super::document::{Authored, Bounds, split_pack};
use super::pose::Target;
use super::texture::Texture;
use super::value::{Value, tame};

/// Maps a file's own frames to the top file's.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shift {
    pub(super) offset: f64,
    pub(super) scale: f64,
}

impl Shift {
    pub(super) const NONE: Self = Self { offset: 0.0, scale: 1.0 };

    /// Sampling and `flatten` both see a key's time only through this, which is why they agree to the last bit.
    #[inline]
    pub(super) fn apply(self, frame: f64) -> f64 {
        if self.scale == 1.0 && self.offset == 0.0 {
            return frame;
        }
        // Frame 6 at 30 fps is frame 5 at 25 fps, though 6 * (25 / 30) is not 5.
        let shifted = tame(self.offset + frame * self.scale);
        let whole = (shifted + 0.5_f64.copysign(shifted)) as i64 as f64;
        if (shifted - whole).abs() < 1e-8 { whole } else { shifted }
    }

    pub(super) fn bounds(self, bounds: Bounds) -> Bounds {
        let apply = |frame: f64| if frame.is_finite() { self.apply(frame) } else { frame };
        Bounds { from: apply(bounds.from), upto: apply(bounds.upto), hold_after: apply(bounds.hold_after) }
    }
}

/// One for each value of a layer's `Texture` curve.
pub(super) type Textures = Arc<[Arc<Texture>]>;

pub(super) struct Layer {
    pub(super) authored: Arc<Authored>,
    pub(super) shift: Shift,
    /// In the top file's frames.
    pub(super) bounds: Bounds,
    /// The insertion that brought it in directly.
    pub(super) insertion: Option<usize>,
    /// Its own pack, if it came through a file of another.
    pub(super) pack: Option<Arc<str>>,
    pub(super) textures: Textures,
}

impl Layer {
    /// Combines its values at `frame` into `target`. `rate` is the top file's.
    pub(super) fn sample_into(&self, frame: f64, rate: f64, target: &mut Target) {
        let frame = frame.min(self.bounds.hold_after);
        let reached = |frames: &[f64]| frames.partition_point(|&key| self.shift.apply(key) <= frame);
        let is_first = target.channels.is_empty();
        for track in &self.authored.content.tracks {
            let next = reached(&track.frames);
            let key = next.saturating_sub(1);
            let share = track.frames.get(next).filter(|_| next > 0).and_then(|&end| {
                let (start, end) = (self.shift.apply(track.frames[key]), self.shift.apply(end));
                (frame > start).then(|| track.easings[key].apply((frame - start) / (end - start)))
            });
            for (channel, values) in &track.curves {
                let value = match channel {
                    Channel::Texture => Value::Texture(self.textures[key].clone()),
                    _ => share
                        .and_then(|share| values[key].between(&values[next], share))
                        .unwrap_or_else(|| values[key].clone()),
                };
                if !is_first && let Some(earlier) = target.get_mut(channel) {
                    if let Some(combined) = channel.combine(earlier, &value) {
                        *earlier = combined;
                    }
                    continue;
                }
                if matches!(channel, Channel::Clip) {
                    let starts = &self.authored.content.clip_starts;
                    let start = self.shift.apply(starts[reached(starts).saturating_sub(1)]);
                    target.clip_secs = (frame - start).max(0.0) / rate;
                }
                target.channels.push((channel.clone(), value));
            }
        }
    }

    /// The name that its event has here.
    pub(super) fn event_name<'a>(&self, name: &'a str) -> &'a str {
        if name == "HOLD_SAFE" && self.insertion.is_some() { "REFERENCED_HOLD_SAFE" } else { name }
    }
}

/// `path` in the form that still resolves outside `pack`.
pub(super) fn rebase(pack: Option<&str>, path: &str) -> String {
    match pack {
        Some(pack) if !path.is_empty() && split_pack(path).is_none() => format!("{pack}://{path}"),
        _ => path.to_owned(),
    }
}
