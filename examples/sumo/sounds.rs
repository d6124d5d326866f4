//! The sounds, which are made of sines and noise.

use std::f32::consts::TAU;

use truetick::prelude::*;

const RATE: u32 = 22_050;

#[derive(Clone)]
pub struct Sounds {
    pub bell: Sound,
    pub bump: Sound,
    pub dash: Sound,
    pub splash: Sound,
}

impl Sounds {
    #[allow(clippy::disallowed_methods, reason = "a sound is only heard")]
    pub fn new() -> Result<Self, Error> {
        let sine = |hertz: f32, secs: f32| (TAU * hertz * secs).sin();
        Ok(Self {
            bell: fading("bell", 0.7, |secs| 0.25 * sine(660.0, secs) + 0.1 * sine(1650.0, secs))?,
            bump: fading("bump", 0.18, |secs| 0.7 * sine(170.0 - 280.0 * secs, secs))?,
            dash: fading("dash", 0.22, hiss(0.5, 0.3))?,
            splash: fading("splash", 0.7, hiss(0.12, 1.1))?,
        })
    }
}

#[allow(clippy::disallowed_methods, reason = "a sound is only heard")]
fn fading(name: &str, length: f32, mut wave: impl FnMut(f32) -> f32) -> Result<Sound, Error> {
    let times = (0..(length * RATE as f32) as u32).map(|index| index as f32 / RATE as f32);
    let samples = times.map(|secs| wave(secs) * (secs * 300.0).min(1.0) * (1.0 - secs / length).powi(3));
    Ok(Sound::from_mono(RATE, samples)?.with_name(name))
}

/// Noise, which is duller the lower its `brightness`.
fn hiss(brightness: f32, volume: f32) -> impl FnMut(f32) -> f32 {
    let (mut rng, mut level) = (Rng::new(1), 0.0);
    move |_| {
        level += brightness * (rng.range(-volume..volume) - level);
        level
    }
}
