//! Gives each command to the mixer at the sample in which its game time falls. The speakers, films and tests all hear
//! through it.

use std::collections::VecDeque;

use kira::Frame;

use super::Command;
use super::course::units;
use super::mixer::{Limiter, Mixer, Pace, samples_in};
use crate::time::Time;

pub(super) struct Sequencer {
    pub(super) mixer: Mixer,
    /// In the order of the calls. One whose time has stepped back follows the one before it at once.
    pending: VecDeque<(Time, Command)>,
    /// The game time of the next sample, in `Time`'s units.
    playhead: f64,
}

impl Sequencer {
    pub(super) fn new(sample_rate: u32) -> Self {
        Self { mixer: Mixer::new(sample_rate), pending: VecDeque::new(), playhead: 0.0 }
    }

    pub(super) fn push(&mut self, time: Time, command: Command) {
        self.pending.push_back((time, command));
    }

    /// Carries out every command that waits, since its time will not come.
    pub(super) fn flush(&mut self) {
        for (time, command) in self.pending.drain(..) {
            self.mixer.apply(&command, time);
        }
    }

    pub(super) fn playhead(&self) -> f64 {
        self.playhead
    }

    /// The sounds that the game keeps time by go with it, and the others play on.
    pub(super) fn set_playhead(&mut self, playhead: f64) {
        self.playhead = playhead;
    }

    /// Replaces `out` with the samples that come next.
    pub(super) fn render(&mut self, mut out: &mut [Frame], pace: Pace) {
        let step = self.mixer.step(pace);
        while !out.is_empty() {
            let wait = |time: Time| samples_in(units(time) - self.playhead, step);
            while let Some((time, command)) = self.pending.pop_front_if(|(time, _)| wait(*time) == 0) {
                self.mixer.apply(&command, time);
            }
            let until_next = self.pending.front().map_or(usize::MAX, |&(time, _)| wait(time)).min(out.len());
            let rendered = self.mixer.render(&mut out[..until_next], self.playhead, pace);
            self.playhead += step * rendered as f64;
            out = &mut out[rendered..];
        }
    }
}

/// Mixes by game time alone, with no latency: not even the limiter's.
pub(crate) struct Mixdown {
    sequencer: Sequencer,
    limiter: Limiter,
    /// How many samples of the limiter's first silence are still to be left out.
    lead_in: usize,
}

impl Mixdown {
    pub(crate) fn new(sample_rate: u32) -> Self {
        let limiter = Limiter::new(sample_rate);
        Self { sequencer: Sequencer::new(sample_rate), lead_in: limiter.delay(), limiter }
    }

    pub(crate) fn push(&mut self, time: Time, command: Command) {
        self.sequencer.push(time, command);
    }

    /// The game has jumped to that `time`.
    pub(crate) fn go_to(&mut self, time: Time) {
        self.sequencer.flush();
        self.sequencer.set_playhead(units(time));
    }

    /// Mixes that many more samples onto the end of `out`. The last few are held back until `finish`.
    pub(crate) fn render(&mut self, samples: usize, out: &mut Vec<Frame>) {
        let start = out.len();
        out.resize(start + samples, Frame::ZERO);
        self.sequencer.render(&mut out[start..], Pace::OFFLINE);
        self.limit(start, out);
    }

    pub(crate) fn finish(mut self, out: &mut Vec<Frame>) {
        let start = out.len();
        out.resize(start + self.limiter.delay(), Frame::ZERO);
        self.limit(start, out);
    }

    fn limit(&mut self, start: usize, out: &mut Vec<Frame>) {
        self.limiter.apply(&mut out[start..]);
        let left_out = self.lead_in.min(out.len() - start);
        out.drain(start..start + left_out);
        self.lead_in -= left_out;
    }
}
