//! Turns the sound down just before it would clip, and slowly up again. All else passes unchanged, a little later.

use std::collections::VecDeque;

use kira::Frame;

const LOOK_AHEAD_SECS: f64 = 0.002;
/// In this time, about two thirds of what was turned down comes back.
const RELEASE_SECS: f64 = 0.1;
/// A peak that is too loud is brought to this.
const CEILING: f32 = 0.98;
/// A gain of 1. Gains are whole numbers, so that their running sum stays exact.
const FULL: u64 = 1 << 24;

pub(in crate::audio) struct Limiter {
    /// The samples that have not come out yet, each with the gain that the peaks near it allow.
    ahead: VecDeque<(Frame, u64)>,
    sum_of_gains: u64,
    /// The gains that the peaks in `ahead` need, each with the sample's number. The lowest comes first.
    needs: VecDeque<(u64, u64)>,
    count: u64,
    release_samples: u64,
}

impl Limiter {
    pub(in crate::audio) fn new(sample_rate: u32) -> Self {
        let samples = |secs: f64| (secs * f64::from(sample_rate)).ceil() as u64;
        let delay = samples(LOOK_AHEAD_SECS);
        Self {
            ahead: (0..delay).map(|_| (Frame::ZERO, FULL)).collect(),
            sum_of_gains: delay * FULL,
            needs: VecDeque::new(),
            count: 0,
            release_samples: samples(RELEASE_SECS),
        }
    }

    /// By how many samples the sound comes out later.
    pub(in crate::audio) fn delay(&self) -> usize {
        self.ahead.len()
    }

    pub(in crate::audio) fn apply(&mut self, frames: &mut [Frame]) {
        for frame in frames.iter_mut() {
            *frame = self.next(*frame);
        }
    }

    /// The gain is the mean of several, none of which is more than the sample that comes out allows.
    fn next(&mut self, frame: Frame) -> Frame {
        let last = self.ahead.back().map_or(FULL, |&(_, gain)| gain);
        let released = last + (FULL - last).div_ceil(self.release_samples);
        let allowed = self.lowest_need(frame).min(released);
        self.ahead.push_back((frame, allowed));
        self.sum_of_gains += allowed;
        let gain = (self.sum_of_gains / self.ahead.len() as u64) as f32 / FULL as f32;
        let (oldest, oldest_gain) = self.ahead.pop_front().unwrap_or_default();
        self.sum_of_gains -= oldest_gain;
        oldest * gain
    }

    /// Of `frame` and all that are ahead.
    fn lowest_need(&mut self, frame: Frame) -> u64 {
        self.count += 1;
        let peak = frame.left.abs().max(frame.right.abs());
        if peak > 1.0 {
            let need = (CEILING / peak * FULL as f32) as u64;
            while self.needs.pop_back_if(|&mut (other, _)| other >= need).is_some() {}
            self.needs.push_back((need, self.count));
        }
        self.needs.pop_front_if(|&mut (_, number)| number + (self.ahead.len() as u64) < self.count);
        self.needs.front().map_or(FULL, |&(need, _)| need)
    }
}
