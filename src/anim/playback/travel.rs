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
        let heading = self.heading.unwrap_or_else(|| self.set_out((self.speed() < 0.0) != (dt < Time::ZERO)));
        let velocity = self.velocity(heading);
        let from = self.phase;
        self.elapsed += dt;
        let free = self.anchor.saturating_add(self.elapsed.scaled(velocity).as_units());
        let step = free.saturating_sub(from).clamp(-Course::REACH, Course::REACH);
        let aim = (from + step).clamp(-2 * Course::REACH, 2 * Course::REACH);
        let to = if self.course.length() == 0 { 0 } else { self.course.clamp(aim) };
        self.cross_to(to);
        if self.waits_at.is_some() {
            self.wait_if_asked();
        }
        self.phase = self.crossed.to;
        self.aim = self.aim.saturating_add(step);
        if self.phase != from {
            (self.retreating, self.sought, self.changed, self.is_spent) = (step < 0, None, true, false);
        }
        // An f64 holds the product exactly enough only while the time is below 2^52.
        if self.phase != free || self.elapsed.as_units().unsigned_abs() > 1 << 50 {
            self.drop_anchor();
        }
        let at_end = |end| if (velocity < 0.0) != (dt < Time::ZERO) { self.phase == 0 } else { self.phase == end };
        if self.course.end().is_some_and(at_end) && !self.is_waiting {
            self.finish();
        }
    }

    fn finish(&mut self) {
        self.just_finished |= !self.is_spent;
        (self.mode, self.is_spent) = (Mode::Finished, true);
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
        (self.skip, self.sought) = (Skip::Done, None);
        (self.retreating, self.is_waiting, self.changed) = (retreating, false, true);
    }

    /// Lays the route again for another easing or version of the animation, and keeps `time` and the pass.
    #[cold]
    pub(super) fn relay(&mut self, easing: Easing, time: Time) {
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
        (self.phase, self.before, self.aim) = (phase, phase, phase);
        self.drop_anchor();
    }

    /// Counts from here: needed whenever the velocity changes.
    pub(super) fn drop_anchor(&mut self) {
        (self.anchor, self.elapsed) = (self.phase, Time::ZERO);
    }
}
