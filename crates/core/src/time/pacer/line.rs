//! A Kalman filter for a straight line: when the latest beat was, and how long a beat is.

/// Variances are in units of the variance of one wake-up, so the filter needs no estimate of the noise.
#[derive(Clone, Debug)]
pub(super) struct Line {
    /// The latest beat minus the latest wake-up, in seconds.
    pub(super) lead: f64,
    /// Seconds a beat.
    pub(super) period: f64,
    lead_variance: f64,
    covariance: f64,
    period_variance: f64,
}

impl Line {
    /// A line through the latest wake-up, with a period that is roughly known.
    pub(super) fn new(period: f64) -> Self {
        Self { lead: 0.0, period, lead_variance: 1.0, covariance: 0.0, period_variance: 0.003 }
    }

    /// Moves `beats` on, to a wake-up `interval` after the last.
    pub(super) fn predict(&mut self, beats: f64, interval: f64) {
        /// How much the period may wander in a frame. It gives the filter a memory of about a thousand frames.
        const WANDER: f64 = 1e-11;
        self.lead += beats * self.period - interval;
        self.lead_variance += beats * (2.0 * self.covariance + beats * self.period_variance);
        self.covariance += beats * self.period_variance;
        self.period_variance += WANDER;
    }

    /// Leans toward a wake-up that came `error` after its beat. Returns the share of the error that was taken.
    pub(super) fn correct(&mut self, error: f64) -> f64 {
        let total = self.lead_variance + 1.0;
        let gain = self.lead_variance / total;
        self.lead += gain * error;
        self.period += self.covariance / total * error;
        self.period_variance -= self.covariance * self.covariance / total;
        self.covariance /= total;
        self.lead_variance = gain;
        gain
    }

    /// Trusts the past a little less, down to a memory of about 40 frames.
    pub(super) fn loosen(&mut self) {
        const FADE: f64 = 1.15;
        const LOOSEST: f64 = 0.1;
        if self.lead_variance < LOOSEST {
            self.lead_variance *= FADE;
            self.covariance *= FADE;
            self.period_variance *= FADE;
        }
    }

    /// Starts again from the latest wake-up, with the same period.
    pub(super) fn restart(&mut self) {
        (self.lead, self.lead_variance, self.covariance) = (0.0, 1.0, 0.0);
    }
}
