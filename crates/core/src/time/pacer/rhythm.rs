//! One theory of the display: wake-ups fall on evenly spaced beats, plus noise. It keeps its own score.

use super::line::Line;

/// Running means weigh about this many frames.
const MEMORY: f64 = 64.0;
/// An error counts for no more than this many standard deviations, so that a spike cannot pull the estimate.
const CLIP: f64 = 4.0;
/// Wake-ups that are steadier than this, in seconds, need no smoothing.
const SILENCE: f64 = 1e-6;
/// Frames that a rhythm must last after a break. Two breaks closer than this end it.
const PROBATION: u32 = 16;

/// How the beats between two wake-ups are counted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Counting {
    /// From the time that passed, since a frame may miss refreshes.
    Refreshes,
    /// One a frame. This still works when the noise is as long as a refresh.
    Frames,
}

/// What a wake-up was to a rhythm.
pub(super) enum Beat {
    /// On a beat that is `step` after the last and `lead` after the wake-up. `gain` is how unsure that is, to 1.
    Kept { step: f64, lead: f64, gain: f64, is_spike: bool },
    /// Not explained: the beats start again from this wake-up.
    Broken,
}

/// Times are in seconds, and the running means of errors in seconds squared.
#[derive(Clone, Debug)]
pub(super) struct Rhythm {
    line: Line,
    counting: Counting,
    frames: f64,
    /// The error of predicting a wake-up from the line.
    error: f64,
    /// The error of predicting it from the wake-up before, which is what showing raw time assumes.
    raw_error: f64,
    /// The mean fourth root of the unclipped error: near the mean logarithm, which is fair to any shape of noise.
    root_error: f64,
    /// `error`, but starting from a guess.
    noise: f64,
    /// `noise` of the wake-ups that came before their beat.
    early_noise: f64,
    /// The share of frames that took 0, 1, 2.. beats.
    shares: [f64; 8],
    /// The share of frames that had any noise.
    noisy_share: f64,
    last_error: f64,
    last_beats: f64,
    /// A cumulative sum of surprise, which notices a change within a few frames.
    doubt: f64,
    probation: u32,
    ended: bool,
}

impl Rhythm {
    /// `noise` is a first guess at the variance of a wake-up.
    pub(super) fn new(period: f64, noise: f64, counting: Counting) -> Self {
        Self {
            line: Line::new(period),
            counting,
            frames: 0.0,
            error: 0.0,
            raw_error: 0.0,
            root_error: 0.0,
            noise,
            early_noise: noise,
            shares: [0.0; 8],
            noisy_share: 0.0,
            last_error: 0.0,
            last_beats: 2.0,
            doubt: 0.0,
            probation: 0,
            ended: false,
        }
    }

    /// Takes in a wake-up, `interval` after the last.
    pub(super) fn observe(&mut self, interval: f64) -> Beat {
        let beats = self.count(interval);
        let step = beats * self.line.period;
        self.line.predict(beats, interval);
        let error = -self.line.lead;
        let deviation = self.noise.sqrt().max(SILENCE);
        let clip = |error: f64| error.clamp(-CLIP * deviation, CLIP * deviation);
        if self.is_broken_by(beats, error, deviation) {
            self.line.restart();
            self.ended |= self.probation > 0;
            (self.probation, self.doubt, self.last_error, self.last_beats) = (PROBATION, 0.0, 0.0, 1.0);
            return Beat::Broken;
        }
        let clipped = clip(error);
        self.score(beats, error, clipped, clip(interval - step));
        // Errors that lean one way for long mean that the rate has moved.
        if self.error > 0.75 * self.raw_error {
            self.line.loosen();
        }
        let gain = self.line.correct(clipped);
        self.probation = self.probation.saturating_sub(1);
        Beat::Kept { step, lead: self.line.lead, gain, is_spike: clipped != error }
    }

