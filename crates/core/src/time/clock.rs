use std::time::Duration;

use super::pacer::Pacer;
use crate::error::Error;

/// One tick, in the unit of `Clock::owed`.
const TICK: i128 = 1_000_000_000;
/// A tick that is due within this many nanoseconds runs now. A sixtieth of a second is no whole number of them,
/// and frames of that length should give one tick each however they were rounded.
const SLACK_NANOS: i128 = 1_000;

/// Turns real time into whole ticks and a fraction. It reads no clock of its own, so a test can feed it.
///
/// A program wakes a noisy time after each refresh of the display. Where the times that it is given have a steady
/// rhythm under their noise, the clock follows the rhythm; otherwise, and for exact times, it follows them as they
/// are. Either way the time shown never runs backward and never drifts from real time.
///
/// ```
/// # use truetick_core as truetick;
/// # use std::time::Duration;
/// let mut clock = truetick::Clock::new(60)?;
/// clock.advance(Duration::ZERO);
/// let step = clock.advance(Duration::from_millis(25));
/// assert_eq!((step.ticks(), step.fraction()), (1, 0.5));
/// # Ok::<(), truetick::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Clock {
    rate: u32,
    max_ticks: u32,
    pacer: Pacer,
    latest: Option<Duration>,
    /// The time shown minus `latest`, in nanoseconds.
    lead: i128,
    /// Billionths of a tick: nanoseconds times the rate, so that nothing is rounded away.
    owed: i128,
}

/// What one frame has to do.
///
/// [`Clock`] has an example.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    ticks: u32,
    fraction: f32,
    dropped: Duration,
}

impl Clock {
    /// The highest tick rate.
    pub const MAX_RATE: u32 = 100_000;

    /// A clock at `rate` ticks a second, from 1 to [`Clock::MAX_RATE`], that gives at most 50 ticks a frame. It fails for
    /// another rate.
    pub fn new(rate: u32) -> Result<Self, Error> {
        Self::check_rate(rate)?;
        Ok(Self { rate, max_ticks: 50, pacer: Pacer::new(), latest: None, lead: 0, owed: 0 })
    }

    pub(crate) fn check_rate(rate: u32) -> Result<(), Error> {
        if (1..=Self::MAX_RATE).contains(&rate) {
            return Ok(());
        }
        Err(Error::invalid(format!("the tick rate is {rate}; it must be from 1 to {} a second", Self::MAX_RATE)))
    }

    /// Ticks a second.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// Changes the rate from now on. The fraction is kept, and nothing is owed for the past. It fails as [`new`](Self::new)
    /// does.
    pub fn set_rate(&mut self, rate: u32) -> Result<(), Error> {
        Self::check_rate(rate)?;
        self.rate = rate;
        Ok(())
    }

    /// Changes the most ticks that one frame gives. It fails for 0.
    pub fn set_max_ticks(&mut self, max_ticks: u32) -> Result<(), Error> {
        if max_ticks == 0 {
            return Err(Error::invalid("the most ticks a frame is 0; it must be at least 1"));
        }
        self.max_ticks = max_ticks;
        Ok(())
    }

    /// Tells the clock the refresh rate that the system reports, in Hz. It is only a first guess: the clock measures
    /// the rate itself, so a wrong one does no harm. A rate below 1, NaN or infinity is taken as `None`.
    pub fn set_refresh_hint(&mut self, hz: Option<f64>) {
        self.pacer.set_hint(hz);
    }

    /// Moves to `now`, measured from any fixed moment. Call it once a frame. The first call starts the clock and
    /// gives no tick. A time that is not past the latest one adds nothing. It never allocates.
    pub fn advance(&mut self, now: Duration) -> Step {
        let rate = i128::from(self.rate);
        self.owed += self.shown_nanos_until(now) * rate;
        let slack = (SLACK_NANOS * rate).min(TICK / 1000);
        let ticks = ((self.owed + slack).max(0) / TICK).min(i128::from(self.max_ticks));
        self.owed -= ticks * TICK;
        let excess = (self.owed - TICK).max(0);
        self.owed -= excess;
        let dropped = Duration::from_nanos_u128((excess / rate).unsigned_abs().min(Duration::MAX.as_nanos()));
        Step { ticks: ticks as u32, fraction: (self.owed.max(0) as f64 / TICK as f64) as f32, dropped }
    }

    /// The real time that the newest frame shows: `now`, without its jitter.
    pub(crate) fn shown_at(&self) -> Duration {
        let nanos = self.latest.unwrap_or_default().as_nanos() as i128 + self.lead;
        Duration::from_nanos_u128(nanos.max(0).unsigned_abs().min(Duration::MAX.as_nanos()))
    }

    /// How far the time shown moves on for a frame that wakes at `now`.
    fn shown_nanos_until(&mut self, now: Duration) -> i128 {
        let Some(latest) = self.latest else {
            self.latest = Some(now);
            return 0;
        };
        self.latest = Some(latest.max(now));
        let interval = now.saturating_sub(latest);
        let lead = (self.pacer.pace(interval.as_secs_f64()) * 1e9) as i64;
        if interval.is_zero() {
            return 0;
        }
        let interval = interval.as_nanos() as i128;
        let shown = (interval + i128::from(lead) - self.lead).max(0);
        self.lead += shown - interval;
        shown
    }
}

impl Step {
    /// How many ticks to run.
    pub fn ticks(self) -> u32 {
        self.ticks
    }

    /// How far through the newest tick to draw, from 0 to 1.
    pub fn fraction(self) -> f32 {
        self.fraction
    }

    /// Real time that the game fell behind and will not make up.
    pub fn dropped(self) -> Duration {
        self.dropped
    }
}
