//! What should be sounding at a moment of game time, as far as the commands up to it tell.

mod changes;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

pub(crate) use changes::Jump;

use super::{Command, Control, Level, Play, Setting, SoundId};
use crate::time::Time;

/// Far more than the mixer plays.
const MOST_CUES: usize = 1024;
/// How long a cue is remembered after its end, so that a rollback does not play it again.
const LINGER: Time = Time::from_secs(1);

#[derive(Clone, Default)]
pub(crate) struct ActiveSounds {
    now: Time,
    /// Oldest first.
    cues: Vec<Cue>,
    settings: BTreeMap<Setting, f32>,
}

/// One playing of a sound. Fades count as finished.
#[derive(Clone)]
struct Cue {
    id: SoundId,
    /// With its levels as they are now.
    play: Play,
    start: Time,
    /// How long it would have taken, at its present pitch, to get to where it is.
    elapsed: Time,
    is_paused: bool,
    stop: Option<Stop>,
}

#[derive(Clone, Copy)]
struct Stop {
    at: Time,
    fade: Time,
}

impl ActiveSounds {
    pub(crate) fn apply(&mut self, command: &Command, now: Time) {
        self.advance(now);
        match *command {
            Command::Play(id, ref play) if self.cues.len() < MOST_CUES => {
                let play = play.clone();
                self.cues.push(Cue { id, play, start: now, elapsed: Time::ZERO, is_paused: false, stop: None });
            }
            Command::Control(id, control, fade) => {
                if let Some(cue) = self.cues.iter_mut().rfind(|cue| cue.id == id) {
                    cue.control(control, fade, now);
                }
            }
            Command::StopAll(fade) => self.cues.iter_mut().for_each(|cue| cue.control(Control::Stop, fade, now)),
            Command::Set(setting, value, _) => drop(self.settings.insert(setting, value)),
            Command::Play(..) | Command::Rename(_) => {}
        }
    }

    /// A silent scene with the same volumes.
    pub(crate) fn volumes(&self) -> Self {
        let mut settings = self.settings.clone();
        settings.retain(|setting, _| matches!(setting, Setting::MasterVolume | Setting::Volume(_)));
        Self { settings, ..Self::default() }
    }

    fn setting(&self, setting: Setting) -> f32 {
        self.settings.get(&setting).copied().unwrap_or(setting.initial())
    }

    fn advance(&mut self, now: Time) {
        let passed = now - std::mem::replace(&mut self.now, now);
        if passed <= Time::ZERO {
            return;
        }
        let mut cues = std::mem::take(&mut self.cues);
        for cue in &mut cues {
            if !cue.is_paused && self.setting(Setting::Pause(cue.play.bus)) == 0.0 {
                cue.elapsed += passed;
            }
        }
        cues.retain(|cue| !cue.is_forgotten(now));
        self.cues = cues;
    }
}

impl Cue {
    fn control(&mut self, control: Control, fade: Time, now: Time) {
        match control {
            Control::Stop => self.stop = self.stop.or(Some(Stop { at: now, fade })),
            Control::Pause => self.is_paused = true,
            Control::Resume => self.is_paused = false,
            Control::Set(level, value) => {
                if level == Level::Pitch {
                    self.elapsed = self.elapsed.scaled(f64::from(self.play.pitch) / f64::from(value));
                }
                self.play.set_level(level, value);
            }
        }
    }

    fn has_run_out(&self) -> bool {
        self.play.length().is_some_and(|length| self.elapsed >= length)
    }

    fn is_forgotten(&self, now: Time) -> bool {
        self.stop.is_some_and(|stop| now - stop.at > LINGER)
            || self.play.length().is_some_and(|length| self.elapsed - length > LINGER)
    }
}