    /// A program can wake very late but not very early, so the beat is the latest one that is not far ahead.
    fn count(&self, interval: f64) -> f64 {
        let period = self.line.period;
        match self.counting {
            Counting::Frames => 1.0,
            Counting::Refreshes => {
                let earliest = (4.0 * self.early_noise.sqrt()).max(period / 16.0).min(period / 2.0);
                // Two frames share a refresh only if the first was so late that it passed for a missed one.
                let least = if self.last_beats >= 2.0 && interval < 0.6 * period { 0.0 } else { 1.0 };
                ((interval - self.line.lead + earliest) / period).floor().max(least)
            }
        }
    }

    fn is_broken_by(&mut self, beats: f64, error: f64, deviation: f64) -> bool {
        /// The squared deviations that a frame is forgiven, and the sum of the rest that is too much.
        const FORGIVEN: f64 = 4.0;
        const MOST_DOUBT: f64 = 34.0;
        /// After this many beats with no frame, the display may have started afresh.
        const STALL: f64 = 4.0;
        let surprise = (error / deviation).powi(2);
        self.doubt = (self.doubt + surprise.min(CLIP * CLIP) - FORGIVEN).max(0.0);
        let astray = beats > STALL || error < 0.0 || error > 2.0 * self.line.period;
        self.doubt > MOST_DOUBT || (astray && surprise > 2.0 * CLIP * CLIP)
    }

    fn score(&mut self, beats: f64, error: f64, clipped: f64, raw_error: f64) {
        self.frames += 1.0;
        let weight = 1.0 / self.frames.min(MEMORY);
        let blend = |mean: &mut f64, value: f64, weight: f64| *mean += (value - *mean) * weight;
        blend(&mut self.error, clipped * clipped, weight);
        blend(&mut self.root_error, error.abs().sqrt().sqrt(), weight);
        blend(&mut self.raw_error, raw_error * raw_error, weight);
        blend(&mut self.noisy_share, f64::from((error - self.last_error).abs() > SILENCE), weight);
        blend(&mut self.noise, clipped * clipped, 1.0 / MEMORY);
        if error < 0.0 {
            blend(&mut self.early_noise, clipped * clipped, 1.0 / MEMORY);
        }
        let taken = (beats as usize).min(self.shares.len() - 1);
        for (index, share) in self.shares.iter_mut().enumerate() {
            blend(share, f64::from(index == taken), weight);
        }
        (self.last_error, self.last_beats) = (error, beats);
    }

    pub(super) fn guess(&self) -> (f64, Counting) {
        (self.line.period, self.counting)
    }

    /// Whether there is anything to smooth. Exact times are shown as they are.
    pub(super) fn is_noisy(&self) -> bool {
        self.noisy_share > 0.5
    }

    /// Whether to start following it. On a steady display its error is half that of raw time; when frames come
    /// at will, it is many times more.
    pub(super) fn is_convincing(&self) -> bool {
        self.beats_raw_time(0.7, 0.15)
    }

    /// Whether to go on following it.
    pub(super) fn still_holds(&self) -> bool {
        !self.ended && self.beats_raw_time(1.3, 0.2)
    }

    /// Any times at all lie within 0.29 periods (RMS) of some beat, so counted beats must fit far better.
    fn beats_raw_time(&self, most_error_ratio: f64, most_spread: f64) -> bool {
        let fits = self.counting == Counting::Frames || self.spread() < most_spread;
        fits && self.line.period > 0.0 && self.error <= most_error_ratio * self.raw_error + SILENCE * SILENCE
    }

    fn spread(&self) -> f64 {
        self.error.sqrt() / self.line.period
    }

    /// What it takes to describe a frame by this rhythm, in nats: the error, the count of beats, and a charge for
    /// the risk of counting wrong. The cheapest rhythm is the best.
    pub(super) fn cost(&self) -> f64 {
        let entropy: f64 = self.shares.iter().filter(|&&share| share > 0.0).map(|share| -share * share.ln()).sum();
        let risk = match self.counting {
            Counting::Refreshes => 10.0 * self.spread().powi(2),
            Counting::Frames => 0.2,
        };
        self.root_error.powi(4).max(SILENCE).ln() + entropy + risk
    }
}
