//! Steps that follow each other in game time.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use truetick_core::{Alpha, Easing, Smooth, Tick, Time};

use crate::cursor::{Cursor, Stage};
use crate::step::Step;

/// A sequence for a cutscene or a boss's pattern. It names what happens by *cues* of the game's own, such as an enum, so it
/// clones and saves in mid-step. What is left of a tick goes to the next step, so it keeps its time at any tick rate.
///
/// ```
/// # use truetick_core::prelude::*;
/// # use truetick_script::Script;
/// #[derive(Clone, PartialEq)]
/// enum Cue { IsNear, Rise, Shoot }
///
/// let volley = Script::new().fire(Cue::Shoot).wait(Time::from_millis(200));
/// let mut boss = Script::new().until(Cue::IsNear).tween(Cue::Rise, 0.0..80.0, Time::from_secs(1), Easing::OutBack).repeat(3, volley);
///
/// let mut shots = 0;
/// for index in 0..120 {
///     boss.advance_with(Tick::new(index, 60), |cue| *cue == Cue::IsNear);
///     shots += u32::from(boss.fired(&Cue::Shoot));
/// }
/// assert_eq!((shots, boss.value(&Cue::Rise), boss.is_finished()), (3, Some(80.0), true));
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[must_use]
pub struct Script<C> {
    steps: Arc<Vec<Step<C>>>,
    cursor: Cursor,
    fired: Vec<C>,
    values: Vec<(C, Smooth<f32>)>,
}

impl<C> Default for Script<C> {
    fn default() -> Self {
        Self { steps: Arc::default(), cursor: Cursor::default(), fired: Vec::new(), values: Vec::new() }
    }
}

/// Building. Each call adds to the end.
impl<C: Clone + PartialEq> Script<C> {
    /// One with no steps.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets that much time pass.
    pub fn wait(self, length: Time) -> Self {
        self.with([Step::Wait(length.max(Time::ZERO))])
    }

    /// Tells the game of `cue`, which has then [`fired`](Self::fired). It takes no time.
    pub fn fire(self, cue: C) -> Self {
        self.with([Step::Fire(cue)])
    }

    /// Waits until the game says that `cue` holds: see [`advance_with`](Self::advance_with).
    pub fn until(self, cue: C) -> Self {
        self.with([Step::Until(cue)])
    }

    /// Takes the [`value`](Self::value) of `cue` from the start of `values` to their end.
    pub fn tween(self, cue: C, values: Range<f32>, length: Time, easing: Easing) -> Self {
        self.with([Step::Tween { cue, from: values.start, to: values.end, length: length.max(Time::ZERO), easing }])
    }

    /// Runs `other`.
    pub fn then(self, other: Self) -> Self {
        self.with(other.into_steps())
    }

    /// Runs `scripts` side by side, until the last has ended.
    pub fn together(self, scripts: impl IntoIterator<Item = Self>) -> Self {
        self.with([Step::Together(scripts.into_iter().map(Self::into_steps).collect())])
    }

    /// Runs `body` that many `times`.
    pub fn repeat(self, times: u32, body: Self) -> Self {
        self.with([Step::Repeat { times: Some(times), body: body.into_steps() }])
    }

    /// Runs `body` again and again. One that takes no time runs once a tick.
    pub fn forever(self, body: Self) -> Self {
        self.with([Step::Repeat { times: None, body: body.into_steps() }])
    }

    fn with(mut self, steps: impl IntoIterator<Item = Step<C>>) -> Self {
        Arc::make_mut(&mut self.steps).extend(steps);
        self
    }

    fn into_steps(self) -> Vec<Step<C>> {
        Arc::unwrap_or_clone(self.steps)
    }
}

/// Running.
impl<C: Clone + PartialEq> Script<C> {
    /// Runs one tick of a script that has no [`until`](Self::until).
    pub fn advance(&mut self, tick: Tick) {
        self.advance_with(tick, |_| false);
    }

    /// Runs one tick. `holds` answers for each cue that an [`until`](Self::until) is waiting for.
    pub fn advance_with(&mut self, tick: Tick, mut holds: impl FnMut(&C) -> bool) {
        self.fired.clear();
        let mut stage = Stage { tick, holds: &mut holds, fired: &mut self.fired, values: &mut self.values, passes: 0 };
        self.cursor.run(&self.steps, tick.dt().max(Time::ZERO), &mut stage);
    }

    /// The cues that the last advance has fired, in order within each list of steps.
    pub fn cues(&self) -> &[C] {
        &self.fired
    }

    /// Whether `cue` is among them.
    pub fn fired(&self, cue: &C) -> bool {
        self.fired.contains(cue)
    }

    /// Where tweens have taken `cue`, once the first has begun.
    pub fn value(&self, cue: &C) -> Option<f32> {
        self.smooth(cue).map(Smooth::get)
    }

    /// The same, for a frame.
    pub fn value_at(&self, cue: &C, alpha: Alpha) -> Option<f32> {
        self.smooth(cue).map(|value| value.at(alpha))
    }

    /// Whether its last step has ended.
    pub fn is_finished(&self) -> bool {
        self.cursor.step >= self.steps.len()
    }

    /// Goes back to before its first step.
    pub fn restart(&mut self) {
        *self = Self { steps: self.steps.clone(), ..Self::default() };
    }

    fn smooth(&self, cue: &C) -> Option<&Smooth<f32>> {
        self.values.iter().find(|(known, _)| known == cue).map(|(_, value)| value)
    }
}
