//! The pictures and programs that a batch's sprites share.

use rustc_hash::FxHashMap;

use super::HORIZON;
use super::program::{Program, Runner, changes};
use super::usage::Usage;
use crate::anim::{Animation, Easing, Motion, PhaseMapping};
use crate::draw::PictureSource;
use crate::draw::retained::new_version;
use crate::picture::{Clip, Region};
use crate::time::Time;

#[derive(Clone, Debug, Default)]
pub(super) struct Table {
    pub(super) sources: Vec<PictureSource>,
    /// For each source, the one after it in its clip's loop, and how long that one lasts.
    pub(super) successors: Vec<(u32, i32)>,
    /// Of `sources`.
    pub(super) version: u64,
    programs: Vec<Program>,
    usage: Usage,
    /// By the id of a region, or of a clip's frames.
    programs_of: FxHashMap<u64, Vec<u32>>,
    /// Its size after it was last collected.
    collected: usize,
}

impl Table {
    #[inline]
    pub(super) fn program(&self, runner: &Runner) -> &Program {
        &self.programs[runner.program as usize]
    }

    /// A sprite starts to show `source`.
    #[inline]
    pub(super) fn enter(&mut self, source: u32) {
        self.usage.enter(source, &self.sources);
    }

    /// A sprite no longer shows `source`. True if it was the last to show its image.
    #[inline]
    pub(super) fn leave(&mut self, source: u32) -> bool {
        self.usage.leave(source, &self.sources)
    }

    /// The program that shows `region`.
    pub(super) fn still(&mut self, region: &Region) -> u32 {
        if let Some(known) = self.programs_of.get(&region.id()) {
            return known[0];
        }
        let first = self.sources.len() as u32;
        self.sources.push(region.clone().into());
        self.successors.push((first, 0));
        self.note_new_sources();
        self.add(
            region.id(),
            Program { first, playing: None, changes: Vec::new(), is_finished: false, is_plain: false },
        )
    }

    /// The program that plays `clip` on the route of `motion`.
    pub(super) fn playing(&mut self, clip: &Clip, motion: &Motion) -> u32 {
        self.on_course(clip, motion.course, motion.is_finished)
    }

    /// Whether it has so many entries, or so many pixels that are not shown, that collecting is worth its time, which
    /// grows with the `sprites`. With more `patience` it takes that many times as much.
    #[inline]
    pub(super) fn is_overgrown(&self, sprites: usize, patience: usize) -> bool {
        let most_entries = 2 * self.collected + sprites / 8 + 64;
        let most_unused_bytes = (1 << 20) + 64 * sprites as u64;
        self.size() > patience * most_entries || self.usage.unused_bytes > patience as u64 * most_unused_bytes
    }

    pub(super) fn is_outdated(&self) -> bool {
        self.programs.iter().any(|program| match &program.playing {
            Some((clip, _)) => clip.newer().is_some(),
            None => self.sources[program.first as usize].region.newer().is_some(),
        })
    }

    /// Empties it, and returns what it held, with each still picture in its newest version.
    pub(super) fn renew(&mut self) -> Self {
        for program in self.programs.iter().filter(|program| program.playing.is_none()) {
            let source = &mut self.sources[program.first as usize];
            if let Some(newest) = source.region.newer() {
                *source = newest.into();
            }
        }
        std::mem::take(self)
    }

    /// Moves a runner over from the table `old`.
    pub(super) fn adopt(&mut self, old: &Self, mut runner: Runner, elapsed: Time) -> Runner {
        let program = old.program(&runner);
        runner.program = match &program.playing {
            Some((clip, course)) => match clip.newer() {
                Some(newer) => self.on_course(&newer, runner.refit(course, &newer, elapsed), program.is_finished),
                None => self.on_course(clip, *course, program.is_finished),
            },
            None => self.still(&old.sources[program.first as usize].region),
        };
        runner
    }

    pub(super) fn mark_collected(&mut self) {
        self.collected = self.size();
    }

    fn note_new_sources(&mut self) {
        self.version = new_version();
        self.usage.add_set(self.sources.len());
    }

    fn size(&self) -> usize {
        self.sources.len() + self.programs.len()
    }

    fn on_course(&mut self, clip: &Clip, course: PhaseMapping, is_finished: bool) -> u32 {
        let known = self.programs_of.get(&clip.frames_id()).map_or(&[][..], Vec::as_slice);
        let matches = |program: &Program| {
            program.is_finished == is_finished && program.playing.as_ref().is_some_and(|(_, ours)| *ours == course)
        };
        if let Some(&index) = known.iter().rev().take(64).find(|&&index| matches(&self.programs[index as usize])) {
            return index;
        }
        let count = clip.frames().len();
        let lasts = |frame: usize| (clip.frame_start(frame + 1) - clip.frame_start(frame)).as_units();
        let first = known.first().map_or(self.sources.len() as u32, |&index| self.programs[index as usize].first);
        if known.is_empty() {
            self.sources.extend(clip.frames().iter().cloned().map(PictureSource::from));
            self.successors.extend((1..=count).map(|next| (first + (next % count) as u32, lasts(next % count) as i32)));
            self.note_new_sources();
        }
        let loops_forward = course.end().is_none() && !course.bounces() && course.ascends(0);
        let is_plain = loops_forward
            && course.easing() == Easing::Linear
            && (0..count).all(|frame| (1..HORIZON).contains(&lasts(frame)));
        self.add(
            clip.frames_id(),
            Program {
                first,
                playing: Some((clip.clone(), course)),
                changes: changes(clip, &course),
                is_finished,
                is_plain,
            },
        )
    }

    fn add(&mut self, id: u64, program: Program) -> u32 {
        let index = self.programs.len() as u32;
        self.programs.push(program);
        self.programs_of.entry(id).or_default().push(index);
        index
    }
}
