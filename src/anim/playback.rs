mod controls;
mod settings;

use super::crossings::Stretch;
use super::{Animation, Course, Easing, Fired, Looping, PlayStyle};
use crate::time::{Alpha, Tick, Time};

/// A place in an animation, and the controls that move it.
///
/// It starts playing forward at rate 1 and weight 1, linear, in [`Looping::Loop`]; a clip from a file starts as its
/// tag says. Its phase is an integer that does not wrap, so a wrap, a bounce or an end inside a tick is exact, and
/// many small advances equal one large one.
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
    /// Where that tick would have led with no end in the way. It sets the speed that frames show.
    aim: i64,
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
            aim: 0,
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
        };
        playback.restart();
        playback
    }

    /// Moves on by `tick`. Call it once in each tick in which the animation should run.
    #[inline]
    pub fn advance(&mut self, tick: Tick) {
        if let Some(newer) = self.animation.newer() {
            let time = self.time();
            self.animation = newer;
            self.relay(self.course.easing(), time);
        }
        if self.stamp != Some(tick.index()) {
            self.stamp = Some(tick.index());
            if self.phase.abs() >= Course::REACH {
                self.jump(self.course.reduce(self.phase));
            }
            (self.before, self.aim) = (self.phase, self.phase);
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
    #[inline]
    pub fn at(&self, alpha: Alpha) -> A::Sample {
        self.animation.sample(self.time_at(alpha))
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
    #[inline]
    pub fn time_at(&self, alpha: Alpha) -> Time {
        let Some(fraction) = alpha.within(self.stamp).filter(|_| self.before != self.phase) else { return self.time() };
        let step = Time::from_units(self.aim.saturating_sub(self.before)).scaled(f64::from(fraction));
        let phase = self.before.saturating_add(step.as_units());
        self.course.time(phase.clamp(self.before.min(self.phase), self.before.max(self.phase)), self.retreating)
    }

    /// The events that the last advance crossed, in order: once for each crossing, in both directions, on every lap.
    ///
    /// An event at the end that the playback sets out from fires on its first move. A seek fires none.
    pub fn events(&self) -> impl Iterator<Item = Fired<'_>> {
        let skipped = self.skip == Skip::Done;
        self.crossed.crossings(self.course, self.animation.events()).map(move |(_, event)| Fired { event, skipped })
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
        Motion { course, phase: course.reduce(phase), velocity: self.velocity(heading), is_finished: false }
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

    /// The route that sets out from the place of the last jump, and the phase of that place on it.
    fn route(&self, backward: bool) -> (Course, i64, Heading) {
        let place = self.course.place(0, self.phase);
        let lay = |mirrored| Course::new(&self.animation, self.style, self.course.easing(), mirrored);
        let mut course = lay(backward);
        let mut phase = course.phase(0, place);
        if course.is_spent_at(place) && self.style.looping != Looping::Once {
            // With nowhere to go it wraps or turns at once, and that uses up no pass.
            if course.bounces() {
                course = lay(!backward);
            }
            phase = if course.bounces() { course.phase(0, place) } else { 0 };
        }
        (course, phase, if backward { Heading::Backward } else { Heading::Forward })
    }

    #[cold]
    fn set_out(&mut self, backward: bool) -> Heading {
        let (course, phase, heading) = self.route(backward);
        (self.course, self.heading) = (course, Some(heading));
        self.jump(phase);
        heading
    }

    #[inline]
    fn travel(&mut self, dt: Time) {
        let heading = self.heading.unwrap_or_else(|| self.set_out((self.speed() < 0.0) != (dt < Time::ZERO)));
        let velocity = self.velocity(heading);
        let from = self.phase;
        self.elapsed += dt;
        let free = self.anchor.saturating_add(self.elapsed.scaled(velocity).as_units());
        let step = free.saturating_sub(from).clamp(-Course::REACH, Course::REACH);
        let aim = (from + step).clamp(-2 * Course::REACH, 2 * Course::REACH);
        let to = if self.course.length() == 0 { 0 } else { self.course.clamp(aim) };
        let was_armed = std::mem::take(&mut self.armed);
        self.crossed = Stretch { from, to, holds_from: was_armed && from == 0 };
        if self.waits_at.is_some() {
            self.wait_if_asked();
        }
        self.phase = self.crossed.to;
        self.aim = self.aim.saturating_add(step);
        if self.phase != from {
            (self.retreating, self.sought, self.changed) = (step < 0, None, true);
        }
        // An f64 holds the product exactly enough only while the time is below 2^52.
        if self.phase != free || self.elapsed.as_units().unsigned_abs() > 1 << 50 {
            self.drop_anchor();
        }
        let at_end = |end| if (velocity < 0.0) != (dt < Time::ZERO) { self.phase == 0 } else { self.phase == end };
        if self.course.end().is_some_and(at_end) && !self.is_waiting {
            self.mode = Mode::Finished;
            self.just_finished |= was_armed || self.phase != from;
        }
    }

    fn wait_if_asked(&mut self) {
        let events = self.animation.events();
        let is_mark = |event: &super::Event| Some(event.name()) == self.waits_at.as_deref();
        if events.iter().any(is_mark)
            && let Some((phase, _)) = self.crossed.crossings(self.course, events).find(|(_, event)| is_mark(event))
        {
            (self.crossed.to, self.is_waiting) = (phase, true);
        }
    }

    /// Carries out `skip_remaining`.
    #[cold]
    fn run_out(&mut self) {
        let heading = self.heading.unwrap_or_else(|| self.set_out(self.speed() < 0.0));
        let (from, retreating) = (self.phase, self.velocity(heading) < 0.0);
        let (start, end) = match self.course.end() {
            Some(end) => (0, end),
            None => {
                // A route without end is cut off after this pass, so that the next lap's first events stay out.
                let pass = self.course.pass(from, retreating);
                let place = self.course.place(pass, from);
                let once = PlayStyle { looping: Looping::Once, ..self.style };
                let mirrored = self.course.ascends(pass) == retreating;
                self.course = Course::new(&self.animation, once, self.course.easing(), mirrored);
                self.heading = Some(if self.speed() < 0.0 { Heading::Backward } else { Heading::Forward });
                self.jump(self.course.phase(0, place));
                return self.run_out();
            }
        };
        let to = if retreating { start } else { end };
        self.crossed = Stretch { from, to, holds_from: std::mem::take(&mut self.armed) && from == 0 };
        self.jump(to);
        self.just_finished |= self.mode != Mode::Finished;
        (self.mode, self.skip, self.sought) = (Mode::Finished, Skip::Done, None);
        (self.retreating, self.is_waiting, self.changed) = (retreating, false, true);
    }

    /// Lays the route again for another easing or version of the animation, and keeps `time` and the pass.
    #[cold]
    fn relay(&mut self, easing: Easing, time: Time) {
        let pass = self.course.pass(self.phase, self.retreating);
        let was_at_end = self.mode == Mode::Finished && time.as_units() == self.course.length();
        self.course = Course::new(&self.animation, self.style, easing, self.course.is_mirrored());
        let length = Time::from_units(self.course.length());
        let time = if was_at_end { length } else { time.min(length) };
        if self.heading.is_none() {
            return self.land(time);
        }
        self.jump(self.course.phase(pass, self.course.place_of(time)));
        (self.sought, self.crossed, self.touched) = (Some(time), Stretch::default(), true);
    }

    /// Jumps to `time` and forgets the route. Until the next move the course is one plain pass.
    fn land(&mut self, time: Time) {
        let once = PlayStyle { looping: Looping::Once, ..self.style };
        self.course = Course::new(&self.animation, once, self.course.easing(), false);
        let time = time.clamp(Time::ZERO, Time::from_units(self.course.length()));
        self.jump(self.course.place_of(time));
        (self.heading, self.retreating, self.sought) = (None, false, Some(time));
        (self.crossed, self.touched) = (Stretch::default(), true);
    }

    fn jump(&mut self, phase: i64) {
        (self.phase, self.before, self.aim) = (phase, phase, phase);
        self.drop_anchor();
    }

    /// Counts from here: needed whenever the velocity changes.
    fn drop_anchor(&mut self) {
        (self.anchor, self.elapsed) = (self.phase, Time::ZERO);
    }
}
