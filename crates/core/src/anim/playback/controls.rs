//! Play, pause, stop, seek, skip and wait.

use super::Playback;
use super::transport::{Heading, Mode, Skip};
use crate::anim::{Animation, PlayStyle};
use crate::time::Time;

impl<A: Animation> Playback<A> {
    /// Plays on from where it is. A `Once` at its end stays there: [`restart`](Self::restart) plays it again.
    pub fn play_forward(&mut self) {
        self.resume(false);
    }

    /// Plays back from where it is.
    pub fn play_backward(&mut self) {
        self.resume(true);
    }

    /// Keeps its time, and goes on counting in a mixer.
    pub fn pause(&mut self) {
        self.edit(|transport, animation| transport.enter(animation, Mode::Paused));
    }

    /// Rewinds, and leaves a mixer's blend.
    pub fn stop(&mut self) {
        let starts_at_end = self.animation.style().is_some_and(|style| style.backward);
        self.seek(if starts_at_end { Time::MAX } else { Time::ZERO });
        self.edit(|transport, _| (transport.controls.mode, transport.controls.enabled) = (Mode::Paused, false));
    }

    /// Plays from the beginning, which is the end of the animation if it runs backward.
    pub fn restart(&mut self) {
        self.edit(|transport, animation| transport.restart(animation));
    }

    /// Switches to `animation` and plays it from the beginning, keeping the rate, weight and easing.
    ///
    /// It is safe to call in every tick: the same animation goes on from where it is, and stays at its end once
    /// it has finished. A clip from a file loops as its tag says.
    pub fn play(&mut self, animation: &A)
    where
        A: Clone + PartialEq,
    {
        // After a reload, the game's handle and this one may be different versions of one animation.
        self.follow_reload();
        let newer = animation.newer();
        let animation = newer.as_ref().unwrap_or(animation);
        let style = self.transport().controls.style;
        if self.animation != *animation {
            let kept = self.animation.style().is_none().then_some(PlayStyle { backward: false, ..style });
            self.animation = animation.clone();
            self.edit(|transport, animation| {
                transport.controls.style = animation.style().or(kept).unwrap_or_default();
                transport.restart(animation);
            });
        } else if !self.is_finished() && !self.is(Mode::Playing) {
            self.resume(style.backward);
        }
    }

    /// Jumps to `time`, which is eased time and is clamped to the animation. No event fires, and no frame shows
    /// the way there. A ping-pong starts its passes afresh, and a finished playback becomes a paused one.
    ///
    /// Where the easing passes `time` more than once, it goes to the first such point. Where the easing steps over
    /// `time`, it shows `time` and goes on from that step.
    pub fn seek(&mut self, time: Time) {
        self.edit(|transport, animation| transport.seek(animation, time));
    }

    /// Seeks to zero. A playback that was going to end there is finished.
    pub fn skip_to_start(&mut self) {
        self.edit(|transport, animation| transport.skip_toward(animation, Heading::Backward));
    }

    /// Seeks to the length. A playback that was going to end there is finished.
    pub fn skip_to_end(&mut self) {
        self.edit(|transport, animation| transport.skip_toward(animation, Heading::Forward));
    }

    /// Seeks to the next key, or to the length if there is none.
    pub fn skip_to_next_key(&mut self) {
        self.seek(self.animation.next_key(self.time()).unwrap_or(Time::MAX));
    }

    /// Seeks to the previous key, or to zero if there is none.
    pub fn skip_to_prev_key(&mut self) {
        self.seek(self.animation.prev_key(self.time()).unwrap_or(Time::ZERO));
    }

    /// Skips a cutscene: the next advance jumps to the end, finishes, and fires every event on the way, marked as
    /// skipped. A playback that loops without end finishes with its current pass.
    pub fn skip_remaining(&mut self) {
        if self.transport().controls.mode != Mode::Finished {
            self.edit(|transport, _| transport.controls.skip = Skip::Asked);
        }
    }

    /// Makes it wait at the next event named `event`, such as a timeline's `HOLD_SAFE`, until
    /// [`release`](Self::release). That event fires on arrival.
    pub fn wait_at(&mut self, event: &str) {
        if self.transport().controls.waits_at.as_deref() != Some(event) {
            self.edit(|transport, _| transport.controls.waits_at = Some(event.into()));
        }
    }

    /// Lets it go on, or pass without waiting if it has not arrived yet.
    pub fn release(&mut self) {
        self.edit(|transport, _| (transport.controls.waits_at, transport.controls.is_waiting) = (None, false));
    }

    /// Whether it stands at the event given to [`wait_at`](Self::wait_at).
    pub fn is_waiting(&self) -> bool {
        self.transport().controls.is_waiting
    }

    /// Whether it plays, in the forward direction. A negative rate does not change the answer.
    pub fn is_playing_forward(&self) -> bool {
        self.is(Mode::Playing) && !self.transport().controls.style.backward
    }

    /// Whether it plays, in the backward direction.
    pub fn is_playing_backward(&self) -> bool {
        self.is(Mode::Playing) && self.transport().controls.style.backward
    }

    /// Whether it is paused.
    pub fn is_paused(&self) -> bool {
        self.is(Mode::Paused)
    }

    /// Whether it was stopped or disabled, or has finished.
    pub fn is_stopped(&self) -> bool {
        !self.enabled()
    }

    /// Whether it has played to its end, and stands there.
    pub fn is_finished(&self) -> bool {
        self.is(Mode::Finished)
    }

    #[inline]
    pub(super) fn is(&self, mode: Mode) -> bool {
        self.transport().controls.is(mode)
    }

    fn resume(&mut self, backward: bool) {
        self.edit(|transport, animation| {
            transport.enter(animation, Mode::Playing);
            if transport.controls.style.backward != backward {
                transport.controls.style.backward = backward;
                transport.position.drop_anchor();
            }
        });
    }
}
