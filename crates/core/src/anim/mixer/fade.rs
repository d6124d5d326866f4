//! Cross-fades. A fade does nothing but drive the playbacks' weights, so a new one can start from wherever they are.

use super::{Entry, Mixer};
use crate::anim::{Animation, Easing, Looping};
use crate::error::Error;
use crate::time::{Lerp, Tick, Time};

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub(super) struct Fade {
    /// More than zero.
    duration: Time,
    easing: Easing,
    /// It may pass the duration, so that frames show the right pace in the last tick.
    elapsed: Time,
    /// `elapsed` before the mixer's newest tick.
    #[serde(skip)]
    before: Time,
}

impl Fade {
    /// The fade at the start of a tick, unless it is over.
    pub(super) fn settled(self) -> Option<Self> {
        (Time::ZERO..self.duration).contains(&self.elapsed).then_some(Self { before: self.elapsed, ..self })
    }

    /// Its progress part of the way through the newest tick, if it moved in that tick.
    pub(super) fn progress_within(self, fraction: f32) -> Option<f32> {
        let step = self.elapsed - self.before;
        (step != Time::ZERO).then(|| self.progress(self.before + step.scaled(fraction.into())))
    }

    fn progress(self, elapsed: Time) -> f32 {
        self.easing.apply(elapsed.as_units() as f64 / self.duration.as_units() as f64).clamp(0.0, 1.0) as f32
    }
}

impl<A: Animation> Mixer<A> {
    /// Takes the weight of the playback `name` to 1 and all the others to 0, over `duration` of advances. With a
    /// duration of zero it cuts.
    ///
    /// It starts from the blend as it stands, so it can interrupt another fade without a jump, and it is safe to call
    /// in every tick. While it runs it overrides the weights. An easing that overshoots is cut off.
    ///
    /// If the playback had no share of the blend it restarts, unless it is an endless loop that was running along. It fails
    /// if there is no playback of that name.
    pub fn cross_fade(&mut self, tick: Tick, name: &str, duration: Time, easing: Easing) -> Result<(), Error> {
        let target = self.find(name)?;
        self.begin(tick);
        let goal = |index| f32::from(index == target);
        let is_under_way = self.is_fading() && self.entries[target].is_target() && duration > Time::ZERO;
        if is_under_way || self.entries.iter().enumerate().all(|(index, entry)| entry.weight() == goal(index)) {
            self.fade.take_if(|_| !self.entries[target].is_target());
            return Ok(());
        }
        let divisor = self.divisor();
        let progress = if duration > Time::ZERO { 0.0 } else { 1.0 };
        for (index, entry) in self.entries.iter_mut().enumerate() {
            entry.fades = [entry.share(divisor), goal(index)];
            entry.playback.set_weight(entry.faded(progress));
        }
        let Entry { playback, fades: [share, _], .. } = &mut self.entries[target];
        let is_endless =
            matches!(playback.looping(), Looping::Loop | Looping::PingPongLoop) && playback.passes().is_none();
        if *share == 0.0 && (playback.is_stopped() || !is_endless) {
            playback.restart();
        }
        self.fade =
            (duration > Time::ZERO).then_some(Fade { duration, easing, elapsed: Time::ZERO, before: Time::ZERO });
        if self.fade.is_none() {
            self.settle();
        }
        Ok(())
    }

    /// Whether a cross-fade is under way.
    pub fn is_fading(&self) -> bool {
        self.fade.is_some_and(|fade| fade.elapsed < fade.duration)
    }

    pub(super) fn advance_fade(&mut self, dt: Time) {
        let Some(fade) = &mut self.fade else { return };
        fade.elapsed = (fade.elapsed + dt).max(Time::ZERO);
        let progress = fade.progress(fade.elapsed);
        for entry in &mut self.entries {
            entry.playback.set_weight(entry.faded(progress));
        }
    }
}

impl<A> Entry<A> {
    pub(super) fn faded(&self, progress: f32) -> f32 {
        self.fades[0].interpolate(&self.fades[1], progress)
    }

    pub(super) fn is_target(&self) -> bool {
        self.fades[1] > 0.0
    }
}
