//! What a game can do to a clip. A clip keeps its edits, to make them again on a reloaded one.

use glam::Vec2;

use super::{Clip, Frames, density, hash};
use crate::anim::{Event, Looping, PlayStyle};
use crate::picture::Filter;
use crate::time::{Tick, Time};

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub(in crate::picture) enum Edit {
    Event(Time, String),
    FrameEvent(usize, String),
    Style(PlayStyle),
    Looped,
    Pivot(Vec2),
    Filter(Filter),
    Snapped(u32),
}

impl Clip {
    /// The same clip with an event at `time`, which is clamped to the clip.
    #[must_use]
    pub fn with_event(self, time: Time, name: impl Into<String>) -> Self {
        self.edited(Edit::Event(time, name.into()))
    }

    /// The same clip with an event that fires once each time that its frame `index` appears, whichever way it plays.
    ///
    /// [`events`](crate::Animation::events) lists it twice, at each end of the frame. If there is no such frame, it is left
    /// out, with a warning.
    #[must_use]
    pub fn with_frame_event(self, index: usize, name: impl Into<String>) -> Self {
        let (name, count) = (name.into(), self.frames().len());
        if index >= count {
            log::warn!("the event {name:?} is on frame {index} of a clip of {count} frames, so it never fires");
        }
        self.edited(Edit::FrameEvent(index, name))
    }

    /// Adds an event that its file has. That is no edit, since a reloaded clip brings its own.
    pub(in crate::picture) fn add_file_event(&mut self, index: usize, name: &str) {
        self.frames_mut().add_frame_event(index, name);
    }

    /// The same clip, with the way that a playback of it starts.
    #[must_use]
    pub fn with_style(self, style: PlayStyle) -> Self {
        self.edited(Edit::Style(style))
    }

    /// The same clip without end, whatever its tag says. It keeps its direction, and a ping-pong stays one.
    #[must_use]
    pub fn looped(self) -> Self {
        self.edited(Edit::Looped)
    }

    /// The same clip with each frame lasting the nearest whole number of ticks at that rate, and at least one.
    ///
    /// Aseprite stores 17 ms for a sixtieth of a second, so without this a frame can come a tick late. Events keep their
    /// places in their frames.
    #[must_use]
    pub fn snapped(self, tick_rate: u32) -> Self {
        self.edited(Edit::Snapped(tick_rate))
    }

    pub(in crate::picture) fn edited(mut self, edit: Edit) -> Self {
        let frames = self.frames_mut();
        match &edit {
            Edit::Event(time, name) => frames.add_event(Event::new((*time).clamp(Time::ZERO, frames.length()), name)),
            Edit::FrameEvent(index, name) => frames.add_frame_event(*index, name),
            Edit::Style(style) => frames.style = Some(*style),
            Edit::Looped => frames.style = Some(looped(frames.style.unwrap_or_default())),
            Edit::Pivot(pivot) => frames.regions.iter_mut().for_each(|region| *region = region.with_pivot(*pivot)),
            Edit::Filter(filter) => frames.regions.iter_mut().for_each(|region| *region = region.with_filter(*filter)),
            Edit::Snapped(rate) => frames.snap(*rate),
        }
        frames.id = match edit {
            Edit::Pivot(pivot) => hash((frames.id, pivot.to_array().map(f32::to_bits))),
            Edit::Filter(filter) => hash((frames.id, "filter", filter)),
            Edit::Snapped(rate) => hash((frames.id, rate)),
            Edit::Event(..) | Edit::FrameEvent(..) | Edit::Style(_) | Edit::Looped => frames.id,
        };
        // Otherwise a clip that is restyled in every tick would grow.
        if matches!(edit, Edit::Style(_) | Edit::Looped | Edit::Pivot(_) | Edit::Filter(_)) {
            frames.origin.edits.retain(|earlier| std::mem::discriminant(earlier) != std::mem::discriminant(&edit));
        }
        frames.origin.edits.push(edit);
        self
    }
}

impl Frames {
    fn length(&self) -> Time {
        self.starts[self.regions.len()]
    }

    fn snap(&mut self, rate: u32) {
        let tick = Tick::new(0, rate).dt();
        let mut starts = vec![Time::ZERO];
        for (index, ends) in self.starts.windows(2).enumerate() {
            let time = ends[1] - ends[0];
            let ticks = (time + tick / 2).as_units() / tick.as_units();
            starts.push(starts[index] + tick * ticks.max(i64::from(time > Time::ZERO)));
        }
        let last = self.regions.len() - 1;
        for event in &mut self.events {
            let index = (self.starts.partition_point(|&start| start <= event.time()) - 1).min(last);
            event.move_to(stretched(event.time(), &self.starts[index..], &starts[index..]));
        }
        self.starts = starts;
        self.density = density(self.regions.len(), self.length());
    }

    fn add_event(&mut self, event: Event) {
        self.events.insert(self.events.partition_point(|earlier| earlier.time() <= event.time()), event);
    }

    fn add_frame_event(&mut self, index: usize, name: &str) {
        let Some(&[start, end]) = self.starts.get(index..index.saturating_add(2)) else { return };
        // At its end the next frame shows, unless there is none.
        let last_moment = if index + 1 == self.regions.len() { end } else { (end - Time::from_units(1)).max(start) };
        self.add_event(Event::new(start, name).only_forward());
        self.add_event(Event::new(last_moment, name).only_backward());
    }
}

/// Where `time` lies once its frame has gone `from` one start and end `to` another.
fn stretched(time: Time, from: &[Time], to: &[Time]) -> Time {
    let before_end = from[1] - time;
    // A frame's event is at its last moment when it plays backward.
    if before_end.as_units() <= 1 && time > from[0] {
        return to[1] - before_end;
    }
    let share = (time - from[0]).as_secs_f64() / (from[1] - from[0]).as_secs_f64().max(f64::MIN_POSITIVE);
    to[0] + (to[1] - to[0]).scaled(share)
}

fn looped(style: PlayStyle) -> PlayStyle {
    let bounces = matches!(style.looping(), Looping::PingPong | Looping::PingPongLoop);
    PlayStyle::new(if bounces { Looping::PingPongLoop } else { Looping::Loop }).with_backward(style.is_backward())
}
