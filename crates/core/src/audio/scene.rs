//! What should be sounding at a moment of game time, as far as the commands up to it tell. It is a part of logic's state.

mod changes;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

pub(crate) use changes::Jump;

use super::course::units;
use super::{Command, Control, Course, Play, Setting, SoundId};
use crate::time::Time;

/// Far more than the mixer plays, since a game may schedule a whole song's notes.
pub(super) const MOST_CUES: usize = 4096;
/// How long a cue is remembered after its end, so that a rollback does not play it again.
const LINGER: Time = Time::from_secs(1);

#[derive(Clone, Default)]
pub(crate) struct ActiveSounds {
    /// When the cues that have ended were last dropped.
    swept_at: Time,
    /// In the order of their ids.
    cues: Vec<Cue>,
    settings: BTreeMap<Setting, f32>,
}

/// One playing of a sound.
#[derive(Clone)]
struct Cue {
    id: SoundId,
    /// With its levels as they are once their fades are over.
    play: Play,
    /// When it was asked for.
    start: Time,
    course: Course,
    /// What is heard lags behind the game, so for a while it still follows this.
    earlier_course: Course,
    stop: Option<Stop>,
}

#[derive(Clone, Copy)]
struct Stop {
    at: Time,
    fade: Time,
}

impl ActiveSounds {
    pub(crate) fn apply(&mut self, command: &Command, now: Time) {
        match *command {
            Command::Play(id, ref play) => self.play(id, play, now),
            Command::Control(id, ref control, fade) => {
                if let Some(index) = self.index_of(id) {
                    self.cues[index].control(control, fade, now);
                }
            }
            Command::StopAll(fade) => self.cues.iter_mut().for_each(|cue| cue.control(&Control::Stop, fade, now)),
            Command::Set(setting, value, _) => {
                self.settings.insert(setting, value);
                for cue in self.cues.iter_mut().filter(|cue| setting == Setting::Pause(cue.play.bus)) {
                    cue.steer(|course| course.set_bus_paused(value > 0.0, now));
                }
            }
            Command::Rename(_) => {}
        }
    }

    /// How far into its sound a playing is at a game `time`. It is `None` once it has ended.
    pub(crate) fn position(&self, id: SoundId, time: Time) -> Option<Time> {
        let cue = &self.cues[self.index_of(id)?];
        let course = if units(time) < cue.course.since() { &cue.earlier_course } else { &cue.course };
        let position = Time::from_units(course.position_at(units(time)).round() as i64);
        let is_stopped = cue.stop.is_some_and(|stop| time - stop.at >= stop.fade);
        (!is_stopped && cue.play.end().is_none_or(|end| position < end)).then(|| cue.play.wrapped(position))
    }

    pub(crate) fn is_timed(&self, id: SoundId) -> bool {
        self.index_of(id).is_some_and(|index| self.cues[index].play.is_timed)
    }

    /// The playings that must stop, for `play` to keep to its most voices. Those that end before it starts do not count.
    pub(crate) fn crowded_out(&self, play: &Play, now: Time) -> Vec<SoundId> {
        if play.max_voices == usize::MAX {
            return Vec::new();
        }
        let start = play.when.unwrap_or(now).max(now);
        let is_rival =
            |cue: &&Cue| cue.stop.is_none() && !cue.has_run_out(start) && cue.play.audio.is_like(&play.audio);
        self.cues.iter().rev().filter(is_rival).skip(play.max_voices - 1).map(|cue| cue.id).collect()
    }

    /// No sounds, and the same volumes.
    pub(crate) fn volumes(&self) -> Self {
        let mut settings = self.settings.clone();
        settings.retain(|setting, _| matches!(setting, Setting::MasterVolume | Setting::Volume(_)));
        Self { settings, ..Self::default() }
    }

    /// Takes those settings of `earlier` that it has not set itself.
    pub(crate) fn inherit(&mut self, earlier: &Self) {
        for (&setting, &value) in &earlier.settings {
            self.settings.entry(setting).or_insert(value);
        }
    }

    fn play(&mut self, id: SoundId, play: &Play, now: Time) {
        if std::mem::replace(&mut self.swept_at, now) != now {
            self.cues.retain(|cue| !cue.has_ended(now - LINGER));
        }
        if self.cues.len() < MOST_CUES {
            let course = Course::new(play, now, self.setting(Setting::Pause(play.bus)) > 0.0);
            self.cues.push(Cue { id, play: play.clone(), start: now, course, earlier_course: course, stop: None });
        }
    }

    fn index_of(&self, id: SoundId) -> Option<usize> {
        self.cues.binary_search_by_key(&id, |cue| cue.id).ok()
    }

    fn setting(&self, setting: Setting) -> f32 {
        self.settings.get(&setting).copied().unwrap_or(setting.initial())
    }
}

impl Cue {
    fn control(&mut self, control: &Control, fade: Time, now: Time) {
        match *control {
            // A shorter fade overtakes a longer one.
            Control::Stop if self.stop.is_none_or(|stop| fade < stop.fade) => self.stop = Some(Stop { at: now, fade }),
            Control::Set(level, value) => self.play.set_level(level, value),
            Control::KeepTime => self.play.is_timed = true,
            Control::Pause | Control::Resume | Control::Seek(_) if self.stop.is_some() => return,
            _ => {}
        }
        if !self.has_run_out(now) {
            self.steer(|course| control.steer(course, fade, now));
        }
    }

    fn steer(&mut self, change: impl FnOnce(&mut Course)) {
        let before = self.course;
        change(&mut self.course);
        if self.course.since() > before.since() {
            self.earlier_course = before;
        }
    }

    fn has_run_out(&self, time: Time) -> bool {
        self.play.end().is_some_and(|end| self.course.position_at(units(time)) >= units(end))
    }

    fn has_ended(&self, time: Time) -> bool {
        self.stop.is_some_and(|stop| time - stop.at >= stop.fade) || self.has_run_out(time)
    }
}
