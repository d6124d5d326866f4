mod controls;
mod settings;
mod travel;

use super::crossings::Stretch;
use super::{Animation, Course, Easing, Fired, Looping, PlayStyle};
use crate::time::{Alpha, Tick, Time};

/// A place in an animation, and the controls that move it.
///
/// It starts playing forward at rate 1 and weight 1, linear, in [`Looping::Loop`]; a clip from a file starts as its
/// tag says. Its phase is an integer that a frame interpolates before it wraps, so a wrap, a bounce or an end inside a
/// tick is exact, and many small advances equal one large one.
///
/// | after | time | true | in a `Mixer` |
/// |---|---|---|---|
/// | `play_forward`, `play_backward` | runs | `enabled`, `is_playing_..` | counts |
/// | `pause` | kept | `enabled`, `is_paused` | counts |
/// | the end of `Once` or `PingPong` | kept | `is_stopped`, `is_finished` | counts |
/// | `set_enabled(false)` | kept | `is_stopped` | left out |
/// | `stop` | rewound | `is_stopped` | left out |
#[derive(Clone, Debug)]
pub struct Playback<A> {
    animation: A,
    course: Course,
    phase: i64,
    /// The phase before the tick `stamp`.
    before: i64,
    /// How far that tick would have led with no end in the way. It sets the speed that frames show.
    step: i64,
    stamp: Option<u64>,
    /// The phase is `anchor + elapsed * velocity`, rounded once, so that steps add up exactly.
    anchor: i64,
    elapsed: Time,
    rate: f64,
    weight: f32,
    /// `backward` is the direction that it plays in now.
    style: PlayStyle,
    mode: Mode,
    enabled: bool,
    /// Which sign of the rate raises the phase. `None` from a jump until the next move, which lays out the route.
    heading: Option<Heading>,
    retreating: bool,
    /// The time that was sought, until it moves: an easing's round trip can miss by a unit.
    sought: Option<Time>,
    /// It has not moved since a jump, so the events at the end that it sets out from are still to fire.
    armed: bool,
    crossed: Stretch,
    skip: Skip,
    waits_at: Option<Box<str>>,
    is_waiting: bool,
    /// A control has changed it since the last advance.
    touched: bool,
    changed: bool,
    just_finished: bool,
    /// It has finished and has not moved since, so to finish again is no news.
    is_spent: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mode {
    Playing,
    Paused,
    Finished,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Heading {
    Forward,
    Backward,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Skip {
    No,
    Asked,
    Done,
}

/// All that decides what a playback will show if it is only advanced from now on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Motion {
    pub(crate) course: Course,
    pub(crate) phase: i64,
    /// Phase per unit of time; zero while it stands.
    pub(crate) velocity: f64,
    pub(crate) is_finished: bool,
}

impl<A: Animation> Playback<A> {
    /// At the start of `animation`, playing.
    pub fn new(animation: A) -> Self {
        let style = animation.style().unwrap_or_default();
        let mut playback = Self {
            course: Course::new(&animation, style, Easing::Linear, false),
            animation,
            phase: 0,
            before: 0,
            step: 0,
            stamp: None,
            anchor: 0,
            elapsed: Time::ZERO,
            rate: 1.0,
            weight: 1.0,
            style,
            mode: Mode::Playing,
            enabled: true,
            heading: None,
            retreating: false,
            sought: None,
            armed: true,
            crossed: Stretch::default(),
            skip: Skip::No,
            waits_at: None,
            is_waiting: false,
            touched: true,
            changed: false,
            just_finished: false,
            is_spent: false,
        };
        playback.restart();
        playback
    }

    /// Moves on by `tick`. Call it once in each tick in which the animation should run.
    #[inline]
    pub fn advance(&mut self, tick: Tick) {
        self.follow_reload();
        if self.stamp != Some(tick.index()) {
            self.stamp = Some(tick.index());
            if !self.course.is_inside_first_pass(self.phase) {
                self.shed_laps();
            }
            (self.before, self.step) = (self.phase, 0);
            (self.changed, self.just_finished) = (false, false);
        }
        self.changed |= std::mem::take(&mut self.touched);
        self.crossed = Stretch::default();
        if self.skip == Skip::Asked {
            return self.run_out();
        }
        self.skip = Skip::No;
        if self.is_running() && tick.dt() != Time::ZERO {
            self.travel(tick.dt());
        }
    }

    /// The sample for logic: the one after the last advance.
    pub fn get(&self) -> A::Sample {
        self.animation.sample(self.time())
    }

    /// The sample to draw.
    #[inline(always)]
    pub fn at(&self, alpha: Alpha) -> A::Sample {
        // One that is not advanced, as in a paused game, shows a reload too.
        match self.animation.newer() {
            None => self.animation.sample(self.time_at(alpha)),
            Some(newer) => newer.sample(self.time_at(alpha).min(newer.length())),
        }
    }

    /// What it plays.
    pub fn animation(&self) -> &A {
        &self.animation
    }

    /// Its time in the animation, after wrapping and easing: from zero to the length.
    #[inline]
    pub fn time(&self) -> Time {
        self.sought.unwrap_or_else(|| self.course.time(self.phase, self.retreating))
    }

    /// The time that a frame at `alpha` shows.
    #[inline(always)]
    pub fn time_at(&self, alpha: Alpha) -> Time {
        let Some(fraction) = alpha.within(self.stamp).filter(|_| self.before != self.phase) else { return self.time() };
        let step = Time::from_units(self.step).scaled(f64::from(fraction));
        let phase = self.before.saturating_add(step.as_units());
        self.course.time(phase.max(self.before.min(self.phase)).min(self.before.max(self.phase)), self.retreating)
    }

    /// The events that the last advance crossed, in order: once for each crossing, in both directions, on every lap.
    ///
    /// An event at the end that the playback sets out from fires on its first move. A seek fires none. Read them
    /// straight after the advance: a seek, or a change of animation, looping or easing, clears them.
    pub fn events(&self) -> impl Iterator<Item = Fired<'_>> {
        let skipped = self.skip == Skip::Done;
        self.crossed.crossings(self.course, self.animation.events()).map(move |(_, event)| Fired { event, skipped })
    }

    /// Whether an event of that name is among the [`events`](Self::events).
    pub fn fired(&self, name: &str) -> bool {
        // A step may hold many laps, which need not be searched for a name that no event has.
        self.animation.events().iter().any(|event| event.name() == name) && self.events().any(|it| it.name() == name)
    }

    /// Whether its time, weight or animation changed, or it was turned on or off, in `tick`.
    ///
    /// A control such as `seek` knows no tick: it counts from the call up to the tick of the next advance.
    pub fn changed(&self, tick: Tick) -> bool {
        self.touched || (self.changed && self.stamp == Some(tick.index()))
    }

    /// Whether it reached its end in `tick`. True in one tick only, while `is_finished` stays true.
    pub fn just_finished(&self, tick: Tick) -> bool {
        self.just_finished && self.stamp == Some(tick.index())
    }

    pub(crate) fn advanced_in(&self, tick: Tick) -> bool {
        self.stamp == Some(tick.index())
    }

    pub(crate) fn motion(&self) -> Motion {
        let (course, phase, heading) = match self.heading {
            Some(heading) => (self.course, self.phase, heading),
            None => self.route(self.speed() < 0.0),
        };
        if !self.is_running() {
            // Standing on the seam of a loop, only a plain route keeps the side that it shows.
            let once = PlayStyle { looping: Looping::Once, ..PlayStyle::default() };
            let course = Course::new(&self.animation, once, Easing::Linear, false);
            return Motion { course, phase: self.time().as_units(), velocity: 0.0, is_finished: self.is_finished() };
        }
        Motion { course, phase: phase - course.surplus(phase), velocity: self.velocity(heading), is_finished: false }
    }

    /// Whether a mixer blends it.
    pub(super) fn counts(&self) -> bool {
        self.enabled
    }

    #[inline]
    fn follow_reload(&mut self) {
        if let Some(newer) = self.animation.newer() {
            self.take_up(newer);
        }
    }

    /// Keeps its place. It plays as the new version says, unless the game had overruled the old one.
    #[cold]
    fn take_up(&mut self, newer: A) {
        let style = newer.style().filter(|&style| style != self.style && self.animation.style() == Some(self.style));
        self.animation = newer;
        self.relay(self.course.easing());
        if let Some(style) = style {
            self.style = style;
            self.land(self.time());
        }
    }

    #[inline]
    fn is_running(&self) -> bool {
        self.enabled && self.mode == Mode::Playing && !self.is_waiting && self.rate != 0.0
    }

    /// The rate, with the sign of the direction.
    #[inline]
    fn speed(&self) -> f64 {
        if self.style.backward { -self.rate } else { self.rate }
    }

    #[inline]
    fn velocity(&self, heading: Heading) -> f64 {
        if heading == Heading::Forward { self.speed() } else { -self.speed() }
    }
}
