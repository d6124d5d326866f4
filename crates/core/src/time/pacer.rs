//! Estimates when the display showed each frame, from the noisy times at which the program woke up.
//!
//! A [`Rhythm`] is one theory of the display. The pacer follows the theory that explains the recent frames best,
//! for as long as it predicts wake-ups better than raw time does. With no such theory, raw time is shown.

mod line;
mod rhythm;
mod search;

use rhythm::{Beat, Rhythm};

/// How many frames a new theory is tried on, at most and at least. On fewer, chance passes for a rhythm.
const HISTORY: usize = 128;
const LEAST_HISTORY: usize = 48;
/// Frames from one search for a better theory to the next.
const SEARCH_EVERY: usize = 16;
/// How much cheaper a new theory must be to replace the one in use, in nats a frame.
const SWITCH_MARGIN: f64 = 0.25;
/// The share of its distance from the estimate that shown time makes up in a frame.
const SLEW: f64 = 1.0 / 16.0;
/// What is left of `Pacer::breaks` after a frame: they are remembered for some thousands.
const BREAKS_FADE: f64 = 0.9998;

/// All times are in seconds.
#[derive(Clone, Debug)]
pub(super) struct Pacer {
    hinted_period: Option<f64>,
    /// A ring of the times between wake-ups.
    history: [f64; HISTORY],
    /// Frames since the history was last cleared.
    frames: usize,
    rhythm: Option<Rhythm>,
    /// The smoothed estimate minus the latest wake-up.
    lead: f64,
    /// How often the rhythm has broken of late. It fades with time, and with each spike that was only noise.
    breaks: f64,
    after_spike: bool,
}

impl Pacer {
    pub(super) fn new() -> Self {
        Self {
            hinted_period: None,
            history: [0.0; HISTORY],
            frames: 0,
            rhythm: None,
            lead: 0.0,
            breaks: 0.0,
            after_spike: false,
        }
    }

    pub(super) fn set_hint(&mut self, hz: Option<f64>) {
        self.hinted_period = hz.filter(|hz| hz.is_finite() && *hz >= 1.0).map(f64::recip);
    }

    /// Takes the time since the last wake-up. Returns what to add to this wake-up to get the time to show.
    pub(super) fn pace(&mut self, interval: f64) -> f64 {
        self.history[self.frames % HISTORY] = interval;
        self.frames += 1;
        self.breaks *= BREAKS_FADE;
        let lead = self.follow(interval);
        if self.frames >= LEAST_HISTORY && self.frames.is_multiple_of(SEARCH_EVERY) {
            self.reconsider();
        }
        lead
    }

    fn follow(&mut self, interval: f64) -> f64 {
        let last_lead = std::mem::take(&mut self.lead);
        let Some(rhythm) = &mut self.rhythm else { return 0.0 };
        let beat = rhythm.observe(interval);
        let smooths = rhythm.still_holds() && rhythm.is_noisy();
        self.rhythm.take_if(|rhythm| !rhythm.still_holds());
        match beat {
            Beat::Kept { step, lead, gain, is_spike } if smooths => {
                let coasted = last_lead + step - interval;
                self.lead = coasted + (lead - coasted) * gain.max(SLEW);
                if std::mem::replace(&mut self.after_spike, is_spike) && !is_spike {
                    self.breaks *= 0.7;
                }
                // Where the rhythm keeps breaking, a very late wake-up is more likely a late frame than noise.
                if is_spike && self.breaks > 1.5 { 0.0 } else { self.lead }
            }
            Beat::Kept { .. } => 0.0,
            Beat::Broken => {
                self.frames = 0;
                self.breaks += 1.0;
                self.after_spike = false;
                0.0
            }
        }
    }

    fn reconsider(&mut self) {
        let mut intervals = self.history;
        if self.frames > HISTORY {
            intervals.rotate_left(self.frames % HISTORY);
        }
        let intervals = &intervals[..self.frames.min(HISTORY)];
        let Some(best) = search::best_rhythm(intervals, self.hinted_period, self.rhythm.as_ref()) else { return };
        if self.rhythm.as_ref().is_none_or(|current| best.cost() + SWITCH_MARGIN < current.cost()) {
            self.rhythm = Some(best);
        }
    }
}
