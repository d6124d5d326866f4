//! Laying a route, and moving along it.

use super::transport::{Heading, Mode, Skip, Transport};
use crate::anim::crossings::PhaseInterval;
use crate::anim::{Animation, Easing, Event, Looping, PhaseMapping, PlayStyle};
use crate::time::{Tick, TickStamp, Time};

impl Transport {
    #[inline]
    pub(super) fn advance(&mut self, animation: &impl Animation, tick: Tick) {
        let Self { position, report, .. } = self;
        if position.stamp != TickStamp::of(tick) {
            position.stamp = TickStamp::of(tick);
            if !position.course.is_inside_first_pass(position.phase) {
                position.shed_laps();
            }
            (position.before, position.step) = (position.phase, 0);
            (report.changed, report.just_finished) = (false, false);
        }
        report.changed |= std::mem::take(&mut report.touched);
        report.crossed = PhaseInterval::default();
        if self.controls.skip == Skip::Asked {
            return self.run_out(animation);
        }
        self.controls.skip = Skip::No;
        if self.controls.is_running() && tick.dt() != Time::ZERO {
            self.travel(animation, tick.dt());
        }
    }

    /// The route that sets out from the place of the last jump, and the phase of that place on it.
    pub(super) fn route(&self, animation: &impl Animation, backward: bool) -> (PhaseMapping, i64, Heading) {
        let place = self.position.course.place(0, self.position.phase);
        let lay = |mirrored| PhaseMapping::new(animation, self.controls.style, self.position.course.easing(), mirrored);
        let mut course = lay(backward);
        let mut phase = course.phase(0, place);
        if course.is_spent_at(place) && self.controls.style.looping != Looping::Once {
            // With nowhere to go it wraps or turns at once, and that uses up no pass.
            if course.bounces() {
                course = lay(!backward);
            }
            phase = if course.bounces() { course.phase(0, place) } else { 0 };
        }
        (course, phase, if backward { Heading::Backward } else { Heading::Forward })
    }

    #[cold]
    fn set_out(&mut self, animation: &impl Animation, backward: bool) -> Heading {
        let (course, phase, heading) = self.route(animation, backward);
        (self.position.course, self.position.heading) = (course, Some(heading));
        self.position.jump(phase);
        heading
    }

    #[inline]
    fn travel(&mut self, animation: &impl Animation, dt: Time) {
        let heading = match self.position.heading {
            Some(heading) => heading,
            None => self.set_out(animation, (self.controls.speed() < 0.0) != (dt < Time::ZERO)),
        };
        let velocity = self.controls.velocity(heading);
        self.position.elapsed += dt;
        let distance = if velocity == 1.0 { self.position.elapsed } else { self.position.elapsed.scaled(velocity) };
        let free = self.position.anchor.saturating_add(distance.as_units());
        let step = free.saturating_sub(self.position.phase);
        if self.position.course.is_inside_first_pass(free) && self.controls.waits_at.is_none() {
            self.cross_to(free);
            self.arrive(step);
        } else {
            self.travel_to_limit(animation, free, step, (velocity < 0.0) != (dt < Time::ZERO));
        }
    }

    /// Goes toward the phase `free`, as far as the route's ends and a wait allow.
    #[inline(never)]
    fn travel_to_limit(&mut self, animation: &impl Animation, free: i64, step: i64, retreats: bool) {
        let step = step.clamp(-PhaseMapping::REACH, PhaseMapping::REACH);
        let aim = (self.position.phase + step).clamp(-2 * PhaseMapping::REACH, 2 * PhaseMapping::REACH);
        self.cross_to(if self.position.course.length() == 0 { 0 } else { self.position.course.clamp(aim) });
        if self.controls.waits_at.is_some() {
            self.wait_if_asked(animation.events());
        }
        self.arrive(step);
        if self.position.phase != free {
            self.position.drop_anchor();
        }
        if self.position.course.end().is_some_and(|end| self.position.phase == if retreats { 0 } else { end })
            && !self.controls.is_waiting
        {
            self.finish();
        }
    }

