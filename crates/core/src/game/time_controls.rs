//! The clock, with the developer's time controls on top. They change when ticks run, never what a tick sees.

use std::time::Duration;

use super::Config;
use crate::error::Error;
use crate::time::Clock;

/// The speed is a power of two, from 1/16 to 16.
const FASTEST: i32 = 4;
/// The least real time between two reports of dropped time.
const REPORT_EVERY: Duration = Duration::from_secs(5);

/// The clock that turns real time into ticks, with the developer's pause, speed and rewinding.
pub struct TimeControls {
    clock: Clock,
    /// The clock's fraction at the last frame.
    clock_fraction: f64,
    /// How far through the newest tick the game is shown.
    fraction: f64,
    most_ticks: u32,
    refresh: Option<f64>,
    max_fps: Option<u32>,
    /// The real time that does not count, since the system held the game.
    skipped: Duration,
    speed_exponent: i32,
    /// A machine that is ahead of the others in a match runs this much slower.
    pace: f64,
    is_paused: bool,
    is_rewinding: bool,
    /// A replay's bar is being dragged.
    is_dragged: bool,
    /// Negative for steps back.
    steps: i32,
    dropped: Duration,
    /// When dropped time was last reported, and the total by then.
    reported: Option<(Duration, Duration)>,
}

/// How many ticks a frame has to run, or to take back.
pub(super) enum Owed {
    Forward(u32),
    Back(u32),
}

impl TimeControls {
    pub(super) fn new(config: &Config) -> Result<Self, Error> {
        let mut clock = Clock::new(config.tick_rate)?;
        clock.set_max_ticks(config.max_ticks_per_frame)?;
        Ok(Self {
            clock,
            clock_fraction: 0.0,
            fraction: 0.0,
            most_ticks: config.max_ticks_per_frame,
            refresh: None,
            max_fps: config.max_fps,
            skipped: Duration::ZERO,
            speed_exponent: 0,
            pace: 1.0,
            is_paused: false,
            is_rewinding: false,
            is_dragged: false,
            steps: 0,
            dropped: Duration::ZERO,
            reported: None,
        })
    }

    /// The clock always gets real time, so that it keeps the display's rhythm at any speed.
    pub(super) fn ticks_owed(&mut self, now: Duration, rate: u32) -> Result<Owed, Error> {
        if rate != self.clock.rate() {
            self.clock.set_rate(rate)?;
        }
        let step = self.clock.advance(now.saturating_sub(self.skipped));
        let fraction = f64::from(step.fraction());
        let before = std::mem::replace(&mut self.clock_fraction, fraction);
        if self.is_paused || self.is_dragged {
            let steps = std::mem::take(&mut self.steps);
            return Ok(if steps < 0 { Owed::Back(steps.unsigned_abs()) } else { Owed::Forward(steps.unsigned_abs()) });
        }
        let passed = (f64::from(step.ticks()) + fraction - before) * self.speed() * self.pace;
        if self.is_rewinding {
            let ticks = (passed - self.fraction).ceil().max(0.0);
            self.fraction += ticks - passed;
            return Ok(Owed::Back(ticks as u32));
        }
        self.note_dropped(now, step.dropped());
        if self.speed_exponent == 0 && self.pace == 1.0 && self.fraction == before {
            self.fraction = fraction;
            return Ok(Owed::Forward(step.ticks()));
        }
        let owed = self.fraction + passed;
        let ticks = (owed as u32).min(self.most_ticks);
        self.fraction = (owed - f64::from(ticks)).min(1.0);
        Ok(Owed::Forward(ticks))
    }

    /// Shows that `fraction` of the newest tick, since the game could not go as far as was owed.
    pub fn stop_at(&mut self, fraction: f64) {
        self.fraction = fraction;
    }

    /// That many of the ticks that were owed at `now` will not run.
    pub(super) fn drop_ticks(&mut self, now: Duration, ticks: u32) {
        self.note_dropped(now, Duration::from_secs(ticks.into()).div_f64(f64::from(self.clock.rate()) * self.speed()));
    }

