//! kira's filter and reverb. Each exists only while sound goes through it, so an idle bus costs next to nothing and
//! no tail decays into slow, subnormal numbers.

use std::time::Duration;

use kira::effect::filter::{FilterBuilder, FilterHandle};
use kira::effect::reverb::ReverbBuilder;
use kira::effect::{Effect, EffectBuilder};
use kira::info::{Info, MockInfoBuilder};
use kira::{Frame, Mix, Tween};

use super::glide::{Fade, Glide, Ramp};
use super::{BLOCK, is_silent, seconds_of};
use crate::audio::command::HIGHEST_CUTOFF;

/// This makes kira's filter a Butterworth: flat below the cut-off, and 3 dB down at it.
const RESONANCE: f64 = 0.308;
/// As a share of the sample rate. At a half, the filter is not stable.
const HIGHEST_STABLE_CUTOFF: f64 = 0.45;

/// With these, an echo takes about a second and a half to fall by 60 dB.
const REVERB_FEEDBACK: f64 = 0.84;
const REVERB_DAMPING: f64 = 0.3;
/// Longer than the reverb's delay lines, in seconds. After this much silence they are empty.
const REVERB_MEMORY: f64 = 0.2;
/// At a much lower rate, a delay line would have no samples.
const LOWEST_REVERB_RATE: u32 = 1000;

thread_local! {
    /// kira's clocks and modulators, of which none is used.
    static NO_INFO: Info<'static> = MockInfoBuilder::new().build();
}

fn process(effect: &mut dyn Effect, block: &mut [Frame], rate: u32) {
    effect.on_start_processing();
    NO_INFO.with(|info| effect.process(block, f64::from(rate).recip(), info));
}

pub(super) struct LowPass {
    /// How far the cut-off is below the highest, so that it glides evenly in pitch. At 0 the filter is off.
    octaves_down: Glide,
    filter: Option<(Box<dyn Effect>, FilterHandle)>,
}

impl Default for LowPass {
    fn default() -> Self {
        Self { octaves_down: Glide::at(0.0), filter: None }
    }
}

impl LowPass {
    pub(super) fn set_cutoff(&mut self, hertz: f32, fade: Fade) {
        self.octaves_down.set((HIGHEST_CUTOFF / hertz).log2(), fade);
    }

    pub(super) fn wait(&mut self, seconds: f64) {
        self.octaves_down.advance(seconds);
    }

    pub(super) fn apply(&mut self, block: &mut [Frame], rate: u32) {
        let octaves = self.octaves_down.advance(seconds_of(block, rate));
        // It is blended in over its first block and out over its last.
        let share = |octaves: f32| if octaves > 0.0 { 1.0 } else { 0.0 };
        let blend = Ramp { from: share(octaves.from), to: share(octaves.to) };
        let is_off = blend.from == 0.0 && blend.to == 0.0;
        if is_off || self.filter.is_none() && is_silent(block) {
            self.filter = None;
            return;
        }
        let hertz =
            |octaves: f32| f64::from(HIGHEST_CUTOFF / octaves.exp2()).min(HIGHEST_STABLE_CUTOFF * f64::from(rate));
        let build = || FilterBuilder::new().cutoff(hertz(octaves.from)).resonance(RESONANCE).build();
        let (filter, handle) = self.filter.get_or_insert_with(build);
        handle.set_cutoff(hertz(octaves.to), Tween { duration: Duration::ZERO, ..Tween::default() });

        let length = block.len();
        let wet = &mut [Frame::ZERO; BLOCK][..length];
        wet.copy_from_slice(block);
        process(filter.as_mut(), wet, rate);
        if is_silent(block) && is_silent(wet) {
            self.filter = None;
        }
        for (index, (dry, wet)) in block.iter_mut().zip(wet).enumerate() {
            *dry += (*wet - *dry) * blend.at(index, length);
        }
    }
}

pub(super) struct Reverb {
    /// How much of the bus is sent into it. What is there already rings out, whatever this becomes.
    amount: Glide,
    hall: Option<Box<dyn Effect>>,
    silent_secs: f64,
}

impl Default for Reverb {
    fn default() -> Self {
        Self { amount: Glide::at(0.0), hall: None, silent_secs: 0.0 }
    }
}

impl Reverb {
    pub(super) fn set_amount(&mut self, amount: f32, fade: Fade) {
        self.amount.set(amount, fade);
    }

    pub(super) fn wait(&mut self, seconds: f64) {
        self.amount.advance(seconds);
    }

    /// Ends the echo.
    pub(super) fn forget(&mut self) {
        self.hall = None;
    }

    pub(super) fn apply(&mut self, block: &mut [Frame], rate: u32) {
        let (seconds, length) = (seconds_of(block, rate), block.len());
        let amount = self.amount.advance(seconds);
        if self.hall.is_none() && (amount.to == 0.0 || is_silent(block)) {
            return;
        }
        let wet = &mut [Frame::ZERO; BLOCK][..length];
        for (index, (wet, dry)) in wet.iter_mut().zip(&*block).enumerate() {
            *wet = *dry * amount.at(index, length);
        }
        let is_fed = !is_silent(wet);
        process(self.hall.get_or_insert_with(|| hall(rate)).as_mut(), wet, rate);
        self.silent_secs = if is_fed || !is_silent(wet) { 0.0 } else { self.silent_secs + seconds };
        if self.silent_secs > REVERB_MEMORY {
            self.forget();
        }
        block.iter_mut().zip(wet).for_each(|(dry, wet)| *dry += *wet);
    }
}

fn hall(rate: u32) -> Box<dyn Effect> {
    let (mut hall, _) = ReverbBuilder::new().feedback(REVERB_FEEDBACK).damping(REVERB_DAMPING).mix(Mix::WET).build();
    hall.init(rate.max(LOWEST_REVERB_RATE), BLOCK);
    hall
}
