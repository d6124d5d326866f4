//! A voice's samples, which can move to another place with no click: the old place fades out while the new one fades in.

use kira::Frame;

use super::glide::Ramp;
use super::source::Source;
use crate::audio::play::Audio;
use crate::time::Time;

const CROSS_FADE_SECS: f32 = 0.005;
/// A place that is no further off than this is the right one.
const TOLERANCE: f64 = Time::UNITS_PER_SEC as f64 / 4000.0;

pub(super) struct Strands {
    audio: Audio,
    is_looping: bool,
    main: Option<Strand>,
    /// Those that are fading out.
    tails: Vec<Strand>,
}

struct Strand {
    source: Source,
    level: f32,
}

impl Strands {
    pub(super) fn new(audio: Audio, is_looping: bool) -> Self {
        Self { audio, is_looping, main: None, tails: Vec::new() }
    }

    /// How far into the sound it is, in `Time`'s units, unless it is silent.
    pub(super) fn place(&self) -> Option<f64> {
        self.main.as_ref().map(|main| main.source.place())
    }

    pub(super) fn has_ended(&self) -> bool {
        self.main.as_ref().is_none_or(|main| main.source.has_ended()) && self.tails.is_empty()
    }

    pub(super) fn move_to(&mut self, place: f64) {
        if self.place().is_some_and(|own| (own - place).abs() <= TOLERANCE) {
            return;
        }
        self.fade_out();
        // Only a start in the middle would click.
        let level = if place > 0.0 { 0.0 } else { 1.0 };
        self.main = Some(Strand { source: Source::new(&self.audio, self.is_looping, place), level });
    }

    pub(super) fn fade_out(&mut self) {
        self.tails.extend(self.main.take());
    }

    /// For when nothing of it can be heard.
    pub(super) fn cut(&mut self) {
        self.main = None;
        self.tails.clear();
    }

    /// Adds its samples to `block`, which is silent. With each, it moves on by `step` units.
    pub(super) fn add_to(&mut self, block: &mut [Frame], step: (f64, Ramp), rate: u32) {
        let fade = (CROSS_FADE_SECS * rate as f32).recip();
        if let Some(main) = &mut self.main {
            main.add_to(block, step, fade);
        }
        self.tails.retain_mut(|tail| {
            tail.add_to(block, step, -fade);
            tail.level > 0.0
        });
    }
}

impl Strand {
    /// `step` is a number of units, and a factor for it. `fade` is what each sample adds to the level.
    fn add_to(&mut self, block: &mut [Frame], (step, factor): (f64, Ramp), fade: f32) {
        let (samples, length) = (step / self.source.units_per_sample, block.len());
        for (index, sum) in block.iter_mut().enumerate() {
            self.level = (self.level + fade).clamp(0.0, 1.0);
            *sum += self.source.take(samples * f64::from(factor.at(index, length))) * self.level;
        }
    }
}
