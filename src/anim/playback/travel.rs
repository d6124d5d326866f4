//! Laying a route, and moving along it.

use super::{Heading, Mode, Playback, Skip};
use crate::anim::crossings::Stretch;
use crate::anim::{Animation, Course, Easing, Event, Looping, PlayStyle};
use crate::time::Time;

impl<A: Animation> Playback<A> {
    /// The route that sets out from the place of the last jump, and the phase of that place on it.
    pub(super) fn route(&self, backward: bool) -> (Course, i64, Heading) {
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
    pub(super) fn travel(&mut self, dt: Time) {
        let heading = match self.heading {
            Some(heading) => heading,
            None => self.set_out((self.speed() < 0.0) != (dt < Time::ZERO)),
        };
        let velocity = self.velocity(heading);
        self.elapsed += dt;
        let distance = if velocity == 1.0 { self.elapsed } else { self.elapsed.scaled(velocity) };
        let free = self.anchor.saturating_add(distance.as_units());
        let step = free.saturating_sub(self.phase);
        if self.course.is_inside_first_pass(free) && self.waits_at.is_none() {
            self.cross_to(free);
            self.arrive(step);
        } else {
            self.travel_to_limit(free, step, (velocity < 0.0) != (dt < Time::ZERO));
        }
    }

    /// Goes toward the phase `free`, as far as the route's ends and a wait allow.
    #[inline(never)]
    fn travel_to_limit(&mut self, free: i64, step: i64, retreats: bool) {
        let step = step.clamp(-Course::REACH, Course::REACH);
        let aim = (self.phase + step).clamp(-2 * Course::REACH, 2 * Course::REACH);
        self.cross_to(if self.course.length() == 0 { 0 } else { self.course.clamp(aim) });
        if self.waits_at.is_some() {
            self.wait_if_asked();
        }
        self.arrive(step);
        if self.phase != free {
            self.drop_anchor();
        }
        if self.course.end().is_some_and(|end| self.phase == if retreats { 0 } else { end }) && !self.is_waiting {
            self.finish();
        }
    }

    /// Moves to the end of the stretch that it has crossed.
    #[inline]
    fn arrive(&mut self, step: i64) {
        if self.phase != self.crossed.to {
            (self.retreating, self.sought, self.changed, self.is_spent) = (step < 0, None, true, false);
        }
        (self.phase, self.step) = (self.crossed.to, self.step.saturating_add(step));
    }

    /// Keeps the numbers small, and changes nothing that can be seen.
    #[inline(never)]
    pub(super) fn shed_laps(&mut self) {
        let surplus = self.course.surplus(self.phase);
        (self.phase, self.anchor) = (self.phase - surplus, self.anchor.saturating_sub(surplus));
        // An f64 holds the distance from the anchor exactly enough only below 2^52.
        if self.phase.abs_diff(self.anchor) > 1 << 50 {
            self.drop_anchor();
        }
    }

    fn finish(&mut self) {
        self.just_finished |= !self.is_spent;
        (self.mode, self.is_spent, self.sought) = (Mode::Finished, true, None);
    }

    #[inline]
    fn cross_to(&mut self, to: i64) {
        self.crossed = Stretch { from: self.phase, to, holds_from: std::mem::take(&mut self.armed) && self.phase == 0 };
    }

    #[cold]
    fn wait_if_asked(&mut self) {
        let events = self.animation.events();
        let is_mark = |event: &Event| Some(event.name()) == self.waits_at.as_deref();
        if events.iter().any(is_mark)
            && let Some((phase, _)) = self.crossed.crossings(self.course, events).find(|(_, event)| is_mark(event))
        {
            (self.crossed.to, self.is_waiting) = (phase, true);
        }
    }

    /// Carries out `skip_remaining`.
    #[cold]
    pub(super) fn run_out(&mut self) {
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
        self.cross_to(to);
        self.jump(to);
        self.is_spent &= to == from;
        self.finish();
        self.skip = Skip::Done;
        (self.retreating, self.is_waiting, self.changed) = (retreating, false, true);
    }

    /// Lays the route again for another easing or version of the animation, and keeps the time and the pass.
    #[cold]
    pub(super) fn relay(&mut self, easing: Easing) {
        let time = self.time();
        let pass = self.course.pass(self.phase, self.retreating);
        let was_at_end = self.mode == Mode::Finished && time.as_units() == self.course.length();
        self.course = Course::new(&self.animation, self.style, easing, self.course.is_mirrored());
        let length = Time::from_units(self.course.length());
        let time = if was_at_end { length } else { time.min(length) };
        if self.heading.is_none() {
            return self.land(time);
        }
        self.jump(self.course.rejoin(pass, self.course.place_of(time)));
        (self.sought, self.crossed, self.touched) = (Some(time), Stretch::default(), true);
    }

    /// Jumps to `time` and forgets the route. Until the next move the course is one plain pass.
    pub(super) fn land(&mut self, time: Time) {
        let once = PlayStyle { looping: Looping::Once, ..self.style };
        self.course = Course::new(&self.animation, once, self.course.easing(), false);
        let time = time.clamp(Time::ZERO, Time::from_units(self.course.length()));
        self.jump(self.course.place_of(time));
        (self.heading, self.retreating, self.sought) = (None, false, Some(time));
        (self.crossed, self.touched) = (Stretch::default(), true);
    }

    pub(super) fn jump(&mut self, phase: i64) {
        (self.phase, self.before, self.step) = (phase, phase, 0);
        self.drop_anchor();
    }

    /// Counts from here: needed whenever the velocity changes.
    pub(super) fn drop_anchor(&mut self) {
        (self.anchor, self.elapsed) = (self.phase, Time::ZERO);
    }
}
