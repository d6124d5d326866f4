//! Which events lie on a stretch of a route.

use super::{Event, PhaseMapping};

/// A stretch of phase. It holds `to`, and holds `from` only when a playback sets out from an end.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct PhaseInterval {
    pub(super) from: i64,
    pub(super) to: i64,
    pub(super) holds_from: bool,
}

impl PhaseInterval {
    /// Each event crossed, with its phase, in the order of crossing. Lazy, since a step may hold many laps.
    pub(super) fn crossings(self, course: PhaseMapping, events: &[Event]) -> impl Iterator<Item = (i64, &Event)> {
        let retreating = self.to < self.from;
        let (first, last) = (course.pass(self.from, retreating), course.pass(self.to, retreating));
        let is_empty = events.is_empty() || (self.from == self.to && !self.holds_from);
        let passes = if is_empty { 0 } else { (last - first).abs() + 1 };
        (0..passes).flat_map(move |count| {
            self.in_pass(course, if retreating { first - count } else { first + count }, count > 0, events)
        })
    }

    fn in_pass(
        self,
        course: PhaseMapping,
        pass: i64,
        entered: bool,
        events: &[Event],
    ) -> impl Iterator<Item = (i64, &Event)> {
        let retreating = self.to < self.from;
        let phase = move |event: &Event| course.phase(pass, course.place_of(event.time()));
        // A turn belongs to both of its passes, and its events fire on the way in.
        let (start, end) = course.pass_span(pass);
        let (from, holds_from) = match entered {
            true => (if retreating { end } else { start }, !course.bounces()),
            false => (self.from, self.holds_from),
        };
        let excluded = i64::from(!holds_from);
        let (low, high) = if retreating { (self.to, from - excluded) } else { (from + excluded, self.to) };
        let ascends = course.ascends(pass);
        let first = events.partition_point(|event| if ascends { phase(event) < low } else { phase(event) > high });
        let after = events.partition_point(|event| if ascends { phase(event) <= high } else { phase(event) >= low });
        let mut crossed = events[first..after.max(first)].iter();
        std::iter::from_fn(move || if ascends == retreating { crossed.next_back() } else { crossed.next() })
            .filter(move |event| event.fires_going(ascends != retreating))
            .map(move |event| (phase(event), event))
    }
}
