mod compact;
mod controls;
mod saved;
mod settings;
mod transport;
mod travel;

use std::borrow::Cow;

use self::compact::Compact;
pub(crate) use self::settings::FASTEST;
pub(crate) use self::transport::Motion;
use self::transport::{Skip, Transport};
use super::{Animation, Fired};
use crate::time::{Alpha, Tick, TickStamp, Time};

/// A place in an animation, and the controls that move it.
///
/// It starts playing forward at rate 1 and weight 1, linear, in [`Loop`](super::Looping::Loop); a clip from a file
/// starts as its tag says. Its phase is an integer that a frame interpolates before it wraps, so a wrap, a bounce or an
/// end inside a tick is exact, and many small advances equal one large one.
///
/// | after | time | true | in a `Mixer` |
/// |---|---|---|---|
/// | `play_forward`, `play_backward` | runs | `enabled`, `is_playing_..` | counts |
/// | `pause` | kept | `enabled`, `is_paused` | counts |
/// | the end of `Once` or `PingPong` | kept | `is_stopped`, `is_finished` | counts |
/// | `set_enabled(false)` | kept | `is_stopped` | left out |
/// | `stop` | rewound | `is_stopped` | left out |
///
/// ```
/// # use truetick_core::*;
/// let rise = Track::tween(0.0_f32, 60.0, Time::from_secs(1), Easing::Linear);
/// let mut height = Playback::new(rise).with_looping(Looping::PingPongLoop);
///
/// // Logic advances it.
/// let tick = Tick::new(0, 2);
/// height.advance(tick);
/// assert_eq!(height.get(), 30.0);
///
/// // A frame samples it between two ticks.
/// assert_eq!(height.at(Alpha::new(tick, 0.5)), 15.0);
/// ```
#[derive(Clone, Debug)]
pub struct Playback<A> {
    animation: A,
    state: State,
}

/// A game can have a playback for each of many thousand sprites, and then its size sets the speed of a frame.
#[derive(Clone, Debug)]
enum State {
    Compact(Compact),
    /// It has outgrown the compact form. It stays so, and therefore allocates only once.
    Full(Box<Transport>),
}

impl<A: Animation> Playback<A> {
    /// At the start of `animation`, playing.
    pub fn new(animation: A) -> Self {
        Self { state: State::from(Transport::new(&animation)), animation }
    }

    /// Moves on by `tick`. Call it once in each tick in which the animation should run.
    #[inline]
    pub fn advance(&mut self, tick: Tick) {
        self.follow_reload();
        let is_done = match &mut self.state {
            State::Compact(compact) => compact.try_advance(tick),
            State::Full(_) => false,
        };
        if !is_done {
            self.edit(|transport, animation| transport.advance(animation, tick));
        }
    }

    /// The sample for logic: the one after the last advance.
    pub fn get(&self) -> A::Sample {
        self.animation.sample(self.time())
    }

    /// The sample to draw.
    #[inline(always)]
    pub fn at(&self, alpha: Alpha) -> A::Sample {
        let time = self.time_at(alpha);
        // One that is not advanced, as in a paused game, shows a reload too.
        let newer = self.animation.newer();
        let time = newer.as_ref().map_or(time, |newer| time.min(newer.length()));
        newer.as_ref().unwrap_or(&self.animation).sample(time)
    }

    /// What it plays.
    pub fn animation(&self) -> &A {
        &self.animation
    }

    /// Its time in the animation, after wrapping and easing: from zero to the length.
    #[inline]
    pub fn time(&self) -> Time {
        match &self.state {
            State::Compact(compact) => compact.time(),
            State::Full(transport) => transport.position.time(),
        }
    }

    /// The time that a frame at `alpha` shows.
    #[inline(always)]
    pub fn time_at(&self, alpha: Alpha) -> Time {
        match &self.state {
            State::Compact(compact) => compact.time_at(alpha),
            State::Full(transport) => transport.position.time_at(alpha),
        }
    }

    /// The events that the last advance crossed, in order: once for each crossing, in both directions, on every lap.
    ///
    /// An event at the end that the playback sets out from fires on its first move. A seek fires none. Read them
    /// straight after the advance: a seek, or a change of animation, looping or easing, clears them.
    pub fn events(&self) -> impl Iterator<Item = Fired<'_>> {
        let Transport { controls, position, report } = &*self.transport();
        let skipped = controls.skip == Skip::Done;
        let crossings = report.crossed.crossings(position.course, self.animation.events());
        let (before, step) = (position.before, position.step);
        crossings.map(move |(phase, event)| {
            let fraction =
                if step == 0 { 0.0 } else { (phase.saturating_sub(before) as f64 / step as f64).clamp(0.0, 1.0) };
            Fired { event, skipped, fraction }
        })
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
        let report = self.transport().report;
        report.touched || (report.changed && self.advanced_in(tick))
    }

    /// Whether it reached its end in `tick`. True in one tick only, while `is_finished` stays true.
    pub fn just_finished(&self, tick: Tick) -> bool {
        self.transport().report.just_finished && self.advanced_in(tick)
    }

    /// Whether its last advance was by `tick`, so that its events are those of that tick.
    pub fn advanced_in(&self, tick: Tick) -> bool {
        self.transport().position.stamp == TickStamp::of(tick)
    }

    /// How fast it went through its animation in `tick`, before any easing: 1 at the animation's own speed, negative
    /// toward its start, and 0 if it stood still. A tick that was [scaled](Tick::scaled) for the advance counts too.
    pub fn velocity(&self, tick: Tick) -> f64 {
        let position = self.transport().position;
        if !self.advanced_in(tick) || position.step == 0 {
            return 0.0;
        }
        let speed = position.step as f64 / tick.dt().as_units() as f64;
        if position.course.ascends(position.course.pass(position.phase, position.step < 0)) { speed } else { -speed }
    }

    pub(crate) fn motion(&self) -> Motion {
        self.transport().motion(&self.animation)
    }

    /// Whether a mixer blends it.
    pub(super) fn counts(&self) -> bool {
        self.transport().controls.enabled
    }

    #[inline]
    fn transport(&self) -> Cow<'_, Transport> {
        match &self.state {
            State::Compact(compact) => Cow::Owned(compact.expand()),
            State::Full(transport) => Cow::Borrowed(transport),
        }
    }

    #[inline(never)]
    fn edit(&mut self, change: impl FnOnce(&mut Transport, &A)) {
        match &mut self.state {
            State::Compact(compact) => {
                let mut transport = compact.expand();
                change(&mut transport, &self.animation);
                self.state = State::from(transport);
            }
            State::Full(transport) => change(transport, &self.animation),
        }
    }

    #[inline]
    fn follow_reload(&mut self) {
        if let Some(newer) = self.animation.newer() {
            self.take_up(newer);
        }
    }

    #[cold]
    fn take_up(&mut self, newer: A) {
        let older = std::mem::replace(&mut self.animation, newer);
        self.edit(|transport, newer| transport.take_up(&older, newer));
    }
}

impl From<Transport> for State {
    #[inline]
    fn from(transport: Transport) -> Self {
        Compact::of(&transport).map_or_else(|| Self::Full(Box::new(transport)), Self::Compact)
    }
}
