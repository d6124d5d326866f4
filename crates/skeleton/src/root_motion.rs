//! The way that a clip would carry its skeleton.

use glam::Vec2;
use truetick_core::{Alpha, Animation, Looping, Mixer, Playback, Tick, Time};

use crate::clip::SkeletonClip;
use crate::keys::BoneChannel;

/// Moves a game's character as its animator has moved it, so that its feet do not slide.
///
/// ```no_run
/// # use {truetick_core::prelude::*, truetick_skeleton::*};
/// # fn both(knight: Skeleton, ctx: &Context, mut feet: Smooth<Vec2>) -> AppResult {
/// let mut walk = Playback::new(knight.clip("walk")?.in_place("root")?); // in `init`
/// walk.advance(ctx.tick()); // in `update`
/// *feet.edit(ctx.tick()) += walk.root_motion(ctx.tick());
/// # Ok(())
/// # }
/// ```
pub trait RootMotion {
    /// How far the bone of [`in_place`](SkeletonClip::in_place) would have moved in its parent's space, in the advance by
    /// `tick`. It goes on from lap to lap.
    fn root_motion(&self, tick: Tick) -> Vec2;
}

impl RootMotion for Playback<SkeletonClip> {
    fn root_motion(&self, tick: Tick) -> Vec2 {
        let clip = self.animation();
        let way = clip.keys().bones.iter().find_map(|(bone, channel)| match channel {
            BoneChannel::Position { track, turn } if clip.mover == Some(*bone) => Some((track, turn)),
            _ => None,
        });
        let Some((track, turn)) = way.filter(|_| self.advanced_in(tick)) else { return Vec2::ZERO };
        let (before, after) = (self.time_at(Alpha::new(tick, 0.0)), self.time());
        let mut motion = track.sample(after) - track.sample(before);
        if self.looping() == Looping::Loop && clip.length() > Time::ZERO {
            let unwrapped = before + tick.dt().scaled(self.velocity(tick));
            let laps = ((unwrapped - after).as_secs_f64() / clip.length().as_secs_f64()).round();
            motion += (track.sample(clip.length()) - track.sample(Time::ZERO)) * laps as f32;
        }
        turn.rotate(motion)
    }
}

/// It is the mean of its whole clips' motions, by their weights.
impl RootMotion for Mixer<SkeletonClip> {
    fn root_motion(&self, tick: Tick) -> Vec2 {
        let (mut motion, mut total) = (Vec2::ZERO, 0.0);
        for (_, playback) in self.iter().filter(|(_, playback)| playback.animation().is_whole()) {
            if playback.enabled() || playback.is_finished() {
                motion += playback.root_motion(tick) * playback.weight();
                total += playback.weight();
            }
        }
        if total > 0.0 { motion / total } else { Vec2::ZERO }
    }
}
