//! A camera that looks after itself.

use serde::{Deserialize, Serialize};
use truetick_core::{Alpha, Camera, Rect, Rng, Smooth, Tick, Time, Vec2};

/// A full shake dies down in this many seconds.
const CALMING: f32 = 0.45;
/// It changes its direction this many times a second.
const JOLTS: f64 = 40.0;

/// A camera that follows a target, keeps to bounds and shakes. It moves alike at any tick rate.
///
/// ```
/// # use truetick_core::prelude::*;
/// # use truetick_script::FollowCamera;
/// # fn all(ctx: &Context, frame: &mut Frame, alpha: Alpha, hero: Vec2, level: Rect) {
/// let mut camera = FollowCamera::new(hero).with_bounds(level, ctx.size()); // in `init`
/// camera.shake(0.5); // in `update`
/// camera.follow(ctx.tick(), hero);
/// frame.layer(0, Some(camera.at(alpha)), |frame| { /* the world */ }); // in `render`
/// # }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FollowCamera {
    /// Where it would be with no shake.
    calm: Camera,
    shown: Smooth<Camera>,
    slack: Vec2,
    lag: Time,
    /// With the canvas's size.
    bounds: Option<(Rect, Vec2)>,
    shake_reach: f32,
    trauma: f32,
    clock: Time,
}

impl FollowCamera {
    /// Looking at `position`, with a lag of 150 ms and a shake of up to 8 pixels.
    pub fn new(position: Vec2) -> Self {
        let (calm, lag) = (Camera::new(position), Time::from_millis(150));
        Self {
            calm,
            shown: Smooth::new(calm),
            slack: Vec2::ZERO,
            lag,
            bounds: None,
            shake_reach: 8.0,
            trauma: 0.0,
            clock: Time::ZERO,
        }
    }

    /// The same, resting while its target is no further than this from its middle.
    #[must_use]
    pub fn with_slack(self, slack: Vec2) -> Self {
        Self { slack: slack.abs(), ..self }
    }

    /// The same, covering 63% of its way in that time. With none it is rigid.
    #[must_use]
    pub fn with_lag(self, lag: Time) -> Self {
        Self { lag, ..self }
    }

    /// The same, never showing what is outside `bounds` on a canvas of that size, also while it shakes.
    #[must_use]
    pub fn with_bounds(mut self, bounds: Rect, canvas_size: Vec2) -> Self {
        self.bounds = Some((bounds, canvas_size));
        self.teleport(self.calm.position);
        self
    }

    /// The same, with a full shake of that many pixels. With 0 it never shakes, as some players need.
    #[must_use]
    pub fn with_shake_reach(self, shake_reach: f32) -> Self {
        Self { shake_reach, ..self }
    }

    /// Changes the zoom, from the next [`follow`](Self::follow) on.
    pub fn set_zoom(&mut self, zoom: f32) {
        self.calm.zoom = zoom;
    }

    /// Adds to its shake, of which 1 is the most. It moves by the square of that, so small knocks stay small.
    pub fn shake(&mut self, trauma: f32) {
        self.trauma = (self.trauma + trauma.max(0.0)).min(1.0);
    }

    /// Looks at `position` at once, as for a new level.
    pub fn teleport(&mut self, position: Vec2) {
        self.calm.position = position;
        self.calm = self.bounded(self.calm);
        self.shown.teleport(self.calm);
    }

    /// Lets one tick pass, in which it moves toward `target`.
    pub fn follow(&mut self, tick: Tick, target: Vec2) {
        let wanted = self.calm.position.max(target - self.slack).min(target + self.slack);
        let kept = if self.lag > Time::ZERO { libm::expf(-tick.secs() / self.lag.as_secs_f32()) } else { 0.0 };
        if target.is_finite() {
            self.calm.position = wanted.lerp(self.calm.position, kept);
        }
        self.calm = self.bounded(self.calm);
        self.clock += tick.dt();
        self.trauma = (self.trauma - tick.secs() / CALMING).clamp(0.0, 1.0);

        let jolts = self.clock.as_secs_f64() * JOLTS;
        let [last, next] = [0, 1].map(|later| Rng::new((jolts as u64).wrapping_add(later)).direction());
        let mut shaken = self.calm;
        shaken.position +=
            last.lerp(next, jolts.fract() as f32) * self.trauma * self.trauma * self.shake_reach / self.calm.zoom;
        self.shown.set(tick, self.bounded(shaken));
    }

    /// The camera with no shake, for logic: as for `Context::cursor_in`.
    pub fn get(&self) -> Camera {
        self.calm
    }

    /// The camera for a frame.
    pub fn at(&self, alpha: Alpha) -> Camera {
        self.shown.at(alpha)
    }

    fn bounded(&self, camera: Camera) -> Camera {
        self.bounds.map_or(camera, |(bounds, canvas_size)| camera.within(bounds, canvas_size))
    }
}
