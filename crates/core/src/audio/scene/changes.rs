//! The commands that lead from the scene that is heard to another.

use super::{ActiveSounds, Cue};
use crate::audio::course::units;
use crate::audio::{Command, Control, Level, Renaming, SoundId};
use crate::time::Time;

const FADE: Time = Time::from_millis(60);
/// A rollback moves no tick by more than this.
const NEARBY: Time = Time::from_millis(300);

/// Why the game is not where the speakers are.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Jump {
    /// It is at another time: all sounds start anew, from where they would be.
    Seek,
    /// Its last few ticks went otherwise: sounds that belong to both versions play on.
    Rollback,
}

impl ActiveSounds {
    pub(crate) fn changes_to(&self, wanted: &Self, jump: Jump, now: Time) -> Vec<Command> {
        let mut commands = Vec::new();
        let mut partners = vec![None; wanted.cues.len()];
        match jump {
            Jump::Seek => commands.push(Command::StopAll(FADE)),
            Jump::Rollback => {
                let strays = self.pair_up(wanted, &mut partners);
                let sounding = strays.iter().filter(|stray| stray.stop.is_none());
                commands.extend(sounding.map(|stray| Command::Control(stray.id, Control::Stop, FADE)));
                commands.extend(rename(&strays, &partners, &wanted.cues));
            }
        }
        let unset = self.settings.keys().filter(|setting| !wanted.settings.contains_key(setting));
        for &setting in unset.chain(wanted.settings.keys()) {
            if self.setting(setting) != wanted.setting(setting) {
                let fade = if jump == Jump::Seek { Time::ZERO } else { FADE };
                commands.push(Command::Set(setting, wanted.setting(setting), fade));
            }
        }
        for (cue, partner) in wanted.cues.iter().zip(partners) {
            match partner {
                Some(heard) if heard.stop.is_none() => heard.steer_to(cue, &mut commands),
                // Its player has only now been heard from. Late is better than without its beginning.
                None if jump == Jump::Rollback && !cue.play.looping && now - cue.start <= NEARBY => {
                    cue.begin(cue.start, &mut commands);
                }
                _ if cue.has_run_out(now) => {}
                _ => cue.begin(now, &mut commands),
            }
        }
        commands
    }

    /// Gives each cue of `wanted` the one of these that it has been heard as. Returns those that are left.
    fn pair_up<'a>(&'a self, wanted: &Self, partners: &mut [Option<&'a Cue>]) -> Vec<&'a Cue> {
        let mut free: Vec<&Cue> = self.cues.iter().collect();
        // Those that have not moved go first, so that no other takes their partner.
        for reach in [Time::ZERO, NEARBY] {
            for (cue, partner) in wanted.cues.iter().zip(&mut *partners).filter(|(_, partner)| partner.is_none()) {
                let distance = |heard: &Cue| (heard.start - cue.start).max(cue.start - heard.start);
                let candidates = free.iter().enumerate();
                let alike = candidates.filter(|(_, heard)| distance(heard) <= reach && heard.play.is_like(&cue.play));
                let nearest = alike.min_by_key(|(_, heard)| (distance(heard), heard.id != cue.id));
                *partner = nearest.map(|(index, _)| index).map(|index| free.remove(index));
            }
        }
        free
    }
}

/// Ids count calls, so one more or fewer shifts all that come after it.
fn rename(strays: &[&Cue], partners: &[Option<&Cue>], wanted: &[Cue]) -> Option<Command> {
    let dropped = strays.iter().map(|stray| Renaming { from: stray.id, to: SoundId::default() });
    let pairs = partners.iter().zip(wanted);
    let kept = pairs.filter_map(|(heard, cue)| heard.map(|heard| Renaming { from: heard.id, to: cue.id }));
    let renamings: Vec<_> = dropped.chain(kept).filter(|renaming| renaming.from != renaming.to).collect();
    (!renamings.is_empty()).then_some(Command::Rename(renamings))
}

impl Cue {
    /// Plays it from where it was at the game time `from`. One that the game keeps time by goes to its place.
    fn begin(&self, from: Time, commands: &mut Vec<Command>) {
        if self.stop.is_some() {
            return;
        }
        let mut play = self.play.clone();
        if from > self.start {
            play.skip = Time::from_units(self.course.position_at(units(from)).max(self.course.first()) as i64);
            play.fade_in -= (from - play.when.unwrap_or(self.start)).clamp(Time::ZERO, play.fade_in);
        }
        // Its course tells when a scheduled one starts.
        play.when = None;
        commands.push(Command::Play(self.id, play));
        if self.course.is_paused() {
            commands.push(Command::Control(self.id, Control::Pause, Time::ZERO));
        }
        commands.push(Command::Control(self.id, Control::Follow(self.course), Time::ZERO));
    }

    fn steer_to(&self, wanted: &Self, commands: &mut Vec<Command>) {
        let mut control = |control, fade| commands.push(Command::Control(wanted.id, control, fade));
        if let Some(stop) = wanted.stop {
            return control(Control::Stop, stop.fade.max(FADE));
        }
        if self.course.is_paused() != wanted.course.is_paused() {
            control(if wanted.course.is_paused() { Control::Pause } else { Control::Resume }, FADE);
        }
        for level in Level::ALL {
            if self.play.level(level) != wanted.play.level(level) {
                control(Control::Set(level, wanted.play.level(level)), FADE);
            }
        }
        if wanted.play.is_timed && !self.play.is_timed {
            control(Control::KeepTime, Time::ZERO);
        }
        if self.course != wanted.course {
            control(Control::Follow(wanted.course), Time::ZERO);
        }
    }
}
