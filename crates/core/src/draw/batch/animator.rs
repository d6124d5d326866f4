//! Which frame each sprite of a batch shows, and when in the tick that changes.
//!
//! A sprite's phase is a function of the batch's elapsed time, so it is never stepped. Each sprite has an alarm for
//! the next moment at which its frame can change, and a tick works only on those whose alarm is due.

mod program;
mod table;
mod usage;

use program::Runner;
use table::Table;

use super::columns::{Moves, Pair, put};
use super::copy_on_write::CopyOnWrite;
use crate::anim::{Animation, Motion, Playback};
use crate::draw::PictureSource;
use crate::draw::retained::{CHUNK, Interpolated, VersionedTable, chunks, new_version};
use crate::picture::{Clip, Region};
use crate::shader::word::{HIDDEN, INDEX, LISTED, MOMENT_SHIFT, MOMENTS};
use crate::time::Time;
use crate::version::reload_count;

/// In `now`: the sprite loops forward at rate 1, and its alarm is exactly when its frame ends.
const PLAIN: u32 = 1 << 31;
/// Alarms are 32 bits of time, and wrap. None is set further ahead than this, which is 1.5 s.
const HORIZON: i64 = 1 << 30;

#[derive(Clone, Debug, Default)]
pub(super) struct Animator {
    /// `SpriteArrays` describes these two.
    frames: Pair<u32>,
    switches: Vec<u32>,
    /// Zero only while there are none.
    switches_version: u64,
    alarms: CopyOnWrite<Vec<i32>>,
    runners: CopyOnWrite<Vec<Runner>>,
    table: CopyOnWrite<Table>,
    pub(super) elapsed: Time,
    /// `elapsed` before this tick, once it has been advanced in it.
    tick_start: Option<Time>,
    /// The count of reloads that the table has been brought up to.
    reloads: u64,
}

