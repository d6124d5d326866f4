//! Finds how late a player presses to what they hear. Most of that is their speakers and their keyboard.

use truetick::prelude::*;

use super::song::{BEAT, KEYS};

pub const TAPS: usize = 12;
/// A tap can be this early for its click. The rest of a beat is for late ones, as with wireless headphones.
pub const EARLIEST: Time = Time::from_millis(100);

#[derive(Clone)]
pub struct Calibration {
    pub metronome: SoundId,
    /// How long after its click each came.
    pub taps: Vec<Time>,
}

impl Calibration {
    pub fn start(ctx: &Context, click: &Sound) -> Self {
        Self { metronome: ctx.play(Play::new(click).looping(true)), taps: Vec::new() }
    }

    /// Gives the median once there are enough taps.
    pub fn update(&mut self, ctx: &Context) -> Option<Time> {
        let since_click = ctx.sound_time(self.metronome)?;
        let pressed_at = KEYS.into_iter().find_map(|key| ctx.input().pressed_at(key))?;
        let late_by = since_click + (pressed_at - ctx.time());
        self.taps.push((late_by + EARLIEST).wrapped(BEAT) - EARLIEST);
        self.taps.sort();
        (self.taps.len() == TAPS).then(|| self.taps[TAPS / 2])
    }
}
