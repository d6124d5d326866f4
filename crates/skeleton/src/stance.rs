//! Which clips a skeleton shows, at which times and with which weights.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use truetick_core::{Animation, Blend, Event, Lerp, PlayStyle, Time};

use crate::clip::SkeletonClip;
use crate::skeleton::Skeleton;

/// What a playback or a mixer of [`SkeletonClip`]s gives: clips, each at a time and with a weight.
///
/// It holds no bones, so blending two is cheap and exact. [`pose`](Self::pose) works it out.
///
/// ```
/// # use {truetick_core::*, truetick_skeleton::*};
/// fn draw(frame: &mut Frame, legs: &Playback<SkeletonClip>, arms: &Playback<SkeletonClip>, feet: Vec2) {
///     let alpha = frame.alpha();
///     frame.draw(legs.at(alpha).with(&arms.at(alpha), 1.0).pose().at(feet));
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stance {
    pub(crate) skeleton: Skeleton,
    pub(crate) layers: SmallVec<[Layer; 4]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Layer {
    pub(crate) clip: SkeletonClip,
    pub(crate) time: Time,
    pub(crate) weight: f32,
}

impl Skeleton {
    /// Its setup pose, in which no clip plays.
    pub fn setup(&self) -> Stance {
        Stance { skeleton: self.newer().unwrap_or_else(|| self.clone()), layers: SmallVec::new() }
    }
}

impl Stance {
    /// This with `other` on top, by that `weight` from 0 to 1: such as a second mixer, whose clips are
    /// [parts](SkeletonClip::part) or [additive](SkeletonClip::additive).
    #[must_use]
    pub fn with(mut self, other: &Self, weight: f32) -> Self {
        let scale = weight * self.whole_weight().unwrap_or(1.0);
        self.add(other, scale, false);
        self
    }

    /// What its whole clips weigh together, if it has any.
    pub(crate) fn whole_weight(&self) -> Option<f32> {
        let total: f32 = self.layers.iter().filter(|layer| layer.clip.is_whole()).map(|layer| layer.weight).sum();
        (total > 0.0).then_some(total)
    }

    fn add(&mut self, other: &Self, scale: f32, as_additive: bool) {
        for layer in other.layers.iter().filter(|_| scale != 0.0) {
            let is_additive = layer.clip.is_additive || as_additive;
            let clip = SkeletonClip { is_additive, ..layer.clip.clone() };
            self.layers.push(Layer { clip, time: layer.time, weight: layer.weight * scale });
        }
    }
}

impl Lerp for Stance {
    fn interpolate(&self, to: &Self, t: f32) -> Self {
        let mut blend = Self { skeleton: self.skeleton.clone(), layers: SmallVec::new() };
        blend.add(self, 1.0 - t.clamp(0.0, 1.0), false);
        blend.add(to, t.clamp(0.0, 1.0), false);
        blend
    }
}

impl Blend for Stance {
    fn add_offset(&self, value: &Self, rest: &Self, weight: f32) -> Self {
        let (mut sum, scale) = (self.clone(), weight * self.whole_weight().unwrap_or(1.0));
        sum.add(value, scale, true);
        sum.add(rest, -scale, true);
        sum
    }
}

impl Animation for SkeletonClip {
    type Sample = Stance;

    fn length(&self) -> Time {
        self.keys().length
    }

    #[inline]
    fn sample(&self, time: Time) -> Stance {
        let mut layers = SmallVec::new();
        layers.push(Layer { clip: self.clone(), time, weight: 1.0 });
        Stance { skeleton: self.skeleton.clone(), layers }
    }

    fn next_key(&self, time: Time) -> Option<Time> {
        self.keys().times().filter(|&key| key > time).min()
    }

    fn prev_key(&self, time: Time) -> Option<Time> {
        self.keys().times().filter(|&key| key < time).max()
    }

    fn events(&self) -> &[Event] {
        &self.keys().events
    }

    fn style(&self) -> Option<PlayStyle> {
        Some(self.keys().style)
    }

    #[inline]
    fn newer(&self) -> Option<Self> {
        let skeleton = self.skeleton.newer()?;
        Self::named(&skeleton, self.name(), [self.part, self.mover].map(|bone| self.bone_name(bone)), self.is_additive)
            .ok()
    }
}
