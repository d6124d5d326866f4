//! When each of a device's samples is heard, from reports that are often late and never early.

use std::collections::VecDeque;

/// The earliest report of this long counts. Drift moves it by a fraction of a millisecond in that time.
const WINDOW_SECS: f64 = 0.3;
/// It is added to a new longest lead, so that the latency is not raised again and again.
const HEADROOM_SECS: f64 = 0.001;
/// The lead shrinks once it has been this much too long, for `ROUND_SECS`.
const SLACK_SECS: f64 = 0.005;
const ROUND_SECS: f64 = 5.0;

/// Times are seconds of the host's clock.
#[derive(Default)]
pub(super) struct DeviceClock {
    /// Each has how far into the stream it was, and when the stream's start would have been heard by it. The starts rise.
    reports: VecDeque<(f64, f64)>,
    /// The longest time from mixing a sample to hearing it.
    lead: f64,
    round_began: f64,
    longest_in_round: f64,
}

impl DeviceClock {
    /// What lies that far into the stream is `heard` then.
    pub(super) fn report(&mut self, into_stream: f64, heard: f64) {
        let start = heard - into_stream;
        while self.reports.pop_back_if(|&mut (_, other)| other >= start).is_some() {}
        self.reports.push_back((into_stream, start));
        while self.reports.pop_front_if(|&mut (earlier, _)| earlier < into_stream - WINDOW_SECS).is_some() {}
    }

    /// It is `None` before the first report.
    pub(super) fn heard(&self, into_stream: f64) -> Option<f64> {
        self.reports.front().map(|&(_, start)| start + into_stream)
    }

    /// Notes that a sample which is `heard` then is mixed `now`. It returns a steady time that is never shorter than that
    /// takes.
    pub(super) fn lead(&mut self, now: f64, heard: f64) -> f64 {
        let lead = heard - now;
        if lead > self.lead {
            self.lead = lead + HEADROOM_SECS;
        }
        self.longest_in_round = self.longest_in_round.max(lead);
        if now - self.round_began >= ROUND_SECS {
            if self.longest_in_round + SLACK_SECS < self.lead {
                self.lead = self.longest_in_round + HEADROOM_SECS;
            }
            self.round_began = now;
            self.longest_in_round = 0.0;
        }
        self.lead
    }
}
