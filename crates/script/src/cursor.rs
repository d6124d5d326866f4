//! Running a list of steps.

use serde::{Deserialize, Serialize};
use truetick_core::{Lerp, Smooth, Tick, Time, is_default};

use crate::step::Step;

/// In one tick, loops begin no more passes than this. The rest of that tick is lost to them.
const MOST_PASSES: u32 = 10_000;

/// A place in a list of steps.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Cursor {
    pub(crate) step: usize,
    #[serde(skip_serializing_if = "is_default")]
    elapsed: Time,
    #[serde(skip_serializing_if = "is_default")]
    passes: u32,
    /// Those in the lists that the step holds.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    inner: Vec<Self>,
}

/// What steps ask and tell in one tick.
pub(crate) struct Stage<'a, C> {
    pub(crate) tick: Tick,
    pub(crate) holds: &'a mut dyn FnMut(&C) -> bool,
    pub(crate) fired: &'a mut Vec<C>,
    pub(crate) values: &'a mut Vec<(C, Smooth<f32>)>,
    pub(crate) passes: u32,
}

impl Cursor {
    /// Spends `time`. Once the steps have ended, it gives what is left of it.
    pub(crate) fn run<C: Clone + PartialEq>(
        &mut self,
        steps: &[Step<C>],
        mut time: Time,
        stage: &mut Stage<'_, C>,
    ) -> Option<Time> {
        while let Some(step) = steps.get(self.step) {
            time = self.run_step(step, time, stage)?;
            *self = Self { step: self.step + 1, ..Self::default() };
        }
        Some(time)
    }

    fn run_step<C: Clone + PartialEq>(&mut self, step: &Step<C>, time: Time, stage: &mut Stage<'_, C>) -> Option<Time> {
        match step {
            Step::Wait(length) => self.wait(*length, time),
            Step::Fire(cue) => {
                stage.fired.push(cue.clone());
                Some(time)
            }
            Step::Until(cue) => (stage.holds)(cue).then_some(time),
            Step::Tween { cue, from, to, length, easing } => {
                let left = self.wait(*length, time);
                let share =
                    if left.is_some() { 1.0 } else { easing.apply(self.elapsed.as_secs_f64() / length.as_secs_f64()) };
                stage.set(cue, *from, from.interpolate(to, share as f32));
                left
            }
            Step::Together(lists) => {
                self.inner.resize(lists.len(), Self::default());
                let lefts = self.inner.iter_mut().zip(lists).map(|(cursor, steps)| cursor.run(steps, time, stage));
                // `None` is the least, and every list must run.
                lefts.min().unwrap_or(Some(time))
            }
            Step::Repeat { times, body } => self.repeat(*times, body, time, stage),
        }
    }

    fn wait(&mut self, length: Time, time: Time) -> Option<Time> {
        self.elapsed += time;
        (self.elapsed >= length).then(|| (self.elapsed - length).min(time))
    }

    fn repeat<C: Clone + PartialEq>(
        &mut self,
        times: Option<u32>,
        body: &[Step<C>],
        mut time: Time,
        stage: &mut Stage<'_, C>,
    ) -> Option<Time> {
        while times.is_none_or(|times| self.passes < times) {
            let is_fresh = self.inner.is_empty();
            self.inner.resize(1, Self::default());
            stage.passes += 1;
            let left = self.inner[0].run(body, time, stage)?;
            self.inner.clear();
            self.passes = self.passes.saturating_add(1);
            // An endless loop whose pass has taken no time goes on in the next tick.
            if (times.is_none() && is_fresh && left == time) || stage.passes >= MOST_PASSES {
                return None;
            }
            time = left;
        }
        Some(time)
    }
}

impl<C: Clone + PartialEq> Stage<'_, C> {
    fn set(&mut self, cue: &C, first: f32, value: f32) {
        let place = self.values.iter().position(|(known, _)| known == cue);
        let (_, smooth) = match place {
            Some(place) => &mut self.values[place],
            None => self.values.push_mut((cue.clone(), Smooth::new(first))),
        };
        smooth.set(self.tick, value);
    }
}
