use super::Time;

/// One step of logic: which one it is, and how long it lasts.
///
/// ```
/// # use truetick_core::*;
/// fn fall(tick: Tick, speed: &mut f32, age: &mut Time) {
///     *speed += 900.0 * tick.secs();
///     *age += tick.dt();
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tick {
    index: u64,
    dt: Time,
    secs: f32,
}

impl Tick {
    /// Tick `index` of a game at `rate` ticks a second. A rate of 0 is taken as 1.
    ///
    /// Tick `n` starts at `floor(n * 705,600,000 / rate)` units, so `rate` ticks in a row last exactly a second.
    #[inline]
    pub fn new(index: u64, rate: u32) -> Self {
        let rate = u64::from(rate.max(1));
        let start = |tick: u64| tick * Time::UNITS_PER_SEC as u64 / rate;
        let in_second = index % rate;
        let dt = Time::from_units((start(in_second + 1) - start(in_second)) as i64);
        Self { index, dt, secs: 1.0 / rate as f32 }
    }

    /// How many ticks came before this one.
    #[inline]
    pub fn index(self) -> u64 {
        self.index
    }

    /// Its exact length. At a rate that does not divide 705,600,000, lengths differ by one unit.
    #[inline]
    pub fn dt(self) -> Time {
        self.dt
    }

    /// Its length in seconds, the same for every tick at one rate: the number to multiply speeds by.
    #[inline]
    pub fn secs(self) -> f32 {
        self.secs
    }

    /// The same tick, `factor` times as long: slow motion for whatever is advanced by it.
    /// A factor that is NaN or infinite is ignored.
    #[must_use]
    pub fn scaled(self, factor: f64) -> Self {
        if !factor.is_finite() {
            return self;
        }
        Self { dt: self.dt.scaled(factor), secs: (f64::from(self.secs) * factor) as f32, ..self }
    }
}

/// The moment that a frame shows: a fraction of the way through the newest tick.
///
/// [`Smooth`](crate::Smooth) has an example.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Alpha {
    tick: u64,
    fraction: f32,
    /// `fraction` in 2⁶²ths. It is worked out once, since every playback of a frame needs it.
    fixed: u64,
}

impl Alpha {
    /// `fraction` is 0 before `tick` and 1 after it. It is clamped to that range, and NaN is taken as 1.
    pub fn new(tick: Tick, fraction: f32) -> Self {
        let fraction = if fraction.is_nan() { 1.0 } else { fraction.clamp(0.0, 1.0) };
        Self { tick: tick.index, fraction, fixed: (fraction * (1_u64 << 62) as f32) as u64 }
    }

    /// From 0 to 1.
    #[inline]
    pub fn fraction(self) -> f32 {
        self.fraction
    }

    /// The same tick at another fraction. At 1, whatever is read shows its newest value, with no interpolation.
    #[must_use]
    pub fn with_fraction(self, fraction: f32) -> Self {
        Self::new(Tick::new(self.tick, 1), fraction)
    }

    /// What `Time::scaled` gives for its fraction of a `step` below 2²⁹, and quicker.
    #[inline]
    pub(crate) fn share_of(self, step: u32) -> i64 {
        ((u128::from(4 * step) * u128::from(self.fixed) + (1 << 63)) >> 64) as i64
    }

    /// How far to interpolate a value that last changed in tick `stamp`. `None` if it shows its newest state.
    #[inline]
    pub(crate) fn within(self, stamp: TickStamp) -> Option<f32> {
        (stamp == TickStamp(self.tick) && self.fraction < 1.0).then_some(self.fraction)
    }
}

/// The tick in which a value last changed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TickStamp(u64);

impl TickStamp {
    /// No game reaches this tick. An `Option` would take twice the room, in every sprite.
    pub(crate) const NEVER: Self = Self(u64::MAX);

    #[inline]
    pub(crate) fn of(tick: Tick) -> Self {
        Self(tick.index)
    }
}

impl Default for TickStamp {
    fn default() -> Self {
        Self::NEVER
    }
}
