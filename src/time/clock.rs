use std::time::Duration;

use crate::error::Error;

/// One tick, in the unit of `Clock::owed`.
const TICK: u128 = 1_000_000_000;

/// Turns real time into whole ticks and a fraction. It reads no clock of its own, so a test can feed it.
#[derive(Clone, Debug)]
pub struct Clock {
    rate: u32,
    max_ticks: u32,
    latest: Option<Duration>,
    /// Billionths of a tick: nanoseconds times the rate, so that nothing is rounded away.
    owed: u128,
}

/// What one frame has to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    ticks: u32,
    fraction: f32,
    dropped: Duration,
}

impl Clock {
    /// The highest tick rate.
    pub const MAX_RATE: u32 = 100_000;

    /// A clock at `rate` ticks a second, from 1 to [`Clock::MAX_RATE`], that gives at most 50 ticks a frame.
    pub fn new(rate: u32) -> Result<Self, Error> {
        Self::check_rate(rate)?;
        Ok(Self { rate, max_ticks: 50, latest: None, owed: 0 })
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

    /// Changes the rate from now on. The fraction is kept, and nothing is owed for the past.
    pub fn set_rate(&mut self, rate: u32) -> Result<(), Error> {
        Self::check_rate(rate)?;
        self.rate = rate;
        Ok(())
    }

    /// Changes the most ticks that one frame gives. Zero is an error.
    pub fn set_max_ticks(&mut self, max_ticks: u32) -> Result<(), Error> {
        if max_ticks == 0 {
            return Err(Error::invalid("the most ticks a frame is 0; it must be at least 1"));
        }
        self.max_ticks = max_ticks;
        Ok(())
    }

    /// Moves to `now`, measured from any fixed moment. The first call starts the clock and gives no tick.
    pub fn advance(&mut self, now: Duration) -> Step {
        let latest = self.latest.unwrap_or(now);
        self.latest = Some(latest.max(now));
        self.owed += now.saturating_sub(latest).as_nanos() * u128::from(self.rate);
        let ticks = (self.owed / TICK).min(u128::from(self.max_ticks));
        self.owed -= ticks * TICK;
        let excess = self.owed.saturating_sub(TICK);
        self.owed -= excess;
        let dropped = Duration::from_nanos(u64::try_from(excess / u128::from(self.rate)).unwrap_or(u64::MAX));
        Step { ticks: ticks as u32, fraction: (self.owed as f64 / TICK as f64) as f32, dropped }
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