    /// The display's refresh rate as the system reports it. See [`Clock::set_refresh_hint`].
    pub fn set_refresh_hint(&mut self, hertz: Option<f64>) {
        self.clock.set_refresh_hint(hertz);
        self.refresh = hertz.filter(|hertz| (1.0..=10_000.0).contains(hertz));
    }

    /// That much real time is a pause, and no ticks are owed for it.
    pub fn skip(&mut self, time: Duration) {
        self.skipped += time;
    }

    /// The real time that the newest frame stands for. Unlike the time at which it woke, it has no jitter.
    pub(super) fn shown_at(&self) -> Duration {
        self.clock.shown_at() + self.skipped
    }

    pub(super) fn set_max_fps(&mut self, max_fps: Option<u32>) {
        self.max_fps = max_fps;
    }

    /// How long a frame is meant to take.
    pub(super) fn frame_time(&self) -> Duration {
        let most = self.max_fps.map(f64::from);
        let fps = self.refresh.or(most).unwrap_or(60.0).min(most.unwrap_or(f64::INFINITY));
        Duration::from_secs_f64(fps.recip())
    }

    /// The game time that passes in a second of real time. It is 0 unless time runs forward by itself.
    pub(super) fn forward_speed(&self) -> f64 {
        if self.is_playing() { self.speed() * self.pace } else { 0.0 }
    }

    pub(super) fn fraction(&self) -> f32 {
        self.fraction as f32
    }

    /// All the real time that the game has fallen behind.
    pub fn dropped(&self) -> Duration {
        self.dropped
    }

    /// Whether the developer has paused the game.
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Whether time runs backward.
    pub fn is_rewinding(&self) -> bool {
        self.is_rewinding && !self.is_paused
    }

    /// Whether time runs forward by itself, so that sound should too.
    pub(super) fn is_playing(&self) -> bool {
        !self.is_paused && !self.is_rewinding && !self.is_dragged
    }

    /// Game time to a second of real time.
    pub fn speed(&self) -> f64 {
        2_f64.powi(self.speed_exponent)
    }

    /// Pauses, or goes on.
    pub fn toggle_pause(&mut self) {
        self.is_paused = !self.is_paused;
    }

    /// Pauses at the end of the newest tick.
    pub(super) fn pause(&mut self) {
        (self.is_paused, self.fraction) = (true, 1.0);
    }

    pub(super) fn resume(&mut self) {
        self.is_paused = false;
    }

    /// Pauses, runs one tick and shows its end.
    pub fn step(&mut self) {
        (self.is_paused, self.steps, self.fraction) = (true, self.steps + 1, 1.0);
    }

    /// Takes one tick back, while it is paused.
    pub fn step_back(&mut self) {
        (self.steps, self.fraction) = (self.steps - 1, 1.0);
    }

    /// Lets time run backward, or forward again.
    pub fn set_rewinding(&mut self, is_rewinding: bool) {
        self.is_rewinding = is_rewinding;
    }

    /// Holds time still while the player drags through a replay.
    pub fn set_dragged(&mut self, is_dragged: bool) {
        self.is_dragged = is_dragged;
    }

    pub(super) fn set_pace(&mut self, pace: f64) {
        self.pace = pace;
    }

    /// Plays forward at the usual speed.
    pub(super) fn reset(&mut self) {
        (self.is_paused, self.is_rewinding, self.is_dragged) = (false, false, false);
        (self.speed_exponent, self.pace, self.steps) = (0, 1.0, 0);
    }

    /// Doubles the speed `doublings` times, or halves it if that is negative.
    pub fn change_speed(&mut self, doublings: i32) {
        self.speed_exponent = (self.speed_exponent + doublings).clamp(-FASTEST, FASTEST);
    }

    fn note_dropped(&mut self, now: Duration, dropped: Duration) {
        self.dropped = self.dropped.saturating_add(dropped);
        let (when, total) = self.reported.unwrap_or_default();
        if self.dropped > total && (self.reported.is_none() || now.saturating_sub(when) >= REPORT_EVERY) {
            log::warn!("the game fell behind: dropped {:.3} s", (self.dropped - total).as_secs_f64());
            self.reported = Some((now, self.dropped));
        }
    }
}
