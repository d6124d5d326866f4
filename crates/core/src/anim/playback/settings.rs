//! Rate, weight, looping and easing: a getter, a setter and a `with_` form for each.

use std::num::NonZeroU32;

use super::Playback;
use super::transport::Mode;
use crate::anim::{Animation, Easing, Looping, PlayStyle};

pub(crate) const FASTEST: f64 = 1e6;

impl<A: Animation> Playback<A> {
    /// How fast it plays: 1 is the animation's own speed.
    pub fn rate(&self) -> f64 {
        self.transport().controls.rate
    }

    /// A negative rate runs against the direction of play. NaN and infinities are ignored; other rates are clamped
    /// to a million either way.
    pub fn set_rate(&mut self, rate: f64) {
        let clamped = rate.clamp(-FASTEST, FASTEST);
        if rate.is_finite() && clamped != self.rate() {
            self.edit(|transport, _| {
                transport.controls.rate = clamped;
                transport.position.drop_anchor();
            });
        }
    }

    /// Its share in a mixer's blend.
    pub fn weight(&self) -> f32 {
        self.transport().controls.weight
    }

    /// NaN and infinities are ignored, and a negative weight is taken as zero.
    pub fn set_weight(&mut self, weight: f32) {
        if weight.is_finite() {
            self.edit(|transport, _| {
                transport.report.touched |= transport.controls.weight != weight.max(0.0);
                transport.controls.weight = weight.max(0.0);
            });
        }
    }

    /// What it does at the end.
    pub fn looping(&self) -> Looping {
        self.style().looping
    }

    /// Keeps the time, and lifts any limit on passes.
    pub fn set_looping(&mut self, looping: Looping) {
        self.set_style(PlayStyle { looping, passes: None, ..self.style() });
    }

    /// After how many passes a `Loop` or a `PingPongLoop` finishes.
    pub fn passes(&self) -> Option<u32> {
        self.style().passes.map(u32::from)
    }

    /// One pass is one direction, and the current one counts. `None` and zero mean no end. Like a seek, a change
    /// starts a ping-pong's passes afresh.
    pub fn set_passes(&mut self, passes: Option<u32>) {
        self.set_style(PlayStyle { passes: passes.and_then(NonZeroU32::new), ..self.style() });
    }

    /// The curve that shapes each pass.
    pub fn easing(&self) -> Easing {
        self.transport().position.course.easing()
    }

    /// Keeps [`time`](Self::time). Time stays inside the animation, so a curve that overshoots is cut off at the
    /// ends: to overshoot a value, put the easing on a track's key.
    pub fn set_easing(&mut self, easing: Easing) {
        if easing != self.easing() {
            self.edit(|transport, animation| transport.relay(animation, easing));
        }
    }

    /// Whether it is playing or paused: the opposite of [`is_stopped`](Self::is_stopped).
    pub fn enabled(&self) -> bool {
        self.is(Mode::Playing) || self.is(Mode::Paused)
    }

    /// Disabled, it keeps its time and a mixer leaves it out. Enabled again, it goes on as it was.
    pub fn set_enabled(&mut self, enabled: bool) {
        self.edit(|transport, _| transport.set_enabled(enabled));
    }

    fn style(&self) -> PlayStyle {
        self.transport().controls.style
    }

    fn set_style(&mut self, style: PlayStyle) {
        self.edit(|transport, animation| transport.set_style(animation, style));
    }
}

macro_rules! with_forms {
    ($($with:ident, $set:ident: $value:ty;)*) => {
        impl<A: Animation> Playback<A> {$(
            #[doc = concat!("The same playback after [`", stringify!($set), "`](Self::", stringify!($set), ").")]
            #[must_use]
            pub fn $with(mut self, value: $value) -> Self {
                self.$set(value);
                self
            }
        )*}
    };
}

with_forms! {
    with_rate, set_rate: f64;
    with_weight, set_weight: f32;
    with_looping, set_looping: Looping;
    with_passes, set_passes: Option<u32>;
    with_easing, set_easing: Easing;
    with_enabled, set_enabled: bool;
}
