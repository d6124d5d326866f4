//! What the subcommands share about a skeleton's clips.

use truetick::prelude::*;

/// A clip is looked at in this many moments at most, to find what it covers.
const MOST_SAMPLES: usize = 120;

/// A clip, or the setup pose, in frames at the rate that it was animated at.
#[derive(Clone)]
pub struct Take {
    pub skeleton: Skeleton,
    pub clip: Option<SkeletonClip>,
}

impl Take {
    /// Without a `name`, it is the setup pose.
    pub fn new(skeleton: &Skeleton, name: Option<&str>) -> Result<Self, Error> {
        Ok(Self { skeleton: skeleton.clone(), clip: name.map(|name| skeleton.clip(name)).transpose()? })
    }

    /// There is at least one.
    pub fn frame_count(&self) -> usize {
        ((self.length().as_secs_f64() * self.skeleton.frame_rate()).round() as usize).max(1)
    }

    pub fn frame_start(&self, index: usize) -> Time {
        Time::from_secs_f64(index as f64 / self.skeleton.frame_rate())
    }

    pub fn frame_index(&self, time: Time) -> usize {
        ((time.as_secs_f64() * self.skeleton.frame_rate() + 1e-6) as usize).min(self.frame_count() - 1)
    }

    /// A box around all that it shows, or else around its bones.
    pub fn bounds(&self) -> Rect {
        let (mut low, mut high) = (Vec2::MAX, Vec2::MIN);
        for index in (0..self.frame_count()).step_by(self.frame_count().div_ceil(MOST_SAMPLES)) {
            let pose = self.sample(self.frame_start(index)).pose();
            let corners = pose
                .bounds()
                .map_or_else(|| pose.bones().map(|bone| bone.end()).collect(), |it| vec![it.position, it.end()]);
            for corner in corners.into_iter().filter(|corner| corner.is_finite()) {
                (low, high) = (low.min(corner), high.max(corner));
            }
        }
        if low.x > high.x { Rect::new(Vec2::ZERO, Vec2::ONE) } else { Rect::from_corners(low - 2.0, high + 2.0) }
    }
}

impl Animation for Take {
    type Sample = Stance;

    fn length(&self) -> Time {
        self.clip.as_ref().map_or(Time::ZERO, Animation::length)
    }

    fn sample(&self, time: Time) -> Stance {
        self.clip.as_ref().map_or_else(|| self.skeleton.setup(), |clip| clip.sample(time))
    }

    fn next_key(&self, time: Time) -> Option<Time> {
        self.clip.as_ref()?.next_key(time)
    }

    fn prev_key(&self, time: Time) -> Option<Time> {
        self.clip.as_ref()?.prev_key(time)
    }

    fn events(&self) -> &[Event] {
        self.clip.as_ref().map_or(&[], Animation::events)
    }

    fn style(&self) -> Option<PlayStyle> {
        self.clip.as_ref()?.style()
    }

    fn newer(&self) -> Option<Self> {
        let clip = self.clip.as_ref()?.newer()?;
        Some(Self { skeleton: clip.skeleton().clone(), clip: Some(clip) })
    }
}