    /// Moves to the end of the stretch that it has crossed.
    #[inline]
    fn arrive(&mut self, step: i64) {
        let Self { position, report, .. } = self;
        if position.phase != report.crossed.to {
            position.retreating = step < 0;
            position.sought = None;
            position.is_spent = false;
            report.changed = true;
        }
        position.phase = report.crossed.to;
        position.step = position.step.saturating_add(step);
    }

    fn finish(&mut self) {
        self.report.just_finished |= !self.position.is_spent;
        (self.controls.mode, self.position.is_spent, self.position.sought) = (Mode::Finished, true, None);
    }

    #[inline]
    fn cross_to(&mut self, to: i64) {
        let from = self.position.phase;
        let was_armed = std::mem::take(&mut self.position.armed);
        self.report.crossed = PhaseInterval { from, to, holds_from: was_armed && from == 0 };
    }

    #[cold]
    fn wait_if_asked(&mut self, events: &[Event]) {
        let is_mark = |event: &Event| Some(event.name()) == self.controls.waits_at.as_deref();
        if events.iter().any(is_mark)
            && let Some((phase, _)) =
                self.report.crossed.crossings(self.position.course, events).find(|(_, event)| is_mark(event))
        {
            (self.report.crossed.to, self.controls.is_waiting) = (phase, true);
        }
    }

    /// Carries out `skip_remaining`.
    #[cold]
    fn run_out(&mut self, animation: &impl Animation) {
        let heading = self.position.heading.unwrap_or_else(|| self.set_out(animation, self.controls.speed() < 0.0));
        let (from, retreating) = (self.position.phase, self.controls.velocity(heading) < 0.0);
        let (start, end) = match self.position.course.end() {
            Some(end) => (0, end),
            None => {
                // A route without end is cut off after this pass, so that the next lap's first events stay out.
                let pass = self.position.course.pass(from, retreating);
                let place = self.position.course.place(pass, from);
                let once = PlayStyle { looping: Looping::Once, ..self.controls.style };
                let mirrored = self.position.course.ascends(pass) == retreating;
                self.position.course = PhaseMapping::new(animation, once, self.position.course.easing(), mirrored);
                self.position.heading =
                    Some(if self.controls.speed() < 0.0 { Heading::Backward } else { Heading::Forward });
                self.position.jump(self.position.course.phase(0, place));
                return self.run_out(animation);
            }
        };
        let to = if retreating { start } else { end };
        self.cross_to(to);
        self.position.jump(to);
        self.position.is_spent &= to == from;
        self.finish();
        self.controls.skip = Skip::Done;
        (self.position.retreating, self.controls.is_waiting, self.report.changed) = (retreating, false, true);
    }

    /// Lays the route again for another easing or version of the animation, and keeps the time and the pass.
    #[cold]
    pub(super) fn relay(&mut self, animation: &impl Animation, easing: Easing) {
        let time = self.position.time();
        let pass = self.position.course.pass(self.position.phase, self.position.retreating);
        let was_at_end = self.controls.mode == Mode::Finished && time.as_units() == self.position.course.length();
        self.position.course =
            PhaseMapping::new(animation, self.controls.style, easing, self.position.course.is_mirrored());
        let length = Time::from_units(self.position.course.length());
        let time = if was_at_end { length } else { time.min(length) };
        if self.position.heading.is_none() {
            return self.land(animation, time);
        }
        self.position.jump(self.position.course.rejoin(pass, self.position.course.place_of(time)));
        (self.position.sought, self.report.crossed, self.report.touched) = (Some(time), PhaseInterval::default(), true);
    }

    /// Jumps to `time` and forgets the route. Until the next move the course is one plain pass.
    pub(super) fn land(&mut self, animation: &impl Animation, time: Time) {
        let once = PlayStyle { looping: Looping::Once, ..self.controls.style };
        self.position.course = PhaseMapping::new(animation, once, self.position.course.easing(), false);
        let time = time.clamp(Time::ZERO, Time::from_units(self.position.course.length()));
        self.position.jump(self.position.course.place_of(time));
        (self.position.heading, self.position.retreating, self.position.sought) = (None, false, Some(time));
        (self.report.crossed, self.report.touched) = (PhaseInterval::default(), true);
    }
}
