//! A simulated display, and the score of a clock on it.

use std::time::Duration;

use truetick::Clock;

const SECONDS: f64 = 120.0;

/// SplitMix64.
pub struct Dice(pub u64);

impl Dice {
    /// From 0 to 1, both excluded.
    pub fn unit(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed >> 12) as f64 + 0.5) / (1u64 << 52) as f64
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.unit()
    }

    pub fn normal(&mut self) -> f64 {
        (-2.0 * self.unit().ln()).sqrt() * (std::f64::consts::TAU * self.unit()).cos()
    }
}

/// A span in seconds, given the time so far.
type Span = Box<dyn Fn(f64, &mut Dice) -> f64>;

pub struct Display {
    pub name: String,
    hint: Option<f64>,
    period: Span,
    lateness: Span,
}

pub struct Score {
    /// The RMS error of a step, in ms, when wake-ups are shown as they come.
    pub plain_ms: f64,
    /// The same for the clock.
    pub judder_ms: f64,
    /// The range of shown time minus scan-out time.
    pub drift_ms: f64,
}

impl Score {
    pub fn gain(&self) -> f64 {
        self.plain_ms / self.judder_ms
    }
}

impl Display {
    /// With no hint, and wake-ups that are late by the size of a normal error of `noise_ms`.
    pub fn new(name: &str, noise_ms: f64, period: impl Fn(f64, &mut Dice) -> f64 + 'static) -> Self {
        let lateness = Box::new(move |_, dice: &mut Dice| dice.normal().abs() * noise_ms / 1e3);
        Self { name: name.to_owned(), hint: None, period: Box::new(period), lateness }
    }

    pub fn steady(hz: f64, noise_ms: f64) -> Self {
        Self::new(&format!("{hz} Hz, {noise_ms} ms noise"), noise_ms, move |_, _| 1.0 / hz)
    }

    pub fn hint(self, hz: f64) -> Self {
        Self { name: format!("{}, hint {hz}", self.name), hint: Some(hz), ..self }
    }

    pub fn late_by(self, lateness: impl Fn(f64, &mut Dice) -> f64 + 'static) -> Self {
        Self { lateness: Box::new(lateness), ..self }
    }

    /// Leaves out the first 5% of the run. Panics if shown time runs backward.
    pub fn score(&self, seed: u64) -> Score {
        let mut dice = Dice(seed);
        let mut clock = Clock::new(60).unwrap();
        clock.set_max_ticks(u32::MAX).unwrap();
        clock.set_refresh_hint(self.hint);
        clock.advance(Duration::ZERO);
        let (mut scanout, mut wake, mut shown, mut ticks) = (0.0, 0.0_f64, 0.0, 0.0);
        let (mut plain, mut judder, mut frames) = (0.0, 0.0, 0.0);
        let (mut least, mut most) = (f64::MAX, f64::MIN);
        while scanout < SECONDS {
            let (last_wake, last_shown) = (wake, shown);
            let period = (self.period)(scanout, &mut dice);
            scanout += period;
            wake = wake.max(scanout + (self.lateness)(scanout, &mut dice));
            let step = clock.advance(Duration::from_secs_f64(wake));
            ticks += f64::from(step.ticks());
            shown = (ticks + f64::from(step.fraction())) / 60.0;
            assert!(shown >= last_shown, "{}, seed {seed}: time ran backward at {scanout} s", self.name);
            if scanout > SECONDS / 20.0 {
                plain += (wake - last_wake - period).powi(2);
                judder += (shown - last_shown - period).powi(2);
                frames += 1.0;
                (least, most) = (least.min(shown - scanout), most.max(shown - scanout));
            }
        }
        let rms_ms = |sum: f64| (sum / frames).sqrt() * 1e3;
        Score { plain_ms: rms_ms(plain), judder_ms: rms_ms(judder), drift_ms: (most - least) * 1e3 }
    }
}
