//! Plays the score on instruments made of sines and noise.
#![allow(clippy::disallowed_methods, reason = "a sound is only heard")]

use std::f32::consts::TAU;

use truetick::prelude::*;

use super::song::{self, BARS, BEAT, SCORE};

const RATE: u32 = 32_000;

struct Tape(Vec<[f32; 2]>);

impl Tape {
    /// Adds a `wave` that dies away over that many seconds. At a `side` of 0 it is on the left, and at 1 on the right.
    fn add(&mut self, start: Time, length: f32, side: f32, mut wave: impl FnMut(f32) -> f32) {
        let first = (start.as_secs_f64() * f64::from(RATE)) as usize;
        for (index, [left, right]) in self.0.iter_mut().skip(first).take((length * RATE as f32) as usize).enumerate() {
            let secs = index as f32 / RATE as f32;
            let fading = 1.0 - secs / length;
            let sample = wave(secs) * (secs * 500.0).min(1.0) * fading * fading;
            *left += sample * (1.0 - side);
            *right += sample * side;
        }
    }
}

fn sine(hertz: f32, secs: f32) -> f32 {
    (TAU * hertz * secs).sin()
}

/// A plucked note, whose overtone fades first.
fn pluck(semitones: i32, volume: f32) -> impl Fn(f32) -> f32 {
    let hertz = 261.63 * (semitones as f32 / 12.0).exp2();
    move |secs| volume * (sine(hertz, secs) + sine(2.0 * hertz, secs) * 0.6 / (1.0 + 20.0 * secs))
}

pub fn song() -> Result<Sound, Error> {
    let length = song::bar_start(BARS) + BEAT;
    let mut tape = Tape(vec![[0.0; 2]; (length.as_secs_f64() * f64::from(RATE)) as usize]);
    let mut rng = Rng::new(1);
    for note in song::notes() {
        tape.add(note.time, 0.6, 0.45, pluck(note.semitones, 0.34));
        tape.add(note.time + BEAT * 3 / 4, 0.4, 0.9, pluck(note.semitones, 0.06));
    }
    for (bar, (chord, _)) in SCORE.iter().enumerate() {
        let beats = if bar + 1 == BARS { 1 } else { 4 };
        for beat in 0..beats {
            let (on, off) = (song::bar_start(bar) + BEAT * beat, song::bar_start(bar) + BEAT * beat + BEAT / 2);
            tape.add(on, 0.45, 0.5, pluck(chord[0] - 12, 0.3));
            tape.add(on, 0.14, 0.5, |secs| 0.7 * sine(120.0 - 300.0 * secs, secs));
            tape.add(off, 0.05, 0.7, |_| rng.range(-0.1..0.1));
            chord.iter().for_each(|&semitones| tape.add(off, 0.22, 0.25, pluck(semitones, 0.07)));
            if beat % 2 == 1 && bar >= 4 {
                tape.add(on, 0.13, 0.5, |secs| rng.range(-0.25..0.25) + 0.2 * sine(190.0, secs));
            }
        }
    }
    Ok(Sound::from_stereo(RATE, tape.0)?.with_name("song"))
}

/// One beat, with a click at its start.
pub fn click() -> Result<Sound, Error> {
    let mut tape = Tape(vec![[0.0; 2]; (BEAT.as_secs_f64() * f64::from(RATE)) as usize]);
    tape.add(Time::ZERO, 0.05, 0.5, pluck(24, 0.7));
    Ok(Sound::from_stereo(RATE, tape.0)?.with_name("click"))
}