impl Animator {
    pub(super) fn frames(&self) -> Interpolated<'_, u32> {
        self.frames.view()
    }

    pub(super) fn sources(&self) -> VersionedTable<'_, PictureSource> {
        VersionedTable { entries: &self.table.sources, version: self.table.version }
    }

    pub(super) fn switches(&self) -> VersionedTable<'_, u32> {
        VersionedTable { entries: &self.switches, version: self.switches_version }
    }

    /// Whether it has looked at its pictures since the last reload of any file.
    pub(super) fn has_followed_reloads(&self) -> bool {
        self.reloads == reload_count()
    }

    pub(super) fn is_outdated(&self) -> bool {
        self.table.is_outdated()
    }

    pub(super) fn region(&self, index: usize) -> &Region {
        &self.table.sources[(self.frames.now[index] & INDEX) as usize].region
    }

    pub(super) fn time(&self, index: usize) -> Time {
        self.table.program(&self.runners[index]).time(&self.runners[index], self.elapsed)
    }

    #[inline]
    pub(super) fn is_finished(&self, index: usize) -> bool {
        self.table.program(&self.runners[index]).is_finished(&self.runners[index], self.elapsed)
    }

    /// `index` may be one past the end.
    pub(super) fn show(&mut self, index: usize, region: &Region) {
        let runner = Runner::standing(self.table.still(region));
        self.restart(index, runner);
        self.collect_if_overgrown();
    }

    pub(super) fn play(&mut self, index: usize, playback: &Playback<Clip>) {
        let frame = playback.animation().frame_index(playback.time()) as u32;
        self.resume(index, playback.animation(), &playback.motion(), Some(frame));
    }

    /// For a save: a sprite's clip, how it goes on, and the frame that it shows if that is not its route's.
    pub(super) fn playing(&self, index: usize) -> Option<(&Clip, Motion, Option<u32>)> {
        let runner = &self.runners[index];
        let program = self.table.program(runner);
        let (clip, course) = program.playing.as_ref()?;
        let shown = self.frames.now[index] & INDEX;
        let kept_frame = (shown != program.stand(runner, self.elapsed).0 & INDEX).then(|| shown - program.first);
        Some((clip, runner.motion(*course, program.is_finished, self.elapsed), kept_frame))
    }

    /// Plays what `playing` has given.
    pub(super) fn resume(&mut self, index: usize, clip: &Clip, motion: &Motion, kept_frame: Option<u32>) {
        let runner = Runner::new(self.table.playing(clip, motion), motion, self.elapsed);
        self.restart(index, runner);
        if let Some(frame) = kept_frame {
            self.keep_frame(index, frame);
        }
        self.collect_if_overgrown();
    }

    /// `indices` all lie in `chunk`.
    pub(super) fn hide(&mut self, chunk: usize, indices: impl Iterator<Item = usize> + Clone) {
        let mut was_last = false;
        for index in indices.clone() {
            was_last |= self.table.leave(self.frames.now[index] & INDEX);
        }
        self.blank(chunk, indices);
        if was_last {
            self.collect_if_overgrown();
        }
    }

    pub(super) fn settle(&mut self) {
        self.frames.settle();
        self.switches.clear();
        self.switches_version = 0;
        self.tick_start = None;
        if !self.has_followed_reloads() {
            self.reloads = reload_count();
            if self.is_outdated() {
                self.collect();
            }
        }
        self.collect_if_overgrown();
    }

    pub(super) fn advance(&mut self, dt: Time) {
        let is_first = self.tick_start.is_none();
        let from = *self.tick_start.get_or_insert(self.elapsed);
        self.elapsed += dt;
        let is_ordinary = is_first && (1..HORIZON).contains(&(self.elapsed - from).as_units());
        self.switches_version = new_version();
        if !is_ordinary {
            // Alarms tell only of one short step forward.
            self.switches.clear();
            return (0..self.alarms.len()).for_each(|index| self.wake(index, from));
        }
        let mut due = [0; CHUNK];
        for chunk in 0..self.alarms.len().div_ceil(CHUNK) {
            let others = self.advance_plain(chunk, from, &mut due);
            for &at in &due[..others] {
                self.wake(chunk * CHUNK + usize::from(at), from);
            }
        }
    }

    pub(super) fn apply(&mut self, moves: &Moves) {
        self.frames.apply(moves);
        moves.apply(&mut self.alarms);
        moves.apply(&mut self.runners);
        let vacated = moves.vacated.clone().unwrap_or_default();
        for chunk in chunks(vacated.clone()) {
            self.blank(chunk, vacated.start.max(chunk * CHUNK)..vacated.end.min((chunk + 1) * CHUNK));
        }
    }

    /// Makes gaps of `indices`, which all lie in `chunk`.
    fn blank(&mut self, chunk: usize, indices: impl Iterator<Item = usize> + Clone) {
        self.frames.jump_all(chunk, indices.clone(), HIDDEN);
        let (alarms, never) = (&mut *self.alarms, alarm(self.elapsed, HORIZON));
        indices.for_each(|index| alarms[index] = never);
    }

    /// Lets go of the pictures that no sprite shows, and moves the others on to their newest versions.
    pub(super) fn collect(&mut self) {
        let old = self.table.renew();
        for index in 0..self.runners.len() {
            if self.frames.now[index] != HIDDEN {
                let program = old.program(&self.runners[index]);
                let frame = (self.frames.now[index] & INDEX) - program.first;
                let runner = self.table.adopt(&old, self.runners[index], self.elapsed);
                self.start(index, runner);
                if program.playing.as_ref().is_some_and(|(clip, _)| clip.newer().is_none()) {
                    self.keep_frame(index, frame);
                }
            }
        }
        self.table.mark_collected();
    }

    fn collect_if_overgrown(&mut self) {
        // In the middle of a tick it cuts that tick's switches short, so it waits for the next. That may never come.
        let patience = if self.tick_start.is_some() { 2 } else { 1 };
        if self.table.is_overgrown(self.runners.len(), patience) {
            self.collect();
        }
    }

    /// Starts a sprite that is new or alive.
    fn restart(&mut self, index: usize, runner: Runner) {
        let old = self.frames.now.get(index).copied();
        self.start(index, runner);
        if let Some(old) = old {
            self.table.leave(old & INDEX);
        }
    }

    fn start(&mut self, index: usize, runner: Runner) {
        let (now, wait) = self.table.program(&runner).stand(&runner, self.elapsed);
        self.table.enter(now & INDEX);
        self.frames.jump(index, now);
        put(&mut self.alarms, index, alarm(self.elapsed, wait));
        put(&mut self.runners, index, runner);
    }

    /// Shows `frame` until the next advance. A loop that was sought to its end stays there until it moves, though its
    /// route sets out from the start.
    fn keep_frame(&mut self, index: usize, frame: u32) {
        let shown = self.table.program(&self.runners[index]).first + frame;
        if shown != self.frames.now[index] & INDEX {
            self.frames.jump(index, shown);
            self.alarms[index] = alarm(self.elapsed, 0);
        }
    }

    /// Steps the plain sprites of a chunk that switch once. Lists the others that are due, and returns their count.
    #[inline]
    fn advance_plain(&mut self, chunk: usize, from: Time, due: &mut [u16; CHUNK]) -> usize {
        let span = chunk * CHUNK..((chunk + 1) * CHUNK).min(self.alarms.len());
        let (start, end) = (alarm(from, 0), alarm(self.elapsed, 0));
        let alarms = &mut self.alarms.make_mut()[span.clone()];
        let before = &mut self.frames.before.make_mut()[span.clone()];
        let now = &mut self.frames.now.make_mut()[span];
        let successors = &self.table.successors;
        let moments_per_unit = (u64::from(MOMENTS) << 40) / end.wrapping_sub(start) as u64;
        let (mut others, mut has_switched) = (0, false);
        for first in (0..alarms.len()).step_by(64) {
            let mut due_bits = due_bits(&alarms[first..alarms.len().min(first + 64)], end);
            while due_bits != 0 {
                let at = first + due_bits.trailing_zeros() as usize;
                due_bits &= due_bits - 1;
                let (shown, ends) = (now[at], alarms[at]);
                match successors.get((shown ^ PLAIN) as usize) {
                    Some(&(next, lasts)) if ends.wrapping_add(lasts).wrapping_sub(end) > 0 => {
                        let moment = ((u64::from(ends.wrapping_sub(start) as u32 - 1) * moments_per_unit) >> 40) as u32;
                        before[at] = shown & INDEX | moment << MOMENT_SHIFT;
                        (now[at], alarms[at], has_switched) = (next | PLAIN, ends.wrapping_add(lasts), true);
                    }
                    _ => {
                        due[others] = at as u16;
                        others += 1;
                    }
                }
            }
        }
        if has_switched {
            self.frames.mark(chunk);
        }
        others
    }

    /// Works out all that a sprite shows from `from` until now.
    fn wake(&mut self, index: usize, from: Time) {
        let runner = &self.runners[index];
        if self.frames.now[index] == HIDDEN || runner.is_standing() {
            self.alarms[index] = alarm(self.elapsed, HORIZON);
            return;
        }
        let (program, first) = (self.table.program(runner), self.switches.len());
        program.switches(runner, from, self.elapsed, |source, moment| {
            self.switches.push(source | (moment - 1) << MOMENT_SHIFT)
        });
        let (now, wait) = program.stand(runner, self.elapsed);
        let before = match self.switches[first..] {
            [_, _, ..] if first <= INDEX as usize => {
                self.switches.push(now & INDEX | (MOMENTS - 1) << MOMENT_SHIFT);
                LISTED | first as u32
            }
            _ => self.switches.drain(first..).next().unwrap_or(now),
        };
        self.alarms[index] = alarm(self.elapsed, wait);
        if (before, now) != (self.frames.before[index], self.frames.now[index]) {
            self.frames.before[index] = before;
            *self.frames.edit(index) = now;
        }
    }
}

#[inline]
fn alarm(now: Time, wait: i64) -> i32 {
    now.as_units().wrapping_add(wait) as i32
}

/// A bit for each of at most 64 alarms that is due by `end`. Sprites fall due at random, so this avoids branches.
#[inline]
fn due_bits(alarms: &[i32], end: i32) -> u64 {
    let mut flags = [0; 64];
    flags.iter_mut().zip(alarms).for_each(|(flag, alarm)| *flag = u8::from(alarm.wrapping_sub(end) <= 0));
    // The product gathers the low bits of eight bytes in its top byte.
    let gather = |bytes: &[u8; 8]| u64::from_le_bytes(*bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rev().fold(0, |bits, bytes| bits << 8 | gather(bytes))
}
