//! One playing of a sound.
//!
//! A voice that the game keeps time by is wherever its course says. Any other goes on from where it is.

use kira::{Frame, Panning};

use super::glide::{Fade, Gain, Glide, Ramp};
use super::strands::Strands;
use super::{BLOCK, Span};
use crate::audio::course::units;
use crate::audio::{Bus, Control, Course, Level, Play, SoundId};
use crate::time::Time;

pub(super) struct Voice {
    pub(super) id: SoundId,
    pub(super) bus: Bus,
    pub(super) is_music: bool,
    pub(super) is_looping: bool,
    pub(super) is_stopping: bool,
    pub(super) has_sounded: bool,
    is_timed: bool,
    is_frozen: bool,
    course: Course,
    /// The position at which it ends, unless it loops.
    end: Option<f64>,
    /// Where it goes on from, once nothing holds it: its start, a seek's goal, or where it was paused.
    resume_at: Option<f64>,
    strands: Strands,
    /// Opened by the fade in, and shut by a pause or a stop.
    gate: Gain,
    volume: Gain,
    nearness: Gain,
    pitch: Glide,
    pan: Glide,
}

impl Voice {
    pub(super) fn new(id: SoundId, play: &Play, course: Course) -> Self {
        let mut gate = Gain::at(1.0);
        if play.fade_in > Time::ZERO {
            gate = Gain::at(0.0);
            gate.set(1.0, Fade::Over(play.fade_in));
        }
        Self {
            id,
            bus: play.bus,
            is_music: play.audio.is_music(),
            is_looping: play.looping,
            is_stopping: false,
            has_sounded: false,
            is_timed: play.is_timed,
            is_frozen: false,
            course,
            end: play.end().map(units),
            resume_at: Some(units(play.skip)),
            strands: Strands::new(play.audio.clone(), play.looping),
            gate,
            volume: Gain::at(play.volume),
            nearness: Gain::at(play.nearness),
            pitch: Glide::at(play.pitch),
            pan: Glide::at(play.pan),
        }
    }

    pub(super) fn control(&mut self, control: &Control, length: Time, now: Time) {
        let fade = Fade::Over(length);
        match *control {
            Control::Stop => {
                self.is_stopping = true;
                self.gate.set(0.0, fade);
            }
            Control::Pause | Control::Resume | Control::Seek(_) if self.is_stopping => return,
            Control::Pause => self.gate.set(0.0, fade),
            Control::Resume if self.course.is_paused() => self.gate.set(1.0, fade),
            Control::Seek(position) => self.resume_at = Some(units(position)),
            Control::KeepTime => self.is_timed = true,
            Control::Set(Level::Volume, volume) => self.volume.set(volume, fade),
            Control::Set(Level::Nearness, nearness) => self.nearness.set(nearness, fade),
            // A jump in pitch leaves no step in the samples, so it does not click.
            Control::Set(Level::Pitch, pitch) => {
                self.pitch.set(pitch, if length > Time::ZERO { fade } else { Fade::Jump })
            }
            Control::Set(Level::Pan, pan) => self.pan.set(pan, fade),
            Control::Resume | Control::Follow(_) => {}
        }
        control.steer(&mut self.course, length, now);
        self.note_hold();
    }

    pub(super) fn set_bus_paused(&mut self, is_paused: bool, now: Time) {
        self.course.set_bus_paused(is_paused, now);
        self.note_hold();
    }

    pub(super) fn set_frozen(&mut self, is_frozen: bool) {
        self.is_frozen = is_frozen;
        self.note_hold();
    }

    /// The gain that it has once its fades are over.
    pub(super) fn loudness(&self) -> f32 {
        self.volume.target() * self.nearness.target()
    }

    /// How much game time is left after `now` until it starts. Only one that is scheduled has any.
    pub(super) fn wait_after(&self, now: f64) -> f64 {
        match self.course.wait_after(now) {
            _ if !self.is_timed => 0.0,
            wait if wait > 0.0 && !self.course.is_running() => f64::INFINITY,
            wait => wait.max(0.0),
        }
    }

    /// Whether it has played to its end. A hitch can still take one back that the game keeps time by.
    pub(super) fn is_spent(&self) -> bool {
        self.has_sounded && self.resume_at.is_none() && self.strands.has_ended()
    }

    /// The game is known to have come to the time `settled`.
    pub(super) fn has_ended(&self, settled: f64) -> bool {
        let is_past = || !self.is_timed || self.end.is_some_and(|end| self.course.position_at(settled) >= end);
        (self.is_stopping && self.gate.is_shut()) || (self.is_spent() && is_past())
    }

    /// Lets time pass while nothing of it is heard. Only its fade in waits with it.
    pub(super) fn wait(&mut self, seconds: f64) {
        if self.is_stopping || self.course.is_paused() {
            self.gate.advance(seconds);
        }
        if self.resume_at.is_some() {
            self.strands.cut();
        }
        self.volume.advance(seconds);
        self.nearness.advance(seconds);
        self.pitch.advance(seconds);
        self.pan.advance(seconds);
    }

    pub(super) fn add_to(&mut self, block: &mut [Frame], span: &Span) {
        let (seconds, length) = (span.seconds, block.len());
        if self.gate.is_shut() {
            return self.wait(seconds);
        }
        self.has_sounded = true;
        let pitch = self.pitch.advance(seconds);
        let step = match self.find_place(span) {
            Some(distance) => (distance / length as f64, Ramp { from: 1.0, to: 1.0 }),
            None => (span.real_step, pitch),
        };
        let own = &mut [Frame::ZERO; BLOCK][..length];
        self.strands.add_to(own, step, span.sample_rate);
        let gain = self.gate.advance(seconds).times(self.volume.advance(seconds)).times(self.nearness.advance(seconds));
        let pan = self.pan.advance(seconds);
        for (index, (sum, frame)) in block.iter_mut().zip(own).enumerate() {
            *sum += (*frame * gain.at(index, length)).panned(Panning(pan.at(index, length)));
        }
    }

    /// Goes to where it should be. If its course sets its speed, it returns how far that goes in `span`.
    fn find_place(&mut self, span: &Span) -> Option<f64> {
        // While it fades out for a pause, it plays on from where it is.
        if self.is_held() {
            return None;
        }
        let resume_at = self.resume_at.take();
        if !self.is_timed {
            self.strands.move_to(resume_at?);
            return None;
        }
        let [from, to] = [span.start, span.end].map(|time| self.course.position_at(time));
        if to <= from || to <= self.course.first() {
            // The game stands still, or has gone back to before its start.
            self.strands.fade_out();
            return None;
        }
        let is_over = self.end.is_some_and(|end| from >= end);
        if !is_over {
            // It starts with the sample in which its time falls, so it can be that much ahead.
            let is_ahead = |place: f64| place > from && place - from < (to - from) / span.samples as f64;
            if !self.strands.place().is_some_and(is_ahead) {
                self.strands.move_to(from.max(self.course.first()));
            }
        } else if self.strands.place().is_some_and(|place| self.end.is_some_and(|end| place < end - (to - from))) {
            self.strands.fade_out();
        }
        Some(to - from)
    }

    fn is_held(&self) -> bool {
        self.is_frozen || !self.course.is_running()
    }

    /// A pause resumes from where it was called, however long its fade plays on.
    fn note_hold(&mut self) {
        if self.is_held() && self.resume_at.is_none() {
            self.resume_at = self.strands.place();
        }
    }
}
