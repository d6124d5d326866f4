//! One playing of the song, and the judging of its presses.

use truetick::prelude::*;

use super::song::{self, BAR, BEAT, KEYS, Note};

/// A press that is further from a note than this does not count for it.
const REACH: Time = Time::from_millis(120);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grade {
    Perfect,
    Great,
    Good,
    Miss,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Judgement {
    pub grade: Grade,
    pub lane: usize,
    /// It is negative for a press that was early.
    pub late_by: Time,
    /// The game time at which it was given.
    pub given: Time,
}

#[derive(Clone)]
pub struct Performance {
    pub song: SoundId,
    /// Those that have not been judged.
    pub notes: Vec<Note>,
    pub judgements: Vec<Judgement>,
    pub is_paused: bool,
}

impl Performance {
    /// The song comes in at that `bar`, after a bar of clicks.
    pub fn start(ctx: &Context, song: &Sound, click: &Sound, bar: usize) -> Self {
        let (count_in, from) = (ctx.time() + BEAT, song::bar_start(bar));
        for beat in 0..4 {
            ctx.play(Play::new(click).when(count_in + BEAT * beat));
        }
        Self {
            song: ctx.play(Play::new(song).when(count_in + BAR).skip(from)),
            notes: song::notes().filter(|note| note.time >= from).collect(),
            judgements: Vec::new(),
            is_paused: false,
        }
    }

    /// Tells whether the song goes on. The player hears it `offset` late, and so presses that much later.
    pub fn update(&mut self, ctx: &Context, offset: Time, plays_itself: bool) -> bool {
        let Some(song_time) = ctx.sound_time(self.song) else { return false };
        if self.is_paused {
            return true;
        }
        let heard = song_time - offset;
        for (lane, key) in KEYS.into_iter().enumerate() {
            if let Some(pressed_at) = ctx.input().pressed_at(key) {
                self.hit(lane, heard + (pressed_at - ctx.time()), ctx.time());
            }
        }
        while let Some(&note) = self.notes.first().filter(|note| plays_itself && note.time <= heard) {
            self.hit(note.lane, note.time, ctx.time());
        }
        for note in self.notes.extract_if(.., |note| heard - note.time > REACH) {
            self.judgements.push(Judgement { grade: Grade::Miss, lane: note.lane, late_by: REACH, given: ctx.time() });
        }
        true
    }

    pub fn set_paused(&mut self, ctx: &Context, is_paused: bool) {
        self.is_paused = is_paused;
        if is_paused { ctx.pause_bus(Bus::SOUNDS, BEAT / 4) } else { ctx.resume_bus(Bus::SOUNDS, Time::ZERO) }
    }

    /// The hits since the last miss.
    pub fn streak(&self) -> usize {
        self.judgements.iter().rev().take_while(|judgement| judgement.grade != Grade::Miss).count()
    }

    /// A key was pressed that far into the song.
    fn hit(&mut self, lane: usize, song_time: Time, given: Time) {
        let is_near = |note: &Note| note.lane == lane && (-REACH..=REACH).contains(&(song_time - note.time));
        let Some(index) = self.notes.iter().position(is_near) else { return };
        let late_by = song_time - self.notes.remove(index).time;
        let grade = match late_by.max(-late_by) {
            error if error <= Time::from_millis(25) => Grade::Perfect,
            error if error <= Time::from_millis(60) => Grade::Great,
            _ => Grade::Good,
        };
        self.judgements.push(Judgement { grade, lane, late_by, given });
    }
}
